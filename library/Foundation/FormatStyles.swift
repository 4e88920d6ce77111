// What `formatted(_:)` takes, and the styles for lists, sizes and durations. Their words are English.

public protocol FormatStyle<FormatInput, FormatOutput> {
  associatedtype FormatInput
  associatedtype FormatOutput
  func format(_ value: FormatInput) -> FormatOutput
  func locale(_ locale: Locale) -> Self
}

extension FormatStyle {
  public func locale(_ locale: Locale) -> Self { self }
}

public protocol ParseStrategy {
  associatedtype ParseInput
  associatedtype ParseOutput
  func parse(_ value: ParseInput) throws -> ParseOutput
}

func changed<T>(_ value: T, _ change: (inout T) -> Void) -> T {
  var copy = value
  change(&copy)
  return copy
}

public struct ListFormatStyle {
  public enum ListType { case and, or }
  public enum Width { case standard, short, narrow }

  let type: ListType, width: Width
  var locale = Locale.current

  public static func list(type: ListType, width: Width = .standard) -> Self { Self(type: type, width: width) }
  public func locale(_ locale: Locale) -> Self { changed(self) { $0.locale = locale } }

  public func format(_ items: some Sequence<String>) -> String {
    locale.requireEnglish(for: "lists")
    var items = Array(items)
    guard items.count > 1, type == .or || width != .narrow else { return items.joined(separator: ", ") }
    let last = items.removeLast(), word = type == .or ? " or " : width == .short && locale.isAmerican ? " & " : " and "
    return items.joined(separator: ", ") + (items.count > 1 && locale.regionCode != "GB" ? "," : "") + word + last
  }
}

extension Sequence where Element == String {
  public func formatted(_ style: ListFormatStyle = .list(type: .and)) -> String { style.format(self) }
}

open class ByteCountFormatter: Formatter, @unchecked Sendable {
  public enum CountStyle: Int { case file, memory, decimal, binary }

  public struct Units: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static let useBytes = Units(rawValue: 1), useKB = Units(rawValue: 2), useMB = Units(rawValue: 4), useGB = Units(rawValue: 8)
    public static let useTB = Units(rawValue: 16), usePB = Units(rawValue: 32), useEB = Units(rawValue: 64), useAll = Units(rawValue: 0xFFFF)
  }

  open var allowedUnits: Units = []
  open var countStyle = CountStyle.file
  open var allowsNonnumericFormatting = true, includesUnit = true, includesCount = true, isAdaptive = true, zeroPadsFractionDigits = false

  open func string(fromByteCount count: Int64) -> String {
    if count == 0 && allowsNonnumericFormatting && allowedUnits.isEmpty && includesUnit && includesCount { return "Zero KB" }
    let base = countStyle == .file || countStyle == .decimal ? 1000.0 : 1024
    let powers = (0...6).filter { allowedUnits.isEmpty || allowedUnits.rawValue >> $0 & 1 == 1 }
    let power = powers.last { abs(Double(count)) >= pow(base, Double($0)) } ?? powers.first ?? 0, value = Double(count) / pow(base, Double(power))
    let number = NumberFormatter()
    number.numberStyle = .decimal
    if isAdaptive { number.maximumFractionDigits = min(max(power - 1, 0), 2) } else if power > 0 && abs(value) < 1000 { number.maximumSignificantDigits = 3 }
    if isAdaptive && zeroPadsFractionDigits { number.minimumFractionDigits = number.maximumFractionDigits }
    let unit = [abs(count) == 1 ? "byte" : "bytes", "KB", "MB", "GB", "TB", "PB", "EB"][power]
    return ((includesCount ? [number.string(describedAs: value.description)] : []) + (includesUnit ? [unit] : [])).joined(separator: " ")
  }

  open override func string(for value: Any?) -> String? { (value as? NSNumber).map { string(fromByteCount: $0.int64Value) } }

  open class func string(fromByteCount count: Int64, countStyle: CountStyle) -> String {
    changed(ByteCountFormatter()) { $0.countStyle = countStyle }.string(fromByteCount: count)
  }
}

extension BinaryInteger {
  public func formatted(_ style: ByteCountFormatStyle) -> String {
    ByteCountFormatter.string(fromByteCount: Int64(clamping: self), countStyle: style.style).replacingOccurrences(of: "KB", with: "kB")
  }
}

public struct ByteCountFormatStyle {
  public typealias Style = ByteCountFormatter.CountStyle

  let style: Style

  public static func byteCount(style: Style) -> Self { Self(style: style) }
}

extension Duration {
  /// Such as `1:02:03`.
  public struct TimeFormatStyle: FormatStyle {
    public struct Pattern {
      var showsHours = true, showsSeconds = true, width = 1, fractionDigits = 0

      public static var hourMinute: Self { Self(showsSeconds: false) }
      public static var hourMinuteSecond: Self { Self() }
      public static var minuteSecond: Self { Self(showsHours: false) }
      public static func hourMinute(padHourToLength width: Int) -> Self { Self(showsSeconds: false, width: width) }
      public static func hourMinuteSecond(padHourToLength width: Int, fractionalSecondsLength digits: Int = 0) -> Self { Self(width: width, fractionDigits: digits) }
      public static func minuteSecond(padMinuteToLength width: Int, fractionalSecondsLength digits: Int = 0) -> Self { Self(showsHours: false, width: width, fractionDigits: digits) }
    }

    public var pattern: Pattern

    public init(pattern: Pattern) { self.pattern = pattern }

    public func format(_ duration: Duration) -> String {
      let scale = Int(powerOfTen(pattern.fractionDigits)), ticks = Int((abs(duration / .seconds(pattern.showsSeconds ? 1 : 60)) * Double(scale)).rounded(.toNearestOrEven))
      var rest = ticks / scale, tail = scale == 1 ? "" : "." + padded(ticks % scale, pattern.fractionDigits)
      for _ in 0..<(pattern.showsHours && pattern.showsSeconds ? 2 : 1) { (rest, tail) = (rest / 60, ":" + padded(rest % 60, 2) + tail) }
      return (duration < .zero && ticks > 0 ? "-" : "") + rest.formatted(.number.precision(.integerLength(pattern.width...))) + tail
    }
  }

  public func formatted() -> String { formatted(.time(pattern: .hourMinuteSecond)) }
  public func formatted<Style: FormatStyle>(_ style: Style) -> Style.FormatOutput where Style.FormatInput == Duration { style.format(self) }
}

extension FormatStyle where Self == Duration.TimeFormatStyle {
  public static func time(pattern: Duration.TimeFormatStyle.Pattern) -> Self { Self(pattern: pattern) }
}
