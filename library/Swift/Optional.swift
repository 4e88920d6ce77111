public enum Optional<Wrapped>: ExpressibleByNilLiteral {
  case none
  case some(Wrapped)

  @_transparent public init(nilLiteral: ()) { self = .none }

  public func map<U, E: Error>(_ transform: (Wrapped) throws(E) -> U) throws(E) -> U? {
    guard let value = self else { return .none }
    return .some(try transform(value))
  }

  public func flatMap<U, E: Error>(_ transform: (Wrapped) throws(E) -> U?) throws(E) -> U? {
    guard let value = self else { return .none }
    return try transform(value)
  }

  public var unsafelyUnwrapped: Wrapped {
    guard let value = self else { _trap("unsafelyUnwrapped of nil optional") }
    return value
  }

  @_transparent
  var _isNil: Bool {
    switch self {
    case .none: return true
    case .some: return false
    }
  }
}

extension Optional where Wrapped: ~Copyable {
  @_transparent public init(_ value: consuming Wrapped) { self = .some(value) }

  public mutating func take() -> Wrapped? {
    let value = self
    self = .none
    return value
  }
}

extension Optional: Equatable where Wrapped: Equatable {
  @inline(__always)
  public static func == (lhs: Wrapped?, rhs: Wrapped?) -> Bool {
    guard let left = lhs else { return rhs._isNil }
    guard let right = rhs else { return false }
    return left == right
  }
}

extension Optional: Hashable where Wrapped: Hashable {
  public func hash(into hasher: inout Hasher) {
    _isNil.hash(into: &hasher)
    if let value = self { value.hash(into: &hasher) }
  }
}

/// Recognises optionals when printing, where any other cast would look inside them.
protocol _AnyOptional {
  var debugDescription: String { get }
}

extension Optional: CustomDebugStringConvertible, _AnyOptional {
  public var debugDescription: String {
    guard let value = self else { return "nil" }
    var text: String = "Optional("
    _writeDebugDescription(value, to: &text)
    text.append(")")
    return text
  }
}

/// The type of `nil` when it is compared with an optional that need not be `Equatable`.
public struct _OptionalNilComparisonType: ExpressibleByNilLiteral {
  @_transparent public init(nilLiteral: ()) {}
}

extension Optional {
  @_transparent public static func ~= (lhs: _OptionalNilComparisonType, rhs: Wrapped?) -> Bool { rhs._isNil }
  @_transparent public static func == (lhs: Wrapped?, rhs: _OptionalNilComparisonType) -> Bool { lhs._isNil }
  @_transparent public static func != (lhs: Wrapped?, rhs: _OptionalNilComparisonType) -> Bool { !lhs._isNil }
  @_transparent public static func == (lhs: _OptionalNilComparisonType, rhs: Wrapped?) -> Bool { rhs._isNil }
  @_transparent public static func != (lhs: _OptionalNilComparisonType, rhs: Wrapped?) -> Bool { !rhs._isNil }
}

@_transparent
public func ?? <T: ~Copyable>(optional: consuming T?, defaultValue: @autoclosure () throws -> T) rethrows -> T {
  if let value = optional { return value }
  return try defaultValue()
}

@_transparent
public func ?? <T: ~Copyable>(optional: consuming T?, defaultValue: @autoclosure () throws -> T?) rethrows -> T? {
  if let value = optional { return .some(value) }
  return try defaultValue()
}
