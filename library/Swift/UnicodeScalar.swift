import Builtin

public enum Unicode {
  public struct Scalar: Hashable, Comparable {
    public let value: UInt32

    @_transparent init(_value: UInt32) { value = _value }
    @_transparent public init(_ value: UInt8) { self.value = UInt32(_value: Builtin.uresize(value._value)) }
    public init(_ scalar: Unicode.Scalar) { self = scalar }
    public init?(_ value: UInt16) { self.init(UInt32(value)) }

    public init?(_ value: UInt32) {
      if value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF) { return nil }
      self.value = value
    }

    public init?(_ value: Int) {
      guard let code = UInt32(exactly: value) else { return nil }
      self.init(code)
    }

    @_transparent public var isASCII: Bool { value < 0x80 }
    @_transparent public static func == (lhs: Unicode.Scalar, rhs: Unicode.Scalar) -> Bool { lhs.value == rhs.value }
    @_transparent public static func < (lhs: Unicode.Scalar, rhs: Unicode.Scalar) -> Bool { lhs.value < rhs.value }
    public func hash(into hasher: inout Hasher) { value.hash(into: &hasher) }
  }
}

public typealias UnicodeScalar = Unicode.Scalar

extension Unicode.Scalar: ExpressibleByUnicodeScalarLiteral, _ExpressibleByBuiltinUnicodeScalarLiteral {
  public typealias UnicodeScalarLiteralType = Unicode.Scalar
  @_transparent public init(unicodeScalarLiteral value: Unicode.Scalar) { self = value }
  @_transparent public init(_builtinUnicodeScalarLiteral value: Builtin.Int32) { self.value = UInt32(_value: value) }
}

extension Unicode.Scalar: LosslessStringConvertible, CustomDebugStringConvertible, TextOutputStreamable {
  public init?(_ description: String) {
    if description.isEmpty || description._scalarEnd(0) != description._count { return nil }
    self = description._scalar(at: 0)
  }

  public var description: String { String(self) }
  public var debugDescription: String { "\"" + escaped(asASCII: true) + "\"" }
  public func write<Target: TextOutputStream>(to target: inout Target) { target.write(description) }

  public func escaped(asASCII forceASCII: Bool) -> String {
    switch value {
    case 0: return "\\0"
    case 9: return "\\t"
    case 10: return "\\n"
    case 13: return "\\r"
    case 34: return "\\\""
    case 39: return "\\'"
    case 92: return "\\\\"
    default: break
    }
    if value >= 32 && value != 127 && (isASCII || !forceASCII) { return description }
    var text: String = "\\u{"
    var shift: UInt32 = isASCII ? 8 : value <= 0xFFFF ? 16 : 32
    while shift > 0 {
      shift &-= 4
      let digit = UInt8(_truncatingBits: (value &>> shift & 15)._lowWord)
      text._appendASCII(digit < 10 ? digit &+ 48 : digit &+ 55)
    }
    text.append("}")
    return text
  }
}

extension Unicode.Scalar {
  public struct UTF8View: RandomAccessCollection {
    public typealias Element = UInt8
    public typealias Index = Int
    public typealias Indices = Range<Int>
    public typealias SubSequence = Slice<UTF8View>
    public typealias Iterator = IndexingIterator<UTF8View>

    let _scalar: Unicode.Scalar
    public var startIndex: Int { 0 }
    public var endIndex: Int { Unicode.UTF8.width(_scalar) }

    public subscript(position: Int) -> UInt8 {
      _check(position._isBelow(endIndex), "Unicode.Scalar.UTF8View index is out of bounds")
      return String(_scalar)._byte(at: position)
    }
  }

  public struct UTF16View: RandomAccessCollection {
    public typealias Element = UInt16
    public typealias Index = Int
    public typealias Indices = Range<Int>
    public typealias SubSequence = Slice<UTF16View>
    public typealias Iterator = IndexingIterator<UTF16View>

    let _value: UInt32
    public var startIndex: Int { 0 }
    public var endIndex: Int { _value > 0xFFFF ? 2 : 1 }

    public subscript(position: Int) -> UInt16 {
      _check(position._isBelow(endIndex), "Unicode.Scalar.UTF16View index is out of bounds")
      if _value <= 0xFFFF { return UInt16(_value) }
      return UInt16(position == 0 ? 0xD7C0 &+ _value &>> 10 : 0xDC00 | _value & 0x3FF)
    }
  }

  public var utf8: UTF8View { UTF8View(_scalar: self) }
  public var utf16: UTF16View { UTF16View(_value: value) }
}

extension String {
  @inline(__always)
  public init(_ scalar: Unicode.Scalar) {
    var rest = UInt64(scalar.value)
    if rest < 0x80 {
      self.init(_low: rest, high: 0xE100_0000_0000_0000)
      return
    }
    let count = Unicode.UTF8.width(scalar)
    var bytes: UInt64 = 0
    for _ in 1..<count {
      bytes = (bytes | 0x80 | rest & 0x3F) &<< 8
      rest = rest &>> 6
    }
    let marker: UInt64 = 0xF00 &>> UInt64(count) & 0xF0
    self.init(_small: _SmallBytes(low: bytes | marker | rest, high: 0), count: count)
  }

  /// As a string literal. Marks that would attach to a quote or an escape are escaped too.
  var _quoted: String {
    var text: String = "\""
    var position = 0
    var followsEscape = true
    // Scalars that would attach to the closing quote start here.
    var tail = _count
    while tail > 0 && _byte(at: tail - 1) >= 0x80 && (_extract(_scalarStart(tail - 1), tail) + "\"").count == 1 {
      tail = _scalarStart(tail - 1)
    }
    while position < _count {
      let scalar = _scalar(at: position)
      let attaches = position >= tail || (followsEscape && !scalar.isASCII && ("\"" + String(scalar)).count == 1)
      let piece = scalar.escaped(asASCII: attaches)
      followsEscape = piece._byte(at: 0) == 92
      text.append(piece)
      position = _scalarEnd(position)
    }
    text.append("\"")
    return text
  }
}

extension UInt8 {
  @_transparent
  public init(ascii scalar: Unicode.Scalar) {
    _check(scalar.isASCII, "Code point value does not fit into ASCII")
    _value = Builtin.uresize(scalar.value._value)
  }
}

extension UInt32 {
  public init(_ scalar: Unicode.Scalar) { self = scalar.value }
}

extension UInt64 {
  public init(_ scalar: Unicode.Scalar) { self.init(scalar.value) }
}
