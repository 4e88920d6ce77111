// One extended grapheme cluster.
import Builtin

public struct Character: Hashable, Comparable {
  public typealias UTF8View = String.UTF8View
  public typealias UTF16View = String.UTF16View
  public typealias UnicodeScalarView = String.UnicodeScalarView

  /// Always small if it fits.
  let _text: String

  @_transparent init(_text: String) { self._text = _text }
  @inline(__always) public init(_ scalar: Unicode.Scalar) { _text = String(scalar) }

  public init(_ text: String) {
    _check(!text.isEmpty, "Can't form a Character from an empty String")
    _check(
      text._characterEnd(0, text._count) == text._count,
      "Can't form a Character from a String containing more than one extended grapheme cluster")
    _text = text._extract(0, text._count)
  }

  public var utf8: String.UTF8View { _text.utf8 }
  public var utf16: String.UTF16View { _text.utf16 }
  public var unicodeScalars: String.UnicodeScalarView { _text.unicodeScalars }

  /// Only three scalars outside ASCII normalise into it, so most ASCII literals are settled by their bits.
  @inline(__always)
  public static func == (lhs: Character, rhs: Character) -> Bool {
    if _both(lhs._text._low == rhs._text._low, lhs._text._high == rhs._text._high) { return true }
    if lhs._hasOneSpelling || rhs._hasOneSpelling { return false }
    return lhs._text == rhs._text
  }

  @inline(__always) public static func < (lhs: Character, rhs: Character) -> Bool { lhs._text < rhs._text }
  @inline(__always) public func hash(into hasher: inout Hasher) { _text.hash(into: &hasher) }

  @_transparent var _isOneByte: Bool { _text._high == 0xE100_0000_0000_0000 }

  /// Excludes `K`, `;` and the backtick, to which U+212A, U+037E and U+1FEF normalise.
  @inline(__always) var _hasOneSpelling: Bool { _isOneByte && _text._low != 0x4B && _text._low != 0x3B && _text._low != 0x60 }
}

extension Character: ExpressibleByExtendedGraphemeClusterLiteral, _ExpressibleByBuiltinExtendedGraphemeClusterLiteral {
  public typealias ExtendedGraphemeClusterLiteralType = Character
  public typealias UnicodeScalarLiteralType = Character

  @_transparent public init(extendedGraphemeClusterLiteral value: Character) { self = value }
  @inline(__always) public init(_builtinUnicodeScalarLiteral value: Builtin.Int32) { _text = String(_builtinUnicodeScalarLiteral: value) }

  @inline(__always)
  public init(
    _builtinExtendedGraphemeClusterLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64,
    isASCII: Builtin.Int1
  ) {
    _text = String(_builtinStringLiteral: start, utf8CodeUnitCount: utf8CodeUnitCount, isASCII: isASCII)
  }
}

extension Character: LosslessStringConvertible, CustomDebugStringConvertible, TextOutputStreamable {
  @_transparent public var description: String { _text }
  public var debugDescription: String { _text._quoted }
  public func write<Target: TextOutputStream>(to target: inout Target) { target.write(_text) }
}

// MARK: Properties

extension Character {
  @_transparent var _firstByte: UInt8 { UInt8(_value: Builtin.uresize(_text._low._value)) }
  @inline(never) var _first: Unicode.Scalar.Properties { _text._scalar(at: 0).properties }
  var _isOneScalar: Bool { _text._scalarEnd(0) == _text._count }

  @inline(__always) public var isASCII: Bool { !asciiValue._isNil }

  /// A carriage return with a line feed counts as a line feed.
  @inline(__always)
  public var asciiValue: UInt8? {
    if _isOneByte { return _firstByte }
    return _text._low == 0x0A0D && _text._isSmall ? 10 : nil
  }

  @inline(__always) public var isWhitespace: Bool { _isOneByte ? _firstByte == 32 || _firstByte &- 9 < 5 : _first.isWhitespace }
  @inline(__always) public var isLetter: Bool { _isOneByte ? (_firstByte | 32) &- 97 < 26 : _first.isAlphabetic }
  @inline(__always) public var isNumber: Bool { _isOneByte ? _firstByte &- 48 < 10 : !_first.numericType._isNil }
  @inline(__always) public var isWholeNumber: Bool { !wholeNumberValue._isNil }
  @inline(__always) public var isHexDigit: Bool { !hexDigitValue._isNil }
  @inline(__always) public var isUppercase: Bool { _isOneByte ? _firstByte &- 65 < 26 : _has(_Case.upper) }
  @inline(__always) public var isLowercase: Bool { _isOneByte ? _firstByte &- 97 < 26 : _has(_Case.lower) }

  public var isNewline: Bool {
    let value = _text._scalar(at: 0).value
    return value &- 10 < 4 || value == 0x85 || value == 0x2028 || value == 0x2029
  }

  @inline(__always)
  public var wholeNumberValue: Int? {
    if _isOneByte { return _firstByte &- 48 < 10 ? Int(_firstByte &- 48) : nil }
    guard _isOneScalar, let value = _first.numericValue else { return nil }
    return Int(exactly: value)
  }

  public var hexDigitValue: Int? {
    guard _isOneScalar else { return nil }
    var value = _text._scalar(at: 0).value
    if value >= 0xFF10 && value <= 0xFF46 { value -= 0xFEE0 }
    guard value < 0x80 else { return nil }
    let digit = UInt8(value)._digitValue
    return digit < 16 ? digit : nil
  }

  public func uppercased() -> String { _text.uppercased() }
  public func lowercased() -> String { _text.lowercased() }

  func _has(_ wanted: _Case) -> Bool {
    if _isOneScalar && (wanted == _Case.upper ? _first.isUppercase : _first.isLowercase) { return true }
    return _text._mappingCase(0, _text._count, to: wanted) == _text && isCased
  }

  public var isCased: Bool { (_isOneScalar && _first.isCased) || uppercased() != _text || lowercased() != _text }
  public var isMathSymbol: Bool { _first.isMath }
  public var isCurrencySymbol: Bool { _first.generalCategory == Unicode.GeneralCategory.currencySymbol }
  public var isSymbol: Bool { _first._categoryIsIn(.mathSymbol, .otherSymbol) }
  public var isPunctuation: Bool { _first._categoryIsIn(.connectorPunctuation, .otherPunctuation) }
}
