// Searching, splitting, trimming and comparing text.

extension String {
  public struct CompareOptions: OptionSet {
    public typealias RawValue = UInt
    public typealias Element = CompareOptions
    public typealias ArrayLiteralElement = CompareOptions

    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static var caseInsensitive: CompareOptions { CompareOptions(rawValue: 1) }
    public static var literal: CompareOptions { CompareOptions(rawValue: 2) }
    public static var backwards: CompareOptions { CompareOptions(rawValue: 4) }
    public static var anchored: CompareOptions { CompareOptions(rawValue: 8) }

    func folding(_ text: String) -> String { contains(CompareOptions.caseInsensitive) ? text.uppercased().lowercased() : text }

    func matches(_ a: Unicode.Scalar, _ b: Unicode.Scalar) -> Bool {
      a == b || (contains(CompareOptions.caseInsensitive) && folding(String(a)) == folding(String(b)))
    }
  }
}

extension Substring {
  /// Where `pattern` ends if it occurs at `start`. Scalars are compared for a literal search, so that it can find
  /// part of a character, and whole characters otherwise.
  func end(of pattern: String, at start: String.Index, options: String.CompareOptions) -> String.Index? {
    let scalars = unicodeScalars
    var position = start
    if options.contains(String.CompareOptions.literal) {
      for expected in pattern.unicodeScalars {
        guard position < endIndex, options.matches(scalars[position], expected) else { return nil }
        position = scalars.index(after: position)
      }
      return position
    }
    for expected in pattern {
      guard position < endIndex else { return nil }
      let actual = self[position]
      guard actual == expected || options.folding(String(actual)) == options.folding(String(expected)) else { return nil }
      position = index(after: position)
    }
    return String.Index(start, within: self) == nil ? nil : position
  }

  func search(_ pattern: String, options: String.CompareOptions) -> Range<String.Index>? {
    if pattern.isEmpty { return nil }
    if options.isEmpty { return firstRange(of: pattern) }
    let isBackwards = options.contains(String.CompareOptions.backwards)
    let isAnchored = options.contains(String.CompareOptions.anchored)
    var start = isBackwards ? endIndex : startIndex
    while true {
      if let end = end(of: pattern, at: start, options: options), !isAnchored || !isBackwards || end == endIndex {
        return start..<end
      }
      if isBackwards ? start == startIndex : isAnchored || start == endIndex { return nil }
      start = isBackwards ? unicodeScalars.index(before: start) : unicodeScalars.index(after: start)
    }
  }

  func pieces(between next: (Substring) -> Range<String.Index>?) -> [String] {
    var result = Array<String>()
    var start = startIndex
    while let match = next(self[start..<endIndex]) {
      result.append(String(self[start..<match.lowerBound]))
      start = match.upperBound
    }
    result.append(String(self[start..<endIndex]))
    return result
  }
}

extension StringProtocol {
  func slice(_ range: Range<String.Index>? = nil) -> Substring { _wholeText[range ?? startIndex..<endIndex] }

  public func range<T: StringProtocol>(
    of pattern: T, options: String.CompareOptions = [], range searchRange: Range<String.Index>? = nil
  ) -> Range<String.Index>? {
    slice(searchRange).search(String(pattern.slice()), options: options)
  }

  public func rangeOfCharacter(
    from set: CharacterSet, options: String.CompareOptions = [], range searchRange: Range<String.Index>? = nil
  ) -> Range<String.Index>? {
    let scalars = slice(searchRange).unicodeScalars
    let isBackwards = options.contains(String.CompareOptions.backwards)
    guard let start = isBackwards ? scalars.lastIndex(where: set.test) : scalars.firstIndex(where: set.test) else { return nil }
    let match: Range<String.Index> = start..<scalars.index(after: start)
    let isAtEdge = isBackwards ? match.upperBound == scalars.endIndex : start == scalars.startIndex
    return isAtEdge || !options.contains(String.CompareOptions.anchored) ? match : nil
  }

  /// Unlike the standard library's, this never finds an empty string.
  public func contains<T: StringProtocol>(_ other: T) -> Bool { !other.isEmpty && slice().firstRange(of: other) != nil }

  public func localizedCaseInsensitiveContains<T: StringProtocol>(_ other: T) -> Bool {
    range(of: other, options: String.CompareOptions.caseInsensitive) != nil
  }

  public func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
    slice().pieces(between: { $0.range(of: separator) })
  }

  public func components(separatedBy separators: CharacterSet) -> [String] {
    slice().pieces(between: { $0.rangeOfCharacter(from: separators) })
  }

  public func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
    of target: Target, with replacement: Replacement, options: String.CompareOptions = [],
    range searchRange: Range<String.Index>? = nil
  ) -> String {
    let searched = slice(searchRange)
    let pieces = searched.pieces(between: { $0.range(of: target, options: options) })
    return replacingCharacters(in: searched.startIndex..<searched.endIndex, with: pieces.joined(separator: String(replacement.slice())))
  }

  public func replacingCharacters<T: StringProtocol, R: RangeExpression>(in range: R, with replacement: T) -> String
  where R.Bound == String.Index {
    var result = slice()
    result.replaceSubrange(range.relative(to: result), with: replacement)
    return String(result)
  }

  public func trimmingCharacters(in set: CharacterSet) -> String {
    let kept = set.inverted
    guard let first = rangeOfCharacter(from: kept),
      let last = rangeOfCharacter(from: kept, options: String.CompareOptions.backwards)
    else { return "" }
    return String(slice(first.lowerBound..<last.upperBound))
  }

  public func compare<T: StringProtocol>(_ other: T, options: String.CompareOptions = []) -> ComparisonResult {
    let left = options.folding(String(slice()))
    let right = options.folding(String(other.slice()))
    if left == right { return .orderedSame }
    return left < right ? .orderedAscending : .orderedDescending
  }

  public func caseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
    compare(other, options: String.CompareOptions.caseInsensitive)
  }

  /// A word starts at each cased letter that does not follow another, ignoring marks and apostrophes.
  public var capitalized: String {
    var result = String()
    var startsWord = true
    for scalar in unicodeScalars {
      let properties = scalar.properties
      result.append(startsWord ? properties.titlecaseMapping : properties.lowercaseMapping)
      if !properties.isCaseIgnorable { startsWord = !properties.isCased }
    }
    return result
  }

  /// Lengths are in UTF-16 code units.
  public func padding<T: StringProtocol>(toLength length: Int, withPad pad: T, startingAt padIndex: Int) -> String {
    var units = Array<UInt16>(utf16)
    let filler = Array<UInt16>(pad.utf16)
    var next = padIndex
    while units.count < length {
      units.append(filler[next])
      next = (next + 1) % filler.count
    }
    return String(decoding: units[0..<length], as: UTF16.self)
  }

  public func appending<T: StringProtocol>(_ other: T) -> String { String(slice()) + String(other.slice()) }
}
