// Sequences made from other sequences, or from closures.

public struct EnumeratedSequence<Base: Sequence>: Sequence {
  public typealias Element = (offset: Int, element: Base.Element)
  let _base: Base

  public struct Iterator: IteratorProtocol, Sequence {
    public typealias Element = (offset: Int, element: Base.Element)
    var _base: Base.Iterator
    var _offset: Int

    @inline(__always)
    public mutating func next() -> (offset: Int, element: Base.Element)? {
      guard let element = _base.next() else { return nil }
      let offset = _offset
      _offset = offset &+ 1
      return (offset: offset, element: element)
    }
  }

  @inline(__always) public func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _offset: 0) }
  public var underestimatedCount: Int { _base.underestimatedCount }
}

extension EnumeratedSequence: Collection where Base: Collection {
  public typealias Indices = DefaultIndices<EnumeratedSequence<Base>>
  public typealias SubSequence = Slice<EnumeratedSequence<Base>>

  public struct Index: Comparable {
    public let base: Base.Index
    /// Zero in `endIndex`, which would otherwise have to count.
    let _offset: Int

    public static func == (lhs: Index, rhs: Index) -> Bool { lhs.base == rhs.base }
    public static func < (lhs: Index, rhs: Index) -> Bool { lhs.base < rhs.base }
  }

  public var startIndex: Index { Index(base: _base.startIndex, _offset: 0) }
  public var endIndex: Index { Index(base: _base.endIndex, _offset: 0) }
  public var count: Int { _base.count }
  public subscript(position: Index) -> Element { (offset: position._offset, element: _base[position.base]) }
  public func index(after i: Index) -> Index { Index(base: _base.index(after: i.base), _offset: i._offset &+ 1) }
  public func distance(from start: Index, to end: Index) -> Int { _base.distance(from: start.base, to: end.base) }
  @_transparent public var _iterationLimit: Int { _base._iterationLimit }

  @inline(__always)
  public func _next(_ position: inout Index, limit: Int) -> Element? {
    var base = position.base
    let offset = position._offset
    guard let element = _base._next(&base, limit: limit) else { return nil }
    position = Index(base: base, _offset: offset &+ 1)
    return (offset: offset, element: element)
  }

  public func index(_ i: Index, offsetBy distance: Int) -> Index {
    Index(base: _base.index(i.base, offsetBy: distance), _offset: (i.base == _base.endIndex ? count : i._offset) &+ distance)
  }

  public func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
    _base.index(i.base, offsetBy: distance, limitedBy: limit.base)._isNil ? nil : index(i, offsetBy: distance)
  }
}

extension EnumeratedSequence: BidirectionalCollection, RandomAccessCollection where Base: RandomAccessCollection {
  public func index(before i: Index) -> Index { index(i, offsetBy: -1) }
}

public struct Zip2Sequence<Sequence1: Sequence, Sequence2: Sequence>: Sequence {
  public typealias Element = (Sequence1.Element, Sequence2.Element)
  let _sequence1: Sequence1
  let _sequence2: Sequence2

  public struct Iterator: IteratorProtocol {
    public typealias Element = (Sequence1.Element, Sequence2.Element)
    var _sequence1: Sequence1.Iterator
    var _sequence2: Sequence2.Iterator
    var _isFinished: Bool

    @inline(__always)
    public mutating func next() -> (Sequence1.Element, Sequence2.Element)? {
      if !_isFinished, let left = _sequence1.next(), let right = _sequence2.next() { return (left, right) }
      _isFinished = true
      return nil
    }
  }

  @inline(__always)
  public func makeIterator() -> Iterator {
    Iterator(_sequence1: _sequence1.makeIterator(), _sequence2: _sequence2.makeIterator(), _isFinished: false)
  }

  public var underestimatedCount: Int { Swift.min(_sequence1.underestimatedCount, _sequence2.underestimatedCount) }
}

@inline(__always)
public func zip<Sequence1: Sequence, Sequence2: Sequence>(
  _ sequence1: Sequence1, _ sequence2: Sequence2
) -> Zip2Sequence<Sequence1, Sequence2> {
  Zip2Sequence<Sequence1, Sequence2>(_sequence1: sequence1, _sequence2: sequence2)
}

public struct IteratorSequence<Base: IteratorProtocol>: IteratorProtocol, Sequence {
  public typealias Element = Base.Element
  public typealias Iterator = IteratorSequence<Base>
  var _base: Base
  public init(_ base: Base) { _base = base }
  public mutating func next() -> Base.Element? { _base.next() }
}

public struct DropFirstSequence<Base: Sequence>: Sequence {
  public typealias Element = Base.Element
  public typealias Iterator = Base.Iterator
  public typealias SubSequence = AnySequence<Element>
  let _base: Base
  let _dropped: Int

  public init(_ base: Base, dropping limit: Int) {
    _check(limit >= 0, "Can't drop a negative number of elements from a sequence")
    _base = base
    _dropped = limit
  }

  public func makeIterator() -> Base.Iterator {
    var iterator = _base.makeIterator()
    var remaining = _dropped
    while remaining > 0 && !iterator.next()._isNil { remaining -= 1 }
    return iterator
  }

  public func dropFirst(_ k: Int) -> DropFirstSequence<Base> { DropFirstSequence<Base>(_base, dropping: _dropped + k) }
}

public struct PrefixSequence<Base: Sequence>: Sequence {
  public typealias Element = Base.Element
  let _base: Base
  let _maxLength: Int

  public init(_ base: Base, maxLength: Int) {
    _check(maxLength >= 0, "Can't take a prefix of negative length from a sequence")
    _base = base
    _maxLength = maxLength
  }

  public struct Iterator: IteratorProtocol {
    public typealias Element = Base.Element
    var _base: Base.Iterator
    var _remaining: Int

    public mutating func next() -> Base.Element? {
      if _remaining == 0 { return nil }
      _remaining &-= 1
      return _base.next()
    }
  }

  public func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _remaining: _maxLength) }

  public func prefix(_ maxLength: Int) -> PrefixSequence<Base> {
    PrefixSequence<Base>(_base, maxLength: Swift.min(maxLength, _maxLength))
  }
}

public struct DropWhileSequence<Base: Sequence>: Sequence {
  public typealias Element = Base.Element
  let _start: Iterator

  public struct Iterator: IteratorProtocol {
    public typealias Element = Base.Element
    var _peeked: Base.Element?
    var _base: Base.Iterator
    let _isFinished: Bool

    public mutating func next() -> Base.Element? { _isFinished ? nil : _peeked.take() ?? _base.next() }
  }

  public func makeIterator() -> Iterator { _start }

  public func drop(while predicate: (Element) throws -> Bool) rethrows -> DropWhileSequence<Base> {
    var rest = _start
    var first = rest.next()
    while let element = first, try predicate(element) { first = rest.next() }
    return DropWhileSequence<Base>(_start: Iterator(_peeked: first, _base: rest._base, _isFinished: first._isNil))
  }
}

public struct UnfoldSequence<Element, State>: Sequence, IteratorProtocol {
  public typealias Iterator = UnfoldSequence<Element, State>
  var _state: State
  let _next: (inout State) -> Element?
  var _done: Bool

  @inline(__always)
  public mutating func next() -> Element? {
    if _done { return nil }
    let element = _next(&_state)
    _done = element._isNil
    return element
  }
}

public typealias UnfoldFirstSequence<T> = UnfoldSequence<T, (T?, Bool)>

@inline(__always)
public func sequence<T, State>(state: State, next: @escaping (inout State) -> T?) -> UnfoldSequence<T, State> {
  UnfoldSequence<T, State>(_state: state, _next: next, _done: false)
}

@inline(__always)
public func sequence<T>(first: T, next: @escaping (T) -> T?) -> UnfoldFirstSequence<T> {
  let start: (T?, Bool) = (.some(first), true)
  return sequence(state: start) { (state: inout (T?, Bool)) -> T? in
    if !state.1, let previous = state.0 { state.0 = next(previous) }
    state.1 = false
    return state.0
  }
}
