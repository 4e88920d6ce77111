/// A number as it is written: `0.digits` times ten to the power `point`. The digits have no zero at either end.
struct DecimalDigits {
  var isNegative: Bool
  var digits: [UInt8]
  var point: Int

  /// Requires a finite number's description, such as `-1.5e-7`.
  init(_ text: String) {
    var cursor = TextCursor(text)
    isNegative = cursor.skip("-")
    let whole = cursor.take { $0 &- 0x30 < 10 }, fraction = cursor.skip(".") ? cursor.take { $0 &- 0x30 < 10 } : ""
    digits = (whole + fraction).utf8.drop { $0 == 0x30 }.map { $0 - 0x30 }
    point = digits.count - fraction.utf8.count + (cursor.skip("e") ? Int(cursor.take { _ in true })! : 0)
    trim()
  }

  mutating func trim() {
    while digits.last == 0 { digits.removeLast() }
    if digits.isEmpty { point = 0 }
  }

  func rounded(fractionDigits: Int, _ rule: FloatingPointRoundingRule) -> DecimalDigits {
    let kept = point + fractionDigits
    if kept >= digits.count || digits.isEmpty { return self }
    // Only the last digit's parity, and how the rest compares with a half, decide.
    let first = kept < 0 ? 0 : digits[kept], rest = first < 5 ? 0.25 : first == 5 && kept == digits.count - 1 ? 0.5 : 0.75
    let last = kept > 0 ? Double(digits[kept - 1]) : 0, goesUp = abs(((last + rest) * (isNegative ? -1 : 1)).rounded(rule)) > last
    var result = self
    result.digits = Array(digits.prefix(max(kept, 0)))
    if goesUp {
      while result.digits.last == 9 { result.digits.removeLast() }
      if result.digits.isEmpty { result.point = max(point, -fractionDigits) + 1 }
      result.digits.append((result.digits.popLast() ?? 0) + 1)
    }
    result.trim()
    return result
  }

  func text(_ places: Range<Int>) -> String { String(decoding: places.map { 0x30 + (digits.indices.contains($0) ? digits[$0] : 0) }, as: UTF8.self) }
  func whole(minimumDigits: Int) -> String { text(min(point - max(minimumDigits, 0), 0, point)..<point) }
  func fraction(minimumDigits: Int) -> String { text(point..<max(point + minimumDigits, digits.count, point)) }
}

/// `1st`, from the digits.
func ordinal(_ number: String) -> String {
  let isTeen = number.dropLast().last == "1"
  return number + (isTeen ? "th" : number.last == "1" ? "st" : number.last == "2" ? "nd" : number.last == "3" ? "rd" : "th")
}

/// In English words, for less than a quintillion.
func spelledOut(_ value: Int) -> String {
  let small = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
  if value < 20 { return String(small.split(separator: " ")[value]) }
  if value < 100 { return "twenty thirty forty fifty sixty seventy eighty ninety".split(separator: " ")[value / 10 - 2] + (value % 10 == 0 ? "" : "-" + spelledOut(value % 10)) }
  let groups = (String(value).count - 1) / 3, unit = groups == 0 ? 100 : Int(powerOfTen(3 * groups))
  let name = ["hundred", "thousand", "million", "billion", "trillion", "quadrillion"][groups]
  return spelledOut(value / unit) + " " + name + (value % unit == 0 ? "" : " " + spelledOut(value % unit))
}
