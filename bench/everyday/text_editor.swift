// An editor with undo, on lines in several scripts: edits by column, searching, and a count of words.
struct Position { var line = 0, column = 0 }

enum Edit {
  case insert(String, at: Position)
  case delete(count: Int, at: Position)
}

struct Document {
  var lines: [String]

  /// Returns the edit that undoes it.
  mutating func apply(_ edit: Edit) -> Edit {
    switch edit {
    case .insert(let text, let at):
      let index = lines[at.line].index(lines[at.line].startIndex, offsetBy: at.column)
      lines[at.line].insert(contentsOf: text, at: index)
      return .delete(count: text.count, at: at)
    case .delete(let count, let at):
      let line = lines[at.line]
      let start = line.index(line.startIndex, offsetBy: at.column)
      let end = line.index(start, offsetBy: count, limitedBy: line.endIndex) ?? line.endIndex
      lines[at.line].removeSubrange(start..<end)
      return .insert(String(line[start..<end]), at: at)
    }
  }

  func find(_ word: String) -> [Position] {
    lines.enumerated().compactMap { number, line in
      line.firstRange(of: word).map { Position(line: number, column: line.distance(from: line.startIndex, to: $0.lowerBound)) }
    }
  }

  var wordCounts: [String: Int] {
    lines.reduce(into: [:]) { counts, line in
      for word in line.split(whereSeparator: { !$0.isLetter }) { counts[word.lowercased(), default: 0] += 1 }
    }
  }
}

var seed = 12345
func random(_ bound: Int) -> Int {
  seed = (seed * 1_103_515_245 + 12345) % 2_147_483_648
  return (seed >> 8) % bound
}

let words = ["Привет", "мир", "καλημέρα", "größer", "naïve", "café", "東京", "こんにちは", "안녕", "word", "The", "editor", "🙂", "año"]
let original = (0..<400).map { _ in (0..<10).map { _ in words[random(words.count)] }.joined(separator: " ") }
var document = Document(lines: original), history: [Edit] = [], found = 0, longest = 0
for round in 0..<30 {
  for _ in 0..<1000 {
    let line = random(document.lines.count)
    let at = Position(line: line, column: random(document.lines[line].count + 1))
    history.append(document.apply(random(2) == 0 ? .insert(words[random(words.count)] + " ", at: at) : .delete(count: 1 + random(9), at: at)))
  }
  found += document.find(words[round % words.count]).reduce(0) { $0 + $1.column }
  longest += document.lines.map(\.utf16.count).max()! + document.wordCounts.count
  found += document.lines.sorted().firstIndex(of: document.lines[0])!
}
print(found, longest, document.wordCounts.max { ($0.value, $0.key) < ($1.value, $1.key) }!)
while let edit = history.popLast() { _ = document.apply(edit) }
print(document.lines == original)
