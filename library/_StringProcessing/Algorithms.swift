// Searching, splitting and replacing text with a regular expression.

extension BidirectionalCollection where SubSequence == Substring {
  public func firstMatch<R: RegexComponent>(of regex: R) -> Regex<R.RegexOutput>.Match? { try? regex.regex.firstMatch(in: self[...]) }
  public func prefixMatch<R: RegexComponent>(of regex: R) -> Regex<R.RegexOutput>.Match? { try? regex.regex.prefixMatch(in: self[...]) }
  public func wholeMatch<R: RegexComponent>(of regex: R) -> Regex<R.RegexOutput>.Match? { try? regex.regex.wholeMatch(in: self[...]) }
  public func matches<R: RegexComponent>(of regex: R) -> [Regex<R.RegexOutput>.Match] { (try? regex.regex.all(in: self[...])) ?? [] }

  @_disfavoredOverload public func contains<R: RegexComponent>(_ regex: R) -> Bool { firstMatch(of: regex) != nil }
  @_disfavoredOverload public func starts<R: RegexComponent>(with regex: R) -> Bool { prefixMatch(of: regex) != nil }
  @_disfavoredOverload public func firstRange<R: RegexComponent>(of regex: R) -> Range<String.Index>? { firstMatch(of: regex)?.range }
  @_disfavoredOverload public func ranges<R: RegexComponent>(of regex: R) -> [Range<String.Index>] { matches(of: regex).map { $0.range } }

  @_disfavoredOverload
  public func trimmingPrefix<R: RegexComponent>(_ regex: R) -> Substring {
    let text: Substring = self[...]
    return prefixMatch(of: regex).map { text[$0.range.upperBound...] } ?? text
  }

  @_disfavoredOverload
  public func split<R: RegexComponent>(separator: R, maxSplits: Int = .max, omittingEmptySubsequences: Bool = true) -> [Substring] {
    let text: Substring = self[...]
    var pieces: [Substring] = [], start = text.startIndex
    for range in ranges(of: separator) where pieces.count < maxSplits {
      if !omittingEmptySubsequences || start < range.lowerBound { pieces.append(text[start..<range.lowerBound]) }
      start = range.upperBound
    }
    if !omittingEmptySubsequences || start < text.endIndex { pieces.append(text[start...]) }
    return pieces
  }
}

extension RangeReplaceableCollection where SubSequence == Substring {
  public func replacing<R: RegexComponent, Replacement: Collection>(
    _ regex: R, subrange: Range<String.Index>? = nil, maxReplacements: Int = .max,
    with replacement: (Regex<R.RegexOutput>.Match) throws -> Replacement
  ) rethrows -> Self where Replacement.Element == Character {
    let text: Substring = self[...]
    var result = "", start = text.startIndex
    for match in (try? regex.regex.all(in: subrange.map { text[$0] } ?? text, limit: maxReplacements)) ?? [] {
      result.append(contentsOf: text[start..<match.range.lowerBound])
      result.append(contentsOf: try replacement(match))
      start = match.range.upperBound
    }
    result.append(contentsOf: text[start...])
    return Self(result)
  }

  @_disfavoredOverload
  public func replacing<R: RegexComponent, Replacement: Collection>(
    _ regex: R, with replacement: Replacement, subrange: Range<String.Index>? = nil, maxReplacements: Int = .max
  ) -> Self where Replacement.Element == Character {
    replacing(regex, subrange: subrange, maxReplacements: maxReplacements) { _ in replacement }
  }

  public mutating func replace<R: RegexComponent, Replacement: Collection>(
    _ regex: R, maxReplacements: Int = .max, with replacement: (Regex<R.RegexOutput>.Match) throws -> Replacement
  ) rethrows where Replacement.Element == Character {
    self = try replacing(regex, maxReplacements: maxReplacements, with: replacement)
  }

  @_disfavoredOverload
  public mutating func replace<R: RegexComponent, Replacement: Collection>(_ regex: R, with replacement: Replacement, maxReplacements: Int = .max)
  where Replacement.Element == Character {
    self = replacing(regex, with: replacement, maxReplacements: maxReplacements)
  }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection, SubSequence == Substring {
  @_disfavoredOverload
  public mutating func trimPrefix<R: RegexComponent>(_ regex: R) { self = Self(String(trimmingPrefix(regex))) }
}

/// In a `switch`, a pattern has to match the whole text.
extension RegexComponent {
  @_disfavoredOverload public static func ~= (regex: Self, text: String) -> Bool { text.wholeMatch(of: regex) != nil }
  @_disfavoredOverload public static func ~= (regex: Self, text: Substring) -> Bool { text.wholeMatch(of: regex) != nil }
}
