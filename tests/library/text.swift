// Text around the boundaries of its representation: small and large, ASCII and not, whole and sliced.
let long = "0123456789abcdefghijklmnopqrstuvwxyzé"
for length in [0, 7, 8, 9, 15, 16, 17] {
  for start in [0, 1, 8, 20] {
    let slice = long.dropFirst(start).prefix(length)
    var built = ""
    for character in slice { built.append(character) }
    var roomy = ""
    roomy.reserveCapacity(64)
    roomy += slice
    precondition(built == String(slice) && built == roomy && slice == roomy && !(built < roomy))
    precondition(Set([built, roomy, String(slice)]).count == 1 && slice.hashValue == roomy.hashValue)
    print(built.uppercased(), terminator: " ")
  }
}
print()
print("K" == "\u{212A}", Character(";") == "\u{37E}", Set(["K", "\u{212A}"]).count, "a" < "a\0", "ab" < "b", "e\u{301}" > "f")
print("a\r\nb".hasPrefix("a\r"), "a\r\n".hasSuffix("\n"), "e\u{301}".hasPrefix("e"), "é!".hasPrefix("e\u{301}"), "x".hasSuffix(""))
print("a,b\r\n,\u{301}c,".split(separator: ","), "a b  c".split(separator: " ", maxSplits: 1), "क्षि".count)
debugPrint("\u{301}a", "\n\u{301}", "é\u{7F}\u{85}", "\u{200D}", Unicode.Scalar(233), "ab".utf8, "ab".utf16, "ab".unicodeScalars)
let plain = String(repeating: "0123456789", count: 5) + "e\u{301}\r\nxyz"
print([17, 49, 50, 51, 52].map { plain[plain.index(plain.startIndex, offsetBy: $0)] }, plain.count)
print("banana".ranges(of: "an").count, "banana".replacing("an", with: "-"), "banana".trimmingPrefix("ba"), "banana".contains("nan"))
print(Array("a😀b".utf16.dropFirst(2)), String("a😀b".utf16.prefix(2)) as Any, "ǅß".uppercased(), "@[`{".lowercased(), "@[`{".uppercased())
print("a\r\nb\n".ranges(of: "\n").count, "a\r\nb".contains("a\r"), "ab".ranges(of: "").count, "xaby".dropLast(2).contains("ab"), "é::b".split(separator: "::"))
var repaired = 0
for lead in UInt8(0x7F)...0xFF {
  for second in [0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0] as [UInt8] {
    for tail in [[], [0x80], [0xBF, 0x80], [0x80, 0x41]] as [[UInt8]] {
      repaired = String(decoding: [lead, second] + tail, as: UTF8.self).utf8.reduce(repaired) { ($0 * 31 + Int($1)) % 1_000_003 }
    }
  }
}
print(repaired)
