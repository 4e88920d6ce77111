// Sequences of sequences, joined end to end.

extension Sequence where Element: Sequence {
  public func joined() -> FlattenSequence<Self> { FlattenSequence<Self>(_base: self) }

  public func joined<Separator: Sequence>(separator: Separator) -> JoinedSequence<Self>
  where Separator.Element == Element.Element {
    JoinedSequence<Self>(base: self, separator: separator)
  }
}

public struct FlattenSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
  public typealias Element = Base.Element.Element

  let _base: Base

  public struct Iterator: IteratorProtocol, Sequence {
    public typealias Element = Base.Element.Element
    var _outer: Base.Iterator
    var _inner: Base.Element.Iterator?

    public mutating func next() -> Base.Element.Element? {
      while true {
        if let element = _inner?.next() { return .some(element) }
        guard let segment = _outer.next() else { return nil }
        _inner = .some(segment.makeIterator())
      }
    }
  }

  public func makeIterator() -> Iterator { Iterator(_outer: _base.makeIterator(), _inner: nil) }
}

public typealias FlattenCollection<T: Collection> = FlattenSequence<T> where T.Element: Collection

extension FlattenSequence where Base: Collection, Base.Element: Collection {
  /// Only the end has no inner position.
  public struct Index: Comparable {
    let _outer: Base.Index
    let _inner: Base.Element.Index?

    public static func < (lhs: Index, rhs: Index) -> Bool {
      guard lhs._outer == rhs._outer, let left = lhs._inner, let right = rhs._inner else { return lhs._outer < rhs._outer }
      return left < right
    }
  }
}

extension FlattenSequence.Index: Hashable where Base.Index: Hashable, Base.Element.Index: Hashable {}

extension FlattenSequence: Collection where Base: Collection, Base.Element: Collection {
  public typealias Indices = DefaultIndices<FlattenSequence<Base>>
  public typealias SubSequence = Slice<FlattenSequence<Base>>

  public var startIndex: Index { _firstIndex(from: _base.startIndex) }
  public var endIndex: Index { Index(_outer: _base.endIndex, _inner: nil) }
  public subscript(position: Index) -> Base.Element.Element { _base[position._outer][position._inner!] }

  public func index(after i: Index) -> Index {
    let segment = _base[i._outer]
    let next = segment.index(after: i._inner!)
    return next == segment.endIndex ? _firstIndex(from: _base.index(after: i._outer)) : Index(_outer: i._outer, _inner: next)
  }

  func _firstIndex(from start: Base.Index) -> Index {
    var outer = start
    while outer != _base.endIndex {
      let segment = _base[outer]
      if !segment.isEmpty { return Index(_outer: outer, _inner: segment.startIndex) }
      _base.formIndex(after: &outer)
    }
    return endIndex
  }

  func _index(before i: Index) -> Index {
    var outer = i._outer
    if let inner = i._inner, inner != _base[outer].startIndex {
      return Index(_outer: outer, _inner: _base[outer].index(inner, offsetBy: -1))
    }
    repeat { _base.formIndex(&outer, offsetBy: -1) } while _base[outer].isEmpty
    let segment = _base[outer]
    return Index(_outer: outer, _inner: segment.index(segment.endIndex, offsetBy: -1))
  }
}

public struct JoinedSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
  public typealias Element = Base.Element.Element

  let _base: Base
  let _separator: ContiguousArray<Base.Element.Element>

  public init<Separator: Sequence>(base: Base, separator: Separator) where Separator.Element == Base.Element.Element {
    _base = base
    _separator = ContiguousArray<Base.Element.Element>(separator)
  }

  public struct Iterator: IteratorProtocol {
    public typealias Element = Base.Element.Element
    var _outer: Base.Iterator
    var _inner: Base.Element.Iterator?
    let _separator: [Base.Element.Element]
    /// How much of the separator before `_inner` has been given.
    var _separated: Int

    public init<Separator: Sequence>(base: Base.Iterator, separator: Separator) where Separator.Element == Base.Element.Element {
      _outer = base
      _separator = Array<Base.Element.Element>(separator)
      _separated = _separator.count
    }

    public mutating func next() -> Base.Element.Element? {
      while true {
        if _separated < _separator.count {
          _separated += 1
          return .some(_separator[_separated - 1])
        }
        if let element = _inner?.next() { return .some(element) }
        guard let segment = _outer.next() else { return nil }
        if !_inner._isNil { _separated = 0 }
        _inner = .some(segment.makeIterator())
      }
    }
  }

  public func makeIterator() -> Iterator { Iterator(base: _base.makeIterator(), separator: _separator) }
}
