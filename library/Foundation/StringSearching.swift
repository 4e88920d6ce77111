// Searching, splitting, replacing and comparing text.

extension String {
  public struct CompareOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static var caseInsensitive: CompareOptions { CompareOptions(rawValue: 1) }
    public static var literal: CompareOptions { CompareOptions(rawValue: 2) }
    public static var backwards: CompareOptions { CompareOptions(rawValue: 4) }
    public static var anchored: CompareOptions { CompareOptions(rawValue: 8) }
    public static var numeric: CompareOptions { CompareOptions(rawValue: 64) }
    public static var diacriticInsensitive: CompareOptions { CompareOptions(rawValue: 128) }
    public static var widthInsensitive: CompareOptions { CompareOptions(rawValue: 256) }
    public static var forcedOrdering: CompareOptions { CompareOptions(rawValue: 512) }

    /// Naming the option supplies its search, so a program that never does has no regular expressions in it.
    public static let regularExpression: CompareOptions = {
      patternSearch = searchWithPattern
      return CompareOptions(rawValue: 1024)
    }()

    static var patternSearch: ((Substring, String, CompareOptions, String, (Range<Index>, String) -> Bool) -> Void)?

    var isPattern: Bool { rawValue & 1024 != 0 }
    var folds: Bool { !isDisjoint(with: [.caseInsensitive, .diacriticInsensitive, .widthInsensitive]) }

    func folding(_ original: String) -> String {
      var text = contains(.caseInsensitive) ? original.uppercased().lowercased() : original
      if text._isKnownASCII { return text }
      if contains(.diacriticInsensitive) {
        text = String(String.UnicodeScalarView(text.decomposedStringWithCanonicalMapping.unicodeScalars.filter { $0.value &- 0x300 >= 0x70 }))
        text = text.precomposedStringWithCanonicalMapping
      }
      guard contains(.widthInsensitive) else { return text }
      return String(String.UnicodeScalarView(text.unicodeScalars.map { $0.value &- 0xFF01 < 94 ? Unicode.Scalar($0.value - 0xFEE0)! : $0 }))
    }
  }
}

extension Substring {
  /// Where `pattern`, already folded, ends if it occurs at `start`. A literal search goes by scalars, so that it can
  /// find part of a character.
  func end(of pattern: String, at start: String.Index, options: String.CompareOptions) -> String.Index? {
    var position = start, wanted = pattern[...]
    if options.contains(.literal) {
      var scalars = wanted.unicodeScalars
      while !scalars.isEmpty {
        guard position < endIndex else { return nil }
        let actual = options.folding(String(unicodeScalars[position])).unicodeScalars
        guard scalars.starts(with: actual) else { return nil }
        scalars.removeFirst(actual.count)
        position = unicodeScalars.index(after: position)
      }
      return position
    }
    while !wanted.isEmpty {
      guard position < endIndex else { return nil }
      let actual = options.folding(String(self[position]))
      guard wanted.starts(with: actual) else { return nil }
      wanted.removeFirst(actual.count)
      position = index(after: position)
    }
    return String.Index(start, within: self) == nil ? nil : position
  }

  func search(_ pattern: String, options: String.CompareOptions) -> Range<String.Index>? {
    if pattern.isEmpty { return nil }
    if options.isPattern { return edits(pattern, "", options, limit: 1).first?.0 }
    // A carriage return and a line feed are one character, but either can be found by itself.
    let options = pattern.utf8.first == 10 || pattern.utf8.last == 13 ? options.union(.literal) : options
    if options.isEmpty { return firstRange(of: pattern) }
    if options == .literal { return utf8.firstRange(of: pattern.utf8) }
    let isBackwards = options.contains(.backwards), isAnchored = options.contains(.anchored), folded = options.folding(pattern)
    var start = isBackwards ? endIndex : startIndex
    while true {
      if let end = end(of: folded, at: start, options: options), !isAnchored || !isBackwards || end == endIndex { return start..<end }
      if isBackwards ? start == startIndex : isAnchored || start == endIndex { return nil }
      start = isBackwards ? unicodeScalars.index(before: start) : unicodeScalars.index(after: start)
    }
  }

  /// The first occurrences of `target`, in the text's order, each with what should replace it.
  func edits(_ target: String, _ replacement: String, _ options: String.CompareOptions, limit: Int = .max) -> [(Range<String.Index>, String)] {
    var edits: [(Range<String.Index>, String)] = [], rest = self
    if options.isPattern {
      guard let search = String.CompareOptions.patternSearch else { fatalError("Name the option .regularExpression, rather than its raw value") }
      if target.isEmpty { return edits }
      search(self, target, options, replacement) {
        edits.append(($0, $1))
        return edits.count < limit
      }
      return edits
    }
    while let match = rest.search(target, options: options) {
      edits.append((match, replacement))
      rest = options.contains(.backwards) ? rest[..<match.lowerBound] : rest[match.upperBound...]
    }
    return options.contains(.backwards) ? edits.reversed() : edits
  }

  func applying(_ edits: [(Range<String.Index>, String)]) -> String {
    var result = "", start = startIndex
    for (range, replacement) in edits {
      result += base._extract(start._offset, range.lowerBound._offset)
      result += replacement
      start = range.upperBound
    }
    return result + base._extract(start._offset, endIndex._offset)
  }

  func pieces(between next: (Substring) -> Range<String.Index>?) -> [String] {
    var result: [String] = [], start = startIndex
    while let match = next(self[start..<endIndex]) {
      result.append(String(self[start..<match.lowerBound]))
      start = match.upperBound
    }
    result.append(String(self[start..<endIndex]))
    return result
  }

  /// Runs of digits compare by their values.
  func compareNumerically(_ other: Substring) -> ComparisonResult {
    var left = self, right = other
    func number(_ text: inout Substring) -> Substring {
      let digits = text.prefix { $0.isASCII && $0.isNumber }
      text = text[digits.endIndex...]
      return digits.drop { $0 == "0" }
    }
    while let a = left.first, let b = right.first {
      if a.isASCII && a.isNumber && b.isASCII && b.isNumber {
        let first = number(&left), second = number(&right)
        if first != second { return first.count == second.count ? ComparisonResult(first, second) : ComparisonResult(first.count, second.count) }
      } else if left.removeFirst() != right.removeFirst() {
        return ComparisonResult(a, b)
      }
    }
    return ComparisonResult(left, right)
  }
}

extension StringProtocol {
  func slice(_ range: Range<String.Index>? = nil) -> Substring { _wholeText[range ?? startIndex..<endIndex] }
  var whole: String { _wholeText._extract(_startOffset, _endOffset) }

  public func range<T: StringProtocol>(
    of pattern: T, options: String.CompareOptions = [], range searchRange: Range<String.Index>? = nil, locale: Locale? = nil
  ) -> Range<String.Index>? {
    slice(searchRange).search(pattern.whole, options: options)
  }

  public func rangeOfCharacter(from set: CharacterSet, options: String.CompareOptions = [], range searchRange: Range<String.Index>? = nil) -> Range<String.Index>? {
    let scalars = slice(searchRange).unicodeScalars, isBackwards = options.contains(.backwards)
    guard let start = isBackwards ? scalars.lastIndex(where: set.contains) : scalars.firstIndex(where: set.contains) else { return nil }
    let match = start..<scalars.index(after: start), isAtEdge = isBackwards ? match.upperBound == scalars.endIndex : start == scalars.startIndex
    return isAtEdge || !options.contains(.anchored) ? match : nil
  }

  /// Unlike the standard library's, this never finds an empty string.
  public func contains<T: StringProtocol>(_ other: T) -> Bool { range(of: other) != nil }

  public func localizedCaseInsensitiveContains<T: StringProtocol>(_ other: T) -> Bool { range(of: other, options: .caseInsensitive) != nil }
  public func localizedStandardContains<T: StringProtocol>(_ other: T) -> Bool { localizedStandardRange(of: other) != nil }
  public func localizedStandardRange<T: StringProtocol>(of other: T) -> Range<String.Index>? { range(of: other, options: [.caseInsensitive, .diacriticInsensitive]) }

  public func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
    let mark = separator.whole
    return mark.isEmpty ? [whole] : slice().pieces(between: { $0.firstRange(of: mark) })
  }

  public func components(separatedBy separators: CharacterSet) -> [String] { slice().pieces(between: { $0.rangeOfCharacter(from: separators) }) }

  public func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
    of target: Target, with replacement: Replacement, options: String.CompareOptions = [], range searchRange: Range<String.Index>? = nil
  ) -> String {
    slice().applying(slice(searchRange).edits(target.whole, replacement.whole, options))
  }

  public func replacingCharacters<T: StringProtocol, R: RangeExpression>(in range: R, with replacement: T) -> String where R.Bound == String.Index {
    slice().applying([(range.relative(to: self), replacement.whole)])
  }

  public func trimmingCharacters(in set: CharacterSet) -> String {
    var scalars = slice().unicodeScalars.drop(while: set.contains)
    while let last = scalars.last, set.contains(last) { scalars.removeLast() }
    return String(Substring(scalars))
  }

  public func commonPrefix<T: StringProtocol>(with other: T, options: String.CompareOptions = []) -> String {
    String(zip(self, other).prefix { options.folding(String($0)) == options.folding(String($1)) }.map { $0.0 })
  }

  public func folding(options: String.CompareOptions = [], locale: Locale?) -> String { options.folding(whole) }

  // MARK: Order

  public func compare<T: StringProtocol>(_ other: T, options: String.CompareOptions = [], range: Range<String.Index>? = nil, locale: Locale? = nil) -> ComparisonResult {
    let first = String(slice(range)), second = other.whole
    func order(_ folding: String.CompareOptions) -> ComparisonResult {
      let left = folding.folding(first), right = folding.folding(second)
      return options.contains(.numeric) ? left[...].compareNumerically(right[...]) : ComparisonResult(left, right)
    }
    guard locale != nil else { return order(options) == .orderedSame && options.contains(.forcedOrdering) ? ComparisonResult(first, second) : order(options) }
    // As in a dictionary: by letters, then by accents, and then with lower case first.
    for level in [[.caseInsensitive, .diacriticInsensitive], options.union(.caseInsensitive)] where order(level) != .orderedSame { return order(level) }
    return ComparisonResult(rawValue: -order(options).rawValue)!
  }

  public func caseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult { compare(other, options: .caseInsensitive) }
  public func localizedCompare<T: StringProtocol>(_ other: T) -> ComparisonResult { compare(other, locale: .current) }
  public func localizedCaseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult { compare(other, options: .caseInsensitive, locale: .current) }
  public func localizedStandardCompare<T: StringProtocol>(_ other: T) -> ComparisonResult { compare(other, options: .numeric, locale: .current) }
}
