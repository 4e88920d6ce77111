/// How a coder was reached from the one around it. A path is gathered from these only when someone asks for it.
enum JSONStep {
  case key(any CodingKey)
  case index(Int)

  var key: any CodingKey {
    switch self {
    case .key(let key): return key
    case .index(let index): return PathKey(intValue: index)
    }
  }
}

/// A dictionary's keys are data, so key strategies leave them alone.
protocol StringKeyed {}
extension Dictionary: StringKeyed where Key == String {}

func camelCased(_ key: String) -> String {
  let words = key.split(separator: "_")
  guard words.count > 1 else { return key }
  let joined = words[0].lowercased() + words.dropFirst().map { $0.capitalized }.joined()
  return key[..<words[0].startIndex] + joined + key[words.last!.endIndex...]
}

/// `myURLPath` becomes `my_url_path`.
func snakeCased(_ key: String) -> String {
  let letters = Array(key)
  var result = ""
  for (index, letter) in letters.enumerated() {
    let precedesLower = index + 1 < letters.count && letters[index + 1].isLowercase
    if letter.isUppercase && index > 0 && (!letters[index - 1].isUppercase || precedesLower) { result += "_" }
    result += letter.lowercased()
  }
  return result
}
