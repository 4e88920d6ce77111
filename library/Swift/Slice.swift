// The default views of part of a collection, and of its indices.

public struct Slice<Base: Collection>: Collection {
  public typealias Element = Base.Element
  public typealias Index = Base.Index
  public typealias Indices = Base.Indices
  public typealias SubSequence = Slice<Base>
  public typealias Iterator = IndexingIterator<Slice<Base>>

  var _base: Base
  var _start: Base.Index
  var _end: Base.Index

  public init(base: Base, bounds: Range<Base.Index>) {
    _base = base
    _start = bounds.lowerBound
    _end = bounds.upperBound
  }

  public var base: Base { _base }
  public var startIndex: Base.Index { _start }
  public var endIndex: Base.Index { _end }
  public var indices: Base.Indices { _base.indices._slice(_start, _end) }

  public subscript(position: Base.Index) -> Base.Element {
    _checkIndex(position)
    return _base[position]
  }

  public subscript(bounds: Range<Base.Index>) -> Slice<Base> { _narrowed(to: bounds) }

  public func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
  public func index(_ i: Base.Index, offsetBy distance: Int) -> Base.Index { _base.index(i, offsetBy: distance) }
  public func distance(from start: Base.Index, to end: Base.Index) -> Int { _base.distance(from: start, to: end) }

  public func index(_ i: Base.Index, offsetBy distance: Int, limitedBy limit: Base.Index) -> Base.Index? {
    _base.index(i, offsetBy: distance, limitedBy: limit)
  }

  @inline(__always)
  func _checkIndex(_ position: Base.Index) { _check(_start <= position && position < _end, "Index out of bounds") }

  func _narrowed(to bounds: Range<Base.Index>) -> Slice<Base> {
    _check(bounds._isWithin(_start, _end), "Range out of bounds")
    return Slice<Base>(base: _base, bounds: bounds)
  }
}

extension Slice: BidirectionalCollection where Base: BidirectionalCollection {
  public func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension Slice: RandomAccessCollection where Base: RandomAccessCollection {}

extension Slice: MutableCollection where Base: MutableCollection {
  public subscript(position: Base.Index) -> Base.Element {
    get {
      _checkIndex(position)
      return _base[position]
    }
    set {
      _checkIndex(position)
      _base[position] = newValue
    }
  }

  public subscript(bounds: Range<Base.Index>) -> Slice<Base> {
    get { _narrowed(to: bounds) }
    set { _overwrite(bounds, with: newValue) }
  }
}

extension Slice: RangeReplaceableCollection where Base: RangeReplaceableCollection {
  public init() {
    let empty = Base()
    self.init(base: empty, bounds: Range<Base.Index>(_from: empty.startIndex, to: empty.endIndex))
  }

  /// Finds the bounds again afterwards, since the change may have made them invalid.
  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Base.Index>, with newElements: C)
  where C.Element == Base.Element {
    _check(subrange._isWithin(_start, _end), "Range out of bounds")
    let offset = _base.distance(from: _base.startIndex, to: _start)
    let newCount = count - _base.distance(from: subrange.lowerBound, to: subrange.upperBound) + newElements.count
    _base.replaceSubrange(subrange, with: newElements)
    _start = _base.index(_base.startIndex, offsetBy: offset)
    _end = _base.index(_start, offsetBy: newCount)
  }
}

public struct DefaultIndices<Elements: Collection>: Collection {
  public typealias Element = Elements.Index
  public typealias Index = Elements.Index
  public typealias Indices = DefaultIndices<Elements>
  public typealias SubSequence = DefaultIndices<Elements>
  public typealias Iterator = IndexingIterator<DefaultIndices<Elements>>

  let _elements: Elements
  public let startIndex: Elements.Index
  public let endIndex: Elements.Index

  public var indices: DefaultIndices<Elements> { self }
  public subscript(position: Elements.Index) -> Elements.Index { position }

  public subscript(bounds: Range<Elements.Index>) -> DefaultIndices<Elements> {
    DefaultIndices<Elements>(_elements: _elements, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
  }

  public func index(after i: Index) -> Index { _elements.index(after: i) }
  public func index(_ i: Index, offsetBy distance: Int) -> Index { _elements.index(i, offsetBy: distance) }
  public func distance(from start: Index, to end: Index) -> Int { _elements.distance(from: start, to: end) }

  public func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
    _elements.index(i, offsetBy: distance, limitedBy: limit)
  }
}

extension DefaultIndices: BidirectionalCollection where Elements: BidirectionalCollection {
  public func index(before i: Elements.Index) -> Elements.Index { _elements.index(before: i) }
}

extension DefaultIndices: RandomAccessCollection where Elements: RandomAccessCollection {}
