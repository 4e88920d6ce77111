// Corners in which a shortcut is easy to get wrong. The output is that of swiftc's build.
let nan: Set<Double> = [.nan], byNaN = [Double.nan: 1]
print(nan == nan, nan == [.nan], byNaN.keys == byNaN.keys)
print(AnyHashable(Float80(1)) == AnyHashable(1), AnyHashable(Float80(0.5)) == AnyHashable(0.5), AnyHashable(Float80(1) / 3) == AnyHashable(1.0 / 3))

let wide = 0...Int.max, short = 1...3
print(wide[wide.index(wide.startIndex, offsetBy: 3)], wide[wide.index(wide.endIndex, offsetBy: -2)])
print(short.index(short.startIndex, offsetBy: 3) == short.endIndex, short.index(short.endIndex, offsetBy: -3) == short.startIndex)

// What is asked of a sequence that can be read only once.
func loud(_ name: String, _ count: Int) -> AnyIterator<Int> {
  var given = 0
  return AnyIterator {
    given += 1
    print(name, given, terminator: " ")
    return given <= count ? given : nil
  }
}
print(loud("a", 3).starts(with: loud("b", 2)))
print(loud("a", 1).starts(with: loud("b", 2)))
print(Array(IteratorSequence(loud("a", 1)).drop { _ in true }), loud("b", 5).suffix(0))

var members: Set = [1, 2, 3]
let position = members.firstIndex(of: 2)!
print(members.update(with: 2) as Any, members.update(with: 2) as Any, members[position])

func find<C: Collection>(_ element: C.Element, in all: C) -> C.Element? where C.Element: Equatable { all.firstIndex(of: element).map { all[$0] } }
print(find(.max - 1, in: 0..<Int.max) as Any, find(.max, in: wide) as Any, find(3, in: members) as Any, find(4, in: members) as Any)

// Appending to a word must not copy the whole text.
let text = "one two three"
var word = text.dropFirst(4).prefix(3), written = word, single = word
word += "!"
written.write("?")
single.append("!")
print(word.base, written.base, single.base, separator: "|")
print("".split(separator: "", omittingEmptySubsequences: false), "".split(separator: "ab", omittingEmptySubsequences: false))

// Short and long moves among UTF-16 code units agree with single steps.
let units = String(repeating: "a😀é", count: 90).utf16, positions = Array(units.indices) + [units.endIndex]
var isRight = true
for from in [0, 1, 2, 3, 181, 182, 358, 360] {
  for to in -2...362 {
    let limit = to < from ? units.startIndex : units.endIndex
    isRight = isRight && units.index(positions[from], offsetBy: to - from, limitedBy: limit) == (positions.indices.contains(to) ? positions[to] : nil)
  }
}
print(isRight)

// Patterns that overlap themselves, against a search at each position.
let letters = (0..<300).map { $0 * $0 / 7 % 5 < 3 ? "é" : "b" }.joined(), spelled = Array(letters)
for length in 1...9 {
  for bits in 0..<1 << min(length, 6) {
    let pattern: [Character] = (0..<length).map { bits >> ($0 % 6) & 1 == 0 ? "é" : "b" }
    let start = (0...300 - length).first { spelled[$0...].starts(with: pattern) }
    let found = letters.firstRange(of: String(pattern)).map { letters[..<$0.lowerBound].count..<letters[..<$0.upperBound].count }
    isRight = isRight && spelled.firstRange(of: pattern) == start.map { $0..<$0 + length } && found == spelled.firstRange(of: pattern)
  }
}
print(isRight, stride(from: 0, to: Int.max, by: 2).contains(-2), stride(from: 9, through: 0, by: -3).contains(0), stride(from: 0, to: 9, by: 3).contains(9))
