// Regular expressions: NSRegularExpression, the search option and Regex.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/patterns.expected -
import Foundation

func found(_ pattern: String, _ text: String, _ options: NSRegularExpression.Options = []) -> [Substring]? {
  let expression = try? NSRegularExpression(pattern: pattern, options: options)
  return expression?.matches(in: text, range: NSRange(text.startIndex..., in: text)).map { text[Range($0.range, in: text)!] }
}
print(found(#"[\p{L}&&[^aeiou]]+"#, "strengths été")!, found(#"\u00e9|\x{1F600}"#, "é😀")!, found("a*", "baa😀")!, found(#"[\w-.]+"#, "a-b.c d")!, found("a.b", "a.b axb", .ignoreMetacharacters)!)
print(found("^.+$", "a\r\nb\u{2028}c", .anchorsMatchLines)!, found("a b # c", "ab", .allowCommentsAndWhitespace)!, ["(", "[a", "a{2,1}", "\\", ""].map { found($0, "") == nil })
print(found("(?:a|b)*c", String(repeating: "ab", count: 50_000) + "c")!.map { $0.count })
let pair = try NSRegularExpression(pattern: #"(?<key>\w+)=(\d+)?"#), line = "😀 a=1 b="
print(pair.matches(in: line, range: NSMakeRange(0, 9)).map { "\($0.range(withName: "key")) \($0.range(at: 2).location == NSNotFound)" }, pair.firstMatch(in: line, options: .anchored, range: NSMakeRange(0, 9)) == nil)
print(pair.stringByReplacingMatches(in: line, range: NSMakeRange(3, 3), withTemplate: #"\$$2$10$9"#), NSRegularExpression.escapedPattern(for: "a.b*(c)"))
print("Ab ab".range(of: "^a", options: [.regularExpression, .caseInsensitive]) != nil, "a".range(of: "(", options: .regularExpression) as Any, "x1y22".replacingOccurrences(of: #"\d+"#, with: "<$0>", options: .regularExpression))

let typed = try Regex(#"(\d+)-(\w)?"#, as: (Substring, Substring, Substring?).self)
print("1-a 22-".matches(of: typed).map { "\($0.1) \($0.2 ?? "none")" }, (try? Regex("(a)", as: Substring.self)) == nil)
let erased = try Regex(#"(?<word>\w+) (.)"#)
print("été e\u{301}!".firstMatch(of: erased)!.output.map { $0.substring!.unicodeScalars.count }, "a b".wholeMatch(of: erased)!["word"]!.substring!, "👨‍👩‍👧x".matches(of: try Regex(".")).count)
print("a1b".split(separator: try Regex(#"\d"#)), "aab".trimmingPrefix(try Regex("a+")), "ab".replacing(try Regex(""), with: "-"), "a\n".contains(try Regex("a$")), "ab".wholeMatch(of: try Regex("a|ab")) != nil)
