// Text from code units. Each maximal ill-formed part becomes one U+FFFD, as the Unicode standard recommends.
import Builtin

@_silgen_name("apus_is_utf8") func _areValidUTF8(_ start: Builtin.RawPointer, _ count: Int) -> Bool
@_silgen_name("strlen") func _cStringLength(_ start: Builtin.RawPointer) -> Int

public enum UnicodeDecodingResult: Equatable {
  case scalarValue(Unicode.Scalar)
  case emptyInput
  case error
}

public protocol _UnicodeEncoding {
  associatedtype CodeUnit: UnsignedInteger, FixedWidthInteger

  /// Decodes one scalar. A unit that was read but starts the next one is left in `pending`.
  static func _decode<I: IteratorProtocol>(_ input: inout I, pending: inout CodeUnit?) -> UnicodeDecodingResult
  where I.Element == CodeUnit

  static func _decode<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == CodeUnit
}

extension _UnicodeEncoding {
  public static func _decode<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == CodeUnit {
    _decodeEach(codeUnits)
  }

  static func _decodeEach<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == CodeUnit {
    var input = codeUnits.makeIterator()
    var pending: CodeUnit? = nil
    var text = String()
    var wasRepaired = false
    while true {
      switch _decode(&input, pending: &pending) {
      case .scalarValue(let scalar): text.append(String(scalar))
      case .emptyInput: return (text: text, wasRepaired: wasRepaired)
      case .error:
        text.append("\u{FFFD}")
        wasRepaired = true
      }
    }
  }
}

public protocol UnicodeCodec: _UnicodeEncoding {
  init()
  mutating func decode<I: IteratorProtocol>(_ input: inout I) -> UnicodeDecodingResult where I.Element == CodeUnit
  static func encode(_ input: Unicode.Scalar, into processCodeUnit: (CodeUnit) -> Void)
}

extension Unicode {
  public typealias Encoding = _UnicodeEncoding

  public struct UTF8: UnicodeCodec {
    public typealias CodeUnit = UInt8
    var _pending: UInt8? = nil
    public init() {}

    @inline(__always)
    public static func width(_ scalar: Unicode.Scalar) -> Int {
      1 &+ (scalar.value >= 0x80)._asInt &+ (scalar.value >= 0x800)._asInt &+ (scalar.value >= 0x10000)._asInt
    }

    public static func isASCII(_ unit: UInt8) -> Bool { unit < 0x80 }
    public static func isContinuation(_ unit: UInt8) -> Bool { unit & 0xC0 == 0x80 }

    public static func encode(_ input: Unicode.Scalar, into processCodeUnit: (UInt8) -> Void) {
      for unit in input.utf8 { processCodeUnit(unit) }
    }

    public mutating func decode<I: IteratorProtocol>(_ input: inout I) -> UnicodeDecodingResult where I.Element == UInt8 {
      UTF8._decode(&input, pending: &_pending)
    }

    public static func _decode<I: IteratorProtocol>(_ input: inout I, pending: inout UInt8?) -> UnicodeDecodingResult
    where I.Element == UInt8 {
      guard let lead = pending.take() ?? input.next() else { return .emptyInput }
      if lead < 0x80 { return .scalarValue(Unicode.Scalar(lead)) }
      if lead < 0xC2 || lead > 0xF4 { return .error }
      let length = (~lead).leadingZeroBitCount
      var value = UInt32(lead & 0x7F >> length)
      // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
      var least: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
      var greatest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
      for _ in 1..<length {
        guard let unit = input.next() else { return .error }
        if unit < least || unit > greatest {
          pending = unit
          return .error
        }
        value = value &<< 6 | UInt32(unit & 0x3F)
        least = 0x80
        greatest = 0xBF
      }
      return .scalarValue(Unicode.Scalar(_value: value))
    }

    public static func _decode<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == UInt8 {
      if let result = codeUnits.withContiguousStorageIfAvailable(_decodeBytes) { return result }
      return Array<UInt8>(codeUnits).withUnsafeBufferPointer(_decodeBytes)
    }

    static func _decodeBytes(_ bytes: UnsafeBufferPointer<UInt8>) -> (text: String, wasRepaired: Bool) {
      if bytes.count == 0 { return (text: String(), wasRepaired: false) }
      let isASCII = _areASCII(bytes._start, bytes.count)
      guard isASCII || _areValidUTF8(bytes._start, bytes.count) else { return _decodeEach(bytes) }
      return (text: String(_copying: bytes._start, count: bytes.count, isASCII: isASCII), wasRepaired: false)
    }
  }

  public struct UTF16: UnicodeCodec {
    public typealias CodeUnit = UInt16
    var _pending: UInt16? = nil
    public init() {}

    public static func width(_ scalar: Unicode.Scalar) -> Int { scalar.utf16.count }
    public static func isASCII(_ unit: UInt16) -> Bool { unit < 0x80 }
    public static func isSurrogate(_ unit: UInt16) -> Bool { unit & 0xF800 == 0xD800 }
    public static func isLeadSurrogate(_ unit: UInt16) -> Bool { unit & 0xFC00 == 0xD800 }
    public static func isTrailSurrogate(_ unit: UInt16) -> Bool { unit & 0xFC00 == 0xDC00 }
    public static func leadSurrogate(_ scalar: Unicode.Scalar) -> UInt16 { scalar.utf16[0] }
    public static func trailSurrogate(_ scalar: Unicode.Scalar) -> UInt16 { scalar.utf16[1] }

    public static func encode(_ input: Unicode.Scalar, into processCodeUnit: (UInt16) -> Void) {
      for unit in input.utf16 { processCodeUnit(unit) }
    }

    public mutating func decode<I: IteratorProtocol>(_ input: inout I) -> UnicodeDecodingResult where I.Element == UInt16 {
      UTF16._decode(&input, pending: &_pending)
    }

    public static func _decode<I: IteratorProtocol>(_ input: inout I, pending: inout UInt16?) -> UnicodeDecodingResult
    where I.Element == UInt16 {
      guard let lead = pending.take() ?? input.next() else { return .emptyInput }
      if !isSurrogate(lead) { return .scalarValue(Unicode.Scalar(_value: UInt32(lead))) }
      guard isLeadSurrogate(lead), let trail = input.next() else { return .error }
      if !isTrailSurrogate(trail) {
        pending = trail
        return .error
      }
      return .scalarValue(Unicode.Scalar(_value: UInt32(lead &- 0xD7C0) &<< 10 | UInt32(trail & 0x3FF)))
    }
  }

  public struct UTF32: UnicodeCodec {
    public typealias CodeUnit = UInt32
    public init() {}

    public static func isASCII(_ unit: UInt32) -> Bool { unit < 0x80 }
    public static func encode(_ input: Unicode.Scalar, into processCodeUnit: (UInt32) -> Void) { processCodeUnit(input.value) }

    public mutating func decode<I: IteratorProtocol>(_ input: inout I) -> UnicodeDecodingResult where I.Element == UInt32 {
      var pending: UInt32? = nil
      return UTF32._decode(&input, pending: &pending)
    }

    public static func _decode<I: IteratorProtocol>(_ input: inout I, pending: inout UInt32?) -> UnicodeDecodingResult
    where I.Element == UInt32 {
      guard let unit = input.next() else { return .emptyInput }
      guard let scalar = Unicode.Scalar(unit) else { return .error }
      return .scalarValue(scalar)
    }
  }

  public enum ASCII: _UnicodeEncoding {
    public typealias CodeUnit = UInt8
    public static func isASCII(_ unit: UInt8) -> Bool { unit < 0x80 }

    public static func _decode<I: IteratorProtocol>(_ input: inout I, pending: inout UInt8?) -> UnicodeDecodingResult
    where I.Element == UInt8 {
      guard let unit = input.next() else { return .emptyInput }
      return unit < 0x80 ? UnicodeDecodingResult.scalarValue(Unicode.Scalar(unit)) : UnicodeDecodingResult.error
    }
  }
}

public typealias UTF8 = Unicode.UTF8
public typealias UTF16 = Unicode.UTF16
public typealias UTF32 = Unicode.UTF32

// MARK: Bytes and C strings

extension String {
  public init?<Encoding: _UnicodeEncoding, S: Sequence>(validating codeUnits: S, as encoding: Encoding.Type)
  where S.Element == Encoding.CodeUnit {
    let result = Encoding._decode(codeUnits)
    if result.wasRepaired { return nil }
    self = result.text
  }

  public init(
    unsafeUninitializedCapacity capacity: Int,
    initializingUTF8With initializer: (_ buffer: UnsafeMutableBufferPointer<UInt8>) throws -> Int
  ) rethrows {
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: capacity)
    defer { buffer.deallocate() }
    self.init(_repairing: buffer._start, count: try initializer(buffer))
  }

  init(_repairing start: Builtin.RawPointer, count: Int) {
    self = UTF8._decodeBytes(UnsafeBufferPointer<UInt8>(_start: start, count: count)).text
  }

  init(_cString start: UnsafeRawPointer) { self.init(_repairing: start._rawValue, count: _cStringLength(start._rawValue)) }
  public init(cString: UnsafePointer<UInt8>) { self.init(_cString: UnsafeRawPointer(cString)) }
  public init?(validatingUTF8 cString: UnsafePointer<CChar>) { self.init(validatingCString: cString) }

  public init?(validatingCString cString: UnsafePointer<CChar>) {
    let bytes = UnsafeBufferPointer<UInt8>(_start: cString._rawValue, count: _cStringLength(cString._rawValue))
    self.init(validating: bytes, as: UTF8.self)
  }

  public static func decodeCString<Encoding: _UnicodeEncoding>(
    _ cString: UnsafePointer<Encoding.CodeUnit>?, as encoding: Encoding.Type, repairingInvalidCodeUnits isRepairing: Bool = true
  ) -> (result: String, repairsMade: Bool)? {
    guard let start = cString else { return nil }
    var count = 0
    while !_areEqual(start[count], Encoding.CodeUnit.zero) { count += 1 }
    let decoded = Encoding._decode(UnsafeBufferPointer<Encoding.CodeUnit>(start: start, count: count))
    if decoded.wasRepaired && !isRepairing { return nil }
    return (result: decoded.text, repairsMade: decoded.wasRepaired)
  }

  public var utf8CString: ContiguousArray<CChar> {
    var result = ContiguousArray<CChar>()
    result._array = _nullTerminatedUTF8(self).map { CChar(bitPattern: $0) }
    return result
  }
}

public func _nullTerminatedUTF8(_ text: String) -> [UInt8] {
  var bytes = Array<UInt8>(_capacity: text._count + 1)
  text.utf8._append(to: &bytes)
  bytes.append(0)
  return bytes
}

/// Returns whether the input had an error.
public func transcode<Input: IteratorProtocol, InputEncoding: _UnicodeEncoding, OutputEncoding: UnicodeCodec>(
  _ input: Input, from inputEncoding: InputEncoding.Type, to outputEncoding: OutputEncoding.Type,
  stoppingOnError stopOnError: Bool, into processCodeUnit: (OutputEncoding.CodeUnit) -> Void
) -> Bool where InputEncoding.CodeUnit == Input.Element {
  var source = input
  var pending: InputEncoding.CodeUnit? = nil
  var hadError = false
  while true {
    switch InputEncoding._decode(&source, pending: &pending) {
    case .scalarValue(let scalar): OutputEncoding.encode(scalar, into: processCodeUnit)
    case .emptyInput: return hadError
    case .error:
      if stopOnError { return true }
      hadError = true
      OutputEncoding.encode(Unicode.Scalar(_value: 0xFFFD), into: processCodeUnit)
    }
  }
}
