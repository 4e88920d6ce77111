// Everyday uses of Foundation, for the same purpose as prebuilt.swift. Only the parts that are the same in every
// program are kept, such as parsers, encodings and the calendar.
import Foundation

public func everything(_ text: String, _ number: Int, _ data: Data) throws {
  useText(text)
  useText(text[...])
  useData(data, text)
  useDate(Date(timeIntervalSince1970: Double(number)), text)
  try useFiles(URL(string: text)!, text)
  try useJSON(data)
  _ = (String(format: text, number, Double(number), text), UUID(uuidString: text), UUID().uuidString)
  _ = NSError(domain: text, code: number).localizedDescription
}

func useText(_ text: some StringProtocol) {
  let other = String(text)
  _ = (text.components(separatedBy: other), text.components(separatedBy: .whitespaces), text.range(of: other))
  _ = (text.replacingOccurrences(of: other, with: other), text.trimmingCharacters(in: CharacterSet(charactersIn: other)))
  _ = (text.contains(other), text.capitalized, text.padding(toLength: 1, withPad: other, startingAt: 0))
  _ = (text.compare(other), text.caseInsensitiveCompare(other), text.data(using: .utf8))
  _ = (other.addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed), other.removingPercentEncoding)
}

func useData(_ data: Data, _ text: String) {
  var copy = Data(text.utf8) + Data([1]) + Data(count: 1)
  copy.append(data)
  copy.append(1)
  _ = (copy == data, copy.hashValue, copy.description, Array(copy), copy.prefix(1), copy.dropFirst(), copy[0..<1])
  _ = (String(data: data, encoding: .utf8), String(decoding: data, as: UTF8.self))
  _ = (data.base64EncodedString(), Data(base64Encoded: text))
}

func useDate(_ date: Date, _ text: String) {
  let calendar = Calendar(identifier: .gregorian)
  let parts = calendar.dateComponents([.year, .month, .day], from: date)
  _ = (calendar.date(from: parts), calendar.date(byAdding: .day, value: 1, to: date), calendar.startOfDay(for: date))
  _ = (calendar.dateComponents([.day], from: date, to: date), date.description, TimeZone(identifier: text))
  _ = (DateFormatter().string(from: date), DateFormatter().date(from: text))
  _ = (ISO8601DateFormatter().string(from: date), ISO8601DateFormatter().date(from: text))
}

func useFiles(_ url: URL, _ text: String) throws {
  let file = URL(fileURLWithPath: text).appendingPathComponent(text).deletingLastPathComponent()
  _ = (url.absoluteString, url.path, url.host, url.lastPathComponent, url.pathExtension, URLComponents(string: text)?.queryItems)
  try text.write(to: file, atomically: true, encoding: .utf8)
  try Data(contentsOf: file).write(to: file)
  _ = try (String(contentsOfFile: text, encoding: .utf8), FileManager.default.contentsOfDirectory(atPath: text))
}

struct Record: Codable {
  var number: Int, fraction: Double, flag: Bool, text: String?, texts: [String], table: [String: Int]
  var date: Date, url: URL, id: UUID, data: Data
}

func useJSON(_ data: Data) throws {
  do {
    _ = try JSONEncoder().encode(JSONDecoder().decode(Record.self, from: data))
    _ = try JSONSerialization.data(withJSONObject: JSONSerialization.jsonObject(with: data))
  } catch {
    print(error, error.localizedDescription)
  }
}
