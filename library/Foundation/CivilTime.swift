// Days and their names. A day's number counts from 1 January 1970, and year 0 is 1 BC.

let secondsPerDay = 86400

func floorDivide(_ value: Int, _ divisor: Int) -> Int { (value - floorModulo(value, divisor)) / divisor }
func floorModulo(_ value: Int, _ divisor: Int) -> Int { (value % divisor + divisor) % divisor }

/// `value` with at least `width` digits.
func padded(_ value: Int, _ width: Int) -> String {
  let digits = String(value.magnitude)
  return (value < 0 ? "-" : "") + String(repeating: "0", count: max(width - digits.utf8.count, 0)) + digits
}

/// Sunday is 1.
func weekday(ofDay day: Int) -> Int { floorModulo(day + 4, 7) + 1 }

/// The arithmetic counts years from March, so that a leap day comes last.
struct CivilDay {
  var year: Int, month: Int, day: Int

  /// 15 October 1582, which followed 4 October of the Julian calendar.
  static var firstGregorianDay: Int { -141_427 }

  static func firstOfMarch(_ year: Int, isJulian: Bool) -> Int {
    365 * year + floorDivide(year, 4) + (isJulian ? -719_470 : floorDivide(year, 400) - floorDivide(year, 100) - 719_468)
  }

  /// A month or day out of range runs on into its neighbours.
  func number(knowsJulian: Bool = false) -> Int {
    let months = year * 12 + month - 3, marchYear = floorDivide(months, 12), days = (153 * floorModulo(months, 12) + 2) / 5 + day - 1
    let gregorian = CivilDay.firstOfMarch(marchYear, isJulian: false) + days
    return knowsJulian && gregorian < CivilDay.firstGregorianDay ? CivilDay.firstOfMarch(marchYear, isJulian: true) + days : gregorian
  }
}

extension CivilDay {
  init(number: Int, knowsJulian: Bool = false) {
    let isJulian = knowsJulian && number < CivilDay.firstGregorianDay
    var year = 1 + (isJulian ? floorDivide((number + 719_470) * 4, 1461) : floorDivide((number + 719_468) * 400, 146_097))
    while CivilDay.firstOfMarch(year, isJulian: isJulian) > number { year -= 1 }
    let days = number - CivilDay.firstOfMarch(year, isJulian: isJulian), months = (5 * days + 2) / 153
    self.init(year: year + months / 10, month: (months + 2) % 12 + 1, day: days - (153 * months + 2) / 5 + 1)
  }
}

extension Date {
  /// Seconds since 1970, rounded down. Dates past the calendars' range of about half a million years stop at its ends.
  var wholeSeconds: Int {
    let seconds = timeIntervalSinceReferenceDate.rounded(.down)
    return (seconds.isNaN ? 0 : Int(min(max(seconds, -1.6e13), 1.6e13))) + 978_307_200
  }

  var fraction: Double {
    timeIntervalSinceReferenceDate.isFinite ? timeIntervalSinceReferenceDate - timeIntervalSinceReferenceDate.rounded(.down) : 0
  }

  init(wholeSeconds: Int, fraction: Double = 0) { self.init(timeIntervalSinceReferenceDate: Double(wholeSeconds - 978_307_200) + fraction) }
}

/// `2001-09-09`, the separator, and `01:46:40`.
func timestamp(_ seconds: Int, separator: String) -> String {
  let day = CivilDay(number: floorDivide(seconds, secondsPerDay)), time = floorModulo(seconds, secondsPerDay)
  return "\(padded(day.year, 4))-\(padded(day.month, 2))-\(padded(day.day, 2))\(separator)\(padded(time / 3600, 2)):\(padded(time / 60 % 60, 2)):\(padded(time % 60, 2))"
}

/// Reads ASCII from the front of a text.
struct TextCursor {
  var rest: ArraySlice<UInt8>

  init(_ text: String) { rest = Array(text.utf8)[...] }

  var isAtDigit: Bool { (rest.first ?? 0) &- 0x30 < 10 }

  /// Ignores the case of ASCII letters.
  mutating func skip(_ text: String) -> Bool {
    guard rest.starts(with: text.utf8, by: { $0 == $1 || ($0 ^ $1 == 0x20 && ($0 | 0x20) &- 0x61 < 26) }) else { return false }
    rest = rest.dropFirst(text.utf8.count)
    return true
  }

  mutating func take(while test: (UInt8) -> Bool) -> String {
    let taken = rest.prefix(while: test)
    rest = rest[taken.endIndex...]
    return String(decoding: taken, as: UTF8.self)
  }

  mutating func number(maximumDigits: Int = 9) -> Int? {
    guard isAtDigit else { return nil }
    var value = 0
    for _ in 0..<min(maximumDigits, 9) where isAtDigit { value = value * 10 + Int(rest.removeFirst() - 0x30) }
    return value
  }

  /// `+5`, `-0530` or `+05:30:15`, as seconds.
  mutating func signedTime(maximumHourDigits: Int = 2) -> Int? {
    let sign = skip("-") ? -1 : skip("+") ? 1 : 1
    guard let hours = number(maximumDigits: maximumHourDigits) else { return nil }
    var seconds = hours * 3600
    for unit in [60, 1] where skip(":") || isAtDigit {
      guard let part = number(maximumDigits: 2), part < 60 else { return nil }
      seconds += part * unit
    }
    return sign * seconds
  }

  /// `Z`, or an offset that may follow `GMT` or `UTC`.
  mutating func zoneOffset() -> Int? {
    if skip("Z") { return 0 }
    let isNamed = skip("GMT") || skip("UTC")
    guard rest.first == UInt8(ascii: "+") || rest.first == UInt8(ascii: "-") else { return isNamed ? 0 : nil }
    return signedTime().flatMap { abs($0) < secondsPerDay ? $0 : nil }
  }
}
