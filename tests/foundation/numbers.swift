// Decimal, NSNumber and NumberFormatter.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/numbers.expected -
import Foundation

func decimal(_ text: String) -> Decimal { Decimal(string: text)! }
func shown(_ text: String?) -> String { (text ?? "nil").unicodeScalars.map { $0.escaped(asASCII: true) }.joined() }

print(Decimal(1) / 3, Decimal(22) / 7, Decimal(1) / 7000, Decimal(1) / 3 * (Decimal(2) / 3), Decimal(1) / 0, decimal("0.1") + decimal("0.2") == decimal("0.3"))
print(Decimal(0.1), Decimal(19.99), 3.133 as Decimal, Decimal(-1e30), Decimal(UInt64.max), pow(decimal("1.05"), 10), pow(Decimal(2), 100), Decimal.greatestFiniteMagnitude * 10)
print(["12abc", "-1.5e3", ".5", "abc", "", "1e-3", "1e400"].map { Decimal(string: $0)?.description ?? "nil" }, decimal("1.50").exponent, Decimal(1000).significand)
print(decimal("1e30") - decimal("0.5"), decimal("-2.5") + 1, 5 - decimal("5.00"), [3, -1, decimal("0.001"), 0, decimal("1e50"), -decimal("1e-50")].sorted().map { $0.sign })
for text in ["2.345", "-2.345", "2.355", "0.004", "99.999"] {
  var value = decimal(text), result = Decimal()
  print([Decimal.RoundingMode.plain, .down, .up, .bankers].map { mode -> String in
    NSDecimalRound(&result, &value, 2, mode)
    return result.description
  })
}
print(NSDecimalNumber(decimal: decimal("1.25")).doubleValue, NSDecimalNumber(string: "3").adding(4), Set([decimal("1.0"), 1]).count, Array(stride(from: Decimal(0), to: 1, by: decimal("0.4"))))

let number: NSNumber = 300
print(number, number.int8Value, NSNumber(value: 2.0), NSNumber(value: 2.7).intValue, NSNumber(value: true), number == NSNumber(value: 300.0), Int8(exactly: number) as Any, Double(truncating: number))

let length: CGFloat = 2.5, frame = CGRect(x: 0, y: 1, width: length, height: 4)
print(frame.midX, frame.contains(CGPoint(x: 1, y: 2)), sqrt(length * 10), pow(length, 2), Int(length), String(format: "%.2f", length), length + Double(1))

for name in ["en_US", "en_GB", "de_DE", "fr_FR", "ja_JP", "pt_BR"] {
  let formatter = NumberFormatter()
  formatter.locale = Locale(identifier: name)
  print([NumberFormatter.Style.none, .decimal, .currency, .percent].map { style -> String in
    formatter.numberStyle = style
    return shown(formatter.string(from: -12345.5678))
  }.joined(separator: " "))
}
func formatted(_ values: NSNumber..., setUp: (NumberFormatter) -> Void) {
  let formatter = NumberFormatter()
  formatter.locale = Locale(identifier: "en_US")
  formatter.numberStyle = .decimal
  setUp(formatter)
  print(values.map { shown(formatter.string(from: $0)) }.joined(separator: " "))
}
formatted(0, 0.5, 1.005, 2.675, 999.999, 1e21, -0.001) { $0.numberStyle = .currency }
formatted(0.5, 1.5, 2.5, -2.5) { ($0.maximumFractionDigits, $0.roundingMode) = (0, .halfUp) }
formatted(1234.5, 0.00012345, 7) { $0.maximumSignificantDigits = 3 }
formatted(7, 1234567) { ($0.minimumIntegerDigits, $0.groupingSeparator, $0.positivePrefix) = (3, "_", "+") }
formatted(7, -7) { $0.formatWidth = 5; $0.paddingCharacter = "*" }
formatted(1, 2, 3, 11, 112, 1023) { $0.numberStyle = .ordinal }
formatted(0, 21, 100, 1_000_001, -3.25) { $0.numberStyle = .spellOut }
formatted(1234.5, 0.01, 0) { $0.numberStyle = .scientific }
formatted(1234.5, -3) { $0.numberStyle = .currencyAccounting }
let reader = NumberFormatter()
reader.locale = Locale(identifier: "en_US")
reader.numberStyle = .decimal
print(["1,234.5", "-7", "abc", "", " 12 "].map { reader.number(from: $0)?.doubleValue ?? -1 }, 1234567.formatted(), 1234.56789123.formatted())
print(1234.5.formatted(.number.precision(.fractionLength(2))), 0.256.formatted(.percent), 25.formatted(.percent), 3.5.formatted(.currency(code: "USD").locale(Locale(identifier: "en_US"))), 12345.formatted(.number.grouping(.never)))
