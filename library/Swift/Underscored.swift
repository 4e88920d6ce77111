// Underscored names of Swift's own library that widely used packages call.
import Builtin

@_transparent public func _isDebugAssertConfiguration() -> Bool { Bool(_value: Builtin.isDebug()) }
@_transparent public func _onFastPath() {}
public func _isOptional<T>(_ type: T.Type) -> Bool { type is any _AnyOptional.Type }

extension Sequence {
  public func _copyToContiguousArray() -> ContiguousArray<Element> { ContiguousArray<Element>(self) }

  public func _copyContents(initializing buffer: UnsafeMutableBufferPointer<Element>) -> (Iterator, Int) {
    let result = buffer.initialize(from: self)
    return (result.unwritten, result.index)
  }
}

extension Collection {
  public func _customIndexOfEquatableElement(_ element: Element) -> Index?? { nil }
  public func _customLastIndexOfEquatableElement(_ element: Element) -> Index?? { nil }
  public func _failEarlyRangeCheck(_ index: Index, bounds: Range<Index>) { _check(bounds.contains(index), "Index out of bounds") }
  public func _failEarlyRangeCheck(_ index: Index, bounds: ClosedRange<Index>) { _check(bounds.contains(index), "Index out of bounds") }
  public func _failEarlyRangeCheck(_ range: Range<Index>, bounds: Range<Index>) {
    _check(range._isWithin(bounds.lowerBound, bounds.upperBound), "Range out of bounds")
  }
}

extension Hashable {
  public func _rawHashValue(seed: Int) -> Int {
    var hasher = Hasher()
    seed.hash(into: &hasher)
    hash(into: &hasher)
    return hasher.finalize()
  }
}

extension BinaryInteger {
  public func _binaryLogarithm() -> Int {
    _check(_isLess(Self.zero, self), "The value must be positive")
    return _highestBit
  }
}
