// Runs of dates, and weekends.

extension Calendar {
  func dates(after start: Date, in range: Range<Date>?, _ next: @escaping (Date, Int) -> Date?) -> some Sequence<Date> {
    sequence(state: (date: start, count: 0)) { (state: inout (date: Date, count: Int)) -> Date? in
      guard let date = next(state.date, state.count + 1), range?.contains(date) ?? true else { return nil }
      state = (date, state.count + 1)
      return date
    }
  }

  /// Each is measured from `start`, so a short month does not shorten the rest.
  public func dates(byAdding parts: DateComponents, startingAt start: Date, in range: Range<Date>? = nil, wrappingComponents: Bool = false) -> some Sequence<Date> {
    dates(after: start, in: range) { _, count in
      date(byAdding: changed(parts) { for (unit, value) in parts.values { $0.setValue(value * count, for: unit) } }, to: start, wrappingComponents: wrappingComponents)
    }
  }

  public func dates(byAdding unit: Component, value: Int = 1, startingAt start: Date, in range: Range<Date>? = nil, wrappingComponents: Bool = false) -> some Sequence<Date> {
    dates(byAdding: DateComponents(unit, value), startingAt: start, in: range, wrappingComponents: wrappingComponents)
  }

  public func dates(
    byMatching parts: DateComponents, startingAt start: Date, in range: Range<Date>? = nil, matchingPolicy: MatchingPolicy = .nextTime,
    repeatedTimePolicy: RepeatedTimePolicy = .first, direction: SearchDirection = .forward
  ) -> some Sequence<Date> {
    dates(after: start, in: range) { last, _ in nextDate(after: last, matching: parts, matchingPolicy: matchingPolicy, repeatedTimePolicy: repeatedTimePolicy, direction: direction) }
  }

  public func dateIntervalOfWeekend(containing moment: Date) -> DateInterval? {
    let day = local(moment).day, saturday = day - weekday(ofDay: day) % 7
    return isDateInWeekend(moment) ? DateInterval(start: date(day: saturday), end: date(day: saturday + 2)) : nil
  }

  public func nextWeekend(startingAfter moment: Date, direction: SearchDirection = .forward) -> DateInterval? {
    let start = direction == .backward ? dateIntervalOfWeekend(containing: moment)?.start ?? moment : moment
    return nextDate(after: start, matching: DateComponents(weekday: 7), matchingPolicy: .nextTime, direction: direction).flatMap(dateIntervalOfWeekend(containing:))
  }
}
