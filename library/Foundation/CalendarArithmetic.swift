// Adding to dates, measuring between them, and searching for them.

extension Calendar {
  // MARK: Adding

  /// Keeps the time of day, and the day of the month as far as the month allows.
  func adding(months: Int, days: Int, to start: Date) -> Date {
    if months == 0 && days == 0 { return start }
    let (day, seconds) = local(start), civil = civilDay(day), month = civil.month + months
    return date(day: min(dayNumber(civil.year, month, civil.day), dayNumber(civil.year, month + 1) - 1) + days, seconds: seconds, fraction: start.fraction)
  }

  public func date(byAdding parts: DateComponents, to start: Date, wrappingComponents: Bool = false) -> Date? {
    guard parts.isWithinCalendarRange else { return nil }
    if wrappingComponents { return parts.values.reduce(start as Date?) { date, each in date.flatMap { wrapping(each.component, by: each.value, $0) } } }
    let weeks = (parts.weekOfYear ?? 0) + (parts.weekOfMonth ?? 0) + (parts.weekdayOrdinal ?? 0)
    let days = (parts.day ?? 0) + (parts.dayOfYear ?? 0) + (parts.weekday ?? 0) + 7 * weeks
    var result = start
    if let years = parts.yearForWeekOfYear {
      let year = weekYear(of: local(start).day)
      result = adding(months: 0, days: firstWeek(from: dayNumber(year + years)) - firstWeek(from: dayNumber(year)), to: start)
    }
    result = adding(months: 12 * (parts.year ?? 0), days: 0, to: result)
    return adding(months: parts.month ?? 0, days: days, to: result) + Double(parts.seconds) + Double(parts.nanosecond ?? 0) / 1e9
  }

  public func date(byAdding component: Component, value: Int, to start: Date, wrappingComponents: Bool = false) -> Date? {
    date(byAdding: DateComponents(component, value), to: start, wrappingComponents: wrappingComponents)
  }

  /// Adds without changing the next larger unit.
  func wrapping(_ unit: Component, by amount: Int, _ start: Date) -> Date? {
    guard let cycle = unit.container.flatMap({ range(of: unit, in: $0, for: start) }) else { return date(byAdding: unit, value: amount, to: start) }
    let old = component(unit, from: start) - cycle.lowerBound
    return date(byAdding: unit, value: floorModulo(old + amount, cycle.count) - old, to: start)
  }

  /// As many of each unit as fit, largest first.
  public func dateComponents(_ units: Set<Component>, from start: Date, to end: Date) -> DateComponents {
    var result = DateComponents()
    let sign = end < start ? -1 : 1, end = Date(wholeSeconds: end.wholeSeconds, fraction: end.fraction)
    let lengths: [(Component, Double)] = [
      (.year, 31_556_952), (.yearForWeekOfYear, 31_556_952), (.month, 2_629_746), (.weekOfYear, 604_800), (.weekOfMonth, 604_800), (.day, 86400),
      (.dayOfYear, 86400), (.weekday, 86400), (.weekdayOrdinal, 604_800), (.hour, 3600), (.minute, 60), (.second, 1),
    ]
    func remainder() -> Double? { date(byAdding: result, to: start).map { end.timeIntervalSince($0) } }
    for (unit, length) in lengths where units.contains(unit) {
      guard let left = remainder(), abs(left) < 1e14 else { break }
      var count = Int(left / length) + 2 * sign
      repeat {
        count -= sign
        result.setValue(count, for: unit)
      } while count != 0 && (remainder() ?? 0) * Double(sign) < 0
    }
    if units.contains(.nanosecond) { result.nanosecond = remainder().flatMap { Int(exactly: ($0 * 1e9).rounded()) } }
    for unit in [Component.era, .quarter] where units.contains(unit) { result.setValue(0, for: unit) }
    return result
  }

  public func dateComponents(_ units: Set<Component>, from start: DateComponents, to end: DateComponents) -> DateComponents {
    guard let first = (start.calendar ?? self).date(from: start), let last = (end.calendar ?? self).date(from: end) else { return DateComponents(calendar: self) }
    return dateComponents(units, from: first, to: last)
  }

  // MARK: Intervals

  public func startOfDay(for moment: Date) -> Date { date(day: local(moment).day) }

  public func dateInterval(of unit: Component, for moment: Date) -> DateInterval? {
    let (day, seconds) = local(moment), civil = civilDay(day)
    func days(_ first: Int, _ next: Int) -> DateInterval { DateInterval(start: date(day: first), end: date(day: next)) }
    func months(_ count: Int) -> DateInterval {
      let first = civil.month - (civil.month - 1) % count
      return days(dayNumber(civil.year, first), dayNumber(civil.year, first + count))
    }
    func time(_ length: Int) -> DateInterval { DateInterval(start: Date(wholeSeconds: moment.wholeSeconds - seconds % length), duration: Double(length)) }
    switch unit {
    case .year: return months(12)
    case .quarter: return months(3)
    case .month: return months(1)
    case .yearForWeekOfYear: return days(firstWeek(from: dayNumber(weekYear(of: day))), firstWeek(from: dayNumber(weekYear(of: day) + 1)))
    case .weekOfYear, .weekOfMonth: return days(startOfWeek(day), startOfWeek(day) + 7)
    case .day, .dayOfYear, .weekday, .weekdayOrdinal: return days(day, day + 1)
    case .hour: return time(3600)
    case .minute: return time(60)
    case .second: return time(1)
    case .nanosecond: return DateInterval(start: moment, duration: 1e-9)
    case .era, .calendar, .timeZone, .isLeapMonth: return nil
    }
  }

  public func dateInterval(of unit: Component, start: inout Date, interval: inout TimeInterval, for moment: Date) -> Bool {
    guard let found = dateInterval(of: unit, for: moment) else { return false }
    (start, interval) = (found.start, found.duration)
    return true
  }

  public func range(of smaller: Component, in larger: Component, for moment: Date) -> Range<Int>? {
    guard smaller.rank > larger.rank, let interval = dateInterval(of: larger, for: moment) else { return nil }
    if smaller.rank > Component.day.rank || smaller == .weekday { return maximumRange(of: smaller) }
    let unit = smaller == .day && larger.rank == Component.year.rank ? .dayOfYear : smaller
    let first = component(unit, from: interval.start), last = component(unit, from: interval.end - 1)
    if unit == .weekOfYear && larger != .yearForWeekOfYear {
      let base = firstWeek(from: dayNumber(civilDay(local(moment).day).year))
      return floorDivide(local(interval.start).day - base, 7) + 1..<floorDivide(local(interval.end - 1).day - base, 7) + 2
    }
    return (first <= last ? first : 1)..<last + 1
  }

  public func maximumRange(of unit: Component) -> Range<Int>? { unit.limits.map { $0.first..<$0.greatest + 1 } }
  public func minimumRange(of unit: Component) -> Range<Int>? { unit.limits.map { $0.first..<$0.least + 1 } }

  /// Which `smaller` of its `larger` the moment is in, counting from 1.
  public func ordinality(of smaller: Component, in larger: Component, for moment: Date) -> Int? {
    guard smaller.rank > larger.rank, let start = larger == .era ? date(day: dayNumber(1)) : dateInterval(of: larger, for: moment)?.start else { return nil }
    let (day, seconds) = local(moment), (firstDay, firstSecond) = local(start), elapsed = (day - firstDay) * secondsPerDay + seconds - firstSecond
    let months = (civilDay(day).year - civilDay(firstDay).year) * 12 + civilDay(day).month - civilDay(firstDay).month
    switch smaller {
    case .year, .yearForWeekOfYear: return months / 12 + 1
    case .quarter: return months / 3 + 1
    case .month: return months + 1
    case .weekOfYear, .weekOfMonth: return floorDivide(day - firstWeek(from: firstDay), 7) + 1
    case .weekday where larger.rank != Component.weekOfYear.rank, .weekdayOrdinal: return (day - firstDay) / 7 + 1
    case .day, .dayOfYear, .weekday: return day - firstDay + 1
    case .hour: return elapsed / 3600 + 1
    case .minute: return elapsed / 60 + 1
    case .second: return elapsed + 1
    default: return nil
    }
  }

  // MARK: Comparing

  public func compare(_ first: Date, to second: Date, toGranularity unit: Component) -> ComparisonResult {
    if unit == .era { return ComparisonResult(component(.era, from: first), component(.era, from: second)) }
    return (dateInterval(of: unit, for: first)?.start ?? first).compare(dateInterval(of: unit, for: second)?.start ?? second)
  }

  public func isDate(_ first: Date, equalTo second: Date, toGranularity unit: Component) -> Bool { compare(first, to: second, toGranularity: unit) == .orderedSame }
  public func isDate(_ first: Date, inSameDayAs second: Date) -> Bool { local(first).day == local(second).day }
  public func isDateInToday(_ date: Date) -> Bool { isDate(date, inSameDayAs: Date()) }
  public func isDateInYesterday(_ date: Date) -> Bool { local(date).day == local(Date()).day - 1 }
  public func isDateInTomorrow(_ date: Date) -> Bool { local(date).day == local(Date()).day + 1 }
  public func isDateInWeekend(_ date: Date) -> Bool { component(.weekday, from: date) % 6 == 1 }

  // MARK: Searching

  public enum MatchingPolicy { case nextTime, nextTimePreservingSmallerComponents, previousTimePreservingSmallerComponents, strict }
  public enum RepeatedTimePolicy { case first, last }
  public enum SearchDirection { case forward, backward }

  /// The start of the nearest interval, of the smallest unit given, that has the given values.
  public func nextDate(
    after start: Date, matching parts: DateComponents, matchingPolicy: MatchingPolicy, repeatedTimePolicy: RepeatedTimePolicy = .first,
    direction: SearchDirection = .forward
  ) -> Date? {
    let wanted = parts.values.filter { $0.component != .nanosecond && $0.component != .era }.sorted { $0.component.rank < $1.component.rank }
    guard let finest = wanted.last?.component, parts.isWithinCalendarRange,
      wanted.allSatisfy({ ($0.component == .weekOfMonth && $0.value == 0) || maximumRange(of: $0.component)!.contains($0.value) })
    else { return nil }
    var moment = start
    // A pattern of days repeats within 400 years, which is far fewer steps.
    for _ in 0..<100_000 {
      let miss = wanted.firstIndex { component($0.component, from: moment) != $0.value }, unit = miss.map { wanted[$0].component } ?? finest
      let interval = dateInterval(of: unit, for: moment)!
      if miss == nil && (direction == .forward ? interval.start > start : interval.start < start) {
        let twin = interval.start + 3600, earlier = interval.start - 3600, other = repeatedTimePolicy == .last ? twin : earlier
        if parts.hour == nil || local(other) != local(interval.start) { return interval.start + Double(parts.nanosecond ?? 0) / 1e9 }
      }
      if let miss, matchingPolicy != .strict, let near = substitute(for: wanted[miss], endingAt: interval.end, parts, matchingPolicy),
        direction == .forward ? near > start : near < start
      {
        return near
      }
      moment = direction == .forward ? interval.end : interval.start - 1
    }
    return nil
  }

  /// What stands for a day that a given month lacks, or an hour that the clocks skip, if that would have come at `end`.
  func substitute(for missing: (component: Component, value: Int), endingAt end: Date, _ parts: DateComponents, _ policy: MatchingPolicy) -> Date? {
    let before = component(missing.component, from: end - 1), after = component(missing.component, from: end)
    let lacksDay = missing.component == .day && parts.month != nil && after == 1, skipsHour = missing.component == .hour && after > missing.value
    guard before < missing.value, lacksDay || skipsHour else { return nil }
    if policy == .nextTime { return end }
    return end + Double(parts.seconds % (lacksDay ? secondsPerDay : 3600)) - (policy == .nextTimePreservingSmallerComponents ? 0 : lacksDay ? 86400 : 3600)
  }

  public func enumerateDates(
    startingAfter start: Date, matching parts: DateComponents, matchingPolicy: MatchingPolicy, repeatedTimePolicy: RepeatedTimePolicy = .first,
    direction: SearchDirection = .forward, using block: (_ result: Date?, _ exactMatch: Bool, _ stop: inout Bool) -> Void
  ) {
    var moment = start, stops = false
    while !stops, let next = nextDate(after: moment, matching: parts, matchingPolicy: matchingPolicy, repeatedTimePolicy: repeatedTimePolicy, direction: direction) {
      block(next, date(next, matchesComponents: parts), &stops)
      moment = next
    }
  }

  public func date(bySetting unit: Component, value: Int, of start: Date) -> Date? {
    component(unit, from: start) == value ? start : nextDate(after: start, matching: DateComponents(unit, value), matchingPolicy: .nextTime)
  }

  public func date(
    bySettingHour hour: Int, minute: Int, second: Int, of day: Date, matchingPolicy: MatchingPolicy = .nextTime,
    repeatedTimePolicy: RepeatedTimePolicy = .first, direction: SearchDirection = .forward
  ) -> Date? {
    let time = DateComponents(hour: hour, minute: minute, second: second)
    return nextDate(after: startOfDay(for: day) - 0.5, matching: time, matchingPolicy: matchingPolicy, repeatedTimePolicy: repeatedTimePolicy)
  }
}

extension Calendar.Component {
  /// Larger units come first.
  var rank: Int {
    switch self {
    case .era, .calendar, .timeZone, .isLeapMonth: return 0
    case .year, .yearForWeekOfYear: return 1
    case .quarter: return 2
    case .month: return 3
    case .weekOfYear, .weekOfMonth: return 4
    case .day, .dayOfYear, .weekday, .weekdayOrdinal: return 5
    case .hour: return 6
    case .minute: return 7
    case .second: return 8
    case .nanosecond: return 9
    }
  }

  /// The unit within which it counts.
  var container: Calendar.Component? {
    switch self {
    case .month, .dayOfYear: return .year
    case .weekOfYear: return .yearForWeekOfYear
    case .day, .weekOfMonth: return .month
    case .weekday: return .weekOfYear
    case .hour, .minute, .second: return .day
    default: return nil
    }
  }

  /// Its first value, and the least and greatest that its last can be.
  var limits: (first: Int, least: Int, greatest: Int)? {
    switch self {
    case .era: return (0, 1, 1)
    case .year, .yearForWeekOfYear: return (1, 140_742, 144_683)
    case .quarter: return (1, 4, 4)
    case .month: return (1, 12, 12)
    case .weekOfYear: return (1, 52, 53)
    case .weekOfMonth: return (1, 4, 6)
    case .weekdayOrdinal: return (1, 4, 5)
    case .day: return (1, 28, 31)
    case .dayOfYear: return (1, 365, 366)
    case .weekday: return (1, 7, 7)
    case .hour: return (0, 23, 23)
    case .minute, .second: return (0, 59, 59)
    case .nanosecond: return (0, 999_999_999, 999_999_999)
    case .calendar, .timeZone, .isLeapMonth: return nil
    }
  }
}
