// Objects whose counts or trailing storage the program manages itself.
import Builtin

public struct Unmanaged<Instance: AnyObject> {
  let _object: Builtin.RawPointer

  public static func fromOpaque(_ value: UnsafeRawPointer) -> Unmanaged<Instance> { Unmanaged(_object: value._rawValue) }
  public func toOpaque() -> UnsafeMutableRawPointer { UnsafeMutableRawPointer(_rawValue: _object) }

  public static func passUnretained(_ value: Instance) -> Unmanaged<Instance> {
    Unmanaged(_object: Builtin.reinterpret(value))
  }

  public static func passRetained(_ value: Instance) -> Unmanaged<Instance> { passUnretained(value).retain() }
  public func takeUnretainedValue() -> Instance { Builtin.reinterpret(_object) }

  public func takeRetainedValue() -> Instance {
    let value = takeUnretainedValue()
    Builtin.release(value)
    return value
  }

  public func retain() -> Unmanaged<Instance> {
    Builtin.retain(takeUnretainedValue())
    return self
  }

  public func release() { _ = takeRetainedValue() }
}

/// An object with a header, then a word for its capacity, then its elements.
open class ManagedBuffer<Header, Element> {
  public final var header: Header

  init(_header: Header) { header = _header }

  public final class func create(
    minimumCapacity: Int, makingHeaderWith factory: (ManagedBuffer<Header, Element>) throws -> Header
  ) rethrows -> ManagedBuffer<Header, Element> {
    let bytes = 24 + minimumCapacity * MemoryLayout<Element>.stride
    let buffer: ManagedBuffer<Header, Element> = Builtin.allocWithTail(self, bytes._value)
    Builtin.storeRaw(minimumCapacity, _offset(buffer._elements, bytes: -8))
    // If the factory throws, the object is leaked: its deinitialiser cannot run without a header.
    Builtin.retain(buffer)
    Builtin.initialize(try factory(buffer), buffer._header)
    Builtin.release(buffer)
    return buffer
  }

  final var _header: Builtin.RawPointer {
    let object: UnsafeRawPointer = Builtin.reinterpret(self)
    return (object + 16)._rawValue
  }

  final var _elements: Builtin.RawPointer {
    let object: UnsafeRawPointer = Builtin.reinterpret(self)
    let metadata = object.load(as: UnsafeRawPointer.self)
    let instanceSize = Int(metadata.load(fromByteOffset: 24, as: UInt32.self))
    return (object + instanceSize + 8).alignedUp(toMultipleOf: Swift.max(MemoryLayout<Element>.alignment, 8))._rawValue
  }

  public final var capacity: Int { Builtin.loadRaw(_offset(_elements, bytes: -8)) }

  public final func withUnsafeMutablePointerToHeader<R>(_ body: (UnsafeMutablePointer<Header>) throws -> R) rethrows -> R {
    try body(UnsafeMutablePointer<Header>(_rawValue: _header))
  }

  public final func withUnsafeMutablePointerToElements<R>(
    _ body: (UnsafeMutablePointer<Element>) throws -> R
  ) rethrows -> R {
    try body(UnsafeMutablePointer<Element>(_rawValue: _elements))
  }

  public final func withUnsafeMutablePointers<R>(
    _ body: (UnsafeMutablePointer<Header>, UnsafeMutablePointer<Element>) throws -> R
  ) rethrows -> R {
    try body(UnsafeMutablePointer<Header>(_rawValue: _header), UnsafeMutablePointer<Element>(_rawValue: _elements))
  }
}

/// A reference to a `ManagedBuffer` that can test whether it is the only one.
public struct ManagedBufferPointer<Header, Element>: Equatable {
  var _buffer: ManagedBuffer<Header, Element>

  public init(unsafeBufferObject buffer: AnyObject) { _buffer = Builtin.reinterpret(buffer) }

  public var buffer: AnyObject { _buffer }
  public var capacity: Int { _buffer.capacity }
  public mutating func isUniqueReference() -> Bool { isKnownUniquelyReferenced(&_buffer) }

  public var header: Header {
    _read { yield _buffer.header }
    _modify { yield &_buffer.header }
  }

  public func withUnsafeMutablePointerToHeader<R>(_ body: (UnsafeMutablePointer<Header>) throws -> R) rethrows -> R {
    try _buffer.withUnsafeMutablePointerToHeader(body)
  }

  public func withUnsafeMutablePointerToElements<R>(_ body: (UnsafeMutablePointer<Element>) throws -> R) rethrows -> R {
    try _buffer.withUnsafeMutablePointerToElements(body)
  }

  public func withUnsafeMutablePointers<R>(
    _ body: (UnsafeMutablePointer<Header>, UnsafeMutablePointer<Element>) throws -> R
  ) rethrows -> R {
    try _buffer.withUnsafeMutablePointers(body)
  }

  public static func == (lhs: ManagedBufferPointer<Header, Element>, rhs: ManagedBufferPointer<Header, Element>) -> Bool {
    _word(lhs._buffer) == _word(rhs._buffer)
  }
}
