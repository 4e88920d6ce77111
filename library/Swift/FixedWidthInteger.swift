// Integers of a fixed width. The built-in types replace the defaults that matter for speed.

public protocol FixedWidthInteger: BinaryInteger, LosslessStringConvertible
where Magnitude: FixedWidthInteger & UnsignedInteger, Stride: FixedWidthInteger & SignedInteger {
  static var bitWidth: Int { get }
  static var max: Self { get }
  static var min: Self { get }

  init(_truncatingBits bits: UInt)
  init(bigEndian value: Self)
  init(littleEndian value: Self)

  func addingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool)
  func subtractingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool)
  func multipliedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool)
  func dividedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool)
  func remainderReportingOverflow(dividingBy rhs: Self) -> (partialValue: Self, overflow: Bool)
  func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude)
  func dividingFullWidth(_ dividend: (high: Self, low: Magnitude)) -> (quotient: Self, remainder: Self)

  var nonzeroBitCount: Int { get }
  var leadingZeroBitCount: Int { get }
  var bigEndian: Self { get }
  var littleEndian: Self { get }
  var byteSwapped: Self { get }

  static func &>> (lhs: Self, rhs: Self) -> Self
  static func &<< (lhs: Self, rhs: Self) -> Self
  static func &>>= (lhs: inout Self, rhs: Self)
  static func &<<= (lhs: inout Self, rhs: Self)
  static func &* (lhs: Self, rhs: Self) -> Self
}

extension FixedWidthInteger {
  @_transparent public var bitWidth: Int { Self.bitWidth }
  @_transparent public init(littleEndian value: Self) { self = value }
  @_transparent public init(bigEndian value: Self) { self = value.byteSwapped }
  @_transparent public var littleEndian: Self { self }
  @_transparent public var bigEndian: Self { byteSwapped }

  public static prefix func ~ (operand: Self) -> Self { (Self.zero &- operand) &- 1 }
  @_transparent public static func &+ (lhs: Self, rhs: Self) -> Self { lhs.addingReportingOverflow(rhs).partialValue }

  @_transparent
  public static func &- (lhs: Self, rhs: Self) -> Self { lhs.subtractingReportingOverflow(rhs).partialValue }

  @_transparent
  public static func &* (lhs: Self, rhs: Self) -> Self { lhs.multipliedReportingOverflow(by: rhs).partialValue }

  @_transparent public static func &+= (lhs: inout Self, rhs: Self) { lhs = lhs &+ rhs }
  @_transparent public static func &-= (lhs: inout Self, rhs: Self) { lhs = lhs &- rhs }
  @_transparent public static func &*= (lhs: inout Self, rhs: Self) { lhs = lhs &* rhs }
}

// MARK: Shifts

extension FixedWidthInteger {
  public static func &>> (lhs: Self, rhs: Self) -> Self {
    var result = lhs
    result &>>= rhs
    return result
  }

  public static func &<< (lhs: Self, rhs: Self) -> Self {
    var result = lhs
    result &<<= rhs
    return result
  }

  @_transparent
  public static func &>> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
    lhs &>> Self(_truncatingBits: rhs._lowWord)
  }

  @_transparent
  public static func &<< <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
    lhs &<< Self(_truncatingBits: rhs._lowWord)
  }

  @_transparent public static func &>>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs &>> rhs }
  @_transparent public static func &<<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs &<< rhs }

  @_transparent
  public static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self { lhs._shiftedRight(rhs._shiftAmount) }

  @_transparent
  public static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self { lhs._shiftedLeft(rhs._shiftAmount) }

  @_transparent
  public static func >>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs._shiftedRight(rhs._shiftAmount) }

  @_transparent
  public static func <<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs._shiftedLeft(rhs._shiftAmount) }

  @inline(__always)
  func _shiftedRight(_ amount: Int) -> Self {
    if _fastPath(amount._isBelow(Self.bitWidth)) { return self &>> Self(_truncatingBits: amount._lowWord) }
    if amount > 0 { return _signFill }
    return amount <= 0 &- Self.bitWidth ? Self.zero : self &<< Self(_truncatingBits: amount.magnitude)
  }

  @inline(__always)
  func _shiftedLeft(_ amount: Int) -> Self {
    if _fastPath(amount._isBelow(Self.bitWidth)) { return self &<< Self(_truncatingBits: amount._lowWord) }
    if amount > 0 { return Self.zero }
    return amount <= 0 &- Self.bitWidth ? _signFill : self &>> Self(_truncatingBits: amount.magnitude)
  }

  @_transparent var _signFill: Self { _isNegative ? ~Self.zero : Self.zero }
}

extension BinaryInteger {
  @_transparent var _shiftAmount: Int { Int(clamping: self) }
}

// MARK: Conversions

extension FixedWidthInteger {
  public init<T: BinaryInteger>(truncatingIfNeeded source: T) {
    var position = (Self.bitWidth - 1) / 64
    var result = Self(_truncatingBits: source._extendedWord(at: position))
    while position > 0 {
      position -= 1
      result = result._shiftedLeft(64) | Self(_truncatingBits: source._extendedWord(at: position))
    }
    self = result
  }

  public init?<T: BinaryInteger>(exactly source: T) {
    let result = Self(truncatingIfNeeded: source)
    if result._compare(source) != 0 { return nil }
    self = result
  }

  public init<T: BinaryInteger>(_ source: T) {
    _check(Self.isSigned || !source._isNegative, "Negative value is not representable")
    let result = Self(truncatingIfNeeded: source)
    _check(result._compare(source) == 0, "Not enough bits to represent the passed value")
    self = result
  }

  @inline(__always)
  public init<T: BinaryInteger>(clamping source: T) {
    if let exact = Self(exactly: source) {
      self = exact
    } else {
      self = source._isNegative ? Self.min : Self.max
    }
  }

  public init<T: BinaryFloatingPoint>(_ source: T) {
    _check(source.isFinite, "Floating-point value cannot be converted to an integer because it is either infinite or NaN")
    guard let result = Self(exactly: source.rounded(FloatingPointRoundingRule.towardZero)) else {
      _trap("Floating-point value cannot be converted to an integer because it is outside the representable range")
    }
    self = result
  }

  public init?<T: BinaryFloatingPoint>(exactly source: T) {
    if source.isZero {
      self = Self.zero
      return
    }
    guard source.isFinite else { return nil }
    let exponent = Int(clamping: source.exponent)
    guard exponent >= source.significandWidth, exponent < Self.bitWidth else { return nil }
    let shift = exponent - T.significandBitCount
    let fraction = Magnitude(truncatingIfNeeded: source.significandBitPattern >> Swift.max(-shift, 0))
    let one: Magnitude = 1
    let magnitude = fraction._shiftedLeft(Swift.max(shift, 0)) | one._shiftedLeft(exponent)
    guard let result = Self(_magnitude: magnitude, isNegative: source.sign == FloatingPointSign.minus) else { return nil }
    self = result
  }

  /// The value with this sign and magnitude, if there is one.
  init?(_magnitude magnitude: Magnitude, isNegative: Bool) {
    if _isLess(isNegative ? Self.min.magnitude : Self.max.magnitude, magnitude) { return nil }
    let bits = Self(truncatingIfNeeded: magnitude)
    self = isNegative ? Self.zero &- bits : bits
  }
}

// MARK: Double-width arithmetic

extension FixedWidthInteger {
  /// Long multiplication on half-width digits.
  public func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude) {
    let half = Self.bitWidth / 2
    let mask = Magnitude.max._shiftedRight(half)
    let a = Magnitude(truncatingIfNeeded: self)
    let b = Magnitude(truncatingIfNeeded: other)
    let lowest: Magnitude = (a & mask) &* (b & mask)
    let first: Magnitude = a._shiftedRight(half) &* (b & mask) &+ lowest._shiftedRight(half)
    let second: Magnitude = (a & mask) &* b._shiftedRight(half) &+ (first & mask)
    var high: Magnitude = a._shiftedRight(half) &* b._shiftedRight(half)
    high &+= first._shiftedRight(half) &+ second._shiftedRight(half)
    if _isNegative { high &-= b }
    if other._isNegative { high &-= a }
    return (high: Self(truncatingIfNeeded: high), low: a &* b)
  }

  /// Long division, a bit at a time.
  public func dividingFullWidth(_ dividend: (high: Self, low: Magnitude)) -> (quotient: Self, remainder: Self) {
    _check(!_areEqual(self, Self.zero), "Division by zero")
    var high = Magnitude(truncatingIfNeeded: dividend.high)
    var low = dividend.low
    let isNegative = dividend.high._isNegative
    if isNegative {
      low = Magnitude.zero &- low
      high = _areEqual(low, Magnitude.zero) ? Magnitude.zero &- high : ~high
    }
    _check(_isLess(high, magnitude), "Quotient is not representable")
    for _ in 0..<Self.bitWidth {
      let carries = high.leadingZeroBitCount == 0
      high = high._shiftedLeft(1) | low._shiftedRight(Self.bitWidth - 1)
      low = low._shiftedLeft(1)
      if carries || !_isLess(high, magnitude) {
        high &-= magnitude
        low |= 1
      }
    }
    guard let quotient = Self(_magnitude: low, isNegative: isNegative != _isNegative) else {
      _trap("Quotient is not representable")
    }
    return (quotient: quotient, remainder: Self(_magnitude: high, isNegative: isNegative)!)
  }
}

extension SignedInteger where Self: FixedWidthInteger {
  public static var max: Self { ~min }
  public static var min: Self { (~Self.zero)._shiftedLeft(Self.bitWidth - 1) }
}

extension UnsignedInteger where Self: FixedWidthInteger {
  public static var max: Self { ~Self.zero }
  public static var min: Self { Self.zero }
}
