/// Rewrites what Swift's and ICU's patterns have and PCRE2's lack: `\u` escapes, sets that nest, intersect (`&&`) and
/// subtract (`--`), and classes that match whole characters. Anything malformed is left for PCRE2 to report.
struct Translator {
  var rest: Substring.UnicodeScalarView
  let matchesCharacters: Bool

  init(_ source: _PatternSource) {
    rest = source.text[...].unicodeScalars
    // PCRE2 looks behind only by a fixed count of scalars.
    matchesCharacters = source.matchesCharacters && !source.text.contains("(?<=") && !source.text.contains("(?<!")
  }

  mutating func skip(_ mark: String) -> Bool {
    guard rest.starts(with: mark.unicodeScalars) else { return false }
    rest.removeFirst(mark.unicodeScalars.count)
    return true
  }

  /// Up to and including `mark`, or to the end.
  mutating func take(through mark: String) -> String {
    var text = ""
    while !skip(mark) {
      guard let scalar = rest.popFirst() else { return text }
      text.unicodeScalars.append(scalar)
    }
    return text + mark
  }

  mutating func take(_ count: Int) -> String {
    defer { rest = rest.dropFirst(count) }
    return String(Substring(rest.prefix(count)))
  }

  /// What follows a backslash.
  mutating func escape() -> String {
    if skip("u{") { return "\\x{" + take(through: "}") }
    if skip("u") { return "\\x{" + take(4) + "}" }
    if skip("U") { return "\\x{" + take(8) + "}" }
    if skip("Q") { return "\\Q" + take(through: "\\E") }
    for opener in ["p{", "P{"] where skip(opener) {
      let name = String(take(through: "}").dropLast())
      let categories = ["Letter": "L", "Mark": "M", "Number": "N", "Punctuation": "P", "Symbol": "S", "Separator": "Z", "Digit": "Nd", "Alnum": "Xan", "Punct": "P"]
      let bare = name.hasPrefix("Is") || name.hasPrefix("is") ? String(name.dropFirst(2)) : name
      return "\\" + opener + (categories[bare] ?? bare) + "}"
    }
    return "\\" + take(1)
  }

  /// What follows `[`, as a pattern that matches one scalar.
  mutating func set(depth: Int) -> String {
    let isInverted = skip("^")
    var conditions = "", members = skip("]") ? "\\]" : "", nested: [String] = [], earlier = "", subtracts = false
    func finishOperand() {
      let operand = "(?:" + ((members.isEmpty ? [] : ["[" + members + "]"]) + nested).joined(separator: "|") + ")"
      if earlier.isEmpty { earlier = operand } else { conditions += (subtracts ? "(?!" : "(?=") + operand + ")" }
      (members, nested) = ("", [])
    }
    while !skip("]") {
      // PCRE2 allows no more than 250 nested groups.
      if rest.isEmpty || depth > 250 { return "[" }
      let hasOperand = !members.isEmpty || !nested.isEmpty, nextSubtracts = rest.first == "-"
      if hasOperand && !rest.starts(with: "--]".unicodeScalars) && (skip("&&") || skip("--")) {
        finishOperand()
        subtracts = nextSubtracts
      } else if skip("[:") {
        members += "[:" + take(through: ":]")
      } else if skip("[") {
        nested.append(set(depth: depth + 1))
      } else if skip("\\") {
        let escaped = escape(), isClass = "dDsSwWpPhHvV".unicodeScalars.contains(escaped.unicodeScalars.dropFirst().first ?? " ")
        // A hyphen after a class is no range.
        members += escaped + (isClass && !rest.starts(with: "--".unicodeScalars) && skip("-") ? "\\-" : "")
      } else {
        members += skip("^") ? "\\^" : skip(".") ? "\\." : skip(":") ? "\\:" : skip("=") ? "\\=" : take(1)
      }
    }
    if earlier.isEmpty && nested.isEmpty { return (isInverted ? "[^" : "[") + members + "]" }
    finishOperand()
    return isInverted ? "(?:(?!" + conditions + earlier + ")(?s:.))" : "(?:" + conditions + earlier + ")"
  }

  func wholeCharacter(startingWith atom: String) -> String { matchesCharacters ? "(?:(?=" + atom + ")\\X)" : atom }

  mutating func translated() -> String {
    var result = ""
    while !rest.isEmpty {
      if skip("\\") {
        let escaped = escape()
        result += "dDsSwWpPN".unicodeScalars.contains(escaped.unicodeScalars.dropFirst().first ?? " ") ? wholeCharacter(startingWith: escaped) : escaped
      } else if skip("[") {
        let isInverted = rest.first == "^", atom = set(depth: 0)
        if atom == "[" { return atom }
        result += isInverted ? wholeCharacter(startingWith: atom) : matchesCharacters ? "(?:" + atom + "(?!\\p{M}))" : atom
      } else if skip("(?#") {
        _ = take(through: ")")
      } else {
        result += skip(".") ? wholeCharacter(startingWith: ".") : take(1)
      }
    }
    return result
  }
}
