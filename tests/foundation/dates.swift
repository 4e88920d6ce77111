// Calendars, time zones, and dates as text.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/dates.expected -
import Foundation

func zone(_ name: String) -> TimeZone { TimeZone(identifier: name)! }
func shown(_ text: String) -> String { text.unicodeScalars.map { $0.escaped(asASCII: true) }.joined() }
var calendar = Calendar(identifier: .gregorian)
calendar.timeZone = zone("America/New_York")
func at(_ year: Int, _ month: Int, _ day: Int, _ hour: Int = 0, _ minute: Int = 0) -> Date {
  calendar.date(from: DateComponents(year: year, month: month, day: day, hour: hour, minute: minute))!
}
let date = Date(timeIntervalSince1970: 1_726_708_109.25)

print(zone("UTC"), zone("GMT+5").identifier, TimeZone(secondsFromGMT: -19800)!.identifier, TimeZone(identifier: "Mars/Olympus") as Any, TimeZone(identifier: "../../../etc/passwd") as Any)
for name in ["Europe/Paris", "Australia/Sydney", "Asia/Kolkata", "America/New_York"] {
  let offsets = [at(1950, 7, 1), at(2024, 1, 1), at(2024, 7, 1), at(2100, 1, 1), at(2100, 7, 1)].map { zone(name).secondsFromGMT(for: $0) }
  print(offsets, zone(name).abbreviation(for: date)!, zone(name).daylightSavingTimeOffset(for: date), zone(name).nextDaylightSavingTimeTransition(after: at(2050, 1, 1)) as Any)
}

// Skipped and repeated times, overflow, and the Julian calendar.
print(at(2024, 3, 10, 2, 30), at(2024, 11, 3, 1, 30), at(2023, 14, 35), at(1582, 10, 4, 12), at(1582, 10, 15, 12), Date.distantPast)
print(calendar.dateComponents([.era, .year, .month, .day], from: Date(timeIntervalSince1970: -7e10)), calendar.date(from: DateComponents())!)
let units: [Calendar.Component] = [.year, .quarter, .month, .weekOfYear, .weekOfMonth, .day, .weekday, .weekdayOrdinal, .yearForWeekOfYear, .hour, .minute]
for each in [calendar, Calendar(identifier: .iso8601)] {
  var each = each
  each.timeZone = .gmt
  for moment in [date, at(2021, 1, 1, 12), at(2024, 12, 30, 12), at(2023, 10, 1, 12)] { print(units.map { each.component($0, from: moment) }) }
  print(each.date(from: DateComponents(weekday: 4, weekOfYear: 1, yearForWeekOfYear: 2021))!, each.date(from: DateComponents(year: 2024, month: 5, weekday: 2, weekdayOrdinal: -1))!)
}
for unit in units where unit != .quarter {
  print(unit, calendar.date(byAdding: unit, value: 7, to: at(2024, 2, 29, 23))!, calendar.dateInterval(of: unit, for: at(2024, 3, 10, 12))!.duration)
}
print(calendar.date(byAdding: DateComponents(year: 1, month: 1, day: 1), to: at(2024, 2, 29))!, calendar.date(byAdding: .day, value: 5, to: at(2024, 2, 27), wrappingComponents: true)!)
for (start, end) in [(at(2024, 1, 31), at(2024, 3, 1)), (at(2024, 3, 31, 5), at(2020, 2, 29)), (at(2024, 3, 9, 12), at(2024, 3, 10, 12)), (date, date)] {
  print(calendar.dateComponents([.year, .month, .day, .hour], from: start, to: end), calendar.dateComponents([.hour, .second], from: start, to: end), calendar.dateComponents([.weekOfYear, .day], from: start, to: end))
}
for (smaller, larger) in [(.day, .month), (.day, .year), (.month, .year), (.weekOfMonth, .month), (.weekOfYear, .year), (.hour, .day), (.year, .day)] as [(Calendar.Component, Calendar.Component)] {
  print(calendar.range(of: smaller, in: larger, for: date) as Any, calendar.ordinality(of: smaller, in: larger, for: date) as Any)
}
for wanted in [DateComponents(weekday: 6), DateComponents(hour: 2, minute: 30), DateComponents(month: 2, day: 29), DateComponents(day: 13, weekday: 6), DateComponents(day: 31)] {
  let start = at(2024, 3, 9, 12)
  print(calendar.nextDate(after: start, matching: wanted, matchingPolicy: .nextTime)!, calendar.nextDate(after: start, matching: wanted, matchingPolicy: .strict)!,
    calendar.nextDate(after: start, matching: wanted, matchingPolicy: .strict, direction: .backward)!)
}
print(calendar.date(bySettingHour: 9, minute: 5, second: 0, of: date)!, calendar.date(bySetting: .day, value: 3, of: date)!, calendar.isDateInWeekend(at(2024, 3, 9)))
print(DateComponents(calendar: calendar, year: 2023, month: 2, day: 29).isValidDate, calendar.compare(date, to: date + 60, toGranularity: .hour) == .orderedSame)

let formatter = DateFormatter()
formatter.timeZone = calendar.timeZone
for name in ["en_001", "en_US", "en_GB"] {
  formatter.locale = Locale(identifier: name)
  for style in [DateFormatter.Style.short, .medium, .long, .full] {
    (formatter.dateStyle, formatter.timeStyle, formatter.dateFormat) = (style, style, nil)
    print(shown(formatter.string(from: date)))
  }
}
formatter.locale = Locale(identifier: "en_US_POSIX")
formatter.dateFormat = "G a z zzzz Z ZZZZ ZZZZZ X x O VV QQQ w W D F e EEEEE MMM k K YYYY SSSS 'o''clock'"
print(formatter.string(from: date))
let readings = [
  ("yyyy-MM-dd", ["2023-02-29", "2023-2-3", "2023/02/03", "2023-02-03x", " 2023-02-03 ", "2023-00-01"]), ("yyyyMMddHHmm", ["202302031259", "20230203"]),
  ("EEE, dd MMM yy HH:mm:ss zzz", ["Tue, 03 Jun 08 11:05:30 GMT", "Tue, 03 June 69 11:05:30 PST"]), ("h:mm a", ["12:15 AM", "1:05 pm", "13:00 PM"]),
  ("yyyy-MM-dd'T'HH:mm:ss.SSSZ", ["2023-02-03T04:05:06.5+05:30", "2023-02-03T04:05:06.123456Z"]), ("yyyy DDD", ["2024 366"]),
]
for (pattern, texts) in readings {
  formatter.dateFormat = pattern
  print(texts.map { formatter.date(from: $0).map { "\($0.timeIntervalSince1970)" } ?? "nil" })
}

let iso = ISO8601DateFormatter()
iso.timeZone = zone("Asia/Kolkata")
for options in [.withInternetDateTime, .withFullDate, [.withInternetDateTime, .withFractionalSeconds], [.withYear, .withWeekOfYear, .withDay], [.withFullDate, .withTime, .withSpaceBetweenDateAndTime]] as [ISO8601DateFormatter.Options] {
  iso.formatOptions = options
  print(iso.string(from: date), iso.date(from: iso.string(from: date)) as Any, iso.date(from: "2011-04-25T22:00:00Z") as Any)
}
print(date.ISO8601Format(), try Date("2020-01-02T03:04:05+01:00", strategy: .iso8601), DateInterval(start: date, duration: 60).contains(date + 60))
print(stride(from: date, to: date + 120, by: 60).map { $0 }, Locale(identifier: "de_CH").region!.identifier)
