// Searching, encodings, scanning, URLs, sets and the text classes.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/text.expected -
import Foundation

let cafe = "Crème Brûlée at the Café"
print(cafe.folding(options: [.diacriticInsensitive, .caseInsensitive], locale: nil), cafe.localizedStandardContains("brulee"), cafe.decomposedStringWithCanonicalMapping.unicodeScalars.count, "한".decomposedStringWithCanonicalMapping.utf16.count)
print(["b10", "B2", "a", "é", "f"].sorted { $0.localizedStandardCompare($1) == .orderedAscending }, "v1.10".compare("v1.9", options: .numeric).rawValue, "a".localizedCompare("A").rawValue)
print("aXbxc".replacingOccurrences(of: "x", with: "-", options: .caseInsensitive), "aaa".replacingOccurrences(of: "aa", with: "b", options: .backwards), "abab".replacingOccurrences(of: "ab", with: "", options: .anchored))
print(" \n é ".trimmingCharacters(in: .whitespacesAndNewlines), "a,,b".components(separatedBy: ","), "flower".commonPrefix(with: "flow"), "a b&é".addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed)!, "%zz".removingPercentEncoding as Any)
"one\r\ntwo\n\nfour".enumerateLines { line, _ in print(line.count, terminator: " ") }
for encoding in [String.Encoding.utf8, .ascii, .isoLatin1, .windowsCP1252, .utf16, .utf16BigEndian, .utf32LittleEndian] {
  let data = "é€".data(using: encoding)
  print(encoding, data.map { Array($0) } ?? [], data.flatMap { String(data: $0, encoding: encoding) } ?? "-")
}
var set = CharacterSet.decimalDigits.union(CharacterSet(charactersIn: "é_"))
set.remove("5")
set.insert(charactersIn: "α"..."γ")
print("4é5_β٣x".unicodeScalars.map(set.contains), set.inverted.contains("é"), CharacterSet(charactersIn: "12").isSubset(of: .decimalDigits), CharacterSet.letters.isDisjoint(with: ["1"]))

var data = Data("hello, world".utf8)
data.count += 1
print(data.range(of: Data("o".utf8), options: .backwards)!, data[7...].startIndex, Data(count: 50).base64EncodedString(options: .lineLength64Characters).debugDescription, Data(base64Encoded: "aG\nk=", options: .ignoreUnknownCharacters)!)

let scanner = Scanner(string: "x = -12, 3.5e2 ff 99999999999999999999 Rest of it")
print(scanner.scanUpToString("=") as Any, scanner.scanCharacter() as Any, scanner.scanInt() as Any, scanner.scanInt() as Any, scanner.scanString(",") as Any, scanner.scanDouble() as Any)
print(scanner.scanInt(representation: .hexadecimal) as Any, scanner.scanInt() as Any, scanner.scanString("rest") as Any, scanner.scanCharacters(from: .letters) as Any, scanner.isAtEnd)

let base = URL(string: "https://me:pw@example.test:8080/a/b.tar.gz?q=1%202#top")!
print(base.user!, base.host!, base.port!, base.path, base.query!, base.fragment!, base.pathExtension, base.deletingLastPathComponent(), base.appendingPathComponent("c d"))
print(["c", "../../../c", "/c/./d/..", "?z", "#f", "//other/x", "x:y"].map { URL(string: $0, relativeTo: base)!.absoluteString })
print(["", "http://a b/", "http://h:x/", "a b", "http://[::1]:80/é", "mailto:a@b"].map { URL(string: $0)?.absoluteString ?? "nil" })
var parts = URLComponents(url: base, resolvingAgainstBaseURL: false)!
parts.queryItems! += [URLQueryItem(name: "a&b", value: "c=d+é"), URLQueryItem(name: "flag", value: nil)]
print(parts.url!, parts.queryItems!, URL(fileURLWithPath: "x/y").relativePath, URL(fileURLWithPath: "/a//b/../c").standardizedFileURL.path)

var indexes = IndexSet(integersIn: 2..<6)
indexes.insert(9)
indexes.remove(3)
print(Array(indexes), indexes, indexes.integerGreaterThan(5)!, Array(indexes.reversed()), Array(indexes.subtracting([2, 9])), indexes.rangeView.count)

let text = NSString(string: "😀 /tmp/a.b.txt")
print(text.length, text.range(of: "tmp"), text.range(of: "z").location == NSNotFound, text.substring(from: 3), text.lastPathComponent, text.deletingPathExtension, NSString("12.5kg").doubleValue)
print(NSString("/a/b/").deletingLastPathComponent, NSString("a").appendingPathComponent("b"), NSString("/a/../b/.").standardizingPath, NSString("/a/b/").pathComponents, NSArray(array: [1, "a b"]))
print(Range(NSRange(location: 1, length: 9), in: "ab") as Any, NSRange(2...4).intersection(NSMakeRange(4, 9))!, UUID(uuidString: "00112233-4455-6677-8899-AABBCCDDEEFF")!.uuid.1)
print(["bb", "a", "cc"].sorted(using: [KeyPathComparator(\.count, order: .reverse), KeyPathComparator(\.self)]), String(cString: text.utf8String!), NSSet(array: [1, 1]).count)
