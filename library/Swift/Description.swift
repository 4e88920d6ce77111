// Any value as text. Once specialised, each cast here is decided at compile time.
import Builtin

public protocol CustomStringConvertible {
  var description: String { get }
}

public protocol LosslessStringConvertible: CustomStringConvertible {
  init?(_ description: String)
}

public protocol CustomDebugStringConvertible {
  var debugDescription: String { get }
}

public protocol CustomPlaygroundDisplayConvertible {
  var playgroundDescription: Any { get }
}

public protocol TextOutputStream {
  mutating func write(_ string: String)
}

public protocol TextOutputStreamable {
  func write<Target: TextOutputStream>(to target: inout Target)
}

/// Reflection opens an existential, and comes back here with what it holds.
func _describe<T>(_ value: T) -> String {
  if _isExistential(T.self) { return _reflectedText(value, debug: false) }
  if _isSameType(T.self, String.self) { return Builtin.reinterpret(value) }
  if let optional = value as? any _AnyOptional { return optional.debugDescription }
  if let streamable = value as? any TextOutputStreamable { return streamable._streamedText }
  if let convertible = value as? any CustomStringConvertible { return convertible.description }
  if let convertible = value as? any CustomDebugStringConvertible { return convertible.debugDescription }
  return _reflectedText(value, debug: false)
}

func _debugDescribe<T>(_ value: T) -> String {
  if _isExistential(T.self) { return _reflectedText(value, debug: true) }
  if let convertible = value as? any CustomDebugStringConvertible { return convertible.debugDescription }
  if let convertible = value as? any CustomStringConvertible { return convertible.description }
  if let streamable = value as? any TextOutputStreamable { return streamable._streamedText }
  return _reflectedText(value, debug: true)
}

extension TextOutputStreamable {
  @inline(__always)
  var _streamedText: String {
    if _isSameType(Self.self, String.self) { return Builtin.reinterpret(self) }
    var text = String()
    write(to: &text)
    return text
  }
}

func _writeDebugDescription<T>(_ value: T, to text: inout String) { text.append(_debugDescribe(value)) }

func _describeElements<S: Sequence>(_ elements: S) -> String {
  var text: String = "["
  var separator: String = ""
  for element in elements {
    text.append(separator)
    separator = ", "
    text.append(_debugDescribe(element))
  }
  text.append("]")
  return text
}

func _describePairs<S: Sequence, Key, Value>(_ pairs: S) -> String where S.Element == (key: Key, value: Value) {
  var text: String = "["
  for pair in pairs {
    if text._count > 1 { text.append(", ") }
    text.append(_debugDescribe(pair.key))
    text.append(": ")
    text.append(_debugDescribe(pair.value))
  }
  text.append(text._count > 1 ? "]" : ":]")
  return text
}

extension String {
  public init<Subject>(describing instance: Subject) { self = _describe(instance) }
  public init<Subject: CustomStringConvertible>(describing instance: Subject) { self = instance.description }
  public init<Subject>(reflecting subject: Subject) { self = _debugDescribe(subject) }
}

public struct DefaultStringInterpolation: StringInterpolationProtocol, TextOutputStream, CustomStringConvertible {
  public typealias StringLiteralType = String

  var _text: String

  @_transparent
  public init(literalCapacity: Int, interpolationCount: Int) { _text = String(_expecting: literalCapacity, interpolationCount) }

  @_transparent public mutating func appendLiteral(_ literal: String) { _text.append(literal) }
  @_transparent public mutating func appendInterpolation<T>(_ value: T) { _text.append(_describe(value)) }

  /// A NaN shows its sign only when it is streamed.
  @_transparent
  public mutating func appendInterpolation<T: CustomStringConvertible>(_ value: T) {
    if let streamable = value as? any TextOutputStreamable { _text.append(streamable._streamedText) } else { _text.append(value.description) }
  }

  public mutating func appendInterpolation<T, S: StringProtocol>(_ value: T?, default fallback: @autoclosure () -> S) {
    if let value { appendInterpolation(value) } else { appendInterpolation(fallback()) }
  }

  public mutating func write(_ string: String) { _text.append(string) }
  public var description: String { _text }
}

extension String {
  /// Empty, with room for an interpolation that cannot be small.
  @inline(__always)
  init(_expecting literalCapacity: Int, _ interpolationCount: Int) {
    self.init()
    if literalCapacity > 15 { _reallocate(capacity: literalCapacity &+ interpolationCount &* 8) }
  }
}
