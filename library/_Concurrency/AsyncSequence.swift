// Asynchronous sequences, and the algorithms that consume them. Besides its closures, a `rethrows` function here
// rethrows the sequence's `Failure`.

public protocol AsyncIteratorProtocol<Element, Failure> {
  associatedtype Element
  associatedtype Failure: Error = any Error
  mutating func next() async throws(Failure) -> Element?
  mutating func next(isolation actor: isolated (any Actor)?) async throws(Failure) -> Element?
}

extension AsyncIteratorProtocol {
  @_circular
  public mutating func next() async throws(Failure) -> Element? { try await next(isolation: nil) }

  @_circular
  public mutating func next(isolation actor: isolated (any Actor)?) async throws(Failure) -> Element? {
    let caller = await _hop(_poolExecutor())
    defer { await _hop(caller) }
    return try await next()
  }
}

public protocol AsyncSequence<Element, Failure> {
  associatedtype AsyncIterator: AsyncIteratorProtocol
  associatedtype Element where AsyncIterator.Element == Element
  associatedtype Failure: Error = AsyncIterator.Failure where AsyncIterator.Failure == Failure
  __consuming func makeAsyncIterator() -> AsyncIterator
}

extension AsyncSequence {
  public func reduce<Result>(
    _ initialResult: Result, _ nextPartialResult: (Result, Element) async throws -> Result
  ) async rethrows -> Result {
    var result = initialResult
    for try await element in self { result = try await nextPartialResult(result, element) }
    return result
  }

  public func reduce<Result>(
    into initialResult: __owned Result, _ updateAccumulatingResult: (inout Result, Element) async throws -> Void
  ) async rethrows -> Result {
    var result = initialResult
    for try await element in self { try await updateAccumulatingResult(&result, element) }
    return result
  }

  public func first(where predicate: (Element) async throws -> Bool) async rethrows -> Element? {
    for try await element in self {
      if try await predicate(element) { return element }
    }
    return nil
  }

  public func contains(where predicate: (Element) async throws -> Bool) async rethrows -> Bool {
    try await first(where: predicate) != nil
  }

  public func allSatisfy(_ predicate: (Element) async throws -> Bool) async rethrows -> Bool {
    for try await element in self {
      guard try await predicate(element) else { return false }
    }
    return true
  }

  public func min(by areInIncreasingOrder: (Element, Element) async throws -> Bool) async rethrows -> Element? {
    var least: Element?
    for try await element in self {
      if let known = least, try await !areInIncreasingOrder(element, known) { continue }
      least = element
    }
    return least
  }

  public func max(by areInIncreasingOrder: (Element, Element) async throws -> Bool) async rethrows -> Element? {
    try await self.min { try await areInIncreasingOrder($1, $0) }
  }
}

extension AsyncSequence where Element: Equatable {
  public func contains(_ search: Element) async rethrows -> Bool { try await contains { $0 == search } }
}

extension AsyncSequence where Element: Comparable {
  public func min() async rethrows -> Element? { try await self.min { $0 < $1 } }
  public func max() async rethrows -> Element? { try await self.max { $0 < $1 } }
}
