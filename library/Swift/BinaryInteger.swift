// Integers of any width. The underscored requirements let conversions and mixed comparisons of the
// built-in types fold to a few instructions; other types get them from `words`.

public protocol BinaryInteger: Hashable, Numeric, CustomStringConvertible, Strideable
where Magnitude: BinaryInteger, Magnitude.Magnitude == Magnitude {
  associatedtype Words: RandomAccessCollection where Words.Element == UInt, Words.Index == Int

  static var isSigned: Bool { get }
  init?<T: BinaryFloatingPoint>(exactly source: T)
  init<T: BinaryFloatingPoint>(_ source: T)
  init<T: BinaryInteger>(_ source: T)
  init<T: BinaryInteger>(truncatingIfNeeded source: T)
  init<T: BinaryInteger>(clamping source: T)
  var words: Words { get }
  var bitWidth: Int { get }
  var trailingZeroBitCount: Int { get }

  static func / (lhs: Self, rhs: Self) -> Self
  static func % (lhs: Self, rhs: Self) -> Self
  static func & (lhs: Self, rhs: Self) -> Self
  static func | (lhs: Self, rhs: Self) -> Self
  static func ^ (lhs: Self, rhs: Self) -> Self
  static func /= (lhs: inout Self, rhs: Self)
  static func %= (lhs: inout Self, rhs: Self)
  static func &= (lhs: inout Self, rhs: Self)
  static func |= (lhs: inout Self, rhs: Self)
  static func ^= (lhs: inout Self, rhs: Self)
  static prefix func ~ (operand: Self) -> Self
  static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self
  static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self
  static func >>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other)
  static func <<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other)

  func quotientAndRemainder(dividingBy rhs: Self) -> (quotient: Self, remainder: Self)
  func isMultiple(of other: Self) -> Bool
  func signum() -> Self

  var _lowWord: UInt { get }
  var _isNegative: Bool { get }
  /// Whether `_lowWord` and `_isNegative` together determine the value.
  var _isNarrow: Bool { get }
}

extension BinaryInteger {
  @_transparent public init() { self = 0 }

  public var _lowWord: UInt { _extendedWord(at: 0) }

  public var _isNegative: Bool { Self.isSigned && Int(bitPattern: words.last ?? 0) < 0 }

  public var _isNarrow: Bool {
    let fill: UInt = _isNegative ? UInt.max : 0
    for word in words.dropFirst() where word != fill { return false }
    return true
  }

  /// A word of the two's complement form, extended without end.
  func _extendedWord(at position: Int) -> UInt {
    let all = words
    if position < all.count { return all[all.startIndex + position] }
    return _isNegative ? UInt.max : 0
  }

  /// The position of the highest set bit of a positive value.
  var _highestBit: Int {
    var position = words.count - 1
    while _extendedWord(at: position) == 0 { position -= 1 }
    return position * 64 + 63 - _extendedWord(at: position).leadingZeroBitCount
  }

  @_transparent
  public func signum() -> Self {
    if _isNegative { return Self(-1 as Int) }
    return _areEqual(self, Self.zero) ? 0 : 1
  }

  @_transparent
  public func quotientAndRemainder(dividingBy rhs: Self) -> (quotient: Self, remainder: Self) {
    (quotient: self / rhs, remainder: self % rhs)
  }

  @inline(__always)
  public func isMultiple(of other: Self) -> Bool {
    if _areEqual(other, Self.zero) { return _areEqual(self, Self.zero) }
    return _areEqual(magnitude % other.magnitude, Magnitude.zero)
  }

  @_transparent
  public static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
    var result = lhs
    result >>= rhs
    return result
  }

  @_transparent
  public static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
    var result = lhs
    result <<= rhs
    return result
  }

  public static func & (lhs: Self, rhs: Self) -> Self {
    var result = lhs
    result &= rhs
    return result
  }

  public static func | (lhs: Self, rhs: Self) -> Self {
    var result = lhs
    result |= rhs
    return result
  }

  public static func ^ (lhs: Self, rhs: Self) -> Self {
    var result = lhs
    result ^= rhs
    return result
  }

  public var description: String { String(self, radix: 10, uppercase: false) }
}

// MARK: Strides

extension BinaryInteger {
  @inline(__always)
  public func distance(to other: Self) -> Int {
    if _isNegative != other._isNegative { return Int(other) - Int(self) }
    return _isLess(other, self) ? -Int(self - other) : Int(other - self)
  }

  @inline(__always)
  public func advanced(by n: Int) -> Self {
    if Self.isSigned { return bitWidth < 64 ? Self(Int(self) + n) : self + Self(n) }
    return n < 0 ? self - Self(n.magnitude) : self + Self(n.magnitude)
  }
}

// MARK: Comparisons between types

extension BinaryInteger {
  @inline(__always)
  func _compare<Other: BinaryInteger>(_ other: Other) -> Int {
    if _isNegative != other._isNegative { return _isNegative ? -1 : 1 }
    if _both(_isNarrow, other._isNarrow) {
      return (_lowWord > other._lowWord)._asInt &- (_lowWord < other._lowWord)._asInt
    }
    var position = Swift.max(bitWidth, other.bitWidth) / 64
    while position > 0 && _extendedWord(at: position) == other._extendedWord(at: position) { position -= 1 }
    let mine = _extendedWord(at: position)
    let theirs = other._extendedWord(at: position)
    return (mine > theirs)._asInt &- (mine < theirs)._asInt
  }

  @_transparent public static func == <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) == 0 }
  @_transparent public static func != <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) != 0 }
  @_transparent public static func < <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) < 0 }
  @_transparent public static func <= <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) <= 0 }
  @_transparent public static func > <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) > 0 }
  @_transparent public static func >= <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) >= 0 }

  // These settle the choice between the mixed operators above and those of `Comparable` and `Equatable`.
  @_transparent public static func != (lhs: Self, rhs: Self) -> Bool { !_areEqual(lhs, rhs) }
  @_transparent public static func <= (lhs: Self, rhs: Self) -> Bool { !_isLess(rhs, lhs) }
  @_transparent public static func >= (lhs: Self, rhs: Self) -> Bool { !_isLess(lhs, rhs) }
  @_transparent public static func > (lhs: Self, rhs: Self) -> Bool { _isLess(rhs, lhs) }
}

public protocol SignedInteger: BinaryInteger, SignedNumeric {}

extension SignedInteger {
  @_transparent public static var isSigned: Bool { true }
}

public protocol UnsignedInteger: BinaryInteger {}

extension UnsignedInteger {
  @_transparent public static var isSigned: Bool { false }
  @_transparent public var magnitude: Self { self }
}
