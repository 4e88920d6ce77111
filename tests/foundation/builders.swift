// RegexBuilder.
// RUN: %apus -suppress-warnings %s -o %t && %t | diff -u %S/builders.expected -
import RegexBuilder

let amount = Reference(Int.self)
let entry = Regex {
  Capture { ChoiceOf { "CREDIT"; "DEBIT" } }
  OneOrMore(.whitespace)
  Optionally { Capture(OneOrMore(("a"..."z"))); ":" }
  TryCapture(as: amount) { OneOrMore(.digit) } transform: { Int($0) }
  Capture { ZeroOrMore(.any, .reluctant) } transform: { $0.count }
  Anchor.endOfLine
}
for match in "CREDIT  rent:120 eur\nnothing\nDEBIT 7".matches(of: entry) { print(match.1, match.2 ?? "-", match[amount] + 1, match.4, type(of: match.output)) }

// A rejected capture backtracks.
let small = Regex {
  TryCapture { OneOrMore(.digit) } transform: { UInt8($0) }
  Capture { ZeroOrMore(.digit) }
}
print("25678".wholeMatch(of: small)!.output)

let hex = Regex { "#"; Repeat(count: 3) { Capture { Repeat(.hexDigit, count: 2) } }; NegativeLookahead { One(.word) } }
print("#a0B1c2 #a0b1c2d".matches(of: hex).map { $0.1! }, "x.y".contains(Regex { "." }), "Ab".wholeMatch(of: Regex { "aB".regex.ignoresCase() }) != nil)
print("k=v;".firstMatch { #/(\w)=(\w)/#; Capture(CharacterClass.anyOf(";,")) }!.output)
print("a1-b2".replacing(Regex { CharacterClass(.digit, .anyOf("-")) }, with: "_"), "a1-b2".replacing("1", with: "x"), "a b".split(separator: " "), "ab".contains("b"))
print("ab1".firstMatch(of: OneOrMore(CharacterClass.word.subtracting(.digit)))!.0, "aaaa".prefixMatch(of: Repeat("a", 2...3))!.0, "x".wholeMatch(of: One(.digit.inverted)) != nil)
let either = Regex { ChoiceOf { Capture("a"); Capture("b") } }
print("b".wholeMatch(of: either)!.output)

struct Refusal: Error {}
do { _ = try Regex { Capture("a") { _ -> Int in throw Refusal() } }.firstMatch(in: "a") } catch { print(error) }
