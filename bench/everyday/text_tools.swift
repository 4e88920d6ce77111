// Slugs, word wrap, a cipher and palindromes, all by `Character`.
let words = "the quick brown Fox jumps over a lazy Dog, while café owners level their naïve radar; 42 times".split(separator: " ")
let paragraph = (0..<400).map { String(words[$0 * 7 % words.count]) }.joined(separator: " ")

func slug(_ text: String) -> String {
  String(text.lowercased().map { $0.isLetter || $0.isNumber ? $0 : "-" })
}

func wrap(_ text: String, width: Int) -> [String] {
  var lines: [String] = []
  var line = ""
  for word in text.split(separator: " ") {
    if line.count + word.count >= width {
      lines.append(line)
      line = ""
    }
    line += line.isEmpty ? String(word) : " " + word
  }
  return lines + [line]
}

func rotate(_ text: String) -> String {
  var result = ""
  for character in text {
    if let code = character.asciiValue, character.isLowercase {
      result.append(Character(UnicodeScalar((code - 97 + 13) % 26 + 97)))
    } else {
      result.append(character)
    }
  }
  return result
}

func capitalised(_ word: Substring) -> String { word.prefix(1).uppercased() + word.dropFirst() }

var total = 0
for round in 0..<200 {
  total += slug(paragraph).filter { $0 == "-" }.count
  total += wrap(paragraph, width: 40 + round % 30).count
  total += rotate(paragraph).hasPrefix("gur") ? 1 : 0
  total += paragraph.split(separator: " ").filter { $0.elementsEqual($0.reversed()) }.map(capitalised).count
  if let comma = paragraph.lastIndex(of: ",") { total += paragraph.distance(from: paragraph.startIndex, to: comma) }
}
print(total)
