// Allocating, initialising and changing memory through pointers.
import Builtin

extension UnsafeMutablePointer where Pointee: ~Copyable {
  @_transparent public func initialize(to value: consuming Pointee) { Builtin.initialize(value, _rawValue) }
}

extension UnsafeMutablePointer {
  public static func allocate(capacity count: Int) -> UnsafeMutablePointer<Pointee> {
    let bytes = count * MemoryLayout<Pointee>.stride
    return UnsafeMutablePointer<Pointee>(_rawValue: _allocate(bytes: bytes, alignment: MemoryLayout<Pointee>.alignment))
  }

  public func initialize(repeating repeatedValue: Pointee, count: Int) { _fill(_rawValue, with: repeatedValue, count: count) }
  @_transparent public func move() -> Pointee { Builtin.take(_rawValue) }

  public func initialize(from source: UnsafePointer<Pointee>, count: Int) {
    _check(count >= 0, "UnsafeMutablePointer.initialize with negative count")
    _copy(source._rawValue, to: _rawValue, count: count, of: Pointee.self)
  }

  public func moveInitialize(from source: UnsafeMutablePointer<Pointee>, count: Int) {
    _check(count >= 0, "UnsafeMutablePointer.moveInitialize with negative count")
    _move(source._rawValue, to: _rawValue, count: count, of: Pointee.self)
  }

  public func update(repeating repeatedValue: Pointee, count: Int) {
    for index in 0..<count { self[index] = repeatedValue }
  }

  public func update(from source: UnsafePointer<Pointee>, count: Int) {
    _check(count >= 0, "UnsafeMutablePointer.update with negative count")
    if _isPOD(Pointee.self) {
      _move(source._rawValue, to: _rawValue, count: count, of: Pointee.self)
    } else if _address < source._address {
      for index in 0..<count { self[index] = source[index] }
    } else {
      for fromEnd in 0..<count { self[count - 1 - fromEnd] = source[count - 1 - fromEnd] }
    }
  }

  public func moveUpdate(from source: UnsafeMutablePointer<Pointee>, count: Int) {
    deinitialize(count: count)
    moveInitialize(from: source, count: count)
  }

  @discardableResult
  public func deinitialize(count: Int) -> UnsafeMutableRawPointer {
    _destroy(_rawValue, count: count, of: Pointee.self)
    return UnsafeMutableRawPointer(_rawValue: _rawValue)
  }
}

extension UnsafeMutableRawPointer {
  public static func allocate(byteCount: Int, alignment: Int) -> UnsafeMutableRawPointer {
    UnsafeMutableRawPointer(_rawValue: _allocate(bytes: byteCount, alignment: alignment))
  }

  @_transparent
  public func storeBytes<T>(of value: T, toByteOffset offset: Int = 0, as type: T.Type) {
    Builtin.storeRaw(value, _offset(_rawValue, bytes: offset))
  }

  public func copyMemory(from source: UnsafeRawPointer, byteCount: Int) {
    _check(byteCount >= 0, "UnsafeMutableRawPointer.copyMemory with negative count")
    Builtin.memmove(_rawValue, source._rawValue, byteCount._value)
  }

  @discardableResult
  public func initializeMemory<T>(as type: T.Type, to value: T) -> UnsafeMutablePointer<T> {
    initializeMemory(as: type, repeating: value, count: 1)
  }

  @discardableResult
  public func initializeMemory<T>(as type: T.Type, repeating repeatedValue: T, count: Int) -> UnsafeMutablePointer<T> {
    let typed = bindMemory(to: type, capacity: count)
    typed.initialize(repeating: repeatedValue, count: count)
    return typed
  }

  @discardableResult
  public func initializeMemory<T>(as type: T.Type, from source: UnsafePointer<T>, count: Int) -> UnsafeMutablePointer<T> {
    let typed = bindMemory(to: type, capacity: count)
    typed.initialize(from: source, count: count)
    return typed
  }

  @discardableResult
  public func moveInitializeMemory<T>(
    as type: T.Type, from source: UnsafeMutablePointer<T>, count: Int
  ) -> UnsafeMutablePointer<T> {
    let typed = bindMemory(to: type, capacity: count)
    typed.moveInitialize(from: source, count: count)
    return typed
  }
}

// MARK: Pointers to variables

@inline(__always)
public func withUnsafeMutablePointer<T, Result, E: Error>(
  to value: inout T, _ body: (UnsafeMutablePointer<T>) throws(E) -> Result
) throws(E) -> Result {
  try body(UnsafeMutablePointer<T>(_rawValue: Builtin.addressOf(&value)))
}

@inline(__always)
public func withUnsafePointer<T, Result, E: Error>(to value: inout T, _ body: (UnsafePointer<T>) throws(E) -> Result) throws(E) -> Result {
  try body(UnsafePointer<T>(_rawValue: Builtin.addressOf(&value)))
}

@inline(__always)
public func withUnsafePointer<T: ~Copyable, Result, E: Error>(to value: borrowing T, _ body: (UnsafePointer<T>) throws(E) -> Result) throws(E) -> Result {
  var held = _alias(value)
  defer { _discard(held) }
  return try withUnsafePointer(to: &held, body)
}

@inline(__always)
public func withUnsafeMutableBytes<T, Result, E: Error>(
  of value: inout T, _ body: (UnsafeMutableRawBufferPointer) throws(E) -> Result
) throws(E) -> Result {
  try body(UnsafeMutableRawBufferPointer(_start: Builtin.addressOf(&value), count: MemoryLayout<T>.size))
}

@inline(__always)
public func withUnsafeBytes<T, Result, E: Error>(of value: inout T, _ body: (UnsafeRawBufferPointer) throws(E) -> Result) throws(E) -> Result {
  try body(UnsafeRawBufferPointer(_start: Builtin.addressOf(&value), count: MemoryLayout<T>.size))
}

@inline(__always)
public func withUnsafeBytes<T, Result, E: Error>(of value: T, _ body: (UnsafeRawBufferPointer) throws(E) -> Result) throws(E) -> Result {
  var copy = value
  return try withUnsafeBytes(of: &copy, body)
}

public func withUnsafeTemporaryAllocation<Result, E: Error>(
  byteCount: Int, alignment: Int, _ body: (UnsafeMutableRawBufferPointer) throws(E) -> Result
) throws(E) -> Result {
  let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: byteCount, alignment: alignment)
  defer { buffer.deallocate() }
  return try body(buffer)
}

public func withUnsafeTemporaryAllocation<T, Result, E: Error>(
  of type: T.Type, capacity: Int, _ body: (UnsafeMutableBufferPointer<T>) throws(E) -> Result
) throws(E) -> Result {
  let buffer = UnsafeMutableBufferPointer<T>.allocate(capacity: capacity)
  defer { buffer.deallocate() }
  return try body(buffer)
}
