// Collections whose elements can be replaced.

public protocol MutableCollection<Element>: Collection where SubSequence: MutableCollection {
  subscript(position: Index) -> Element { get set }
  subscript(bounds: Range<Index>) -> SubSequence { get set }
  mutating func swapAt(_ i: Index, _ j: Index)
  mutating func partition(by belongsInSecondPartition: (Element) throws -> Bool) rethrows -> Index
  mutating func withContiguousMutableStorageIfAvailable<R>(
    _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
  ) rethrows -> R?
}

extension MutableCollection where SubSequence == Slice<Self> {
  public subscript(bounds: Range<Index>) -> Slice<Self> {
    get {
      _check(bounds._isWithin(startIndex, endIndex), "Range out of bounds")
      return Slice<Self>(base: self, bounds: bounds)
    }
    set { _overwrite(bounds, with: newValue) }
  }
}

extension MutableCollection {
  @_circular
  public subscript<R: RangeExpression>(range: R) -> SubSequence where R.Bound == Index {
    get {
      let bounds: Range<Index> = range.relative(to: self)
      return self[bounds]
    }
    _modify {
      let bounds: Range<Index> = range.relative(to: self)
      yield &self[bounds]
    }
  }

  public subscript(range: UnboundedRange) -> SubSequence {
    get { _slice(startIndex, endIndex) }
    _modify {
      let bounds: Range<Index> = startIndex..<endIndex
      yield &self[bounds]
    }
  }

  public mutating func swapAt(_ i: Index, _ j: Index) {
    if i == j { return }
    let element = self[i]
    self[i] = self[j]
    self[j] = element
  }

  public mutating func withContiguousMutableStorageIfAvailable<R>(
    _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
  ) rethrows -> R? {
    nil
  }

  mutating func _overwrite<S: Sequence>(_ bounds: Range<Index>, with elements: S) where S.Element == Element {
    var position = bounds.lowerBound
    for element in elements {
      _check(position != bounds.upperBound, "Cannot replace a slice of a MutableCollection with a slice of a larger size")
      self[position] = element
      formIndex(after: &position)
    }
    _check(position == bounds.upperBound, "Cannot replace a slice of a MutableCollection with a slice of a smaller size")
  }

  /// Keeps the order of the first partition.
  public mutating func partition(by belongsInSecondPartition: (Element) throws -> Bool) rethrows -> Index {
    try _moveToEnd(where: belongsInSecondPartition)
  }

  mutating func _moveToEnd(where shouldMove: (Element) throws -> Bool) rethrows -> Index {
    guard var boundary = try firstIndex(where: shouldMove) else { return endIndex }
    var position = index(after: boundary)
    while position != endIndex {
      if try !shouldMove(self[position]) {
        swapAt(boundary, position)
        formIndex(after: &boundary)
      }
      formIndex(after: &position)
    }
    return boundary
  }
}

extension MutableCollection where Self: BidirectionalCollection {
  public mutating func reverse() {
    if isEmpty { return }
    var front = startIndex
    var back = index(before: endIndex)
    while front < back {
      swapAt(front, back)
      formIndex(after: &front)
      formIndex(before: &back)
    }
  }

  /// Swaps misplaced elements from both ends.
  public mutating func partition(by belongsInSecondPartition: (Element) throws -> Bool) rethrows -> Index {
    var front = startIndex
    var back = endIndex
    while front != back {
      if try belongsInSecondPartition(self[front]) {
        repeat {
          formIndex(before: &back)
          if front == back { return front }
        } while try belongsInSecondPartition(self[back])
        swapAt(front, back)
      }
      formIndex(after: &front)
    }
    return front
  }
}
