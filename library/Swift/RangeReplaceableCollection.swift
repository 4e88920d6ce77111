// Collections that can grow and shrink.

public protocol RangeReplaceableCollection<Element>: Collection where SubSequence: RangeReplaceableCollection {
  init()
  init(repeating repeatedValue: Element, count: Int)
  init<S: Sequence>(_ elements: S) where S.Element == Element

  mutating func replaceSubrange<C: Collection>(_ subrange: Range<Index>, with newElements: C)
  where C.Element == Element
  mutating func reserveCapacity(_ n: Int)
  mutating func append(_ newElement: Element)
  mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element
  mutating func insert(_ newElement: Element, at i: Index)
  mutating func insert<C: Collection>(contentsOf newElements: C, at i: Index) where C.Element == Element
  @discardableResult mutating func remove(at position: Index) -> Element
  mutating func removeSubrange(_ bounds: Range<Index>)
  @discardableResult mutating func removeFirst() -> Element
  mutating func removeFirst(_ k: Int)
  mutating func removeAll(keepingCapacity keepCapacity: Bool)
  mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows
}

extension RangeReplaceableCollection {
  public init(repeating repeatedValue: Element, count: Int) {
    self.init()
    append(contentsOf: Repeated<Element>(_repeating: repeatedValue, count: count))
  }

  public init<S: Sequence>(_ elements: S) where S.Element == Element {
    self.init()
    append(contentsOf: elements)
  }

  public mutating func reserveCapacity(_ n: Int) {}
  public mutating func append(_ newElement: Element) { insert(newElement, at: endIndex) }

  public mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
    for element in newElements { append(element) }
  }

  public mutating func insert(_ newElement: Element, at i: Index) {
    replaceSubrange(Range<Index>(_from: i, to: i), with: CollectionOfOne<Element>(newElement))
  }

  public mutating func insert<C: Collection>(contentsOf newElements: C, at i: Index) where C.Element == Element {
    replaceSubrange(Range<Index>(_from: i, to: i), with: newElements)
  }

  @discardableResult
  public mutating func remove(at position: Index) -> Element {
    _check(!isEmpty, "Can't remove from an empty collection")
    let element = self[position]
    removeSubrange(Range<Index>(_from: position, to: index(after: position)))
    return element
  }

  public mutating func removeSubrange(_ bounds: Range<Index>) {
    replaceSubrange(bounds, with: EmptyCollection<Element>())
  }

  @discardableResult
  @_transparent
  public mutating func removeFirst() -> Element {
    _check(!isEmpty, "Can't remove first element from an empty collection")
    return remove(at: startIndex)
  }

  public mutating func removeFirst(_ k: Int) {
    removeSubrange(Range<Index>(_from: startIndex, to: _indexRemovingFirst(k)))
  }

  public mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
    if keepCapacity { removeSubrange(Range<Index>(_from: startIndex, to: endIndex)) } else { self = Self() }
  }

  public mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
    var kept = Self()
    for element in self {
      if try !shouldBeRemoved(element) { kept.append(element) }
    }
    self = kept
  }

  @_circular
  public mutating func replaceSubrange<C: Collection, R: RangeExpression>(_ subrange: R, with newElements: C)
  where C.Element == Element, R.Bound == Index {
    let bounds: Range<Index> = subrange.relative(to: self)
    replaceSubrange(bounds, with: newElements)
  }

  public mutating func removeSubrange<R: RangeExpression>(_ range: R) where R.Bound == Index {
    let bounds: Range<Index> = range.relative(to: self)
    removeSubrange(bounds)
  }

  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Self {
    var result = Self()
    for element in self {
      if try isIncluded(element) { result.append(element) }
    }
    return result
  }

  public static func + <Other: Sequence>(lhs: consuming Self, rhs: Other) -> Self where Other.Element == Element {
    var result = consume lhs
    result.append(contentsOf: rhs)
    return result
  }

  public static func + <Other: Sequence>(lhs: Other, rhs: Self) -> Self where Other.Element == Element {
    var result = Self()
    result.append(contentsOf: lhs)
    result.append(contentsOf: rhs)
    return result
  }

  /// Settles the choice between the two operators above in favour of the left operand's type.
  public static func + <Other: RangeReplaceableCollection>(lhs: consuming Self, rhs: Other) -> Self
  where Other.Element == Element {
    var result = consume lhs
    result.append(contentsOf: rhs)
    return result
  }

  public static func += <Other: Sequence>(lhs: inout Self, rhs: Other) where Other.Element == Element {
    lhs.append(contentsOf: rhs)
  }
}

extension UnsafeMutableBufferPointer {
  /// Moves what is to stay to the front, with no branch to mispredict, and returns how much that is.
  @inline(__always)
  func _compact(_ shouldBeRemoved: (Element) throws -> Bool) rethrows -> Int {
    guard let start = baseAddress else { return 0 }
    var kept = 0
    for index in 0..<count {
      let isRemoved = try shouldBeRemoved(start[index])
      _swapPlaces((start + index)._rawValue, (start + kept)._rawValue, of: Element.self)
      kept &+= 1 &- isRemoved._asInt
    }
    return kept
  }
}

extension RangeReplaceableCollection where Self: MutableCollection {
  public mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
    let kept = _isCheapToCopy(Element.self) && !isEmpty ? try withContiguousMutableStorageIfAvailable { try $0._compact(shouldBeRemoved) } : nil
    let boundary = try kept.map { index(startIndex, offsetBy: $0) } ?? _moveToEnd(where: shouldBeRemoved)
    removeSubrange(Range<Index>(_from: boundary, to: endIndex))
  }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection {
  public mutating func popLast() -> Element? {
    if isEmpty { return nil }
    return .some(remove(at: index(before: endIndex)))
  }

  @discardableResult
  @_transparent
  public mutating func removeLast() -> Element {
    _check(!isEmpty, "Can't remove last element from an empty collection")
    return popLast()!
  }

  public mutating func removeLast(_ k: Int) { removeSubrange(Range<Index>(_from: _indexRemovingLast(k), to: endIndex)) }
}

// Slices shrink by moving their bounds, which keeps their indices valid.

extension RangeReplaceableCollection where SubSequence == Self {
  @discardableResult public mutating func removeFirst() -> Element { _dropFirstElement() }
  public mutating func removeFirst(_ k: Int) { _dropFirstElements(k) }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection, SubSequence == Self {
  public mutating func popLast() -> Element? { _popLastElement() }
  @discardableResult public mutating func removeLast() -> Element { _dropLastElement() }
  public mutating func removeLast(_ k: Int) { self = _slice(startIndex, _indexRemovingLast(k)) }
}
