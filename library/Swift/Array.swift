import Builtin

public struct Array<Element> {
  var _buffer: _Buffer

  @_transparent init(_buffer: _Buffer) { self._buffer = _buffer }
  @_transparent public init() { _buffer = _Buffer.empty }

  init(_capacity capacity: Int) {
    _buffer = capacity > 0 ? _allocateBuffer(of: Element.self, capacity: capacity, count: 0) : _Buffer.empty
  }

  @_transparent public var count: Int { Int(_value: Builtin.assumeNonNegative(_buffer.count._value)) }
  @_transparent public var capacity: Int { _buffer.doubledCapacity &>> 1 }
  @_transparent var _start: Builtin.RawPointer { _buffer.start }

  @_transparent
  func _address(_ index: Int) -> Builtin.RawPointer { Builtin.offsetElements(_start, index._value, Element.self) }

  @_transparent mutating func _isUnique() -> Bool { Bool(_value: Builtin.isUnique(&_buffer)) }

  @_transparent
  mutating func _makeUnique() {
    if _slowPath(!_isUnique()) { _reallocate(capacity: count) }
  }

  /// Makes the buffer unique with room for `extra` more elements, growing geometrically.
  @inline(__always)
  mutating func _reserveToAppend(_ extra: Int) {
    if extra == 0 { return }
    let needed = count + extra
    if _slowPath(_either(needed > capacity, !_isUnique())) { _grow(toHold: needed) }
  }

  @inline(never)
  mutating func _grow(toHold needed: Int) {
    _reallocate(capacity: _grownCapacity(of: &_buffer, toHold: needed, stride: MemoryLayout<Element>.stride))
  }

  /// Moves or copies the elements to a new buffer.
  @inline(never)
  mutating func _reallocate(capacity: Int) {
    let stride = MemoryLayout<Element>.stride
    if Bool(_value: Builtin.isTrivial(Element.self)) { return _reallocateTrivial(&_buffer, capacity: capacity, stride: stride) }
    let fresh = _allocateBuffer(of: Element.self, capacity: capacity, count: count)
    if !_moveIfUnique(&_buffer, to: fresh, stride: stride) { _copy(_start, to: fresh.start, count: count, of: Element.self) }
    _buffer = fresh
  }

  /// Appends copies of `added` elements that live elsewhere.
  mutating func _append(copying source: Builtin.RawPointer, count added: Int) {
    if added == 0 { return }
    _reserveToAppend(added)
    _copy(source, to: _address(count), count: added, of: Element.self)
    _buffer.count = count &+ added
  }
}

// MARK: Access

extension Array: RandomAccessCollection, MutableCollection {
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = ArraySlice<Element>
  public typealias Iterator = IndexingIterator<Array<Element>>

  @_transparent public var startIndex: Int { 0 }
  @_transparent public var endIndex: Int { count }
  @_transparent public var isEmpty: Bool { count == 0 }
  @_transparent public var indices: Range<Int> { Range<Int>(_from: 0, to: count) }
  @_transparent public func index(after i: Int) -> Int { i &+ 1 }
  @_transparent public func index(before i: Int) -> Int { i &- 1 }
  @_transparent public func index(_ i: Int, offsetBy distance: Int) -> Int { i + distance }
  @_transparent public func distance(from start: Int, to end: Int) -> Int { end - start }
  @_transparent public var _iterationLimit: Int { count }

  @_transparent
  public func _next(_ position: inout Int, limit: Int) -> Element? {
    let index = position
    guard index < limit else { return nil }
    position = index &+ 1
    return .some(Builtin.place(_address(index), Element.self))
  }

  public subscript(index: Int) -> Element {
    @_transparent _read {
      _check(index._isBelow(count), "Index out of range")
      yield Builtin.place(_address(index), Element.self)
    }
    @_transparent _modify {
      _makeUnique()
      _check(index._isBelow(count), "Index out of range")
      yield &Builtin.place(_address(index), Element.self)
    }
  }

  public subscript(bounds: Range<Int>) -> ArraySlice<Element> {
    @_transparent get {
      _checkRange(bounds)
      return ArraySlice<Element>(_base: self, _offset: 0, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
    }
    set { replaceSubrange(bounds, with: newValue) }
  }

  @_transparent
  func _checkRange(_ bounds: Range<Int>) {
    _check(bounds.lowerBound >= 0, "Negative Array index is out of range")
    _check(bounds.upperBound <= count, "Array index is out of range")
  }

  @inline(__always)
  public mutating func swapAt(_ i: Int, _ j: Int) {
    if i == j { return }
    _makeUnique()
    _check(_both(i._isBelow(count), j._isBelow(count)), "Index out of range")
    _swapPlaces(_address(i), _address(j), of: Element.self)
  }

  public func _append(to array: inout [Element]) {
    if array.capacity == 0 { array = self } else { array._append(copying: _start, count: count) }
  }

  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }
}

// MARK: Growing and shrinking

extension Array: RangeReplaceableCollection, ExpressibleByArrayLiteral {
  public typealias ArrayLiteralElement = Element

  @_transparent public init(arrayLiteral elements: Element...) { self = elements }

  public init<S: Sequence>(_ elements: S) where S.Element == Element {
    self.init()
    elements._append(to: &self)
  }

  @inline(__always)
  public init(repeating repeatedValue: Element, count: Int) {
    _check(count >= 0, "Can't construct Array with count < 0")
    self.init(_buffer: _allocateBuffer(of: Element.self, capacity: count, count: count))
    _fill(_start, with: repeatedValue, count: count)
  }

  public mutating func reserveCapacity(_ minimumCapacity: Int) {
    if minimumCapacity > capacity || (count > 0 && !_isUnique()) { _reallocate(capacity: Swift.max(minimumCapacity, count)) }
  }

  @inline(__always)
  public mutating func append(_ newElement: __owned Element) {
    let count = self.count
    if _slowPath(!_isUnique() || count == capacity) { _grow(toHold: count &+ 1) }
    _buffer.count = count &+ 1
    Builtin.initialize(newElement, _address(count))
  }

  @inline(__always)
  public mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
    newElements._append(to: &self)
  }

  // Checks are transparent so that they report the caller's line, and the work is not so that it is compiled once.

  @_transparent
  public mutating func insert(_ newElement: __owned Element, at i: Int) {
    _checkRange(Range<Int>(_from: i, to: i))
    _insert(newElement, at: i)
  }

  mutating func _insert(_ newElement: __owned Element, at i: Int) {
    _reserveToAppend(1)
    _move(_address(i), to: _address(i &+ 1), count: count &- i, of: Element.self)
    _buffer.count = count &+ 1
    Builtin.initialize(newElement, _address(i))
  }

  @discardableResult
  @_transparent
  public mutating func remove(at index: Int) -> Element {
    _check(index._isBelow(count), "Index out of range")
    return _remove(at: index)
  }

  mutating func _remove(at index: Int) -> Element {
    _makeUnique()
    let element: Element = Builtin.take(_address(index))
    _buffer.count = count &- 1
    _move(_address(index &+ 1), to: _address(index), count: count &- index, of: Element.self)
    return element
  }

  @discardableResult
  @_transparent
  public mutating func removeLast() -> Element {
    _check(count > 0, "Can't remove last element from an empty collection")
    return _takeLast()
  }

  @inline(__always)
  mutating func _takeLast() -> Element {
    _makeUnique()
    let last = count &- 1
    _buffer.count = last
    return Builtin.take(_address(last))
  }

  @inline(__always)
  public mutating func popLast() -> Element? {
    if count == 0 { return nil }
    return .some(_takeLast())
  }

  public mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
    if keepCapacity && _isUnique() {
      _destroy(_start, count: count, of: Element.self)
      _buffer.count = 0
    } else {
      self = Array<Element>(_capacity: keepCapacity ? capacity : 0)
    }
  }

  public mutating func removeSubrange(_ bounds: Range<Int>) { _ = _openGap(replacing: bounds, count: 0) }

  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
  where C.Element == Element {
    let added = newElements.count
    newElements._initialize(_openGap(replacing: subrange, count: added), count: added)
  }

  /// Replaces a range by `added` uninitialised elements, and returns the first one's address.
  mutating func _openGap(replacing bounds: Range<Int>, count added: Int) -> Builtin.RawPointer {
    _check(bounds.lowerBound >= 0, "Array replace: subrange start is negative")
    _check(bounds.upperBound <= count, "Array replace: subrange extends past the end")
    let removed = bounds.upperBound &- bounds.lowerBound
    if removed == 0 && added == 0 { return _start }
    if added > removed { _reserveToAppend(added &- removed) } else { _makeUnique() }
    _destroy(_address(bounds.lowerBound), count: removed, of: Element.self)
    let tail = count &- bounds.upperBound
    _move(_address(bounds.upperBound), to: _address(bounds.lowerBound &+ added), count: tail, of: Element.self)
    _buffer.count = count &- removed &+ added
    return _address(bounds.lowerBound)
  }

  public static func + (lhs: consuming [Element], rhs: [Element]) -> [Element] {
    var result = consume lhs
    result._append(copying: rhs._start, count: rhs.count)
    return result
  }

  public static func += (lhs: inout [Element], rhs: [Element]) { rhs._append(to: &lhs) }
}

extension Array: _ArrayLike {
  @_transparent public var _firstAddress: Builtin.RawPointer { _start }

  @inline(__always)
  public mutating func _uniqueFirstAddress() -> Builtin.RawPointer {
    _makeUnique()
    return _start
  }

  public init<E: Error>(
    unsafeUninitializedCapacity capacity: Int,
    initializingWith initializer: (_ buffer: inout UnsafeMutableBufferPointer<Element>, _ initializedCount: inout Int)
      throws(E) -> Void
  ) throws(E) {
    _check(capacity >= 0, "Can't construct Array with count < 0")
    let storage = _allocateBuffer(of: Element.self, capacity: capacity, count: 0)
    var buffer = UnsafeMutableBufferPointer<Element>(_start: storage.start, count: capacity)
    var initializedCount = 0
    defer {
      _check(initializedCount._isBelow(capacity &+ 1), "Initialized count set to greater than specified capacity.")
      storage.count = initializedCount
    }
    try initializer(&buffer, &initializedCount)
    self.init(_buffer: storage)
  }
}

extension Array: Equatable where Element: Equatable {
  public static func == (lhs: [Element], rhs: [Element]) -> Bool { lhs._hasSameElements(as: rhs) }
}

extension Array: Hashable where Element: Hashable {
  public func hash(into hasher: inout Hasher) { _hashElements(into: &hasher) }
}

extension Array: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { _describeElements(self) }
  public var debugDescription: String { description }
}

// MARK: Called by compiled code

@inline(__always)
public func _allocateUninitializedArray<T>(_ builtinCount: Builtin.Int64) -> (Array<T>, Builtin.RawPointer) {
  let count = Int(_value: builtinCount)
  let buffer = count > 0 ? _allocateBuffer(of: T.self, capacity: count, count: count) : _Buffer.empty
  let start = buffer.start
  return (Array<T>(_buffer: buffer), start)
}

public func _convertArray<A, B>(_ source: [A], _ convert: (A) -> B) -> [B] { source.map(convert) }
@_transparent public func _firstElementAddress<T>(_ array: [T]) -> Builtin.RawPointer { array._start }
@_transparent public func _mutableElementAddress<T>(_ array: inout [T]) -> Builtin.RawPointer { array._uniqueFirstAddress() }
