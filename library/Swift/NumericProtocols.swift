// Arithmetic that integers and floating-point numbers share.

public protocol AdditiveArithmetic: Equatable {
  static var zero: Self { get }
  static func + (lhs: Self, rhs: Self) -> Self
  static func - (lhs: Self, rhs: Self) -> Self
  static func += (lhs: inout Self, rhs: Self)
  static func -= (lhs: inout Self, rhs: Self)
}

extension AdditiveArithmetic {
  @_transparent public static func += (lhs: inout Self, rhs: Self) { lhs = lhs + rhs }
  @_transparent public static func -= (lhs: inout Self, rhs: Self) { lhs = lhs - rhs }
  @_transparent public static prefix func + (operand: Self) -> Self { operand }
}

extension AdditiveArithmetic where Self: ExpressibleByIntegerLiteral {
  @_transparent public static var zero: Self { 0 }
}

public protocol Numeric: AdditiveArithmetic, ExpressibleByIntegerLiteral {
  associatedtype Magnitude: Comparable, Numeric
  init?<T: BinaryInteger>(exactly source: T)
  var magnitude: Magnitude { get }
  static func * (lhs: Self, rhs: Self) -> Self
  static func *= (lhs: inout Self, rhs: Self)
}

public protocol SignedNumeric: Numeric {
  static prefix func - (operand: Self) -> Self
  mutating func negate()
}

extension SignedNumeric {
  @_transparent
  public static prefix func - (operand: Self) -> Self {
    var result = operand
    result.negate()
    return result
  }

  @_transparent public mutating func negate() { self = Self.zero - self }
}

@inline(__always)
public func abs<T: SignedNumeric & Comparable>(_ x: T) -> T {
  // The magnitude also clears the sign of a floating-point zero or NaN.
  if _isSameType(T.self, T.Magnitude.self) { return unsafeBitCast(x.magnitude, to: T.self) }
  return x < T.zero ? -x : x
}

@_transparent public func numericCast<T: BinaryInteger, U: BinaryInteger>(_ x: T) -> U { U(x) }
