// Spans of time, and the clocks that measure them.

public protocol DurationProtocol: Comparable, AdditiveArithmetic, Sendable {
  static func / (lhs: Self, rhs: Int) -> Self
  static func * (lhs: Self, rhs: Int) -> Self
  static func / (lhs: Self, rhs: Self) -> Double
}

extension DurationProtocol {
  public static func /= (lhs: inout Self, rhs: Int) { lhs = lhs / rhs }
  public static func *= (lhs: inout Self, rhs: Int) { lhs = lhs * rhs }
}

public struct Duration: DurationProtocol, Hashable, CustomStringConvertible {
  // Two words, since an `Int128` is aligned to 16 bytes.
  let _low: UInt64
  let _high: Int64

  public var attoseconds: Int128 { Int128(_high) &<< 64 | Int128(_low) }

  public init(attoseconds: Int128) {
    _low = UInt64(truncatingIfNeeded: attoseconds)
    _high = Int64(attoseconds &>> 64)
  }

  public init(secondsComponent: Int64, attosecondsComponent: Int64) {
    self.init(attoseconds: Int128(secondsComponent) * Duration._second + Int128(attosecondsComponent))
  }

  /// Scales the whole and fractional parts apart, to lose as little as possible.
  init(_ value: Double, unit: Int128) {
    let whole = value.rounded(FloatingPointRoundingRule.towardZero)
    self.init(attoseconds: Int128(whole) * unit + Int128(((value - whole) * Double(unit)).rounded()))
  }

  static var _second: Int128 { 1_000_000_000_000_000_000 }

  public var components: (seconds: Int64, attoseconds: Int64) {
    (seconds: Int64(attoseconds / Duration._second), attoseconds: Int64(attoseconds % Duration._second))
  }

  public static var zero: Duration { Duration(attoseconds: 0) }
  public static func seconds<T: BinaryInteger>(_ count: T) -> Duration { Duration(attoseconds: Int128(count) * _second) }
  public static func milliseconds<T: BinaryInteger>(_ count: T) -> Duration { Duration(attoseconds: Int128(count) * 1_000_000_000_000_000) }
  public static func microseconds<T: BinaryInteger>(_ count: T) -> Duration { Duration(attoseconds: Int128(count) * 1_000_000_000_000) }
  public static func nanoseconds<T: BinaryInteger>(_ count: T) -> Duration { Duration(attoseconds: Int128(count) * 1_000_000_000) }
  public static func seconds(_ count: Double) -> Duration { Duration(count, unit: _second) }
  public static func milliseconds(_ count: Double) -> Duration { Duration(count, unit: _second / 1000) }
  public static func microseconds(_ count: Double) -> Duration { Duration(count, unit: _second / 1_000_000) }

  public static func nanoseconds(_ count: Double) -> Duration { Duration(count, unit: 1_000_000_000) }

  public static func < (lhs: Duration, rhs: Duration) -> Bool { lhs.attoseconds < rhs.attoseconds }
  public static func + (lhs: Duration, rhs: Duration) -> Duration { Duration(attoseconds: lhs.attoseconds + rhs.attoseconds) }
  public static func - (lhs: Duration, rhs: Duration) -> Duration { Duration(attoseconds: lhs.attoseconds - rhs.attoseconds) }
  public static func * <T: BinaryInteger>(lhs: Duration, rhs: T) -> Duration { Duration(attoseconds: lhs.attoseconds * Int128(rhs)) }
  public static func / <T: BinaryInteger>(lhs: Duration, rhs: T) -> Duration { Duration(attoseconds: lhs.attoseconds / Int128(rhs)) }
  public static func * (lhs: Duration, rhs: Double) -> Duration { Duration(Double(lhs.attoseconds) * rhs, unit: 1) }
  public static func / (lhs: Duration, rhs: Double) -> Duration { Duration(Double(lhs.attoseconds) / rhs, unit: 1) }
  public static func / (lhs: Duration, rhs: Duration) -> Double { Double(lhs.attoseconds) / Double(rhs.attoseconds) }

  public static func *= <T: BinaryInteger>(lhs: inout Duration, rhs: T) { lhs = lhs * rhs }
  public static func /= <T: BinaryInteger>(lhs: inout Duration, rhs: T) { lhs = lhs / rhs }
  public static func /= (lhs: inout Duration, rhs: Int) { lhs = lhs / rhs }
  public static func /= (lhs: inout Duration, rhs: Double) { lhs = lhs / rhs }

  public var description: String { "\(Double(attoseconds) / 1e18) seconds" }
}

public protocol InstantProtocol<Duration>: Comparable, Hashable, Sendable {
  associatedtype Duration: DurationProtocol
  func advanced(by duration: Duration) -> Self
  func duration(to other: Self) -> Duration
}
