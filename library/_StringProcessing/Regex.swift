// Regular expressions as values. A program that mentions one imports this module implicitly.
import _PCRE

public protocol RegexComponent<RegexOutput> {
  associatedtype RegexOutput
  var regex: Regex<RegexOutput> { get }
}

/// Unless it was made by a builder, `Output` is `Substring`, a tuple of `Substring` and `Substring?`, or `AnyRegexOutput`.
public struct Regex<Output>: RegexComponent {
  public typealias RegexOutput = Output

  var source: _PatternSource
  /// The groups that a pattern made at run time might leave unmatched, although their type is not optional.
  var requiredGroups: [Int] = []
  var composition: (piece: _RegexPiece, assemble: (Substring, [Any?]) -> Output)?

  public var regex: Regex<Output> { self }

  init(source: _PatternSource) { self.source = source }

  public init(_literal text: String) {
    source = _PatternSource(text).with(.dollarIsEndOnly)
    source.matchesCharacters = true
  }

  public init(_ pattern: String, as outputType: Output.Type = Output.self) throws {
    self.init(_literal: pattern)
    try checkOutputType()
  }

  public init?(_ erased: Regex<AnyRegexOutput>, as outputType: Output.Type = Output.self) {
    self.init(source: erased.source)
    do { try checkOutputType() } catch { return nil }
  }

  public init(verbatim text: String) {
    self.init(_literal: text.unicodeScalars.map { "\\x{" + String($0.value, radix: 16) + "}" }.joined())
  }

  mutating func checkOutputType() throws {
    let count = try source.compiled().groupCount + 1
    if Output.self == AnyRegexOutput.self { return }
    let elements = _typeName(Output.self).split(separator: "," as Character)
    let isText = elements.allSatisfy { element in ["", ")", ">", ">)"].contains { element.hasSuffix("Swift.Substring" + $0) } }
    guard isText, elements.count == count, MemoryLayout<Output>.stride == count * MemoryLayout<Substring>.stride else {
      throw _PatternError("The pattern's captures do not have the type \(Output.self)")
    }
    requiredGroups = elements.indices.filter { !elements[$0].contains("<" as Character) }
  }

  public func contains(captureNamed name: String) -> Bool { pattern(for: "").group(named: name) != nil }

  // MARK: Options

  func with(_ option: _PatternSource.Option, _ isOn: Bool = true) -> Regex {
    var copy = self
    copy.source = source.with(option, isOn)
    return copy
  }

  public func ignoresCase(_ ignoresCase: Bool = true) -> Regex { with(.ignoresCase, ignoresCase) }
  public func dotMatchesNewlines(_ matches: Bool = true) -> Regex { with(.dotMatchesNewlines, matches) }
  public func anchorsMatchLineEndings(_ matches: Bool = true) -> Regex { with(.isMultiline, matches) }
  public func asciiOnlyCharacterClasses(_ useASCII: Bool = true) -> Regex { with(.hasUnicodeClasses, !useASCII) }
  public func repetitionBehavior(_ behavior: RegexRepetitionBehavior) -> Regex { with(.isReluctant, behavior == .reluctant) }

  public func matchingSemantics(_ level: RegexSemanticLevel) -> Regex {
    var copy = self
    copy.source.matchesCharacters = level == .graphemeCluster
    return copy
  }

  // MARK: Matching

  func pattern(for text: Substring) -> _Pattern {
    var source = source
    if text.base._isKnownASCII { source.matchesCharacters = false }
    do { return try source.compiled() } catch { fatalError("Cannot use the regular expression '\(source.text)': \(error)") }
  }

  /// Throws what a capture's transform does.
  func all(in text: Substring, limit: Int = .max) throws -> [Match] {
    let pattern = pattern(for: text), rules = composition?.piece.captures ?? []
    var matches: [Match] = []
    // A transform that throws is let through, to throw again below.
    func accepts(_ group: Int, _ range: Range<String.Index>) -> Bool { rules.allSatisfy { rule in rule.group != group || (try? rule.transform(text[range]) == nil) != true } }
    if limit == 0 { return matches }
    try pattern.forEachMatch(in: text, check: rules.contains { $0.canReject } ? accepts : nil) { found in
      var captures = found
      for group in requiredGroups where captures[group] == nil { captures[group] = text.endIndex..<text.endIndex }
      let values = try rules.map { rule in try found[rule.group].flatMap { try rule.transform(text[$0]) } }
      matches.append(Match(erased: AnyRegexOutput(text: text, captures: captures, pattern: pattern), composed: composition.map { (rules, values, $0.assemble(text[found[0]!], values)) }))
      return matches.count < limit
    }
    return matches
  }

  public func firstMatch(in text: Substring) throws -> Match? { try all(in: text, limit: 1).first }
  public func prefixMatch(in text: Substring) throws -> Match? { try with(.isAnchoredAtStart).firstMatch(in: text) }
  public func wholeMatch(in text: Substring) throws -> Match? { try with(.isAnchoredAtEnd).prefixMatch(in: text) }
  public func firstMatch(in text: String) throws -> Match? { try firstMatch(in: text[...]) }
  public func prefixMatch(in text: String) throws -> Match? { try prefixMatch(in: text[...]) }
  public func wholeMatch(in text: String) throws -> Match? { try wholeMatch(in: text[...]) }

  @dynamicMemberLookup
  public struct Match {
    let erased: AnyRegexOutput
    var composed: (captures: [_RegexPiece.Capture], values: [Any?], output: Output)?

    public var range: Range<String.Index> { erased.captures[0]! }
    public var output: Output { composed?.output ?? erased as? Output ?? erased.tuple() }

    public subscript<T>(dynamicMember keyPath: KeyPath<Output, T>) -> T { output[keyPath: keyPath] }

    /// Gives `.0` to a match that has no groups.
    @_disfavoredOverload
    public subscript(dynamicMember keyPath: KeyPath<(Output, _doNotUse: ()), Output>) -> Output { output }
  }
}

extension Regex where Output == AnyRegexOutput {
  public init(_ pattern: String) throws { try self.init(pattern, as: AnyRegexOutput.self) }
  public init<Other>(_ regex: Regex<Other>) { self.init(source: regex.source) }
}

extension Regex.Match where Output == AnyRegexOutput {
  public init<Other>(_ match: Regex<Other>.Match) { self.init(erased: match.erased) }
  public subscript(name: String) -> AnyRegexOutput.Element? { erased[name] }
  public subscript(position: Int) -> AnyRegexOutput.Element { erased[position] }
}

public enum RegexRepetitionBehavior { case eager, reluctant, possessive }
public enum RegexSemanticLevel { case graphemeCluster, unicodeScalar }

public struct AnyRegexOutput: RandomAccessCollection {
  let text: Substring
  let captures: _Captures
  let pattern: _Pattern

  init(text: Substring, captures: _Captures, pattern: _Pattern) {
    self.text = text
    self.captures = captures
    self.pattern = pattern
  }

  public init<Output>(_ match: Regex<Output>.Match) { self = match.erased }

  public struct Element {
    let output: AnyRegexOutput
    let group: Int

    public var range: Range<String.Index>? { output.captures[group] }
    public var substring: Substring? { range.map { output.text[$0] } }
    public var value: Any? { substring }
    public var type: Any.Type { range == nil ? Substring?.self : Substring.self }
    public var name: String? { output.pattern.names.first { $0.group == group }?.name }
  }

  public var startIndex: Int { 0 }
  public var endIndex: Int { captures.count }
  public subscript(name: String) -> Element? { pattern.group(named: name).map { self[$0] } }

  public subscript(position: Int) -> Element {
    precondition(captures.indices.contains(position), "Index out of range")
    return Element(output: self, group: position)
  }

  public func extractValues<Output>(as outputType: Output.Type = Output.self) -> Output? {
    var regex = Regex<Output>(_literal: String(repeating: "()", count: count - 1))
    do { try regex.checkOutputType() } catch { return nil }
    return regex.requiredGroups.contains { captures[$0] == nil } ? nil : tuple() as Output
  }

  /// A `Substring?` that is present has the bits of its `Substring`, so an array of them is laid out as the tuple is.
  func tuple<Output>() -> Output {
    let elements: [Substring?] = captures.map { range in range.map { text[$0] } }
    precondition(MemoryLayout<Output>.stride == elements.count * MemoryLayout<Substring?>.stride, "A match has the wrong type")
    return elements.withUnsafeBytes { $0.load(as: Output.self) }
  }
}
