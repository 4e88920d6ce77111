import Glibc

/// Writes and reads dates by a pattern of Unicode's (UTS #35), such as `yyyy-MM-dd`.
struct DatePattern {
  enum Piece {
    case text(String)
    case field(Unicode.Scalar, width: Int)
  }

  var pieces: [Piece] = []
  /// Whether a text may go on past the pattern.
  var ignoresTail = false

  init(_ pattern: String) {
    var rest = pattern.unicodeScalars[...], isQuoted = false
    while let scalar = rest.popFirst() {
      if scalar == "'" && rest.first != "'" {
        isQuoted.toggle()
      } else if isQuoted || (scalar.value | 0x20) &- 0x61 >= 26 {
        if scalar == "'" { rest.removeFirst() }
        pieces.append(.text(String(scalar)))
      } else {
        let repeats = rest.prefix { $0 == scalar }.count
        rest.removeFirst(repeats)
        pieces.append(.field(scalar, width: repeats + 1))
      }
    }
  }

  static func component(_ letter: Unicode.Scalar) -> Calendar.Component? {
    switch letter {
    case "G": return .era
    case "y", "u": return .year
    case "Y": return .yearForWeekOfYear
    case "Q", "q": return .quarter
    case "M", "L": return .month
    case "w": return .weekOfYear
    case "W": return .weekOfMonth
    case "d": return .day
    case "D": return .dayOfYear
    case "F": return .weekdayOrdinal
    case "E", "e", "c": return .weekday
    case "H", "h", "K", "k", "a": return .hour
    case "m": return .minute
    case "s": return .second
    case "S": return .nanosecond
    default: return nil
    }
  }

  /// The names of a field's values, if it is written in words.
  func names(_ letter: Unicode.Scalar, _ width: Int, _ words: DateWords) -> [String]? {
    switch letter {
    case "G": return words.locale.eraNames(width: width)
    case "a": return words.halfDays
    case "M" where width > 2, "L" where width > 2: return words.months[width] ?? words.locale.monthNames(width: width)
    case "E", "e" where width > 2, "c" where width > 2: return words.weekdays[max(width, 3)] ?? words.locale.weekdayNames(width: width)
    case "Q" where width > 2, "q" where width > 2: return words.locale.quarterNames(width: width)
    default: return nil
    }
  }

  // MARK: Writing

  func string(from exact: Date, _ calendar: Calendar, _ words: DateWords) -> String {
    let milliseconds = Int((exact.fraction * 1000).rounded()), date = Date(wholeSeconds: exact.wholeSeconds + milliseconds / 1000)
    var result = ""
    for piece in pieces {
      switch piece {
      case .text(let text): result += text
      case .field("S", let width): result += (padded(milliseconds % 1000, 3) + String(repeating: "0", count: width)).prefix(width)
      case .field("A", let width): result += padded(calendar.local(date).seconds * 1000 + milliseconds % 1000, width)
      case .field(let letter, let width):
        guard let unit = DatePattern.component(letter) else {
          result += zone(letter, width, calendar.timeZone, date, words.locale)
          continue
        }
        var value = calendar.component(unit, from: date)
        if let names = names(letter, width, words) {
          result += names[letter == "a" ? value / 12 : letter == "G" ? value : value - 1]
          continue
        }
        switch letter {
        case "y" where width == 2, "Y" where width == 2: value %= 100
        case "u": value = calendar.civilDay(calendar.local(date).day).year
        case "e", "c": value = floorModulo(value - calendar.firstWeekday, 7) + 1
        case "h": value = (value + 11) % 12 + 1
        case "K": value %= 12
        case "k": value = (value + 23) % 24 + 1
        default: break
        }
        result += padded(value, width)
      }
    }
    return result
  }

  func zone(_ letter: Unicode.Scalar, _ width: Int, _ zone: TimeZone, _ date: Date, _ locale: Locale) -> String {
    let offset = zone.secondsFromGMT(for: date)
    switch letter {
    case "z": return zone.name(at: date.wholeSeconds, isLong: width > 3, locale: locale)
    case "V" where width == 2: return zone.identifier
    case "O" where width == 1: return shortOffsetText(offset)
    case "O", "Z" where width == 4: return offset == 0 ? "GMT" : "GMT" + offsetText(offset, separator: ":")
    case "Z", "X", "x":
      if offset == 0 && (letter == "X" || (letter == "Z" && width == 5)) { return "Z" }
      let text = offsetText(offset, separator: width == 5 || (width == 3 && letter != "Z") ? ":" : "")
      return letter != "Z" && width == 1 && offset % 3600 == 0 ? String(text.dropLast(2)) : text
    case "v", "V", "b", "B", "g", "r", "U": fatalError("Foundation cannot write the date field '\(letter)'")
    default: return ""
    }
  }

  // MARK: Reading

  func isNumeric(at index: Int, _ words: DateWords) -> Bool {
    guard index < pieces.count, case .field(let letter, let width) = pieces[index] else { return false }
    return DatePattern.component(letter) != nil && names(letter, width, words) == nil
  }

  /// Fields that the pattern lacks come from `fallback`. A year of two digits falls in the century from `firstYear`.
  func date(from text: String, _ calendar: Calendar, _ words: DateWords, fallback: DateComponents, firstYear: Int, isLenient: Bool) -> Date? {
    var cursor = TextCursor(text), parts = DateComponents(), isAfternoon: Bool?
    func skipSpaces() { while cursor.skip(" ") || cursor.skip("\t") || cursor.skip("\n") || cursor.skip("\u{202F}") || cursor.skip("\u{A0}") {} }
    for (index, piece) in pieces.enumerated() {
      skipSpaces()
      switch piece {
      case .text(let text):
        if cursor.skip(text) || text.first!.isWhitespace { continue }
        // Between numbers, one mark will do for another.
        let isMark = "-/.".contains(text.first!), next = (cursor.rest.first ?? 0)
        guard isMark, index > 0, isNumeric(at: index - 1, words), "-/.".utf8.contains(next) || cursor.isAtDigit else { return nil }
        if !cursor.isAtDigit { cursor.rest.removeFirst() }
      case .field(let letter, let width):
        guard let unit = DatePattern.component(letter) else {
          guard let zone = readZone(&cursor) else { return nil }
          parts.timeZone = zone
          continue
        }
        let isWords = names(letter, width, words) != nil
        if (isWords || unit == .month) && !cursor.isAtDigit {
          var found: Int?
          for width in [4, 3, max(width, 3)] where found == nil { found = names(letter, width, words)?.firstIndex { cursor.skip($0) } }
          guard let position = found else { return nil }
          if letter == "a" { isAfternoon = position == 1 } else { parts.setValue(letter == "G" ? position : position + 1, for: unit) }
          continue
        }
        let before = cursor.rest.count
        guard letter != "a", var value = cursor.number(maximumDigits: isNumeric(at: index + 1, words) ? width : 9) else { return nil }
        let digits = before - cursor.rest.count
        switch letter {
        case "y" where width == 2 && digits == 2, "Y" where width == 2 && digits == 2: value = firstYear + floorModulo(value - firstYear, 100)
        case "e", "c": value = floorModulo(value + calendar.firstWeekday - 2, 7) + 1
        case "h" where value > 12 && !isLenient: return nil
        case "h" where value == 12, "k" where value == 24: value = 0
        case "S":
          value = Int(Double(value) * 1000 / pow(10, Double(digits))) * 1_000_000
          _ = cursor.take { $0 &- 0x30 < 10 }
        default: break
        }
        guard isLenient || calendar.maximumRange(of: unit)!.contains(value) else { return nil }
        parts.setValue(value, for: unit)
      }
    }
    skipSpaces()
    guard cursor.rest.isEmpty || ignoresTail else { return nil }
    if isAfternoon == true && (parts.hour ?? 0) < 12 { parts.hour = (parts.hour ?? 0) + 12 }
    return resolve(parts, calendar, fallback: fallback, isLenient: isLenient)
  }

  func parse(_ text: String, _ calendar: Calendar, _ words: DateWords) throws -> Date {
    guard let date = date(from: text, calendar, words, fallback: DateComponents(year: 1970), firstYear: 1970, isLenient: false) else { throw CocoaError(.formatting) }
    return date
  }

  func resolve(_ read: DateComponents, _ calendar: Calendar, fallback: DateComponents, isLenient: Bool) -> Date? {
    var parts = read
    let countsWeeks = parts.weekOfYear != nil || parts.weekOfMonth != nil || parts.weekdayOrdinal != nil
    if countsWeeks && parts.weekday == nil { parts.weekday = calendar.firstWeekday }
    if parts.month == nil, let quarter = parts.quarter { parts.month = 3 * quarter - 2 }
    for (unit, value) in fallback.values where parts.value(for: unit) == nil {
      let isDecided = (unit == .year && parts.yearForWeekOfYear != nil) || (unit == .day && (countsWeeks || parts.dayOfYear != nil))
      if !isDecided { parts.setValue(value, for: unit) }
    }
    guard let date = calendar.date(from: parts) else { return nil }
    let local = calendar.with(parts.timeZone), exists = local.date(date, matchesComponents: DateComponents(day: read.day, hour: read.hour))
    return isLenient || exists ? Date(timeIntervalSince1970: (date.timeIntervalSince1970 * 1000).rounded() / 1000) : nil
  }

  func readZone(_ cursor: inout TextCursor) -> TimeZone? {
    var ahead = cursor
    let name = ahead.take { ($0 | 0x20) &- 0x61 < 26 || $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: "_") }
    if ["", "Z", "GMT", "UTC"].contains(name.uppercased()) { return cursor.zoneOffset().map { TimeZone("GMT", ZoneRules(offset: $0)) } }
    cursor = ahead
    guard let zone = TimeZone(abbreviation: name) else { return TimeZone(identifier: name) }
    return zone.rules.periods.last { $0.abbreviation == name }.flatMap { TimeZone(secondsFromGMT: $0.offset) } ?? zone
  }
}

/// A locale's words for dates, and those that a formatter was given instead, by a field's width.
struct DateWords {
  var locale = Locale.current
  var months: [Int: [String]] = [:], weekdays: [Int: [String]] = [:]
  var morning: String?, afternoon: String?

  var halfDays: [String] { [morning ?? locale.halfDayNames[0], afternoon ?? locale.halfDayNames[1]] }
}
