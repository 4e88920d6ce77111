// Sets of ranges, and the parts of a collection that they select.

public struct RangeSet<Bound: Comparable>: Equatable, CustomStringConvertible {
  public struct Ranges: RandomAccessCollection, Equatable, CustomStringConvertible {
    public typealias Element = Range<Bound>
    public typealias Index = Int
    public typealias Indices = Range<Int>
    public typealias SubSequence = Slice<Ranges>
    public typealias Iterator = IndexingIterator<Ranges>

    let _storage: [Range<Bound>]

    public var startIndex: Int { 0 }
    public var endIndex: Int { _storage.count }
    public subscript(i: Int) -> Range<Bound> { _storage[i] }
    public var description: String { _storage.description }
  }

  /// In order, none empty, and none touching the next.
  var _ranges: [Range<Bound>]

  public var ranges: Ranges { Ranges(_storage: _ranges) }

  public init() { _ranges = [] }
  public init(_ range: Range<Bound>) { _ranges = range.isEmpty ? [] : [range] }

  public init<S: Sequence>(_ ranges: S) where S.Element == Range<Bound> {
    self.init()
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) { insert(contentsOf: range) }
  }

  public init<S: Sequence, C: Collection>(_ indices: S, within collection: C) where S.Element == Bound, C.Index == Bound {
    self.init(indices.map({ $0..<collection.index(after: $0) }))
  }

  /// The position of the first range that passes a test which, once true, stays true.
  func _firstPosition(where test: (Range<Bound>) -> Bool) -> Int {
    var low = 0
    var high = _ranges.count
    while low < high {
      let middle = (low + high) / 2
      if test(_ranges[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }

  public var isEmpty: Bool { _ranges.isEmpty }
  public var description: String { _ranges.description }

  public func contains(_ value: Bound) -> Bool {
    let position = _firstPosition(where: { value < $0.upperBound })
    return position < _ranges.count && _ranges[position].lowerBound <= value
  }

  public mutating func insert(contentsOf range: Range<Bound>) {
    if range.isEmpty { return }
    let first = _firstPosition(where: { range.lowerBound <= $0.upperBound })
    let end = _firstPosition(where: { range.upperBound < $0.lowerBound })
    if first == end { return _ranges.insert(range, at: first) }
    let merged = min(range.lowerBound, _ranges[first].lowerBound)..<max(range.upperBound, _ranges[end - 1].upperBound)
    _ranges.replaceSubrange(first..<end, with: CollectionOfOne<Range<Bound>>(merged))
  }

  public mutating func remove(contentsOf range: Range<Bound>) {
    let first = _firstPosition(where: { range.lowerBound < $0.upperBound })
    let end = _firstPosition(where: { range.upperBound <= $0.lowerBound })
    if range.isEmpty || first >= end { return }
    var kept = Array<Range<Bound>>()
    if _ranges[first].lowerBound < range.lowerBound { kept.append(_ranges[first].lowerBound..<range.lowerBound) }
    if range.upperBound < _ranges[end - 1].upperBound { kept.append(range.upperBound..<_ranges[end - 1].upperBound) }
    _ranges.replaceSubrange(first..<end, with: kept)
  }

  @discardableResult
  public mutating func insert<C: Collection>(_ index: Bound, within collection: C) -> Bool where C.Index == Bound {
    let isNew = !contains(index)
    insert(contentsOf: index..<collection.index(after: index))
    return isNew
  }

  public mutating func remove<C: Collection>(_ index: Bound, within collection: C) where C.Index == Bound {
    remove(contentsOf: index..<collection.index(after: index))
  }

  public func union(_ other: RangeSet<Bound>) -> RangeSet<Bound> { RangeSet<Bound>(_ranges + other._ranges) }
  public func intersection(_ other: RangeSet<Bound>) -> RangeSet<Bound> { subtracting(subtracting(other)) }
  public func symmetricDifference(_ other: RangeSet<Bound>) -> RangeSet<Bound> { subtracting(other).union(other.subtracting(self)) }

  public func subtracting(_ other: RangeSet<Bound>) -> RangeSet<Bound> {
    var result = RangeSet<Bound>()
    var holes = other._ranges[...]
    for range in _ranges {
      var start = range.lowerBound
      while let hole = holes.first, hole.lowerBound < range.upperBound {
        if start < hole.lowerBound { result._ranges.append(start..<hole.lowerBound) }
        start = max(start, hole.upperBound)
        if range.upperBound < hole.upperBound { break }
        holes.removeFirst()
      }
      if start < range.upperBound { result._ranges.append(start..<range.upperBound) }
    }
    return result
  }

  public mutating func formUnion(_ other: RangeSet<Bound>) { self = union(other) }
  public mutating func formIntersection(_ other: RangeSet<Bound>) { self = intersection(other) }
  public mutating func formSymmetricDifference(_ other: RangeSet<Bound>) { self = symmetricDifference(other) }

  public mutating func subtract(_ other: RangeSet<Bound>) { self = subtracting(other) }

  public func isSubset(of other: RangeSet<Bound>) -> Bool { subtracting(other).isEmpty }
  public func isSuperset(of other: RangeSet<Bound>) -> Bool { other.isSubset(of: self) }
  public func isStrictSubset(of other: RangeSet<Bound>) -> Bool { self != other && isSubset(of: other) }
  public func isStrictSuperset(of other: RangeSet<Bound>) -> Bool { other.isStrictSubset(of: self) }
  public func isDisjoint(_ other: RangeSet<Bound>) -> Bool { subtracting(other) == self }
}

extension RangeSet: Hashable where Bound: Hashable {}
extension RangeSet.Ranges: Hashable where Bound: Hashable {}

public struct DiscontiguousSlice<Base: Collection>: Collection, CustomStringConvertible {
  public typealias Element = Base.Element
  public typealias Indices = DefaultIndices<DiscontiguousSlice<Base>>
  public typealias SubSequence = DiscontiguousSlice<Base>
  public typealias Iterator = IndexingIterator<DiscontiguousSlice<Base>>

  public internal(set) var base: Base
  public let subranges: RangeSet<Base.Index>

  public struct Index: Comparable, CustomStringConvertible {
    public let base: Base.Index
    let _rangeOffset: Int

    public static func == (lhs: Index, rhs: Index) -> Bool { lhs.base == rhs.base }
    public static func < (lhs: Index, rhs: Index) -> Bool { lhs.base < rhs.base }
    public var description: String { "<base: \(String(reflecting: base)), rangeOffset: \(_rangeOffset)>" }
  }

  public var startIndex: Index { Index(base: subranges._ranges.first?.lowerBound ?? base.endIndex, _rangeOffset: 0) }
  public var endIndex: Index { Index(base: base.endIndex, _rangeOffset: subranges._ranges.count) }
  public var description: String { _describeElements(self) }
  public subscript(position: Index) -> Base.Element { base[position.base] }

  public subscript(bounds: Range<Index>) -> DiscontiguousSlice<Base> {
    let limits = RangeSet<Base.Index>(bounds.lowerBound.base..<bounds.upperBound.base)
    return DiscontiguousSlice<Base>(base: base, subranges: subranges.intersection(limits))
  }

  public func index(after i: Index) -> Index {
    let next = base.index(after: i.base)
    let position = subranges._firstPosition(where: { next < $0.upperBound })
    if position == subranges._ranges.count { return endIndex }
    return Index(base: Swift.max(next, subranges._ranges[position].lowerBound), _rangeOffset: position)
  }
}

extension DiscontiguousSlice: BidirectionalCollection where Base: BidirectionalCollection {
  public func index(before i: Index) -> Index {
    let position = subranges._firstPosition(where: { i.base <= $0.lowerBound })
    return Index(base: base.index(before: Swift.min(i.base, subranges._ranges[position - 1].upperBound)), _rangeOffset: position - 1)
  }
}

extension DiscontiguousSlice: Equatable where Base.Element: Equatable {
  public static func == (lhs: DiscontiguousSlice<Base>, rhs: DiscontiguousSlice<Base>) -> Bool { lhs.elementsEqual(rhs) }
}

extension DiscontiguousSlice: Hashable where Base.Element: Hashable {
  public func hash(into hasher: inout Hasher) { Array<Base.Element>(self).hash(into: &hasher) }
}

extension DiscontiguousSlice.Index: Hashable where Base.Index: Hashable {
  public func hash(into hasher: inout Hasher) { base.hash(into: &hasher) }
}

extension DiscontiguousSlice where Base: MutableCollection {
  public subscript(position: Index) -> Base.Element {
    get { base[position.base] }
    set { base[position.base] = newValue }
  }
}

extension Collection {
  public subscript(subranges: RangeSet<Index>) -> DiscontiguousSlice<Self> { DiscontiguousSlice<Self>(base: self, subranges: subranges) }

  public func removingSubranges(_ subranges: RangeSet<Index>) -> DiscontiguousSlice<Self> {
    DiscontiguousSlice<Self>(base: self, subranges: RangeSet<Index>(startIndex..<endIndex).subtracting(subranges))
  }

  public func indices(where predicate: (Element) throws -> Bool) rethrows -> RangeSet<Index> {
    var result = RangeSet<Index>()
    var position = startIndex
    while position != endIndex {
      let start = position
      while position != endIndex, try predicate(self[position]) { formIndex(after: &position) }
      if start != position { result._ranges.append(Range<Index>(_from: start, to: position)) }
      if position != endIndex { formIndex(after: &position) }
    }
    return result
  }
}

extension Collection where Element: Equatable {
  public func indices(of element: Element) -> RangeSet<Index> { indices(where: { $0 == element }) }
}

extension RangeReplaceableCollection {
  public mutating func removeSubranges(_ subranges: RangeSet<Index>) { self = Self(removingSubranges(subranges)) }
}

extension MutableCollection {
  /// Gathers the selected elements, in order, before the one at `insertionPoint`, and returns where they are.
  @discardableResult
  public mutating func moveSubranges(_ subranges: RangeSet<Index>, to insertionPoint: Index) -> Range<Index> {
    let moved = Array<Element>(self[subranges])
    var order = Array<Element>(_slice(startIndex, insertionPoint).removingSubranges(subranges))
    let offset = order.count
    order.append(contentsOf: moved)
    order.append(contentsOf: _slice(insertionPoint, endIndex).removingSubranges(subranges))
    _overwrite(startIndex..<endIndex, with: order)
    let start = index(startIndex, offsetBy: offset)
    return start..<index(start, offsetBy: moved.count)
  }
}
