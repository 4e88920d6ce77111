// Seeded comparisons, searches and edits of awkward text, cut at any scalar. The sums are those of swiftc's build.
var state: UInt64 = 5
func random(below bound: Int) -> Int {
  state = state &* 6364136223846793005 &+ 1442695040888963407
  return Int(state >> 33) % bound
}

let pieces = [
  "a", "b", "K", "\u{212A}", "é", "e", "\u{301}", "\u{323}", "語", "😀", "\u{200D}", "🇫", "\r", "\n", "\u{1112}", "\u{1161}", "하", " ", "aaaaaaaa", "ß",
]
func randomText() -> String { (0..<random(below: 9)).map { _ in pieces[random(below: pieces.count)] }.joined() }

var sums: [String: Int] = [:]
func record(_ topic: String, _ values: Any...) {
  for byte in values.description.utf8 { sums[topic] = sums[topic, default: 0] &* 31 &+ Int(byte) }
}

for _ in 0..<3000 {
  var text = randomText()
  let other = random(below: 3) == 0 ? pieces[random(below: pieces.count)] : randomText()
  let cuts = Array(text.unicodeScalars.indices) + [text.endIndex]
  let first = random(below: cuts.count), bounds = cuts[first]..<cuts[first + random(below: cuts.count - first)]
  var part = text[bounds]
  record("compare", text == other, text < other, part < other, text.hasPrefix(other), text.hasSuffix(other), part.hasPrefix(other), part.hasSuffix(other))
  if !other.isEmpty { record("search", text.contains(other), text.split(separator: other), text.replacing(other, with: "-"), text.split(separator: "\n")) }
  record("walk", part.count, String(part.reversed()), part.dropLast(), part.suffix(2), part.utf16.count, text.distance(from: bounds.lowerBound, to: bounds.upperBound))
  switch random(below: 4) {
  case 0: part.append(contentsOf: other)
  case 1: part.insert(contentsOf: other, at: part.startIndex)
  case 2: _ = part.popLast()
  default: part.unicodeScalars.append("\u{301}")
  }
  precondition(text.utf16.count == Array(text.utf16).count)
  switch random(below: 3) {
  case 0: text.replaceSubrange(bounds, with: other)
  case 1: text.removeAll { $0 == "a" }
  default: text.insert(contentsOf: other, at: bounds.lowerBound)
  }
  record("edit", part, part.count, text, text.count, text.uppercased())
  precondition(text.utf16.count == text.unicodeScalars.reduce(0) { $0 + $1.utf16.count })
  precondition(text.hashValue == String(text.unicodeScalars.map(Character.init)).hashValue)
}
for (topic, sum) in sums.sorted(by: <) { print(topic, sum) }
