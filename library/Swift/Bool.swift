import Builtin

public struct Bool: Hashable, ExpressibleByBooleanLiteral, _ExpressibleByBuiltinBooleanLiteral {
  public typealias BooleanLiteralType = Bool

  public var _value: Builtin.Int1

  @_transparent public init(_value: Builtin.Int1) { self._value = _value }
  @_transparent public init(_builtinBooleanLiteral value: Builtin.Int1) { _value = value }
  @_transparent public init(booleanLiteral value: Bool) { self = value }
  @_transparent public init() { self = false }
  @_transparent public init(_ value: Bool) { self = value }

  @_transparent
  public static prefix func ! (operand: Bool) -> Bool {
    let allOnes: Bool = true
    return Bool(_value: Builtin.xor(operand._value, allOnes._value))
  }

  @_transparent
  public static func && (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool {
    if lhs { return try rhs() }
    return false
  }

  @_transparent
  public static func || (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool {
    if lhs { return true }
    return try rhs()
  }

  @_transparent
  public static func == (lhs: Bool, rhs: Bool) -> Bool { Bool(_value: Builtin.cmp_eq(lhs._value, rhs._value)) }

  @_transparent
  public static func != (lhs: Bool, rhs: Bool) -> Bool { Bool(_value: Builtin.xor(lhs._value, rhs._value)) }

  @_transparent public mutating func toggle() { self = !self }

  public func hash(into hasher: inout Hasher) { _asInt.hash(into: &hasher) }

  /// One or zero, without a branch.
  @_transparent var _asInt: Int { Int(_value: Builtin.uresize(_value)) }
}

/// `&&` and `||` without a branch, for operands that are cheap and have no effects.
@_transparent func _both(_ a: Bool, _ b: Bool) -> Bool { Bool(_value: Builtin.and(a._value, b._value)) }
@_transparent func _either(_ a: Bool, _ b: Bool) -> Bool { Bool(_value: Builtin.or(a._value, b._value)) }

extension Bool: LosslessStringConvertible {
  public var description: String { self ? "true" : "false" }

  public init?(_ description: String) {
    guard description == "true" || description == "false" else { return nil }
    self = description == "true"
  }
}
