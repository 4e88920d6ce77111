// Encoding and decoding: the protocols, keys and errors.

public protocol Encodable {
  func encode(to encoder: any Encoder) throws
}

public protocol Decodable {
  init(from decoder: any Decoder) throws
}

public typealias Codable = Decodable & Encodable

public protocol Encoder {
  var codingPath: [any CodingKey] { get }
  var userInfo: [CodingUserInfoKey: Any] { get }
  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key>
  func unkeyedContainer() -> any UnkeyedEncodingContainer
  func singleValueContainer() -> any SingleValueEncodingContainer
}

public protocol Decoder {
  var codingPath: [any CodingKey] { get }
  var userInfo: [CodingUserInfoKey: Any] { get }
  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key>
  func unkeyedContainer() throws -> any UnkeyedDecodingContainer
  func singleValueContainer() throws -> any SingleValueDecodingContainer
}

// MARK: Keys

public protocol CodingKey: Sendable, CustomStringConvertible, CustomDebugStringConvertible {
  var stringValue: String { get }
  var intValue: Int? { get }
  init?(stringValue: String)
  init?(intValue: Int)
}

extension CodingKey {
  public var description: String {
    "\(_shortName(of: type(of: self)))(stringValue: \"\(stringValue)\", intValue: \(intValue?.description ?? "nil"))"
  }

  public var debugDescription: String { description }
}

public struct CodingUserInfoKey: RawRepresentable, Hashable {
  public typealias RawValue = String
  public let rawValue: String
  public init?(rawValue: String) { self.rawValue = rawValue }
}

public protocol CodingKeyRepresentable {
  var codingKey: any CodingKey { get }
  init?<T: CodingKey>(codingKey: T)
}

struct _DictionaryCodingKey: CodingKey {
  let stringValue: String
  let intValue: Int?

  init(stringValue: String) {
    self.stringValue = stringValue
    intValue = Int(stringValue)
  }

  init(intValue: Int) {
    stringValue = intValue.description
    self.intValue = intValue
  }
}

extension String: CodingKeyRepresentable {
  public var codingKey: any CodingKey { _DictionaryCodingKey(stringValue: self) }
  public init?<T: CodingKey>(codingKey: T) { self = codingKey.stringValue }
}

extension Int: CodingKeyRepresentable {
  public var codingKey: any CodingKey { _DictionaryCodingKey(intValue: self) }

  public init?<T: CodingKey>(codingKey: T) {
    guard let value = codingKey.intValue else { return nil }
    self = value
  }
}

extension RawRepresentable where Self: CodingKeyRepresentable, RawValue: CodingKeyRepresentable {
  public var codingKey: any CodingKey { rawValue.codingKey }

  public init?<T: CodingKey>(codingKey: T) {
    guard let raw = RawValue(codingKey: codingKey) else { return nil }
    self.init(rawValue: raw)
  }
}

// MARK: Errors

/// Adds to an error's summary whichever of its details are not empty.
func _explain(_ summary: String, _ path: [any CodingKey], _ message: String, _ underlying: (any Error)?) -> String {
  var text = summary
  for (position, key) in path.enumerated() {
    if position == 0 { text += ". Path: " }
    if let index = key.intValue { text += "[\(index)]" } else { text += (position > 0 ? "." : "") + key.stringValue }
  }
  if !message.isEmpty { text += ". Debug description: " + message }
  if let underlying { text += ". Underlying error: \(underlying)" }
  return text
}

public enum EncodingError: Error, CustomDebugStringConvertible {
  public struct Context {
    public let codingPath: [any CodingKey]
    public let debugDescription: String
    public let underlyingError: (any Error)?

    public init(codingPath: [any CodingKey], debugDescription: String, underlyingError: (any Error)? = nil) {
      self.codingPath = codingPath
      self.debugDescription = debugDescription
      self.underlyingError = underlyingError
    }
  }

  case invalidValue(Any, Context)

  public var debugDescription: String {
    switch self {
    case .invalidValue(let value, let context):
      let summary = "EncodingError.invalidValue: \(String(reflecting: value)) (\(type(of: value)))"
      return _explain(summary, context.codingPath, context.debugDescription, context.underlyingError)
    }
  }

  static func _unsupported<T>(_ value: T, at path: [any CodingKey]) -> EncodingError {
    .invalidValue(value, Context(codingPath: path, debugDescription: "Encoder has not implemented support for " + _shortName(of: T.self)))
  }
}

public enum DecodingError: Error, CustomDebugStringConvertible {
  public struct Context {
    public let codingPath: [any CodingKey]
    public let debugDescription: String
    public let underlyingError: (any Error)?

    public init(codingPath: [any CodingKey], debugDescription: String, underlyingError: (any Error)? = nil) {
      self.codingPath = codingPath
      self.debugDescription = debugDescription
      self.underlyingError = underlyingError
    }
  }

  case typeMismatch(Any.Type, Context)
  case valueNotFound(Any.Type, Context)
  case keyNotFound(any CodingKey, Context)
  case dataCorrupted(Context)

  public var debugDescription: String {
    func explain(_ summary: String, _ context: Context) -> String {
      _explain("DecodingError." + summary, context.codingPath, context.debugDescription, context.underlyingError)
    }
    switch self {
    case .typeMismatch(let type, let context): return explain("typeMismatch: expected value of type \(type)", context)
    case .valueNotFound(let type, let context): return explain("valueNotFound: Expected value of type \(type) but found null instead", context)
    case .keyNotFound(let key, let context): return explain("keyNotFound: Key '\(key.stringValue)' not found in keyed decoding container", context)
    case .dataCorrupted(let context): return explain("dataCorrupted: Data was corrupted", context)
    }
  }

  static func _unsupported<T>(_ type: T.Type, at path: [any CodingKey]) -> DecodingError {
    .typeMismatch(type, Context(codingPath: path, debugDescription: "Decoder has not implemented support for " + _shortName(of: T.self)))
  }

  static func _corrupted(at path: [any CodingKey], adding key: (any CodingKey)? = nil, _ message: String) -> DecodingError {
    var full = path
    if let last = key { full.append(last) }
    return DecodingError.dataCorrupted(Context(codingPath: full, debugDescription: message))
  }

  public static func dataCorruptedError<C: KeyedDecodingContainerProtocol>(
    forKey key: C.Key, in container: C, debugDescription: String
  ) -> DecodingError {
    _corrupted(at: container.codingPath, adding: key, debugDescription)
  }

  public static func dataCorruptedError(in container: any UnkeyedDecodingContainer, debugDescription: String) -> DecodingError {
    _corrupted(at: container.codingPath, adding: _DictionaryCodingKey(intValue: container.currentIndex), debugDescription)
  }

  public static func dataCorruptedError(
    in container: any SingleValueDecodingContainer, debugDescription: String
  ) -> DecodingError {
    _corrupted(at: container.codingPath, debugDescription)
  }
}
