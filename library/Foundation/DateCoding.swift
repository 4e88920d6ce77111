@_silgen_name("timegm") func _secondsSince1970(_ fields: UnsafeMutablePointer<Int32>) -> Int

/// Reads and writes the internet form, such as `2001-09-09T01:46:40Z`.
public final class ISO8601DateFormatter {
  public init() {}

  public func string(from date: Date) -> String { date.description.split(separator: " ").prefix(2).joined(separator: "T") + "Z" }

  public func date(from text: String) -> Date? {
    let shape = String(text.map { $0.isASCII && $0.isNumber ? "0" : $0 }), local = "0000-00-00T00:00:00"
    guard [local + "Z", local + "+00:00", local + "-00:00"].contains(shape) else { return nil }
    let numbers = text.split { !$0.isNumber }.map { Int32($0)! }
    guard (1...12).contains(numbers[1]), (1...31).contains(numbers[2]), numbers[3] < 25, numbers[4] < 60, numbers[5] < 61 else { return nil }
    // A `struct tm` starts with the second, and counts months from zero and years from 1900.
    var fields = numbers[2...5].reversed() + [numbers[1] - 1, numbers[0] - 1900] + repeatElement(0, count: 10)
    let offset = numbers.count == 8 ? Int(numbers[6] * 3600 + numbers[7] * 60) * (shape.contains("+") ? 1 : -1) : 0
    return Date(timeIntervalSince1970: Double(_secondsSince1970(&fields) - offset))
  }
}

extension Date: Codable {
  public init(from decoder: any Decoder) throws { self.init(timeIntervalSinceReferenceDate: try Double(from: decoder)) }
  public func encode(to encoder: any Encoder) throws { try timeIntervalSinceReferenceDate.encode(to: encoder) }
}

extension Data: Codable {
  public init(from decoder: any Decoder) throws { self.init(try [UInt8](from: decoder)) }
  public func encode(to encoder: any Encoder) throws { try Array(self).encode(to: encoder) }
}
