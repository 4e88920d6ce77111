// What `Array`, `ArraySlice` and `ContiguousArray` share.
import Builtin

public protocol _ArrayLike: RandomAccessCollection, MutableCollection where Index == Int {
  var _firstAddress: Builtin.RawPointer { get }
  mutating func _uniqueFirstAddress() -> Builtin.RawPointer
}

extension _ArrayLike {
  @inline(__always)
  public func withUnsafeBufferPointer<R, E: Error>(_ body: (UnsafeBufferPointer<Element>) throws(E) -> R) throws(E) -> R {
    try body(UnsafeBufferPointer<Element>(_start: _firstAddress, count: count))
  }

  @inline(__always)
  public mutating func withUnsafeMutableBufferPointer<R, E: Error>(
    _ body: (inout UnsafeMutableBufferPointer<Element>) throws(E) -> R
  ) throws(E) -> R {
    var buffer = UnsafeMutableBufferPointer<Element>(_start: _uniqueFirstAddress(), count: count)
    let lent = buffer
    defer { _check(buffer.baseAddress == lent.baseAddress && buffer.count == lent.count, "Array withUnsafeMutableBufferPointer: replacing the buffer is not allowed") }
    return try body(&buffer)
  }

  public func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
    try body(UnsafeRawBufferPointer(_start: _firstAddress, count: count * MemoryLayout<Element>.stride))
  }

  public mutating func withUnsafeMutableBytes<R>(_ body: (UnsafeMutableRawBufferPointer) throws -> R) rethrows -> R {
    try body(UnsafeMutableRawBufferPointer(_start: _uniqueFirstAddress(), count: count * MemoryLayout<Element>.stride))
  }

  @inline(__always)
  public func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
    .some(try withUnsafeBufferPointer(body))
  }

  @inline(__always)
  public mutating func withContiguousMutableStorageIfAvailable<R>(
    _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
  ) rethrows -> R? {
    .some(try withUnsafeMutableBufferPointer(body))
  }
}

extension _ArrayLike where Element: Equatable {
  func _hasSameElements(as other: Self) -> Bool {
    let total = count
    if total != other.count { return false }
    let mine = _firstAddress
    let theirs = other._firstAddress
    if Bool(_value: Builtin.cmp_eq(mine, theirs)) { return true }
    for index in 0..<total {
      let left = Builtin.offsetElements(mine, index._value, Element.self)
      let right = Builtin.offsetElements(theirs, index._value, Element.self)
      guard Builtin.place(left, Element.self) == Builtin.place(right, Element.self) else { return false }
    }
    return true
  }
}

extension _ArrayLike where Element: Hashable {
  func _hashElements(into hasher: inout Hasher) {
    count.hash(into: &hasher)
    for element in self { element.hash(into: &hasher) }
  }
}
