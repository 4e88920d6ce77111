// Walks a document of `Any`, as code that reads untyped JSON does.
func makeDocument(_ depth: Int, _ seed: Int) -> Any {
  if depth == 0 {
    switch seed % 4 {
    case 0: return seed
    case 1: return Double(seed) / 2
    case 2: return "leaf \(seed)"
    default: return seed % 8 == 3
    }
  }
  if depth % 2 == 0 { return (0..<4).map { makeDocument(depth - 1, seed * 3 + $0) } }
  var object: [String: Any] = [:]
  for (index, key) in ["id", "name", "items", "meta"].enumerated() {
    object[key] = makeDocument(depth - 1, seed * 5 + index)
  }
  return object
}

func weight(_ value: Any) -> Int {
  switch value {
  case let number as Int: return number % 10
  case let real as Double: return Int(real) % 7
  case let text as String: return text.count
  case let list as [Any]: return list.reduce(0) { $0 + weight($1) }
  case let object as [String: Any]: return object.values.map(weight).reduce(1, +)
  case let other as CustomStringConvertible: return other.description.count
  default: return 0
  }
}

var total = 0
for round in 0..<10 {
  let document = makeDocument(7, round)
  for _ in 0..<5 { total += weight(document) }
}
print(total)
