// Format styles, locales, measurements and geometry.
// RUN: %apus -suppress-warnings %s -o %t && env TZ=UTC %t | diff -u %S/styles.expected -
import Foundation

let moment = Date(timeIntervalSince1970: 1_709_622_489.25), us = Locale(identifier: "en_US")
for locale in [us, Locale.current] {
  let base = Date.FormatStyle.dateTime.locale(locale)
  let styles = [base, base.year().month().day(), base.weekday(.wide).month(.wide).day(), base.month(.twoDigits).day(.twoDigits).year(.twoDigits), base.hour().minute().second()]
  print((styles + [base.month().day().hour(), base.quarter().year(), Date.FormatStyle(date: .complete, time: .standard, locale: locale)]).map { moment.formatted($0) })
}
print(moment.formatted(.dateTime.year()), moment.formatted(date: .abbreviated, time: .omitted), moment.formatted(.iso8601), moment.formatted(.iso8601.year().month().day()))
print(moment.ISO8601Format(.iso8601.year().month().day().dateSeparator(.omitted).time(includingFractionalSeconds: true)), try Date("2024-03-05T07:08:09+01:00", strategy: .iso8601))
print(Date.ISO8601FormatStyle(timeZoneSeparator: .colon, timeZone: TimeZone(secondsFromGMT: 19800)!).format(moment), try Date("2024-03-05", strategy: .iso8601.year().month().day()))
let formatter = DateFormatter()
for name in ["de_DE", "fr_FR", "es_ES", "it_IT", "pt_BR", "nl_NL", "ja_JP", "zh_CN"] {
  (formatter.locale, formatter.dateStyle, formatter.timeStyle) = (Locale(identifier: name), .full, .short)
  print(formatter.string(from: moment), formatter.date(from: formatter.string(from: moment))!, formatter.shortMonthSymbols[8])
}
print(DateFormatter.dateFormat(fromTemplate: "MMMMdjm", options: 0, locale: us)!, formatter == formatter, formatter == DateFormatter())
print(Array(Calendar.current.dates(byAdding: .month, startingAt: moment - 34 * 86400).prefix(2)), Calendar.current.nextWeekend(startingAfter: moment)!)

print([999, 1234, 12345, 999_999, 2_500_000].map { $0.formatted(.number.notation(.compactName)) }, 5.formatted(.number.sign(strategy: .always())), 1234.5.formatted(.number.notation(.scientific)))
print(7.formatted(.number.precision(.integerLength(3))), 2.55.formatted(.number.precision(.fractionLength(1)).rounded(rule: .down)), 0.5.formatted(.number.scale(10)))
print(["a", "b", "c"].formatted(), ["a", "b", "c"].formatted(.list(type: .or).locale(us)), ["a", "b"].formatted(.list(type: .and)))
print([0, 1, 999, 1500, 1_250_000, 3_456_000_000].map { ByteCountFormatter.string(fromByteCount: $0, countStyle: .file) }, 2048.formatted(.byteCount(style: .memory)))
print(Duration.seconds(3723).formatted(), Duration.milliseconds(61500).formatted(.time(pattern: .minuteSecond(padMinuteToLength: 2, fractionalSecondsLength: 1))))
let numbers = NumberFormatter()
(numbers.positiveFormat, numbers.negativeFormat) = ("$#,##0.00", "($#,##0.00)")
print(numbers.string(from: 1234.5)!, numbers.string(from: -2)!)
struct Shout: FormatStyle { func format(_ value: Int) -> String { "\(value)!" } }
print(3.formatted(Shout()))

let run = Measurement(value: 5, unit: UnitLength.kilometers)
print(run, run.converted(to: .miles), run + Measurement(value: 20, unit: .meters), run * 2 > Measurement(value: 6, unit: UnitLength.miles), run == Measurement(value: 5000, unit: .meters))
print(Measurement(value: 100, unit: UnitTemperature.celsius).converted(to: .fahrenheit), Measurement(value: 1, unit: UnitInformationStorage.gibibytes).converted(to: .megabytes))
print(try JSONDecoder().decode(Measurement<UnitLength>.self, from: JSONEncoder().encode(run)) == run, Measurement(value: 30, unit: UnitFuelEfficiency.milesPerGallon).converted(to: .litersPer100Kilometers))

let box = CGRect(x: 0, y: 0, width: 4, height: 3)
print(box.origin, box.intersection(box.offsetBy(dx: 1, dy: 1)).size, box.union(box.offsetBy(dx: 5, dy: 0)).width, box.insetBy(dx: 3, dy: 0).isNull, box.contains(box.insetBy(dx: 1, dy: 1)))
print(String(decoding: try JSONEncoder().encode(box), as: UTF8.self))
