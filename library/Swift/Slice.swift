// The default views of part of a collection, and of its indices.

public struct Slice<Base: Collection>: Collection {
  public typealias Element = Base.Element
  public typealias Index = Base.Index
  public typealias Indices = Base.Indices
  public typealias SubSequence = Slice<Base>
  public typealias Iterator = IndexingIterator<Slice<Base>>

  var _startIndex: Base.Index
  var _endIndex: Base.Index
  var _base: Base

  public init(base: Base, bounds: Range<Base.Index>) {
    _base = base
    _startIndex = bounds.lowerBound
    _endIndex = bounds.upperBound
  }

  public var base: Base { _base }
  public var startIndex: Base.Index { _startIndex }
  public var endIndex: Base.Index { _endIndex }
  public var indices: Base.Indices { _base.indices._slice(_startIndex, _endIndex) }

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

  public func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
    try _base.withContiguousStorageIfAvailable { (whole: UnsafeBufferPointer<Element>) throws -> R in try body(whole.extracting(_offsets)) }
  }

  var _offsets: Range<Int> { _base.distance(from: _base.startIndex, to: _startIndex)..<_base.distance(from: _base.startIndex, to: _endIndex) }

  @inline(__always)
  func _checkIndex(_ position: Base.Index) { _check(_startIndex <= position && position < _endIndex, "Index out of bounds") }

  func _narrowed(to bounds: Range<Base.Index>) -> Slice<Base> {
    _check(bounds._isWithin(_startIndex, _endIndex), "Range out of bounds")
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

  public mutating func withContiguousMutableStorageIfAvailable<R>(
    _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
  ) rethrows -> R? {
    guard let offsets = _base.withContiguousStorageIfAvailable({ _ in _offsets }) else { return nil }
    return try _base.withContiguousMutableStorageIfAvailable { (whole: inout UnsafeMutableBufferPointer<Element>) throws -> R in
      var part = whole.extracting(offsets)
      return try body(&part)
    }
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
    _check(subrange._isWithin(_startIndex, _endIndex), "Range out of bounds")
    let offset = _base.distance(from: _base.startIndex, to: _startIndex)
    let newCount = count - _base.distance(from: subrange.lowerBound, to: subrange.upperBound) + newElements.count
    _base.replaceSubrange(subrange, with: newElements)
    _startIndex = _base.index(_base.startIndex, offsetBy: offset)
    _endIndex = _base.index(_startIndex, offsetBy: newCount)
  }
}

public struct DefaultIndices<Elements: Collection>: Collection {
  public typealias Element = Elements.Index
  public typealias Index = Elements.Index
  public typealias Indices = DefaultIndices<Elements>
  public typealias SubSequence = DefaultIndices<Elements>
  public typealias Iterator = IndexingIterator<DefaultIndices<Elements>>

  let _elements: Elements
  let _startIndex: Elements.Index
  let _endIndex: Elements.Index

  public var startIndex: Elements.Index { _startIndex }
  public var endIndex: Elements.Index { _endIndex }
  public var indices: DefaultIndices<Elements> { self }
  public subscript(position: Elements.Index) -> Elements.Index { position }

  public subscript(bounds: Range<Elements.Index>) -> DefaultIndices<Elements> {
    DefaultIndices<Elements>(_elements: _elements, _startIndex: bounds.lowerBound, _endIndex: bounds.upperBound)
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
