// IEEE 754 arithmetic, for any format.

public enum FloatingPointSign: Int {
  case plus
  case minus
}

public enum FloatingPointRoundingRule {
  case toNearestOrAwayFromZero, toNearestOrEven, up, down, towardZero, awayFromZero
}

public enum FloatingPointClassification {
  case signalingNaN, quietNaN
  case negativeInfinity, negativeNormal, negativeSubnormal, negativeZero
  case positiveZero, positiveSubnormal, positiveNormal, positiveInfinity
}

public protocol FloatingPoint: SignedNumeric, Strideable, Hashable where Magnitude == Self {
  associatedtype Exponent: SignedInteger

  init(sign: FloatingPointSign, exponent: Exponent, significand: Self)
  init(signOf: Self, magnitudeOf: Self)
  init(_ value: Int)
  init<Source: BinaryInteger>(_ value: Source)

  static var radix: Int { get }
  static var nan: Self { get }
  static var signalingNaN: Self { get }
  static var infinity: Self { get }
  static var greatestFiniteMagnitude: Self { get }
  static var pi: Self { get }
  static var ulpOfOne: Self { get }
  static var leastNormalMagnitude: Self { get }
  static var leastNonzeroMagnitude: Self { get }

  var ulp: Self { get }
  var sign: FloatingPointSign { get }
  var exponent: Exponent { get }
  var significand: Self { get }
  var nextUp: Self { get }
  var nextDown: Self { get }

  static func / (lhs: Self, rhs: Self) -> Self
  static func /= (lhs: inout Self, rhs: Self)
  mutating func formRemainder(dividingBy other: Self)
  mutating func formTruncatingRemainder(dividingBy other: Self)
  mutating func formSquareRoot()
  mutating func addProduct(_ lhs: Self, _ rhs: Self)
  mutating func round(_ rule: FloatingPointRoundingRule)
  func squareRoot() -> Self
  func rounded(_ rule: FloatingPointRoundingRule) -> Self

  func isEqual(to other: Self) -> Bool
  func isLess(than other: Self) -> Bool
  func isLessThanOrEqualTo(_ other: Self) -> Bool
  func isTotallyOrdered(belowOrEqualTo other: Self) -> Bool

  var isNormal: Bool { get }
  var isFinite: Bool { get }
  var isZero: Bool { get }
  var isSubnormal: Bool { get }
  var isInfinite: Bool { get }
  var isNaN: Bool { get }
  var isSignalingNaN: Bool { get }
  var isCanonical: Bool { get }
}

extension FloatingPoint {
  @_transparent public static func == (lhs: Self, rhs: Self) -> Bool { lhs.isEqual(to: rhs) }
  @_transparent public static func < (lhs: Self, rhs: Self) -> Bool { lhs.isLess(than: rhs) }
  @_transparent public static func <= (lhs: Self, rhs: Self) -> Bool { lhs.isLessThanOrEqualTo(rhs) }
  @_transparent public static func > (lhs: Self, rhs: Self) -> Bool { rhs.isLess(than: lhs) }
  @_transparent public static func >= (lhs: Self, rhs: Self) -> Bool { rhs.isLessThanOrEqualTo(lhs) }

  public static var ulpOfOne: Self { Self(1).ulp }
  public var nextDown: Self { -(-self).nextUp }

  public func rounded(_ rule: FloatingPointRoundingRule) -> Self {
    var result = self
    result.round(rule)
    return result
  }

  @_transparent public func rounded() -> Self { rounded(FloatingPointRoundingRule.toNearestOrAwayFromZero) }
  @_transparent public mutating func round() { self = rounded() }

  public func squareRoot() -> Self {
    var result = self
    result.formSquareRoot()
    return result
  }

  public func remainder(dividingBy other: Self) -> Self {
    var result = self
    result.formRemainder(dividingBy: other)
    return result
  }

  public func truncatingRemainder(dividingBy other: Self) -> Self {
    var result = self
    result.formTruncatingRemainder(dividingBy: other)
    return result
  }

  public func addingProduct(_ lhs: Self, _ rhs: Self) -> Self {
    var result = self
    result.addProduct(lhs, rhs)
    return result
  }

  public static func minimum(_ x: Self, _ y: Self) -> Self { x.isLessThanOrEqualTo(y) || y.isNaN ? x : y }
  public static func maximum(_ x: Self, _ y: Self) -> Self { y.isLess(than: x) || y.isNaN ? x : y }

  public static func minimumMagnitude(_ x: Self, _ y: Self) -> Self {
    x.magnitude.isLessThanOrEqualTo(y.magnitude) || y.isNaN ? x : y
  }

  public static func maximumMagnitude(_ x: Self, _ y: Self) -> Self {
    y.magnitude.isLess(than: x.magnitude) || y.isNaN ? x : y
  }

  public var floatingPointClass: FloatingPointClassification {
    if isNaN { return isSignalingNaN ? .signalingNaN : .quietNaN }
    let isNegative = sign == FloatingPointSign.minus
    if isInfinite { return isNegative ? .negativeInfinity : .positiveInfinity }
    if isNormal { return isNegative ? .negativeNormal : .positiveNormal }
    if isSubnormal { return isNegative ? .negativeSubnormal : .positiveSubnormal }
    return isNegative ? .negativeZero : .positiveZero
  }
}

public protocol BinaryFloatingPoint: FloatingPoint, ExpressibleByFloatLiteral {
  associatedtype RawSignificand: UnsignedInteger
  associatedtype RawExponent: UnsignedInteger

  init(sign: FloatingPointSign, exponentBitPattern: RawExponent, significandBitPattern: RawSignificand)
  init(_ value: Float)
  init(_ value: Double)
  init(_ value: Float80)
  init<Source: BinaryFloatingPoint>(_ value: Source)
  init?<Source: BinaryFloatingPoint>(exactly value: Source)

  static var exponentBitCount: Int { get }
  static var significandBitCount: Int { get }
  var exponentBitPattern: RawExponent { get }
  var significandBitPattern: RawSignificand { get }
  var binade: Self { get }
  var significandWidth: Int { get }
}

extension BinaryFloatingPoint {
  public static var radix: Int { 2 }

  public init(signOf: Self, magnitudeOf: Self) {
    self.init(
      sign: signOf.sign, exponentBitPattern: magnitudeOf.exponentBitPattern,
      significandBitPattern: magnitudeOf.significandBitPattern)
  }

  public func isTotallyOrdered(belowOrEqualTo other: Self) -> Bool {
    let isNegative = sign == FloatingPointSign.minus
    if sign != other.sign { return isNegative }
    if exponentBitPattern != other.exponentBitPattern {
      return _isLess(exponentBitPattern, other.exponentBitPattern) != isNegative
    }
    if _areEqual(significandBitPattern, other.significandBitPattern) { return true }
    return _isLess(significandBitPattern, other.significandBitPattern) != isNegative
  }
}
