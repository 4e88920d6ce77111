// Sequences, and the algorithms that need only one pass.
import Builtin

public protocol IteratorProtocol<Element> {
  associatedtype Element
  mutating func next() -> Element?
}

public protocol Sequence<Element> {
  associatedtype Element
  associatedtype Iterator: IteratorProtocol where Iterator.Element == Element

  func makeIterator() -> Iterator
  var underestimatedCount: Int { get }
  func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R?

  /// Answers `contains` without a search, or returns nil.
  func _customContainsEquatableElement(_ element: Element) -> Bool?
  /// Appends every element, in bulk where the type can.
  func _append(to array: inout [Element])
}

extension Sequence where Self: IteratorProtocol {
  /// Even if it is a collection too.
  public typealias Iterator = Self
}

extension Sequence where Iterator == Self {
  @_transparent public func makeIterator() -> Self { self }
}

extension Sequence {
  public var underestimatedCount: Int { 0 }

  public func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
    nil
  }

  @_transparent public func _customContainsEquatableElement(_ element: Element) -> Bool? { nil }

  public func _append(to array: inout [Element]) {
    let promised = underestimatedCount
    var iterator = makeIterator()
    if promised > 0 {
      array._reserveToAppend(promised)
      // With the count in a local, this loop is only stores.
      var count = array.count
      let limit = count &+ promised
      while count < limit, let element = iterator.next() {
        Builtin.initialize(element, array._address(count))
        count &+= 1
      }
      array._buffer.count = count
      if count < limit { return }
    }
    while let element = iterator.next() { array.append(element) }
  }
}

// MARK: Transforming

extension Sequence {
  @inline(__always)
  public func forEach(_ body: (Element) throws -> Void) rethrows {
    for element in self { try body(element) }
  }

  public func map<T, E: Error>(_ transform: (Element) throws(E) -> T) throws(E) -> [T] {
    var result = Array<T>(_capacity: underestimatedCount)
    for element in self { result.append(try transform(element)) }
    return result
  }

  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }

  func _filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] {
    var result = Array<Element>()
    guard _isCheapToCopy(Element.self) else {
      for element in self {
        if try isIncluded(element) { result.append(element) }
      }
      return result
    }
    // Every element is written, and only the count depends on the answer, so there is no branch to mispredict.
    var (count, capacity) = (0, 0)
    for element in self {
      let isKept = try isIncluded(element)
      if _slowPath(count == capacity) {
        if !isKept { continue }
        if count > 0 { result._buffer.count = count }
        result._grow(toHold: count &+ 1)
        capacity = result.capacity
      }
      Builtin.initialize(element, result._address(count))
      count &+= isKept._asInt
    }
    if count > 0 { result._buffer.count = count }
    return result
  }

  public func compactMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
    var result = Array<T>()
    for element in self {
      if let value = try transform(element) { result.append(value) }
    }
    return result
  }

  public func flatMap<S: Sequence>(_ transform: (Element) throws -> S) rethrows -> [S.Element] {
    var result = Array<S.Element>()
    for element in self { try transform(element)._append(to: &result) }
    return result
  }

  @inline(__always)
  public func reduce<Result>(
    _ initialResult: Result, _ nextPartialResult: (Result, Element) throws -> Result
  ) rethrows -> Result {
    var result = initialResult
    for element in self { result = try nextPartialResult(result, element) }
    return result
  }

  @inline(__always)
  public func reduce<Result>(
    into initialResult: Result, _ updateAccumulatingResult: (inout Result, Element) throws -> Void
  ) rethrows -> Result {
    var result = initialResult
    for element in self { try updateAccumulatingResult(&result, element) }
    return result
  }

  public func reversed() -> [Element] {
    var result = Array<Element>(self)
    result.reverse()
    return result
  }

  @_transparent public func enumerated() -> EnumeratedSequence<Self> { EnumeratedSequence<Self>(_base: self) }
}

// MARK: Searching and comparing

extension Sequence {
  public func first(where predicate: (Element) throws -> Bool) rethrows -> Element? {
    for element in self {
      if try predicate(element) { return .some(element) }
    }
    return nil
  }

  public func contains(where predicate: (Element) throws -> Bool) rethrows -> Bool {
    for element in self {
      if try predicate(element) { return true }
    }
    return false
  }

  public func allSatisfy(_ predicate: (Element) throws -> Bool) rethrows -> Bool {
    for element in self {
      guard try predicate(element) else { return false }
    }
    return true
  }

  public func count<E: Error>(where predicate: (Element) throws(E) -> Bool) throws(E) -> Int {
    var total = 0
    for element in self { total &+= try predicate(element)._asInt }
    return total
  }

  public func min(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> Element? {
    var iterator = makeIterator()
    guard var least = iterator.next() else { return nil }
    while let element = iterator.next() {
      if try areInIncreasingOrder(element, least) { least = element }
    }
    return .some(least)
  }

  public func max(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> Element? {
    var iterator = makeIterator()
    guard var greatest = iterator.next() else { return nil }
    while let element = iterator.next() {
      if try areInIncreasingOrder(greatest, element) { greatest = element }
    }
    return .some(greatest)
  }

  public func starts<Prefix: Sequence>(
    with possiblePrefix: Prefix, by areEquivalent: (Element, Prefix.Element) throws -> Bool
  ) rethrows -> Bool {
    var others = possiblePrefix.makeIterator()
    for element in self {
      guard let expected = others.next() else { return true }
      guard try areEquivalent(element, expected) else { return false }
    }
    return others.next()._isNil
  }

  public func elementsEqual<Other: Sequence>(
    _ other: Other, by areEquivalent: (Element, Other.Element) throws -> Bool
  ) rethrows -> Bool {
    var others = other.makeIterator()
    for element in self {
      guard let theirs = others.next(), try areEquivalent(element, theirs) else { return false }
    }
    return others.next()._isNil
  }

  public func lexicographicallyPrecedes<Other: Sequence>(
    _ other: Other, by areInIncreasingOrder: (Element, Element) throws -> Bool
  ) rethrows -> Bool where Other.Element == Element {
    var others = other.makeIterator()
    for element in self {
      guard let theirs = others.next() else { return false }
      if try areInIncreasingOrder(element, theirs) { return true }
      if try areInIncreasingOrder(theirs, element) { return false }
    }
    return !others.next()._isNil
  }
}

extension Sequence where Element: Equatable {
  public func contains(_ element: Element) -> Bool {
    if let answer = _customContainsEquatableElement(element) { return answer }
    for candidate in self {
      if candidate == element { return true }
    }
    return false
  }

  public func starts<Prefix: Sequence>(with possiblePrefix: Prefix) -> Bool where Prefix.Element == Element {
    starts(with: possiblePrefix, by: { $0 == $1 })
  }

  public func elementsEqual<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
    elementsEqual(other, by: { $0 == $1 })
  }

  public func split(
    separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
  ) -> [ArraySlice<Element>] {
    Array<Element>(self)._split(maxSplits, omittingEmptySubsequences, { $0 == separator })
  }
}

extension Sequence where Element: Comparable {
  public func min() -> Element? { self.min(by: { $0 < $1 }) }
  public func max() -> Element? { self.max(by: { $0 < $1 }) }

  public func lexicographicallyPrecedes<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
    lexicographicallyPrecedes(other, by: { $0 < $1 })
  }
}

// MARK: Taking parts

extension Sequence {
  public func dropFirst(_ k: Int = 1) -> DropFirstSequence<Self> { DropFirstSequence<Self>(self, dropping: k) }
  public func prefix(_ maxLength: Int) -> PrefixSequence<Self> { PrefixSequence<Self>(self, maxLength: maxLength) }

  public func dropLast(_ k: Int = 1) -> [Element] {
    _check(k >= 0, "Can't drop a negative number of elements from a sequence")
    var result = Array<Element>(self)
    result.removeLast(Swift.min(k, result.count))
    return result
  }

  public func suffix(_ maxLength: Int) -> [Element] {
    _check(maxLength >= 0, "Can't take a suffix of negative length from a sequence")
    var result = Array<Element>()
    if maxLength == 0 { return result }
    for element in self {
      result.append(element)
      if result.count / 2 > maxLength { result.removeFirst(result.count - maxLength) }
    }
    result.removeFirst(Swift.max(result.count - maxLength, 0))
    return result
  }

  public func prefix(while predicate: (Element) throws -> Bool) rethrows -> [Element] {
    var result = Array<Element>()
    for element in self {
      guard try predicate(element) else { break }
      result.append(element)
    }
    return result
  }

  public func drop(while predicate: (Element) throws -> Bool) rethrows -> DropWhileSequence<Self> {
    var iterator = makeIterator()
    var first = iterator.next()
    while let element = first, try predicate(element) { first = iterator.next() }
    return DropWhileSequence<Self>(_start: DropWhileSequence<Self>.Iterator(_peeked: first, _base: iterator, _isFinished: first._isNil))
  }

  public func split(
    maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
    whereSeparator isSeparator: (Element) throws -> Bool
  ) rethrows -> [ArraySlice<Element>] {
    try Array<Element>(self)._split(maxSplits, omittingEmptySubsequences, isSeparator)
  }
}
