public struct ReversedCollection<Base: BidirectionalCollection>: BidirectionalCollection {
  public typealias Element = Base.Element
  public typealias SubSequence = Slice<ReversedCollection<Base>>
  public typealias Indices = DefaultIndices<ReversedCollection<Base>>

  let _base: Base

  /// Names the element just before `base`.
  public struct Index: Comparable {
    public let base: Base.Index
    public init(_ base: Base.Index) { self.base = base }
    public static func == (lhs: Index, rhs: Index) -> Bool { lhs.base == rhs.base }
    public static func < (lhs: Index, rhs: Index) -> Bool { rhs.base < lhs.base }
  }

  public struct Iterator: IteratorProtocol, Sequence {
    public typealias Element = Base.Element
    let _base: Base
    var _position: Base.Index

    @inline(__always)
    public mutating func next() -> Base.Element? {
      guard _base.startIndex < _position else { return nil }
      _position = _base.index(before: _position)
      return .some(_base[_position])
    }
  }

  @inline(__always) public func makeIterator() -> Iterator { Iterator(_base: _base, _position: _base.endIndex) }

  public var startIndex: Index { Index(_base.endIndex) }
  public var endIndex: Index { Index(_base.startIndex) }
  public var count: Int { _base.count }
  public subscript(position: Index) -> Base.Element { _base[_base.index(before: position.base)] }
  public func index(after i: Index) -> Index { Index(_base.index(before: i.base)) }
  public func index(before i: Index) -> Index { Index(_base.index(after: i.base)) }
  public func index(_ i: Index, offsetBy distance: Int) -> Index { Index(_base.index(i.base, offsetBy: -distance)) }
  public func distance(from start: Index, to end: Index) -> Int { _base.distance(from: end.base, to: start.base) }

  public func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
    guard let position = _base.index(i.base, offsetBy: -distance, limitedBy: limit.base) else { return nil }
    return Index(position)
  }

  @inline(__always)
  public func _next(_ position: inout Index, limit: Int) -> Base.Element? {
    guard _base.startIndex < position.base else { return nil }
    position = index(after: position)
    return .some(_base[position.base])
  }

  public func reversed() -> Base { _base }
}

extension ReversedCollection: RandomAccessCollection where Base: RandomAccessCollection {}

extension ReversedCollection.Index: Hashable where Base.Index: Hashable {
  public func hash(into hasher: inout Hasher) { base.hash(into: &hasher) }
}
