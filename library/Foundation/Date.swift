import Glibc

/// A moment, as seconds since the start of 2001 in UTC.
public struct Date: Hashable, Comparable, CustomStringConvertible {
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

  public static func < (lhs: Date, rhs: Date) -> Bool { lhs.timeIntervalSince(rhs) < 0 }
  public static func + (lhs: Date, rhs: TimeInterval) -> Date { Date(timeIntervalSinceReferenceDate: lhs.timeIntervalSinceReferenceDate + rhs) }
  public static func - (lhs: Date, rhs: TimeInterval) -> Date { lhs + -rhs }
  public static func += (lhs: inout Date, rhs: TimeInterval) { lhs = lhs + rhs }
  public static func -= (lhs: inout Date, rhs: TimeInterval) { lhs = lhs - rhs }

  public var description: String {
    var seconds = Int(timeIntervalSince1970.rounded(.down))
    // The first six fields of a `struct tm`, with room for the rest.
    var fields = Array<Int32>(repeating: 0, count: 16)
    _breakDown(&seconds, &fields)
    return String(
      format: "%04d-%02d-%02d %02d:%02d:%02d +0000", fields[5] + 1900, fields[4] + 1, fields[3], fields[2], fields[1], fields[0])
  }
}

@_silgen_name("gmtime_r") @discardableResult
func _breakDown(_ seconds: UnsafePointer<Int>, _ fields: UnsafeMutablePointer<Int32>) -> UInt
