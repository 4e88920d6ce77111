import Builtin

/// Part of an array. It copies just that part when it must change, and keeps its indices.
public struct ArraySlice<Element>: _ArrayLike {
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = ArraySlice<Element>
  public typealias Iterator = IndexingIterator<ArraySlice<Element>>

  var _base: [Element]
  /// The index that `_base[0]` has in this slice.
  var _offset: Int
  public internal(set) var startIndex: Int
  public internal(set) var endIndex: Int

  @_transparent public var count: Int { endIndex &- startIndex }
  public var capacity: Int { _endsWithBase ? _base.capacity - (startIndex - _offset) : count }
  @_transparent public var _firstAddress: Builtin.RawPointer { _address(startIndex) }
  @_transparent func _address(_ index: Int) -> Builtin.RawPointer { _base._address(index &- _offset) }
  @_transparent var _endsWithBase: Bool { endIndex &- _offset == _base.count }

  @inline(__always)
  public mutating func _uniqueFirstAddress() -> Builtin.RawPointer {
    if _slowPath(!_base._isUnique()) { _detach(capacity: count) }
    return _firstAddress
  }

  @inline(never)
  mutating func _detach(capacity: Int) {
    var fresh = Array<Element>(_capacity: capacity)
    fresh._append(copying: _firstAddress, count: count)
    _base = fresh
    _offset = startIndex
  }

  /// Makes the base unique, ending where the slice ends, with room for `extra` more elements.
  @inline(__always)
  mutating func _prepareToGrow(by extra: Int) {
    if _base._isUnique() && endIndex &- _offset + extra <= _base.capacity {
      if !_endsWithBase { _base.removeSubrange(Range<Int>(_from: endIndex &- _offset, to: _base.count)) }
      return
    }
    _detach(capacity: extra > 0 ? Swift.max(count + extra, count * 2) : count)
  }

  @inline(__always)
  public func _next(_ position: inout Int, limit: Int) -> Element? {
    let index = position
    guard index < endIndex else { return nil }
    position = index &+ 1
    return .some(Builtin.place(_address(index), Element.self))
  }

  public subscript(index: Int) -> Element {
    @_transparent _read {
      _check((index &- startIndex)._isBelow(count), "Index out of bounds")
      yield Builtin.place(_address(index), Element.self)
    }
    @_transparent _modify {
      _check((index &- startIndex)._isBelow(count), "Index out of bounds")
      _ = _uniqueFirstAddress()
      yield &Builtin.place(_address(index), Element.self)
    }
  }

  public subscript(bounds: Range<Int>) -> ArraySlice<Element> {
    get {
      _checkRange(bounds)
      return ArraySlice<Element>(_base: _base, _offset: _offset, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
    }
    set { replaceSubrange(bounds, with: newValue) }
  }

  @inline(__always)
  func _checkRange(_ bounds: Range<Int>) {
    _check(bounds.lowerBound >= startIndex, "ArraySlice index is out of range (before startIndex)")
    _check(bounds.upperBound <= endIndex, "ArraySlice index is out of range")
  }

  public func _append(to array: inout [Element]) { array._append(copying: _firstAddress, count: count) }
  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }
}

extension ArraySlice: RangeReplaceableCollection, ExpressibleByArrayLiteral {
  public typealias ArrayLiteralElement = Element

  init(_whole base: [Element]) { self.init(_base: base, _offset: 0, startIndex: 0, endIndex: base.count) }
  public init() { self.init(_whole: Array<Element>()) }
  public init(arrayLiteral elements: Element...) { self.init(_whole: elements) }
  public init<S: Sequence>(_ elements: S) where S.Element == Element { self.init(_whole: Array<Element>(elements)) }

  public mutating func reserveCapacity(_ minimumCapacity: Int) {
    _prepareToGrow(by: Swift.max(minimumCapacity - count, 0))
  }

  @inline(__always)
  public mutating func append(_ newElement: __owned Element) {
    _prepareToGrow(by: 1)
    _base.append(newElement)
    endIndex += 1
  }

  public mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
    _prepareToGrow(by: newElements.underestimatedCount)
    newElements._append(to: &_base)
    endIndex = _offset + _base.count
  }

  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
  where C.Element == Element {
    _checkRange(subrange)
    let growth = newElements.count - subrange.count
    _prepareToGrow(by: growth)
    let bounds = Range<Int>(_from: subrange.lowerBound - _offset, to: subrange.upperBound - _offset)
    _base.replaceSubrange(bounds, with: newElements)
    endIndex += growth
  }
}

extension ArraySlice: Equatable where Element: Equatable {
  public static func == (lhs: ArraySlice<Element>, rhs: ArraySlice<Element>) -> Bool { lhs._hasSameElements(as: rhs) }
}

extension ArraySlice: Hashable where Element: Hashable {
  public func hash(into hasher: inout Hasher) { _hashElements(into: &hasher) }
}

extension ArraySlice: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { _describeElements(self) }
  public var debugDescription: String { "ArraySlice(\(description))" }
}
