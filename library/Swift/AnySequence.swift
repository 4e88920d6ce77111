// Type-erased iterators and sequences. Operations wrap the erased type, not the hidden one, so that a program
// needs finitely many instances of them.

public struct AnyIterator<Element>: IteratorProtocol, Sequence {
  public typealias Iterator = AnyIterator<Element>

  let _next: () -> Element?

  public init(_ body: @escaping () -> Element?) { _next = body }

  public init<I: IteratorProtocol>(_ base: I) where I.Element == Element {
    var iterator = base
    _next = { iterator.next() }
  }

  public func next() -> Element? { _next() }
}

public struct AnySequence<Element>: Sequence {
  public typealias Iterator = AnyIterator<Element>

  let _makeIterator: () -> AnyIterator<Element>
  let _estimate: () -> Int

  public init<S: Sequence>(_ base: S) where S.Element == Element {
    _makeIterator = { AnyIterator<Element>(base.makeIterator()) }
    _estimate = { base.underestimatedCount }
  }

  public init<I: IteratorProtocol>(_ makeUnderlyingIterator: @escaping () -> I) where I.Element == Element {
    _makeIterator = { AnyIterator<Element>(makeUnderlyingIterator()) }
    _estimate = { 0 }
  }

  public func makeIterator() -> AnyIterator<Element> { _makeIterator() }
  public var underestimatedCount: Int { _estimate() }

  public func dropFirst(_ k: Int = 1) -> AnySequence<Element> {
    AnySequence<Element>(DropFirstSequence<AnySequence<Element>>(self, dropping: k))
  }

  public func prefix(_ maxLength: Int = 1) -> AnySequence<Element> {
    AnySequence<Element>(PrefixSequence<AnySequence<Element>>(self, maxLength: maxLength))
  }

  public func drop(while predicate: (Element) throws -> Bool) rethrows -> AnySequence<Element> {
    let rest: DropWhileSequence<AnyIterator<Element>> = try makeIterator().drop(while: predicate)
    return AnySequence<Element>(rest)
  }
}
