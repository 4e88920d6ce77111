// Parameter packs: expansion, iteration, requirements and variadic types.
func tuple<each T>(_ values: repeat each T) -> (repeat each T) { (repeat each values) }
print(tuple(1, "a", 2.5), tuple(7), tuple())

func zipped<each A, each B>(_ a: repeat each A, with b: repeat each B) -> (repeat (each A, each B)) {
  (repeat (each a, each b))
}
print(zipped(1, "x", with: true, [2]))

func count<each T>(_ values: repeat each T) -> Int {
  var total = 0
  for _ in repeat each values { total += 1 }
  return total
}
print(count(), count(1), count(1, "b", 3.0))

func allEqual<each T: Equatable>(_ left: (repeat each T), _ right: (repeat each T)) -> Bool {
  for (a, b) in repeat (each left, each right) {
    guard a == b else { return false }
  }
  return true
}
print(allEqual((1, "a", [1]), (1, "a", [1])), allEqual((1, "a"), (1, "b")), allEqual(3, 3))

func firsts<each C: Collection>(_ lists: repeat each C) -> (repeat (each C).Element?) { (repeat (each lists).first) }
print(firsts([1, 2], "xyz", 5..<5))

func names<each T>(_ types: repeat (each T).Type) -> [String] {
  var names: [String] = []
  repeat names.append(String(describing: (each T).self))
  return names
}
print(names(Int.self, [String].self))

struct Row<each Cell> {
  var cells: (repeat each Cell)
  init(_ cells: repeat each Cell) { self.cells = (repeat each cells) }
  func map<each Output>(_ transforms: repeat (each Cell) -> each Output) -> Row<repeat each Output> {
    Row<repeat each Output>(repeat (each transforms)(each cells))
  }
  func adding<Last>(_ last: Last) -> Row<repeat each Cell, Last> { .init(repeat each cells, last) }
  func apply<R>(_ body: (repeat each Cell) throws -> R) rethrows -> R { try body(repeat each cells) }
  var width: Int { count(repeat each cells) }
}
extension Row: CustomStringConvertible where repeat each Cell: CustomStringConvertible {
  var description: String {
    var parts: [String] = []
    for cell in repeat each cells { parts.append(cell.description + "/\(width)") }
    return parts.joined(separator: " | ")
  }
}
let row = Row(2, "ab").adding(1.5)
print(row, type(of: row), row.cells.1, Row().width)
print(row.map({ $0 * 2 }, { $0.count }, { [$0] }), row.apply { "\($0)\($1)\($2)" })

func call<each A, R>(_ function: (repeat each A) -> R, with arguments: repeat each A) -> R { function(repeat each arguments) }
print(call({ $0 + $1 }, with: 1, 2), call(max, with: 1.5, 0.5), call({ "none" }))

func curried<First, each Rest, R>(_ function: @escaping (First, repeat each Rest) -> R, _ first: First) -> (repeat each Rest) -> R {
  { (rest: repeat each Rest) in function(first, repeat each rest) }
}
func volume(_ a: Int, _ b: Int, _ c: Int) -> Int { a * b * c }
let doubled: (Int, Int) -> Int = curried(volume, 2)
print(doubled(3, 4))

protocol Parsed { init?(_ text: String) }
extension Int: Parsed {}
extension Bool: Parsed {}
struct Bad: Error { let text: String }
func parse<each T: Parsed>(_ line: String) throws -> (repeat each T) {
  var words = line.split(separator: " ").makeIterator()
  func next<U: Parsed>(_: U.Type) throws -> U {
    let word = String(words.next() ?? "")
    guard let value = U(word) else { throw Bad(text: word) }
    return value
  }
  return (repeat try next((each T).self))
}
let (number, flag): (Int, Bool) = try parse("12 true")
print(number, flag)
do { let _: (Int, Int) = try parse("1 x") } catch { print(error) }

final class Noisy {
  let name: String
  init(_ name: String) { self.name = name }
  deinit { print("freed", name) }
}
func exits<each T>(_ values: repeat each T) {
  outer: for round in 0..<3 {
    for value in repeat each values {
      if value is String || value is Double { continue }
      if value is Bool, round == 0 { continue outer }
      if value is Bool, round == 1 { break }
      if value is Noisy { break outer }
      print(round, value)
    }
    print("end of", round)
  }
}
exits(1, "skip", 2.5, false, Noisy("n"), 4)

func wrapped<each T>(_ values: repeat each T) -> (Int, repeat [each T]?) { (0, repeat [each values]) }
func prefer<T>(_: T) -> String { "one" }
func prefer<each T>(_: repeat each T) -> String { "many" }
print(wrapped(1, "a"), prefer(1), prefer(1, 2))
typealias Pair<each T> = (repeat each T, Int)
print(Pair<String, Bool>.self)
// RUN: %apus -suppress-warnings -emit-sil %s -o %t.sil && %apus -suppress-warnings -emit-sil %t.sil | diff %t.sil -
