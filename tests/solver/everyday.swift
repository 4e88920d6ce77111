// Expressions whose types come from several directions at once.
func show<T>(_ value: T) { print(value, type(of: value)) }
struct Item: Hashable { var name: String; var price: Double; var count: Int; var tags: [String] = [] }
enum Colour: String, CaseIterable { case red, green, blue }
class Animal { func name() -> String { "animal" } }
class Cat: Animal { override func name() -> String { "cat" } }
class Dog: Animal {}
let items = [Item(name: "a", price: 1.5, count: 2), .init(name: "b", price: 3, count: 1, tags: ["x", "y"])]
let words = "the quick brown fox jumps over the lazy dog".split(separator: " ").map(String.init)
let numbers = [5, 3, 8, 1]
let maybe: Int? = 3
let bytes: [UInt8] = [1, 2, 250]

show(items.reduce(0) { $0 + $1.price * Double($1.count) })
show(items.map(\.price).reduce(0, +) / Double(items.count))
show(words.reduce(into: [:]) { $0[$1, default: 0] += 1 }["the"])
show(Dictionary(grouping: words, by: { $0.count }).mapValues { $0.count }.sorted { $0.key < $1.key }.map { "\($0)=\($1)" })
show(Dictionary(uniqueKeysWithValues: zip(1..., words))[2] ?? "none")
show(words.sorted { ($0.count, $0) < ($1.count, $1) }.prefix(3).joined(separator: ","))
show(numbers.enumerated().filter { $0.offset % 2 == 0 }.map { $0.element * 2 })
show(numbers.enumerated().map { index, value in Double(index) / Double(value) }.max() ?? 0)
show(zip(numbers, numbers.dropFirst()).map { $1 - $0 })
show(zip(numbers, numbers).map(*).reduce(0, +))
show(numbers.sorted(by: >).first.map { $0 * 2 } ?? -1)
show(["1", "x", "3"].compactMap { Int($0) })
show(["1", "x"].compactMap(Int.init))
show([[1, 2], [3]].flatMap { $0 })
show([maybe, nil, 4].compactMap { $0 })
show([1, 2.5, 3])
show([[1], [2.5], []])
show([(1, "a"), (2, "b")].map { "\($0.0)\($0.1)" })
show(["a": [1], "b": []].keys.sorted())
show([Cat(), Dog()].map { $0.name() })
show(maybe == 3 ? "yes" : nil)
show(maybe.map { $0 > 2 } == true)
show(maybe.flatMap { $0 > 5 ? $0 : nil })
show((maybe ?? 0) + (numbers.first ?? 0) * 2)
show(maybe ?? numbers.first ?? 7)
show(max(1, 2.5, 2))
show(min(numbers[0], 10) + abs(-3))
show(1 << numbers[1] | 1)
show(bytes[0] << 4 | bytes[1] & 0x0F)
show(bytes.reduce(0) { $0 << 8 | UInt32($1) })
show(bytes.map { String($0, radix: 16) }.joined())
show(Int(bytes[2]) * 2 > 255 && !bytes.isEmpty || numbers.contains { $0 < 0 })
show(stride(from: 0, to: 1, by: 0.25).map { $0 * 2 })
show((1...4).map { x in (1...x).reduce(1, *) })
show((0..<3).flatMap { i in (0..<2).map { j in (i, j) } }.count)
show(Array(repeating: Array(repeating: 0.0, count: 2), count: 2))
show([[Int]](repeating: [], count: 2))
show(Set(numbers).union([1, 9]).subtracting([5]).sorted())
show(Colour.allCases.first { $0 != .red }?.rawValue.uppercased())
show(Colour(rawValue: "blue") == .blue)
show([Colour.red, .blue].contains(.green))
show(numbers[1...].map { -$0 } + [0] + numbers[..<1])
show(String(words[1].reversed()) + String(repeating: "-", count: 2) + String(3) + String(2.5))
show(words.lazy.filter { $0.hasPrefix("t") }.map { $0.count }.first)
show("hello".filter { "aeiou".contains($0) }.count)
show("abc".map { $0 == "b" ? "_" : $0 })
show("abc".unicodeScalars.map { $0.value - 96 })
show(items.max { a, b in a.price < b.price }!.name)
show(items.flatMap(\.tags).isEmpty ? 0 : 1.5)
show(numbers.map { n -> String in
  if n > 4 { return "big" }
  return "small"
})
show(numbers.compactMap { n in
  guard n > 4 else { return nil }
  return n * 2
} as [Int])
show(numbers.map { n in
  let half = Double(n) / 2
  return (n, half)
}.map { Double($0) + $1 })
show(numbers.map { if $0 > 4 { "big" } else { "small" } })
show({ (a: Int, b: Int) in a * b }(3, 4))
show({ $0 + 1 }(2))
let transforms: [(Double) -> Double] = [{ $0 * 2 }, { $0 + 1 }, abs, { _ in 0 }, (-)]
show(transforms.map { $0(2) })
let table: [String: Any] = ["n": 1, "list": [1, "two", 3.0], "nested": ["k": maybe as Any]]
show(table["list"].map { "\($0)" })
show((table["n"] as? Int).map(Double.init) ?? .nan)
let ratio: Float = 1 / 3 + 2 * (1 - 0.5)
show(ratio)
let big: Int64? = 1 << 40
show(big)
let range: ClosedRange<UInt8> = 1...3
show(range.map { $0 * 2 })
show(2.0.squareRoot() * .pi / 180 < 1)
show(-numbers[0].magnitude.distance(to: 2 + 5))
var grid = [[0, 0], [0, 0]]
(grid[0][1], grid[1][0]) = (1, 2)
grid[1] += [3]
grid.indices.forEach { grid[$0].sort(by: >) }
show(grid)
var cache: [Int: [String]] = [:]
cache[1, default: []].append("x")
cache[1]?.append("y")
cache[2] = nil
show(cache)
let kind = switch numbers.count { case 0: "none"; case 1...3: "few"; default: "many" }
show(kind)
show(Result { try [1].map { (n: Int) throws in n } }.map { $0.count }.map { $0 + 1 } as Result<Int, any Error>)
show(sequence(first: 1) { $0 < 50 ? $0 * 3 : nil }.map { $0 })
show(numbers.allSatisfy((0..<10).contains))
show(numbers.firstIndex(of: 8).map { numbers[..<$0] }?.count ?? 0)
show(words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.last!)
show(Double(numbers.reduce(0, +)) / Double(numbers.count) * 100 / 2 - 1)
