// Anagrams, a trie and word ladders, on strings as keys.
final class Trie {
  var children: [Character: Trie] = [:]
  var isWord = false

  func insert(_ word: String) {
    var node = self
    for letter in word {
      if node.children[letter] == nil { node.children[letter] = Trie() }
      node = node.children[letter]!
    }
    node.isWord = true
  }

  func completions(of prefix: String) -> [String] {
    var node: Trie? = self
    for letter in prefix { node = node?.children[letter] }
    return node?.words(after: prefix) ?? []
  }

  func words(after prefix: String) -> [String] {
    (isWord ? [prefix] : []) + children.sorted { $0.key < $1.key }.flatMap { $0.value.words(after: prefix + String($0.key)) }
  }
}

func ladder(from start: String, to end: String, in words: Set<String>) -> Int? {
  var seen: Set = [start], queue = [(word: start, steps: 0)]
  while !queue.isEmpty {
    let (word, steps) = queue.removeFirst()
    if word == end { return steps }
    for position in 0..<word.count {
      var letters = Array(word)
      for letter in "abcdefgh" {
        letters[position] = letter
        let next = String(letters)
        if words.contains(next) && seen.insert(next).inserted { queue.append((next, steps + 1)) }
      }
    }
  }
  return nil
}

var seed: UInt64 = 7
func random(_ bound: Int) -> Int {
  seed = seed &* 6364136223846793005 &+ 1442695040888963407
  return Int(seed >> 33) % bound
}

let alphabet = Array("abcdefgh")
let words = (0..<20_000).map { _ in String((0..<5).map { _ in alphabet[random(8)] }) }
let trie = Trie()
words.forEach(trie.insert)
print(words.prefix(600).map { trie.completions(of: String($0.prefix(2))).count }.reduce(0, +))
let anagrams = Dictionary(grouping: words) { String($0.sorted()) }
print(anagrams.count, anagrams.values.map(\.count).max()!)
let known = Set(words)
print((0..<3).map { ladder(from: words[$0], to: words[$0 + 100], in: known) ?? -1 })
