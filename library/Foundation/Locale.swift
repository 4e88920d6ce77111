/// Any locale can be named. Words for dates, and the marks in numbers, are known for the commonest languages.
public struct Locale: Hashable, CustomStringConvertible, CustomDebugStringConvertible, Codable {
  public let identifier: String
  public let languageCode: String?, scriptCode: String?, regionCode: String?

  /// Of a language, a script, a region or a currency.
  public struct Code: Hashable, Codable, CustomStringConvertible, ExpressibleByStringLiteral {
    public let identifier: String
    public var description: String { identifier }

    public init(_ identifier: String) { self.identifier = identifier }
    public init(stringLiteral identifier: String) { self.identifier = identifier }
    public init(from decoder: any Decoder) throws { identifier = try String(from: decoder) }
    public func encode(to encoder: any Encoder) throws { try identifier.encode(to: encoder) }
  }

  public typealias LanguageCode = Code
  public typealias Script = Code
  public typealias Region = Code
  public typealias Currency = Code

  public struct Language: Hashable {
    public let languageCode: Code?, script: Code?, region: Code?
  }

  public enum Weekday: String, Codable { case sunday = "sun", monday = "mon", tuesday = "tue", wednesday = "wed", thursday = "thu", friday = "fri", saturday = "sat" }

  public init(identifier: String) {
    let parts = identifier.prefix { $0 != "@" && $0 != "." }.split { $0 == "_" || $0 == "-" }
    self.identifier = identifier
    languageCode = parts.first?.lowercased()
    scriptCode = parts.dropFirst().first { $0.count == 4 }?.capitalized
    regionCode = parts.dropFirst().first { $0.count < 4 }?.uppercased()
  }

  public init(from decoder: any Decoder) throws { self.init(identifier: try Identified(from: decoder).identifier) }
  public func encode(to encoder: any Encoder) throws { try Identified(identifier: identifier).encode(to: encoder) }

  /// World English, whatever the environment says, as in the toolchain.
  public static let current = Locale(identifier: "en_001")
  static let root = Locale(identifier: "")
  public static var autoupdatingCurrent: Locale { current }
  public static var preferredLanguages: [String] { ["en-001"] }

  public var firstDayOfWeek: Weekday { firstWeekday == 1 ? .sunday : .monday }
  public var language: Language { Language(languageCode: languageCode.map { Code($0) }, script: scriptCode.map { Code($0) }, region: region) }
  public var region: Code? { regionCode.map { Code($0) } }
  public var currency: Code? { currencyCode.map { Code($0) } }
  public var description: String { "\(identifier) (fixed \(identifier))" }
  public var debugDescription: String { description }
  public var usesMetricSystem: Bool { regionCode != "US" }

  public var calendar: Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.locale = self
    return calendar
  }

  var isPOSIX: Bool { identifier.hasSuffix("POSIX") }
  var isAmerican: Bool { languageCode == "en" && (regionCode ?? "US") == "US" }
  var country: String { regionCode ?? (languageCode == "en" ? "US" : languageCode == "ja" ? "JP" : languageCode?.uppercased()) ?? "" }
  var firstWeekday: Int { identifier.isEmpty || ["US", "CA", "MX", "BR", "JP", "KR", "IN", "IL", "PT"].contains(country) ? 1 : 2 }
  var minimumDaysInFirstWeek: Int { ["GB", "CH", "SE", "NO", "DK", "PL"].contains(country) || Locale.euroCountries.contains(country) ? 4 : 1 }

  static var euroCountries: [String] { ["AT", "BE", "DE", "ES", "FI", "FR", "GR", "IE", "IT", "NL", "PT"] }

  func refuse(_ what: String) -> Never { fatalError("Foundation has no \(what) for the locale '\(identifier)'") }

  func requireEnglish(for what: String) {
    if (languageCode ?? "en") != "en" { refuse(what) }
  }

  // MARK: Numbers

  var numberMarks: (decimal: String, grouping: String) {
    switch languageCode ?? "en" {
    case "en", "ja", "ko", "zh": return (".", ",")
    case "de" where regionCode == "CH": return (".", "’")
    case "es" where regionCode == "MX" || regionCode == "US": return (".", ",")
    case "de", "es", "it", "nl", "pt", "tr", "da", "id": return (",", ".")
    case "fr": return (",", "\u{202F}")
    case "ru", "pl", "cs", "uk", "sv", "fi", "nb": return (",", "\u{A0}")
    default: refuse("number format")
    }
  }

  public var decimalSeparator: String? { numberMarks.decimal }
  public var groupingSeparator: String? { numberMarks.grouping }
  public var currencySymbol: String? { symbol(ofCurrency: currencyCode) }

  public var currencyCode: String? {
    guard let regionCode else { return nil }
    if Locale.euroCountries.contains(regionCode) { return "EUR" }
    return ["USD", "GBP", "JPY", "CAD", "AUD", "NZD", "BRL", "CHF", "CNY", "INR", "KRW", "MXN", "SEK", "RUB"].first { $0.hasPrefix(regionCode) }
  }

  func symbol(ofCurrency code: String?) -> String {
    guard let code else { return "¤" }
    if code == currencyCode && ["USD", "CAD", "AUD", "NZD", "MXN"].contains(code) { return "$" }
    let dollar = languageCode == "en" && !isAmerican ? "US$" : "$"
    return ["USD": dollar, "EUR": "€", "GBP": "£", "JPY": "¥", "BRL": "R$", "INR": "₹", "KRW": "₩", "CAD": "CA$", "AUD": "A$", "CNY": "CN¥"][code] ?? code
  }
}

/// The coded form of a locale or a time zone.
struct Identified: Codable { let identifier: String }
