// Conversion between dates and their components.

/// The Gregorian calendar, which is the Julian one before October 1582, or that of ISO 8601, which is never.
public struct Calendar: Hashable, CustomStringConvertible, CustomDebugStringConvertible, Codable {
  public enum Identifier: String, Codable { case gregorian, iso8601 }

  public let identifier: Identifier
  public var timeZone = TimeZone.current
  public var locale: Locale? = .root
  var chosenFirstWeekday: Int?
  var chosenMinimumDays: Int?

  enum CodingKeys: String, CodingKey { case identifier, timeZone, locale, chosenFirstWeekday = "firstWeekday", chosenMinimumDays = "minimumDaysInFirstWeek" }

  public init(identifier: Identifier) { self.identifier = identifier }

  public static var current: Calendar { Locale.current.calendar }
  public static var autoupdatingCurrent: Calendar { current }

  var knownLocale: Locale { locale ?? .root }

  public var firstWeekday: Int {
    get { chosenFirstWeekday ?? (identifier == .iso8601 ? 2 : knownLocale.firstWeekday) }
    set { chosenFirstWeekday = newValue }
  }

  public var minimumDaysInFirstWeek: Int {
    get { chosenMinimumDays ?? (identifier == .iso8601 ? 4 : knownLocale.minimumDaysInFirstWeek) }
    set { chosenMinimumDays = min(max(newValue, 1), 7) }
  }

  public var description: String {
    "\(identifier) (\(identifier)) locale: \(knownLocale.identifier) time zone: \(timeZone) firstWeekday: \(firstWeekday) minDaysInFirstWeek: \(minimumDaysInFirstWeek)"
  }

  public var debugDescription: String { description }

  public var monthSymbols: [String] { knownLocale.monthNames(width: 4) }
  public var shortMonthSymbols: [String] { knownLocale.monthNames(width: 3) }
  public var veryShortMonthSymbols: [String] { knownLocale.monthNames(width: 5) }
  public var standaloneMonthSymbols: [String] { monthSymbols }
  public var shortStandaloneMonthSymbols: [String] { shortMonthSymbols }
  public var weekdaySymbols: [String] { knownLocale.weekdayNames(width: 4) }
  public var shortWeekdaySymbols: [String] { knownLocale.weekdayNames(width: 3) }
  public var veryShortWeekdaySymbols: [String] { knownLocale.weekdayNames(width: 5) }
  public var standaloneWeekdaySymbols: [String] { weekdaySymbols }
  public var shortStandaloneWeekdaySymbols: [String] { shortWeekdaySymbols }
  public var veryShortStandaloneMonthSymbols: [String] { veryShortMonthSymbols }
  public var veryShortStandaloneWeekdaySymbols: [String] { veryShortWeekdaySymbols }
  public var quarterSymbols: [String] { knownLocale.quarterNames(width: 4) }
  public var shortQuarterSymbols: [String] { knownLocale.quarterNames(width: 3) }
  public var eraSymbols: [String] { knownLocale.eraNames(width: 3) }
  public var longEraSymbols: [String] { knownLocale.eraNames(width: 4) }
  public var amSymbol: String { knownLocale.halfDayNames[0] }
  public var pmSymbol: String { knownLocale.halfDayNames[1] }

  func with(_ zone: TimeZone?) -> Calendar {
    var copy = self
    copy.timeZone = zone ?? timeZone
    return copy
  }

  // MARK: Days

  func dayNumber(_ year: Int, _ month: Int = 1, _ day: Int = 1) -> Int {
    CivilDay(year: year, month: month, day: day).number(knowsJulian: identifier == .gregorian)
  }

  func civilDay(_ number: Int) -> CivilDay { CivilDay(number: number, knowsJulian: identifier == .gregorian) }
  func startOfWeek(_ day: Int) -> Int { day - floorModulo(weekday(ofDay: day) - firstWeekday, 7) }

  /// The first day of week 1 of the year or month that starts on `day`.
  func firstWeek(from day: Int) -> Int { startOfWeek(day + minimumDaysInFirstWeek - 1) }

  func weekYear(of day: Int) -> Int {
    let year = civilDay(day).year
    return day < firstWeek(from: dayNumber(year)) ? year - 1 : day < firstWeek(from: dayNumber(year + 1)) ? year : year + 1
  }

  /// The day's number and the time of day, on the zone's clocks.
  func local(_ date: Date) -> (day: Int, seconds: Int) {
    let seconds = date.wholeSeconds + timeZone.secondsFromGMT(for: date)
    return (floorDivide(seconds, secondsPerDay), floorModulo(seconds, secondsPerDay))
  }

  func date(day: Int, seconds: Int = 0, fraction: Double = 0) -> Date {
    Date(wholeSeconds: timeZone.rules.time(showing: day * secondsPerDay + seconds), fraction: fraction)
  }

  // MARK: Components

  public func component(_ component: Component, from date: Date) -> Int {
    let (day, seconds) = local(date), civil = civilDay(day)
    switch component {
    case .era: return civil.year > 0 ? 1 : 0
    case .year: return civil.year > 0 ? civil.year : 1 - civil.year
    case .month: return civil.month
    case .day: return civil.day
    case .hour: return seconds / 3600
    case .minute: return seconds / 60 % 60
    case .second: return seconds % 60
    case .nanosecond: return Int(date.fraction * 1e9)
    case .weekday: return weekday(ofDay: day)
    case .weekdayOrdinal: return (civil.day + 6) / 7
    case .quarter: return (civil.month + 2) / 3
    case .weekOfMonth: return floorDivide(day - firstWeek(from: dayNumber(civil.year, civil.month)), 7) + 1
    case .weekOfYear: return (day - firstWeek(from: dayNumber(weekYear(of: day)))) / 7 + 1
    case .dayOfYear: return day - dayNumber(civil.year) + 1
    case .yearForWeekOfYear: return weekYear(of: day)
    case .calendar, .timeZone, .isLeapMonth: return 0
    }
  }

  public func dateComponents(_ components: Set<Component>, from date: Date) -> DateComponents {
    var result = DateComponents(calendar: components.contains(.calendar) ? self : nil, timeZone: components.contains(.timeZone) ? timeZone : nil)
    for each in components { result.setValue(component(each, from: date), for: each) }
    if components.contains(.month) || components.contains(.isLeapMonth) { result.isLeapMonth = false }
    return result
  }

  public func dateComponents(in zone: TimeZone, from date: Date) -> DateComponents {
    with(zone).dateComponents(Set(Component.numbered + [.calendar, .timeZone]), from: date)
  }

  public func date(_ date: Date, matchesComponents components: DateComponents) -> Bool {
    components.values.allSatisfy { each in
      abs(Double(component(each.component, from: date)) - Double(each.value)) < (each.component == .nanosecond ? 500 : 1)
    }
  }

  /// Values out of range run on into the next larger unit.
  public func date(from parts: DateComponents) -> Date? {
    guard parts.isWithinCalendarRange else { return nil }
    let writtenYear = parts.year ?? parts.yearForWeekOfYear ?? 1, year = parts.era == 0 ? 1 - writtenYear : writtenYear, month = parts.month ?? 1
    var day = dayNumber(year, month, parts.day ?? 1)
    func inWeek(_ week: Int, from first: Int) -> Int { firstWeek(from: first) + 7 * (week - 1) + floorModulo((parts.weekday ?? firstWeekday) - firstWeekday, 7) }
    if parts.day != nil {
    } else if let dayOfYear = parts.dayOfYear {
      day = dayNumber(year) + dayOfYear - 1
    } else if let ordinal = parts.weekdayOrdinal, let wanted = parts.weekday {
      let base = ordinal < 0 ? dayNumber(year, month + 1) : day
      day = base + floorModulo(wanted - weekday(ofDay: base), 7) + 7 * (ordinal < 0 ? ordinal : ordinal - 1)
    } else if let week = parts.weekOfYear, parts.yearForWeekOfYear != nil || parts.weekday != nil {
      day = inWeek(week, from: dayNumber(parts.yearForWeekOfYear ?? year))
    } else if let week = parts.weekOfMonth, parts.weekday != nil {
      day = inWeek(week, from: day)
    } else if parts.year == nil && parts.yearForWeekOfYear != nil {
      day = inWeek(1, from: dayNumber(year))
    }
    return with(parts.timeZone).date(day: day, seconds: parts.seconds, fraction: Double(parts.nanosecond ?? 0) / 1e9)
  }
}

extension DateComponents {
  /// Whether arithmetic on the values is safe from overflow.
  var isWithinCalendarRange: Bool { values.allSatisfy { $0.component == .nanosecond || $0.value.magnitude < ($0.component == .second ? 1 << 44 : 1 << 31) } }
  var seconds: Int { (hour ?? 0) * 3600 + (minute ?? 0) * 60 + (second ?? 0) }

  init(_ component: Calendar.Component, _ value: Int) {
    self.init()
    setValue(value, for: component)
  }
}
