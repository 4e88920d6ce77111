// Integers to and from text.

extension String {
  /// The decimal form of the integer with this low word and sign.
  init(_decimal word: UInt, isNegative: Bool) {
    let magnitude = isNegative ? 0 &- word : word
    if _slowPath(magnitude >= 100_000_000) {
      self = isNegative ? "-" : ""
      _append(decimal: magnitude, width: 1)
      return
    }
    var (bytes, count) = _SmallBytes.decimal(magnitude, width: 1)
    if isNegative {
      bytes.prepend(45)
      count = count &+ 1
    }
    self.init(_small: bytes, count: count)
  }

  /// Appends at least `width` digits.
  mutating func _append(decimal word: UInt, width: Int) {
    let isLong = word >= 100_000_000 || width > 8
    if isLong { _append(decimal: word / 100_000_000, width: Swift.max(width &- 8, 1)) }
    let (bytes, count) = _SmallBytes.decimal(word % 100_000_000, width: isLong ? 8 : width)
    _append(bytes, count: count)
  }

  /// Appends at least `width` digits.
  mutating func _append(digits word: UInt, radix: UInt, width: Int, uppercase: Bool) {
    if radix == 10 { return _append(decimal: word, width: width) }
    let letterOffset: UInt = uppercase ? 55 : 87
    var rest = word
    var digits = _SmallBytes(low: 0, high: 0)
    var count = 0
    repeat {
      let (quotient, digit) = radix == 16 ? (rest / 16, rest % 16) : (rest / radix, rest % radix)
      digits.prepend(UInt64(digit < 10 ? digit &+ 48 : digit &+ letterOffset))
      count &+= 1
      rest = quotient
    } while count < 15 && (rest != 0 || count < width)
    if rest != 0 || count < width { _append(digits: rest, radix: radix, width: width &- count, uppercase: uppercase) }
    _append(digits, count: count)
  }

  /// A wide number is cut into as many digits at a time as a word holds.
  public init<T: BinaryInteger>(_ value: T, radix: Int = 10, uppercase: Bool = false) {
    _check(radix >= 2 && radix <= 36, "Radix must be between 2 and 36")
    var rest = value.magnitude
    var groups = Array<UInt>()
    var width = 0
    if !rest._isNarrow {
      var power: UInt = 1
      if radix == 10 { (power, width) = (10_000_000_000_000_000_000, 19) }
      while !power.multipliedReportingOverflow(by: radix._lowWord).overflow { (power, width) = (power &* radix._lowWord, width &+ 1) }
      while !rest._isNarrow {
        let parts = rest.quotientAndRemainder(dividingBy: T.Magnitude(power))
        groups.append(parts.remainder._lowWord)
        rest = parts.quotient
      }
    }
    self = value._isNegative ? "-" : ""
    if width > 0 { reserveCapacity((groups.count &+ 1) &* (width &+ 1)) }
    _append(digits: rest._lowWord, radix: radix._lowWord, width: 1, uppercase: uppercase)
    while let group = groups.popLast() { _append(digits: group, radix: radix._lowWord, width: width, uppercase: uppercase) }
  }

  /// Decimal text needs none of the general machinery above.
  public init<T: BinaryInteger & LosslessStringConvertible>(_ value: T) { self = value.description }
}

extension UInt8 {
  /// The value of this ASCII digit or letter, or a number past every radix.
  @inline(__always)
  var _digitValue: Int {
    if self &- 48 < 10 { return Int(self &- 48) }
    let letter: UInt8 = (self | 32) &- 97
    return letter < 26 ? Int(letter) &+ 10 : 36
  }
}

extension _SmallBytes {
  /// The digits of a number that has at most eight, and zeros before them up to a `width` of 1 to 8.
  @inline(__always)
  static func decimal(_ number: UInt, width: Int) -> (_SmallBytes, Int) {
    // Each step splits every lane of the word in two, dividing by a multiplication that is exact in its range.
    let whole = UInt64(_value: number._value)
    let fours = whole / 10_000 | (whole % 10_000) &<< 32
    let hundreds = (fours &* 5243) &>> 19 & 0x0000_007F_0000_007F
    let pairs = hundreds | (fours &- hundreds &* 100) &<< 16
    let tens = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
    let digits = tens | (pairs &- tens &* 10) &<< 8
    let dropped = Swift.min(digits.trailingZeroBitCount &>> 3, 8 &- width)
    let text = (digits | 0x3030_3030_3030_3030) &>> UInt64(_value: (dropped &* 8)._value)
    return (_SmallBytes(low: text, high: 0), 8 &- dropped)
  }

  /// The number that the first `count` bytes spell, from 1 to 15 of them, if all are decimal digits.
  @inline(__always)
  func decimalValue(count: Int) -> Int? {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let digits = _SmallBytes(low: low ^ (ones &* 48), high: high ^ (ones &* 48)).shiftedUp(16 &- count)
    // Adding carries into the top bit of a byte that is more than 9.
    let excess = (digits.low &+ ones &* 118) | digits.low | (digits.high &+ ones &* 118) | digits.high
    if excess & (ones &* 128) != 0 { return nil }
    return _SmallBytes.join(digits.low) &* 100_000_000 &+ _SmallBytes.join(digits.high)
  }

  /// Joins eight digits into pairs, then fours, then one number.
  @inline(__always)
  static func join(_ digits: UInt64) -> Int {
    let pairs = (digits &* 10 &+ digits &>> 8) & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* 100 &+ pairs &>> 16) & 0x0000_FFFF_0000_FFFF
    return Int(_value: ((fours &* 10_000 &+ fours &>> 32) & 0xFFFF_FFFF)._value)
  }
}

extension FixedWidthInteger {
  public init?(_ description: String) { self.init(description, radix: 10) }

  public init?<S: StringProtocol>(_ text: S, radix: Int = 10) {
    _check(radix >= 2 && radix <= 36, "Radix not in range 2...36")
    let whole = text._wholeText
    var position = text._startOffset
    let end = text._endOffset
    if position == end { return nil }
    let sign = whole._byte(at: position)
    if sign == 43 || sign == 45 { position += 1 }
    if position == end { return nil }
    if radix == 10 && Self.bitWidth == 64 && end &- position <= 15 {
      let count = end &- position
      guard let value = whole._bytes(from: position, count: count).decimalValue(count: count) else { return nil }
      if sign == 45 && !Self.isSigned && value != 0 { return nil }
      self.init(_truncatingBits: (sign == 45 ? 0 &- value : value)._lowWord)
      return
    }
    let base = Self(_truncatingBits: radix._lowWord)
    var result = Self.zero
    while position < end {
      let value = whole._byte(at: position)._digitValue
      if value >= radix { return nil }
      let digit = Self(_truncatingBits: value._lowWord)
      let scaled = result.multipliedReportingOverflow(by: base)
      let next =
        sign == 45
        ? scaled.partialValue.subtractingReportingOverflow(digit) : scaled.partialValue.addingReportingOverflow(digit)
      if _either(scaled.overflow, next.overflow) { return nil }
      result = next.partialValue
      position &+= 1
    }
    self = result
  }
}

func _describeAddress(_ address: UInt) -> String {
  let digits = String(address, radix: 16)
  return "0x" + String(repeating: "0", count: 16 - digits._count) + digits
}
