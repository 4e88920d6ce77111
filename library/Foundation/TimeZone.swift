import Glibc

/// A fixed offset, or a zone of the system's time zone database.
public struct TimeZone: Hashable, CustomStringConvertible, CustomDebugStringConvertible, Codable {
  public let identifier: String
  let rules: ZoneRules
  var isNamed = false

  static var folder: String { "/usr/share/zoneinfo/" }

  static func path(of identifier: String) -> String { folder + (identifier.utf8.count <= 4 && fileKind(folder + identifier) == nil ? abbreviationDictionary[identifier] ?? identifier : identifier) }

  init(_ identifier: String, _ rules: ZoneRules) {
    self.identifier = identifier
    self.rules = rules
  }

  public init?(secondsFromGMT seconds: Int) {
    guard seconds.magnitude <= 18 * 3600 else { return nil }
    self.init(seconds == 0 ? "GMT" : "GMT" + offsetText(seconds + 30 * seconds.signum(), separator: ""), ZoneRules(offset: seconds))
  }

  public init?(identifier: String) {
    var cursor = TextCursor(identifier)
    if identifier.hasPrefix("GMT") || identifier.hasPrefix("UTC"), let offset = cursor.zoneOffset(), cursor.rest.isEmpty {
      self.init(secondsFromGMT: offset)
    } else if !identifier.utf8.contains(UInt8(ascii: ".")), let file = try? FileHandle(TimeZone.path(of: identifier), .read).readToEnd(),
      let rules = ZoneRules(file: Array(file))
    {
      self.init(identifier, rules)
    } else {
      return nil
    }
    isNamed = true
  }

  public init?(abbreviation: String) {
    guard let name = TimeZone.abbreviationDictionary[abbreviation] ?? (abbreviation.hasPrefix("GMT") || abbreviation.hasPrefix("UTC") ? abbreviation : nil)
    else { return nil }
    self.init(identifier: name)
  }

  public static let gmt = TimeZone("GMT", ZoneRules(offset: 0))
  public static var autoupdatingCurrent: TimeZone { current }

  /// The one that `TZ` names, or else /etc/localtime.
  public static let current: TimeZone = {
    let name = getenv("TZ").map { String(cString: $0) } ?? (try? FileManager.default.destinationOfSymbolicLink(atPath: "/etc/localtime")) ?? ""
    let start = name.firstRange(of: "zoneinfo/")?.upperBound ?? name.startIndex
    return TimeZone(identifier: String(name[start...].drop { $0 == ":" })) ?? gmt
  }()

  public static var knownTimeZoneIdentifiers: [String] {
    let lines = ((try? String(contentsOfFile: folder + "zone.tab")) ?? "").split(separator: "\n").filter { !$0.hasPrefix("#") }
    return (lines.compactMap { $0.split(separator: "\t").dropFirst(2).first.map { String($0) } } + ["GMT"]).sorted()
  }

  public static var abbreviationDictionary: [String: String] {
    let zones = """
      America/Halifax AST ADT,America/New_York EST EDT,America/Chicago CST CDT,America/Denver MDT,America/Phoenix MST,\
      America/Los_Angeles PST PDT,America/Juneau AKST AKDT,Pacific/Honolulu HST,America/Sao_Paulo BRT BRST,Europe/London BST,\
      Europe/Lisbon WET WEST,Europe/Paris CET CEST,Europe/Athens EET EEST,Europe/Moscow MSK MSD,Asia/Kolkata IST,Asia/Singapore SGT,\
      Asia/Hong_Kong HKT,Asia/Tokyo JST,Asia/Seoul KST,Pacific/Auckland NZST NZDT,GMT GMT,UTC UTC
      """
    var table: [String: String] = [:]
    for words in zones.split(separator: ",").map({ $0.split(separator: " ") }) {
      for word in words.dropFirst() { table[String(word)] = String(words[0]) }
    }
    return table
  }

  public func secondsFromGMT(for date: Date = Date()) -> Int { rules.period(at: date.wholeSeconds).offset }
  public func isDaylightSavingTime(for date: Date = Date()) -> Bool { rules.period(at: date.wholeSeconds).isDaylight }
  public func abbreviation(for date: Date = Date()) -> String? { name(at: date.wholeSeconds, isLong: false, locale: .current) }
  public var nextDaylightSavingTimeTransition: Date? { nextDaylightSavingTimeTransition(after: Date()) }
  public func nextDaylightSavingTimeTransition(after date: Date) -> Date? { rules.nextChange(after: date.wholeSeconds).map { Date(wholeSeconds: $0) } }

  public func daylightSavingTimeOffset(for date: Date = Date()) -> TimeInterval {
    guard isDaylightSavingTime(for: date) else { return 0 }
    let standard = rules.periods[...rules.countOfStarts(through: date.wholeSeconds)].last { !$0.isDaylight }
    return TimeInterval(secondsFromGMT(for: date) - (standard?.offset ?? 0))
  }

  public enum NameStyle: Int { case standard, shortStandard, daylightSaving, shortDaylightSaving }

  public func localizedName(for style: NameStyle, locale: Locale?) -> String? {
    (locale ?? .current).requireEnglish(for: "names of time zones")
    let seasons = [Date(), Date() + 120 * 86400, Date() + 240 * 86400], season = seasons.first { isDaylightSavingTime(for: $0) == (style.rawValue >= 2) }
    return name(at: (season ?? Date()).wholeSeconds, isLong: style.rawValue % 2 == 0, locale: locale ?? .current)
  }

  /// Zones outside the United States and Europe go by their offsets.
  func name(at time: Int, isLong: Bool, locale: Locale) -> String {
    let period = rules.period(at: time), area = String(period.abbreviation.dropLast(period.abbreviation.hasSuffix("ET") ? 1 : 2))
    let american = period.offset < 0 ? ["E": "Eastern", "C": "Central", "M": "Mountain", "P": "Pacific", "AK": "Alaska"][area] : nil
    let european = identifier.hasPrefix("Europe/") ? ["WE": "Western", "CE": "Central", "EE": "Eastern"][area] : nil
    if isLong, let american { return american + (period.isDaylight ? " Daylight Time" : " Standard Time") }
    if isLong, let european { return european + " European " + (period.isDaylight ? "Summer Time" : "Standard Time") }
    if isLong && period.abbreviation == "BST" { return "British Summer Time" }
    if isLong { return period.abbreviation == "UTC" ? "Coordinated Universal Time" : period.offset == 0 ? "Greenwich Mean Time" : "GMT" + offsetText(period.offset, separator: ":") }
    let isFamiliar = period.abbreviation == "UTC" || (locale.isAmerican ? american != nil : locale.regionCode == "GB" && (european != nil || period.abbreviation == "BST"))
    return isFamiliar ? period.abbreviation : shortOffsetText(period.offset)
  }

  public var description: String { isNamed ? identifier : "GMT (\(rules.periods[0].offset))" }
  public var debugDescription: String { description }
  public static func == (a: TimeZone, b: TimeZone) -> Bool { a.identifier == b.identifier }
  public func hash(into hasher: inout Hasher) { hasher.combine(identifier) }

  public func encode(to encoder: any Encoder) throws { try Identified(identifier: identifier).encode(to: encoder) }

  public init(from decoder: any Decoder) throws {
    guard let zone = TimeZone(identifier: try Identified(from: decoder).identifier) else { throw corrupted(decoder, "Invalid TimeZone identifier.") }
    self = zone
  }
}

/// `+05:30`
func offsetText(_ offset: Int, separator: String) -> String {
  (offset < 0 ? "-" : "+") + padded(abs(offset) / 3600, 2) + separator + padded(abs(offset) / 60 % 60, 2)
}

/// `GMT`, `GMT-4` or `GMT+5:30`
func shortOffsetText(_ offset: Int) -> String {
  let minutes = abs(offset) / 60
  return offset == 0 ? "GMT" : (offset < 0 ? "GMT-" : "GMT+") + String(minutes / 60) + (minutes % 60 == 0 ? "" : ":" + padded(minutes % 60, 2))
}
