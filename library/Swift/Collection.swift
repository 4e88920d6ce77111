// Sequences that can be walked many times, by index.
import Builtin

public protocol Collection<Element>: Sequence {
  associatedtype Index: Comparable
  associatedtype Iterator = IndexingIterator<Self>
  associatedtype SubSequence: Collection = Slice<Self>
  where SubSequence.Index == Index, SubSequence.Element == Element, SubSequence.SubSequence == SubSequence
  associatedtype Indices: Collection = DefaultIndices<Self>
  where Indices.Element == Index, Indices.Index == Index, Indices.SubSequence == Indices

  var startIndex: Index { get }
  var endIndex: Index { get }
  var indices: Indices { get }
  var isEmpty: Bool { get }
  var count: Int { get }

  subscript(position: Index) -> Element { get }
  subscript(bounds: Range<Index>) -> SubSequence { get }

  func index(after i: Index) -> Index
  func formIndex(after i: inout Index)
  func index(_ i: Index, offsetBy distance: Int) -> Index
  func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index?
  func distance(from start: Index, to end: Index) -> Int

  /// Answers `firstIndex(of:)` without a search, or returns nil.
  func _customIndexOfEquatableElement(_ element: Element) -> Index??
  /// A number that `IndexingIterator` keeps for `_next`, so that arrays read their count only once.
  var _iterationLimit: Int { get }
  /// Returns the element at `position` and advances it, or returns nil at the end.
  func _next(_ position: inout Index, limit: Int) -> Element?
}

public struct IndexingIterator<Elements: Collection>: IteratorProtocol, Sequence {
  public typealias Element = Elements.Element
  public typealias Iterator = IndexingIterator<Elements>
  public typealias SubSequence = AnySequence<Element>

  let _elements: Elements
  var _position: Elements.Index
  let _limit: Int

  @_transparent
  public init(_elements: Elements) {
    self._elements = _elements
    _position = _elements.startIndex
    _limit = _elements._iterationLimit
  }

  @_transparent public mutating func next() -> Elements.Element? { _elements._next(&_position, limit: _limit) }
}

extension Collection where Iterator == IndexingIterator<Self> {
  @_transparent public func makeIterator() -> IndexingIterator<Self> { IndexingIterator<Self>(_elements: self) }
}

extension Collection where SubSequence == Slice<Self> {
  public subscript(bounds: Range<Index>) -> Slice<Self> {
    _check(bounds._isWithin(startIndex, endIndex), "Range out of bounds")
    return Slice<Self>(base: self, bounds: bounds)
  }
}

extension Collection where Indices == DefaultIndices<Self> {
  public var indices: DefaultIndices<Self> {
    DefaultIndices<Self>(_elements: self, _startIndex: startIndex, _endIndex: endIndex)
  }
}

// MARK: Defaults

extension Collection {
  @inline(__always) public var isEmpty: Bool { startIndex == endIndex }
  @inline(__always) public var count: Int { distance(from: startIndex, to: endIndex) }
  @inline(__always) public var underestimatedCount: Int { count }
  @_transparent public var _iterationLimit: Int { 0 }
  @_transparent public func _customIndexOfEquatableElement(_ element: Element) -> Index?? { .none }

  @inline(__always)
  public func _next(_ position: inout Index, limit: Int) -> Element? {
    if position == endIndex { return nil }
    let element = self[position]
    formIndex(after: &position)
    return .some(element)
  }

  @inline(__always) public func formIndex(after i: inout Index) { i = index(after: i) }

  public func index(_ i: Index, offsetBy distance: Int) -> Index {
    _check(distance >= 0, "Only BidirectionalCollections can be advanced by a negative amount")
    var result = i
    for _ in 0..<distance { formIndex(after: &result) }
    return result
  }

  public func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
    _check(distance >= 0, "Only BidirectionalCollections can be advanced by a negative amount")
    return _step(i, by: distance, limit: limit, back: { $0 })
  }

  @inline(__always)
  func _step(_ i: Index, by distance: Int, limit: Index?, back: (Index) -> Index) -> Index? {
    var result = i
    for _ in 0..<distance.magnitude {
      if let limit, result == limit { return nil }
      if distance > 0 { formIndex(after: &result) } else { result = back(result) }
    }
    return .some(result)
  }

  func _signedDistance(from start: Index, to end: Index) -> Int {
    end < start ? -_countSteps(from: end, to: start) : _countSteps(from: start, to: end)
  }

  public func distance(from start: Index, to end: Index) -> Int {
    _check(start <= end, "Only BidirectionalCollections can have end come before start")
    return _countSteps(from: start, to: end)
  }

  func _countSteps(from start: Index, to end: Index) -> Int {
    var position = start
    var steps = 0
    while position != end {
      formIndex(after: &position)
      steps &+= 1
    }
    return steps
  }

  public func formIndex(_ i: inout Index, offsetBy distance: Int) { i = index(i, offsetBy: distance) }

  public func formIndex(_ i: inout Index, offsetBy distance: Int, limitedBy limit: Index) -> Bool {
    let result = index(i, offsetBy: distance, limitedBy: limit)
    i = result ?? limit
    return !result._isNil
  }
}

// MARK: Elements

extension Collection {
  @inline(__always)
  public var first: Element? {
    let start = startIndex
    if start == endIndex { return nil }
    return .some(self[start])
  }

  @inline(__always)
  public func map<T, E: Error>(_ transform: (Element) throws(E) -> T) throws(E) -> [T] {
    let total = count
    let result = Array<T>(_capacity: total)
    if total == 0 { return result }
    let start = result._start
    // It goes by index, and a type's iterator may have another order.
    var iterator = IndexingIterator<Self>(_elements: self)
    var done = 0
    defer { result._buffer.count = done }
    while done < total, let element = iterator.next() {
      Builtin.initialize(try transform(element), Builtin.offsetElements(start, done._value, T.self))
      done &+= 1
    }
    return result
  }

  /// Copies the first `count` elements to uninitialised memory.
  @inline(__always)
  func _initialize(_ target: Builtin.RawPointer, count: Int) {
    var iterator = makeIterator()
    for index in 0..<count {
      guard let element = iterator.next() else { _trap("invalid Collection: less than 'count' elements in collection") }
      Builtin.initialize(element, Builtin.offsetElements(target, index._value, Element.self))
    }
  }

  public func firstIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
    var position = startIndex
    let end = endIndex
    while position != end {
      if try predicate(self[position]) { return .some(position) }
      formIndex(after: &position)
    }
    return nil
  }
}

extension Collection where Element: Equatable {
  public func firstIndex(of element: Element) -> Index? {
    if let answer = _customIndexOfEquatableElement(element) { return answer }
    return firstIndex(where: { $0 == element })
  }

  public func split(
    separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
  ) -> [SubSequence] {
    _split(maxSplits, omittingEmptySubsequences, { $0 == separator })
  }
}

// MARK: Slices

extension Collection {
  @_circular
  public subscript<R: RangeExpression>(range: R) -> SubSequence where R.Bound == Index {
    let bounds: Range<Index> = range.relative(to: self)
    return self[bounds]
  }

  public subscript(range: UnboundedRange) -> SubSequence { _slice(startIndex, endIndex) }

  @inline(__always)
  func _slice(_ start: Index, _ end: Index) -> SubSequence {
    let bounds: Range<Index> = start..<end
    return self[bounds]
  }

  /// The position `k` after the start, or the end if that comes first.
  @inline(__always)
  func _index(afterFirst k: Int) -> Index { index(startIndex, offsetBy: k, limitedBy: endIndex) ?? endIndex }

  public func dropFirst(_ k: Int = 1) -> SubSequence {
    _check(k >= 0, "Can't drop a negative number of elements from a collection")
    return _slice(_index(afterFirst: k), endIndex)
  }

  public func dropLast(_ k: Int = 1) -> SubSequence {
    _check(k >= 0, "Can't drop a negative number of elements from a collection")
    return _slice(startIndex, _index(afterFirst: Swift.max(count - k, 0)))
  }

  public func prefix(_ maxLength: Int) -> SubSequence {
    _check(maxLength >= 0, "Can't take a prefix of negative length from a collection")
    return _slice(startIndex, _index(afterFirst: maxLength))
  }

  public func suffix(_ maxLength: Int) -> SubSequence {
    _check(maxLength >= 0, "Can't take a suffix of negative length from a collection")
    return _slice(_index(afterFirst: Swift.max(count - maxLength, 0)), endIndex)
  }

  public func drop(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
    _slice(try _endOfPrefix(while: predicate), endIndex)
  }

  public func prefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
    _slice(startIndex, try _endOfPrefix(while: predicate))
  }

  func _endOfPrefix(while predicate: (Element) throws -> Bool) rethrows -> Index {
    var position = startIndex
    while position != endIndex, try predicate(self[position]) { formIndex(after: &position) }
    return position
  }

  public func prefix(upTo end: Index) -> SubSequence { _slice(startIndex, end) }
  public func prefix(through position: Index) -> SubSequence { _slice(startIndex, index(after: position)) }
  public func suffix(from start: Index) -> SubSequence { _slice(start, endIndex) }

  public func split(
    maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
    whereSeparator isSeparator: (Element) throws -> Bool
  ) rethrows -> [SubSequence] {
    try _split(maxSplits, omittingEmptySubsequences, isSeparator)
  }

  @inline(__always)
  func _split(_ maxSplits: Int, _ omitsEmpty: Bool, _ isSeparator: (Element) throws -> Bool) rethrows -> [SubSequence] {
    _check(maxSplits >= 0, "Must take zero or more splits")
    var pieces = Array<SubSequence>()
    var start = startIndex
    var position = start
    let end = endIndex
    while position != end && pieces.count < maxSplits {
      let next = index(after: position)
      if try isSeparator(self[position]) {
        if !omitsEmpty || start != position { pieces.append(_slice(start, position)) }
        start = next
      }
      position = next
    }
    if !omitsEmpty || start != end { pieces.append(_slice(start, end)) }
    return pieces
  }
}

extension Collection where SubSequence == Self {
  public mutating func popFirst() -> Element? {
    if isEmpty { return nil }
    return .some(_dropFirstElement())
  }

  @discardableResult public mutating func removeFirst() -> Element { _dropFirstElement() }
  public mutating func removeFirst(_ k: Int) { _dropFirstElements(k) }

  @inline(__always)
  mutating func _dropFirstElement() -> Element {
    _check(!isEmpty, "Can't remove items from an empty collection")
    let element = self[startIndex]
    self = _slice(index(after: startIndex), endIndex)
    return element
  }

  mutating func _dropFirstElements(_ k: Int) { self = _slice(_indexRemovingFirst(k), endIndex) }
}

extension Collection {
  func _indexRemovingFirst(_ k: Int) -> Index {
    _check(k >= 0, "Number of elements to remove should be non-negative")
    guard let position = index(startIndex, offsetBy: k, limitedBy: endIndex) else {
      if _isSameType(Self.self, SubSequence.self) { _trap("Can't remove more items from a collection than it contains") }
      _trap("Can't remove more items from a collection than it has")
    }
    return position
  }
}
