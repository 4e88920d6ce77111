import Builtin

/// An `Array` by another name: every array is contiguous here.
public struct ContiguousArray<Element>: _ArrayLike {
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = ArraySlice<Element>
  public typealias Iterator = IndexingIterator<ContiguousArray<Element>>

  var _array: [Element]

  @_transparent public var startIndex: Int { 0 }
  @_transparent public var endIndex: Int { _array.count }
  @_transparent public var count: Int { _array.count }
  public var capacity: Int { _array.capacity }
  @_transparent public var _firstAddress: Builtin.RawPointer { _array._start }
  @_transparent public mutating func _uniqueFirstAddress() -> Builtin.RawPointer { _array._uniqueFirstAddress() }
  @_transparent public var _iterationLimit: Int { _array.count }
  @_transparent public func _next(_ position: inout Int, limit: Int) -> Element? { _array._next(&position, limit: limit) }

  public subscript(index: Int) -> Element {
    @_transparent _read { yield _array[index] }
    @_transparent _modify { yield &_array[index] }
  }

  public subscript(bounds: Range<Int>) -> ArraySlice<Element> {
    get { _array[bounds] }
    set { _array[bounds] = newValue }
  }

  @_transparent public mutating func swapAt(_ i: Int, _ j: Int) { _array.swapAt(i, j) }
  public func _append(to array: inout [Element]) { _array._append(to: &array) }
  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }
}

extension ContiguousArray: RangeReplaceableCollection, ExpressibleByArrayLiteral {
  public typealias ArrayLiteralElement = Element

  public init() { _array = Array<Element>() }
  public init(arrayLiteral elements: Element...) { _array = elements }
  public init<S: Sequence>(_ elements: S) where S.Element == Element { _array = Array<Element>(elements) }
  public init(repeating repeatedValue: Element, count: Int) { _array = Array<Element>(repeating: repeatedValue, count: count) }

  public init<E: Error>(
    unsafeUninitializedCapacity capacity: Int,
    initializingWith initializer: (_ buffer: inout UnsafeMutableBufferPointer<Element>, _ initializedCount: inout Int)
      throws(E) -> Void
  ) throws(E) {
    _array = try Array<Element>(unsafeUninitializedCapacity: capacity, initializingWith: initializer)
  }

  public mutating func reserveCapacity(_ minimumCapacity: Int) { _array.reserveCapacity(minimumCapacity) }
  @_transparent public mutating func append(_ newElement: __owned Element) { _array.append(newElement) }
  @discardableResult public mutating func remove(at index: Int) -> Element { _array.remove(at: index) }
  @discardableResult @_transparent public mutating func removeLast() -> Element { _array.removeLast() }
  @_transparent public mutating func popLast() -> Element? { _array.popLast() }

  public mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
    newElements._append(to: &_array)
  }

  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
  where C.Element == Element {
    _array.replaceSubrange(subrange, with: newElements)
  }
}

extension ContiguousArray: Equatable where Element: Equatable {
  public static func == (lhs: ContiguousArray<Element>, rhs: ContiguousArray<Element>) -> Bool {
    lhs._hasSameElements(as: rhs)
  }
}

extension ContiguousArray: Hashable where Element: Hashable {
  public func hash(into hasher: inout Hasher) { _hashElements(into: &hasher) }
}

extension ContiguousArray: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { _describeElements(self) }
  public var debugDescription: String { "ContiguousArray(\(description))" }
}
