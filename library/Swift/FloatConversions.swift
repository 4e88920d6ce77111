// Conversions to any binary floating-point format. Each rounds once, to the nearest value, with ties to even.
import Builtin

@_transparent
func _fitsDouble<T>(_ type: T.Type) -> Bool { _either(_isSameType(T.self, Double.self), _isSameType(T.self, Float.self)) }

extension BinaryFloatingPoint {
  @inline(__always)
  public init<Source: BinaryFloatingPoint>(_ value: Source) {
    if _both(_fitsDouble(Self.self), _isSameType(Source.self, Double.self)) {
      self.init(Builtin.reinterpret(value) as Double)
    } else if _both(_fitsDouble(Self.self), _isSameType(Source.self, Float.self)) {
      self.init(Builtin.reinterpret(value) as Float)
    } else {
      self = Self._nearest(toReal: value)
    }
  }

  public init?<Source: BinaryFloatingPoint>(exactly value: Source) {
    let result = Self(value)
    guard Source(result).isEqual(to: value) else { return nil }
    self = result
  }

  public init<Source: BinaryInteger>(_ value: Source) { self = Self._nearest(to: value) }

  public init?<Source: BinaryInteger>(exactly value: Source) {
    let result = Self(value)
    guard let restored = Source(exactly: result), _areEqual(restored, value) else { return nil }
    self = result
  }

  /// Keeps the top 127 bits, with the lowest set if any bit below them is.
  static func _nearest<Source: BinaryInteger>(to value: Source) -> Self {
    if _areEqual(value, Source.zero) { return Self.zero }
    let magnitude = value.magnitude
    let dropped = Swift.max(magnitude._highestBit - 126, 0)
    let top = UInt128(magnitude >> dropped) | (magnitude.trailingZeroBitCount < dropped ? 1 : 0)
    return _nearest(value._isNegative ? .minus : .plus, top, scale: dropped)
  }

  static func _nearest<Source: BinaryFloatingPoint>(toReal value: Source) -> Self {
    if value.isZero { return Self(sign: value.sign, exponentBitPattern: 0, significandBitPattern: 0) }
    if value.isInfinite { return Self(signOf: value.sign == FloatingPointSign.minus ? -1 : 1, magnitudeOf: infinity) }
    let fraction = UInt128(value.significand.significandBitPattern)
    if value.isNaN {
      let payload = RawSignificand(fraction << (significandBitCount - Source.significandBitCount))
      return Self(sign: value.sign, exponentBitPattern: nan.exponentBitPattern, significandBitPattern: nan.significandBitPattern | payload)
    }
    let one: UInt128 = 1
    return _nearest(value.sign, one << Source.significandBitCount | fraction, scale: Int(value.exponent) - Source.significandBitCount)
  }

  /// The value nearest to `digits` times two to the `scale`. A carry out of the rounded digits raises the exponent.
  static func _nearest(_ sign: FloatingPointSign, _ digits: UInt128, scale: Int) -> Self {
    let least = Int(leastNormalMagnitude.exponent)
    let exponent = Swift.max(127 - digits.leadingZeroBitCount + scale, least)
    if exponent > Int(greatestFiniteMagnitude.exponent) { return sign == FloatingPointSign.minus ? -infinity : infinity }
    let pattern = UInt128(exponent - least) << significandBitCount + _roundingShift(digits, by: exponent - significandBitCount - scale)
    let field = pattern >> significandBitCount
    let fraction = pattern - field << significandBitCount
    return Self(sign: sign, exponentBitPattern: RawExponent(field), significandBitPattern: RawSignificand(fraction))
  }
}

func _roundingShift(_ digits: UInt128, by amount: Int) -> UInt128 {
  let kept = digits >> amount
  let isHalfOrMore = amount > 0 && (digits >> (amount - 1)) & 1 == 1
  return isHalfOrMore && (kept & 1 == 1 || digits.trailingZeroBitCount < amount - 1) ? kept + 1 : kept
}
