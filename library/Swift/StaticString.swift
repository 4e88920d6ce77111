import Builtin

public struct StaticString: ExpressibleByStringLiteral, _ExpressibleByBuiltinStringLiteral {
  public typealias StringLiteralType = StaticString
  public typealias ExtendedGraphemeClusterLiteralType = StaticString
  public typealias UnicodeScalarLiteralType = StaticString

  let _start: Builtin.RawPointer
  let _count: Int
  public let isASCII: Bool

  public init() { self = "" }
  @_transparent public init(stringLiteral value: StaticString) { self = value }

  @_transparent
  public init(_builtinStringLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64, isASCII: Builtin.Int1) {
    _start = start
    _count = Int(_value: utf8CodeUnitCount)
    self.isASCII = Bool(_value: isASCII)
  }

  @_transparent
  public init(
    _builtinExtendedGraphemeClusterLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64,
    isASCII: Builtin.Int1
  ) {
    self.init(_builtinStringLiteral: start, utf8CodeUnitCount: utf8CodeUnitCount, isASCII: isASCII)
  }

  /// A lone scalar has no static text, so it gets a few bytes that last for ever.
  public init(_builtinUnicodeScalarLiteral value: Builtin.Int32) {
    let text = String(_builtinUnicodeScalarLiteral: value)
    _start = _allocate(bytes: 8, alignment: 8)
    _count = text._count
    isASCII = text._isSmallASCII
    Builtin.storeRaw(text._low, _start)
  }

  public var utf8CodeUnitCount: Int { _count }
  public var utf8Start: UnsafePointer<UInt8> { UnsafePointer<UInt8>(_rawValue: _start) }
  public var hasPointerRepresentation: Bool { true }

  public func withUTF8Buffer<R>(_ body: (UnsafeBufferPointer<UInt8>) -> R) -> R {
    body(UnsafeBufferPointer<UInt8>(_start: _start, count: _count))
  }
}

extension StaticString: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { String(_copying: _start, count: _count, isASCII: isASCII) }
  public var debugDescription: String { description._quoted }
}
