/// Any locale can be named. Words are known only in English, and the marks in numbers for the commonest languages.
public struct Locale: Hashable, CustomStringConvertible, CustomDebugStringConvertible, Codable {
  public let identifier: String

  /// Of a language, a region or a currency.
  public struct Code: Hashable, CustomStringConvertible {
    public let identifier: String
    public var description: String { identifier }
  }

  public struct Language: Hashable {
    public let languageCode: Code?
  }

  public init(identifier: String) { self.identifier = identifier }

  /// World English, whatever the environment says, as in the toolchain.
  public static var current: Locale { Locale(identifier: "en_001") }
  public static var autoupdatingCurrent: Locale { current }
  public static var preferredLanguages: [String] { ["en-001"] }

  var parts: [Substring] { identifier.prefix { $0 != "@" && $0 != "." }.split { $0 == "_" || $0 == "-" } }
  public var languageCode: String? { parts.first?.lowercased() }
  public var regionCode: String? { parts.dropFirst().first { $0.count < 4 }?.uppercased() }
  public var language: Language { Language(languageCode: languageCode.map(Code.init)) }
  public var region: Code? { regionCode.map(Code.init) }
  public var currency: Code? { currencyCode.map(Code.init) }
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

  // MARK: Dates

  /// The names, as a pattern letter repeated `width` times asks for them.
  func names(_ words: String, width: Int) -> [String] {
    requireEnglish(for: "names of months and days")
    return words.split(separator: " ").map { String($0.prefix(width == 4 ? 9 : width == 5 ? 1 : width == 6 ? 2 : 3)) }
  }

  func monthNames(width: Int) -> [String] {
    if identifier.isEmpty { return (1...12).map { "M" + padded($0, 2) } }
    return names("January February March April May June July August September October November December", width: width)
  }

  func weekdayNames(width: Int) -> [String] {
    names("Sunday Monday Tuesday Wednesday Thursday Friday Saturday", width: identifier.isEmpty && width == 4 ? 3 : width)
  }

  func eraNames(width: Int) -> [String] { width == 4 ? ["Before Christ", "Anno Domini"] : names("BC AD", width: width) }
  var halfDayNames: [String] { names(regionCode == "GB" ? "am pm" : "AM PM", width: 3) }

  func pattern(date: DateFormatter.Style, time: DateFormatter.Style) -> String {
    if date == .none && time == .none { return "" }
    requireEnglish(for: "date styles")
    let dates = isAmerican ? ["M/d/yy", "MMM d, y", "MMMM d, y", "EEEE, MMMM d, y"] : ["dd/MM/y", "d MMM y", "d MMMM y", "EEEE, d MMMM y"]
    let datePattern = ([""] + dates)[Int(date.rawValue)], minutes = time == .short ? ":mm" : ":mm:ss"
    if time == .none { return datePattern }
    let timePattern = (regionCode == "GB" ? "HH" + minutes : "h" + minutes + "\u{202F}a") + (time == .long ? " z" : time == .full ? " zzzz" : "")
    return datePattern + (date == .none ? "" : date == .short ? ", " : " 'at' ") + timePattern
  }
}
