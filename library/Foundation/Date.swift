import Glibc

/// A moment, as seconds since the start of 2001 in UTC.
public struct Date: Hashable, Strideable, CustomStringConvertible, CustomDebugStringConvertible {
  public var timeIntervalSinceReferenceDate: TimeInterval

  public static var timeIntervalBetween1970AndReferenceDate: TimeInterval { 978_307_200 }

  public init(timeIntervalSinceReferenceDate interval: TimeInterval) { timeIntervalSinceReferenceDate = interval }
  public init(timeIntervalSinceNow interval: TimeInterval) { self = Date() + interval }
  public init(timeInterval interval: TimeInterval, since date: Date) { self = date + interval }

  public init(timeIntervalSince1970 interval: TimeInterval) {
    timeIntervalSinceReferenceDate = interval - Date.timeIntervalBetween1970AndReferenceDate
  }

  public init() {
    var time = timespec()
    clock_gettime(CLOCK_REALTIME, &time)
    self = Date(timeIntervalSince1970: Double(time.tv_sec)) + Double(time.tv_nsec) / 1e9
  }

  public static var timeIntervalSinceReferenceDate: TimeInterval { Date().timeIntervalSinceReferenceDate }
  public static var now: Date { Date() }
  public static var distantPast: Date { Date(timeIntervalSinceReferenceDate: -63_114_076_800) }
  public static var distantFuture: Date { Date(timeIntervalSinceReferenceDate: 63_113_904_000) }

  public var timeIntervalSince1970: TimeInterval { timeIntervalSinceReferenceDate + Date.timeIntervalBetween1970AndReferenceDate }
  public var timeIntervalSinceNow: TimeInterval { timeIntervalSince(Date()) }
  public func timeIntervalSince(_ date: Date) -> TimeInterval { timeIntervalSinceReferenceDate - date.timeIntervalSinceReferenceDate }
  public func distance(to other: Date) -> TimeInterval { other.timeIntervalSince(self) }
  public func advanced(by interval: TimeInterval) -> Date { self + interval }
  public func addingTimeInterval(_ interval: TimeInterval) -> Date { self + interval }
  public mutating func addTimeInterval(_ interval: TimeInterval) { self += interval }

  public static func < (lhs: Date, rhs: Date) -> Bool { lhs.timeIntervalSinceReferenceDate < rhs.timeIntervalSinceReferenceDate }
  public static func == (lhs: Date, rhs: Date) -> Bool { lhs.timeIntervalSinceReferenceDate == rhs.timeIntervalSinceReferenceDate }
  public static func + (lhs: Date, rhs: TimeInterval) -> Date { Date(timeIntervalSinceReferenceDate: lhs.timeIntervalSinceReferenceDate + rhs) }
  public static func - (lhs: Date, rhs: TimeInterval) -> Date { lhs + -rhs }
  public static func += (lhs: inout Date, rhs: TimeInterval) { lhs = lhs + rhs }
  public static func -= (lhs: inout Date, rhs: TimeInterval) { lhs = lhs - rhs }

  public func compare(_ other: Date) -> ComparisonResult { ComparisonResult(self, other) }
  public var description: String { timestamp(wholeSeconds, separator: " ") + " +0000" }
  public func description(with locale: Locale?) -> String { locale.map { DatePattern($0.pattern(date: .full, time: .full)).string(from: self, .current, DateWords(locale: $0)) } ?? description }
  public var debugDescription: String { description }
}

public var NSTimeIntervalSince1970: Double { Date.timeIntervalBetween1970AndReferenceDate }

extension Date: Codable {
  public init(from decoder: any Decoder) throws { self.init(timeIntervalSinceReferenceDate: try Double(from: decoder)) }
  public func encode(to encoder: any Encoder) throws { try timeIntervalSinceReferenceDate.encode(to: encoder) }
}

/// Includes both of its ends.
public struct DateInterval: Hashable, Comparable, CustomStringConvertible, Codable {
  public var start: Date
  public var duration: TimeInterval

  public var end: Date {
    get { start + duration }
    set { self = DateInterval(start: start, end: newValue) }
  }

  public init() { self.init(start: Date(), duration: 0) }
  public init(start: Date, end: Date) { self.init(start: start, duration: end.timeIntervalSince(start)) }

  public init(start: Date, duration: TimeInterval) {
    precondition(duration >= 0, "Negative durations are not allowed")
    self.start = start
    self.duration = duration
  }

  public func contains(_ date: Date) -> Bool { start <= date && date <= end }
  public func intersects(_ other: DateInterval) -> Bool { start <= other.end && other.start <= end }
  public func intersection(with other: DateInterval) -> DateInterval? { intersects(other) ? DateInterval(start: max(start, other.start), end: min(end, other.end)) : nil }
  public func compare(_ other: DateInterval) -> ComparisonResult { ComparisonResult(self, other) }
  public static func < (a: DateInterval, b: DateInterval) -> Bool { a.start == b.start ? a.duration < b.duration : a.start < b.start }
  public var description: String { "\(start) to \(end)" }
}
