// Underscored names of Swift's own library that widely used packages call.
import Builtin

@_transparent public func _isDebugAssertConfiguration() -> Bool { Bool(_value: Builtin.isDebug()) }
@_transparent public func _onFastPath() {}
public func _isOptional<T>(_ type: T.Type) -> Bool { type is any _AnyOptional.Type }

@inline(__always)
public func _specialize<T, U>(_ value: T, for type: U.Type) -> U? {
  if _isSameType(T.self, U.self) { return .some(Builtin.reinterpret(value)) }
  return nil
}

@inline(__always)
public func _identityCast<T, U>(_ value: T, to type: U.Type) -> U {
  guard let result = _specialize(value, for: type) else { _trap("_identityCast to wrong type") }
  return result
}

public func _getUnsafePointerToStoredProperties(_ object: AnyObject) -> UnsafeMutableRawPointer {
  UnsafeMutableRawPointer(_rawValue: _offset(Builtin.reinterpret(object), bytes: 16))
}

extension Unmanaged {
  public func _withUnsafeGuaranteedRef<Result>(_ body: (Instance) throws -> Result) rethrows -> Result { try body(takeUnretainedValue()) }
}

extension UnsafeBufferPointer {
  public init(_empty: ()) { self.init(start: nil, count: 0) }
}

extension UnsafeMutableBufferPointer {
  public init(_empty: ()) { self.init(start: nil, count: 0) }
}

extension IndexingIterator {
  public init(_elements: Elements, _position: Elements.Index) {
    self.init(_elements: _elements)
    self._position = _position
  }
}

extension Sequence {
  public func _copyToContiguousArray() -> ContiguousArray<Element> { ContiguousArray<Element>(self) }

  public func _copyContents(initializing buffer: UnsafeMutableBufferPointer<Element>) -> (Iterator, Int) {
    let result = buffer.initialize(from: self)
    return (result.unwritten, result.index)
  }
}

extension Collection {
  public func _customLastIndexOfEquatableElement(_ element: Element) -> Index?? { nil }
  public func _failEarlyRangeCheck(_ index: Index, bounds: Range<Index>) { _check(bounds.contains(index), "Index out of bounds") }
  public func _failEarlyRangeCheck(_ index: Index, bounds: ClosedRange<Index>) { _check(bounds.contains(index), "Index out of bounds") }
  public func _failEarlyRangeCheck(_ range: Range<Index>, bounds: Range<Index>) {
    _check(range._isWithin(bounds.lowerBound, bounds.upperBound), "Range out of bounds")
  }
}

extension BinaryInteger {
  public func _binaryLogarithm() -> Int {
    _check(_isLess(Self.zero, self), "The value must be positive")
    return _highestBit
  }
}

extension Array {
  public mutating func _customRemoveLast() -> Element? { popLast() }

  public mutating func _customRemoveLast(_ n: Int) -> Bool {
    removeLast(n)
    return true
  }
}
