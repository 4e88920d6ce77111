// Collections that can be walked backwards, and those that can jump.

public protocol BidirectionalCollection<Element>: Collection
where SubSequence: BidirectionalCollection, Indices: BidirectionalCollection {
  func index(before i: Index) -> Index
  func formIndex(before i: inout Index)

  // Stated again, since a type that is only sometimes bidirectional meets `Collection`'s with ones that go forwards.
  func index(_ i: Index, offsetBy distance: Int) -> Index
  func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index?
  func distance(from start: Index, to end: Index) -> Int
}

extension BidirectionalCollection {
  @inline(__always) public func formIndex(before i: inout Index) { i = index(before: i) }

  public func distance(from start: Index, to end: Index) -> Int { _signedDistance(from: start, to: end) }
  public func index(_ i: Index, offsetBy distance: Int) -> Index { _step(i, by: distance, limit: nil, back: { index(before: $0) })! }

  public func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
    _step(i, by: distance, limit: limit, back: { index(before: $0) })
  }

  @inline(__always)
  public var last: Element? {
    if isEmpty { return nil }
    return .some(self[index(before: endIndex)])
  }

  public func lastIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
    var position = endIndex
    let start = startIndex
    while position != start {
      formIndex(before: &position)
      if try predicate(self[position]) { return .some(position) }
    }
    return nil
  }

  public func last(where predicate: (Element) throws -> Bool) rethrows -> Element? {
    guard let position = try lastIndex(where: predicate) else { return nil }
    return .some(self[position])
  }

  public func dropLast(_ k: Int = 1) -> SubSequence {
    _check(k >= 0, "Can't drop a negative number of elements from a collection")
    return _slice(startIndex, index(endIndex, offsetBy: -k, limitedBy: startIndex) ?? startIndex)
  }

  public func suffix(_ maxLength: Int) -> SubSequence {
    _check(maxLength >= 0, "Can't take a suffix of negative length from a collection")
    return _slice(index(endIndex, offsetBy: -maxLength, limitedBy: startIndex) ?? startIndex, endIndex)
  }

  @inline(__always) public func reversed() -> ReversedCollection<Self> { ReversedCollection<Self>(_base: self) }

  func _indexRemovingLast(_ k: Int) -> Index {
    _check(k >= 0, "Number of elements to remove should be non-negative")
    guard let position = index(endIndex, offsetBy: -k, limitedBy: startIndex) else {
      _trap("Can't remove more items from a collection than it contains")
    }
    return position
  }
}

extension BidirectionalCollection where Element: Equatable {
  public func lastIndex(of element: Element) -> Index? { lastIndex(where: { $0 == element }) }
}

extension BidirectionalCollection where SubSequence == Self {
  public mutating func popLast() -> Element? { _popLastElement() }
  @discardableResult public mutating func removeLast() -> Element { _dropLastElement() }
  public mutating func removeLast(_ k: Int) { self = _slice(startIndex, _indexRemovingLast(k)) }

  mutating func _popLastElement() -> Element? {
    if isEmpty { return nil }
    return .some(_dropLastElement())
  }

  mutating func _dropLastElement() -> Element {
    _check(!isEmpty, "Can't remove last element from an empty collection")
    let position = index(before: endIndex)
    let element = self[position]
    self = _slice(startIndex, position)
    return element
  }
}

// MARK: Random access

public protocol RandomAccessCollection<Element>: BidirectionalCollection
where SubSequence: RandomAccessCollection, Indices: RandomAccessCollection {}

extension RandomAccessCollection {
  public func _append(to array: inout [Element]) {
    let added = count
    if added == 0 { return }
    array._reserveToAppend(added)
    _initialize(array._address(array.count), count: added)
    array._buffer.count = array.count &+ added
  }

  @inline(__always)
  public func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
    let room = self.distance(from: i, to: limit)
    if distance > 0 ? _both(room >= 0, room < distance) : _both(room <= 0, distance < room) { return nil }
    return .some(index(i, offsetBy: distance))
  }
}

extension RandomAccessCollection where Index: Strideable, Index.Stride == Int, Indices == Range<Index> {
  @inline(__always) public var indices: Range<Index> { Range<Index>(_from: startIndex, to: endIndex) }
  @inline(__always) public func index(after i: Index) -> Index { i.advanced(by: 1) }
  @inline(__always) public func index(before i: Index) -> Index { i.advanced(by: -1) }
  @inline(__always) public func index(_ i: Index, offsetBy distance: Int) -> Index { i.advanced(by: distance) }
  @inline(__always) public func distance(from start: Index, to end: Index) -> Int { start.distance(to: end) }
}
