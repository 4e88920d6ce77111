import Builtin

public struct StaticString: ExpressibleByStringLiteral, _ExpressibleByBuiltinStringLiteral {
  public typealias StringLiteralType = StaticString
  public typealias ExtendedGraphemeClusterLiteralType = StaticString
  public typealias UnicodeScalarLiteralType = StaticString

  /// The text's address, or a lone scalar.
  let _word: UInt
  let _count: Int
  /// One for a lone scalar, plus two for ASCII.
  let _flags: UInt8

  @_transparent var _start: Builtin.RawPointer { Builtin.reinterpret(_word) }
  public var isASCII: Bool { _flags & 2 != 0 }

  public init() { self = "" }
  @_transparent public init(stringLiteral value: StaticString) { self = value }

  @_transparent
  public init(_builtinStringLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64, isASCII: Builtin.Int1) {
    _word = Builtin.reinterpret(start)
    _count = Int(_value: utf8CodeUnitCount)
    _flags = UInt8(_value: Builtin.uresize(isASCII)) &* 2
  }

  @_transparent
  public init(
    _builtinExtendedGraphemeClusterLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64,
    isASCII: Builtin.Int1
  ) {
    self.init(_builtinStringLiteral: start, utf8CodeUnitCount: utf8CodeUnitCount, isASCII: isASCII)
  }

  public init(_builtinUnicodeScalarLiteral value: Builtin.Int32) {
    _word = UInt(UInt32(_value: value))
    _count = 0
    _flags = _word < 0x80 ? 3 : 1
  }

  public var hasPointerRepresentation: Bool { _flags & 1 == 0 }

  public var unicodeScalar: Unicode.Scalar {
    _check(!hasPointerRepresentation, "StaticString should have Unicode scalar representation")
    return Unicode.Scalar(_value: UInt32(_word))
  }

  public var utf8CodeUnitCount: Int {
    _check(hasPointerRepresentation, "StaticString should have pointer representation")
    return _count
  }

  public var utf8Start: UnsafePointer<UInt8> {
    _check(hasPointerRepresentation, "StaticString should have pointer representation")
    return UnsafePointer<UInt8>(_rawValue: _start)
  }

  public func withUTF8Buffer<R>(_ body: (UnsafeBufferPointer<UInt8>) -> R) -> R {
    if hasPointerRepresentation { return body(UnsafeBufferPointer<UInt8>(_start: _start, count: _count)) }
    let text = description
    return text._withBytes(0, text._count, body)
  }
}

extension StaticString: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String {
    hasPointerRepresentation ? String(_copying: _start, count: _count, isASCII: isASCII) : String(unicodeScalar)
  }

  public var debugDescription: String { description._quoted }
}
