// What encodings, their parsers and their codecs have in common.

extension Unicode {
  public typealias Encoding = _UnicodeEncoding
  public typealias Parser = _UnicodeParser

  public enum ParseResult<T> {
    case valid(T)
    case emptyInput
    case error(length: Int)
  }
}

public protocol _UnicodeParser {
  associatedtype Encoding: _UnicodeEncoding
  init()
  mutating func parseScalar<I: IteratorProtocol>(from input: inout I) -> Unicode.ParseResult<Encoding.EncodedScalar>
  where I.Element == Encoding.CodeUnit
}

public protocol _UnicodeEncoding {
  associatedtype CodeUnit: UnsignedInteger, FixedWidthInteger
  associatedtype EncodedScalar: BidirectionalCollection where EncodedScalar.Element == CodeUnit
  associatedtype ForwardParser: _UnicodeParser where ForwardParser.Encoding == Self
  associatedtype ReverseParser: _UnicodeParser where ReverseParser.Encoding == Self

  static var encodedReplacementCharacter: EncodedScalar { get }
  static func decode(_ content: EncodedScalar) -> Unicode.Scalar
  static func encode(_ content: Unicode.Scalar) -> EncodedScalar?
  static func transcode<From: _UnicodeEncoding>(_ content: From.EncodedScalar, from encoding: From.Type) -> EncodedScalar?

  static func _decode<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == CodeUnit
}

extension _UnicodeEncoding {
  public static func transcode<From: _UnicodeEncoding>(_ content: From.EncodedScalar, from encoding: From.Type) -> EncodedScalar? {
    encode(From.decode(content))
  }

  static func _encodeOrReplace(_ scalar: Unicode.Scalar) -> EncodedScalar { encode(scalar) ?? encodedReplacementCharacter }

  /// Returns whether the input had an error. Each one stops the walk, or becomes U+FFFD.
  @inline(__always)
  static func _forEachScalar<I: IteratorProtocol>(in codeUnits: I, stoppingOnError: Bool, _ body: (Unicode.Scalar) -> Void) -> Bool
  where I.Element == CodeUnit {
    var input = codeUnits
    var parser = ForwardParser()
    var hadError = false
    while true {
      switch parser.parseScalar(from: &input) {
      case .valid(let encoded): body(decode(encoded))
      case .emptyInput: return hadError
      case .error:
        if stoppingOnError { return true }
        hadError = true
        body(Unicode.Scalar(_value: 0xFFFD))
      }
    }
  }

  public static func _decode<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == CodeUnit {
    _decodeEach(codeUnits)
  }

  static func _decodeEach<S: Sequence>(_ codeUnits: S) -> (text: String, wasRepaired: Bool) where S.Element == CodeUnit {
    var text = String()
    let wasRepaired = _forEachScalar(in: codeUnits.makeIterator(), stoppingOnError: false) { text.append(String($0)) }
    return (text: text, wasRepaired: wasRepaired)
  }
}

/// Returns whether the input had an error.
public func transcode<Input: IteratorProtocol, InputEncoding: _UnicodeEncoding, OutputEncoding: _UnicodeEncoding>(
  _ input: Input, from inputEncoding: InputEncoding.Type, to outputEncoding: OutputEncoding.Type,
  stoppingOnError stopOnError: Bool, into processCodeUnit: (OutputEncoding.CodeUnit) -> Void
) -> Bool where InputEncoding.CodeUnit == Input.Element {
  InputEncoding._forEachScalar(in: input, stoppingOnError: stopOnError) { OutputEncoding._encodeOrReplace($0).forEach(processCodeUnit) }
}

// MARK: Codecs

public enum UnicodeDecodingResult: Equatable {
  case scalarValue(Unicode.Scalar)
  case emptyInput
  case error
}

public protocol UnicodeCodec: _UnicodeEncoding {
  init()
  mutating func decode<I: IteratorProtocol>(_ input: inout I) -> UnicodeDecodingResult where I.Element == CodeUnit
  static func encode(_ input: Unicode.Scalar, into processCodeUnit: (CodeUnit) -> Void)
}

extension _UnicodeParser {
  mutating func _decodeScalar<I: IteratorProtocol>(from input: inout I) -> UnicodeDecodingResult where I.Element == Encoding.CodeUnit {
    switch parseScalar(from: &input) {
    case .valid(let encoded): return .scalarValue(Encoding.decode(encoded))
    case .emptyInput: return .emptyInput
    case .error: return .error
    }
  }
}
