// Polymorphic recursion on arrays, tuples, optionals, functions and structs.
let one = CommandLine.arguments.count
final class Token: CustomStringConvertible {
  nonisolated(unsafe) static var live = 0
  init() { Token.live += 1 }
  deinit { Token.live -= 1 }
  var description: String { "token" }
}

func arrays<T>(_ value: T, _ depth: Int) -> String {
  depth == 0 ? "\(value) \(T.self)" : arrays([value], depth - 1)
}
for depth in [0, 1, 2, 3, 4, 7] { print(arrays(1, depth * one)) }
print(arrays(Token(), 6 * one), Token.live)
print(arrays(1, 300 * one).count)

func grown<T>(_ value: T, _ depth: Int) -> Any { depth == 0 ? value : grown([value], depth - 1) }
func grownType<T>(_: T.Type, _ depth: Int) -> Any.Type { depth == 0 ? T.self : grownType([T].self, depth - 1) }
print(type(of: grown(1, 9)) == grownType(Int.self, 9), type(of: grown(1, 9)) == grownType(Int.self, 10))
print(grownType(Int.self, 3) == [[[Int]]].self, String(reflecting: grownType(Bool.self, 6)))
print(Set((0..<40).map { ObjectIdentifier(grownType(Int.self, $0 % 20)) }).count)
print(grown(1, 3) as? [[[Int]]] as Any, (grown(2, 8) as? [Any])?.count as Any)
func holds<T>(_ value: T, _ other: Any, _ depth: Int) -> Bool {
  depth == 0 ? other is T : holds([value], other, depth - 1)
}
print((6...10).map { holds(1, grown(1, 8), $0) })

protocol Tag { static var tag: String { get } }
extension Int: Tag { static var tag: String { "int" } }
extension Array: Tag where Element: Tag { static var tag: String { Element.tag + "s" } }
print((grown(1, 8) as? any Tag).map { type(of: $0).tag } as Any, grown(Token(), 8) is any Tag)

func changes<T: Equatable>(_ value: inout T, _ depth: Int, _ change: (inout T) -> Void) {
  if depth == 0 { return change(&value) }
  var list = [value, value]
  let before = list
  changes(&list, depth - 1) { change(&$0[1]) }
  if depth == 1 { print(list == before, list[0] == before[0], list.map { $0 == value }) }
  for element in list.reversed().dropLast() { value = element }
}
var number = 1
changes(&number, 7 * one) { $0 += 41 }
print(number)

func pairs<T>(_ value: T, _ depth: Int) -> String {
  if depth == 0 { return "\(value)" }
  var pair = (value, value)
  swap(&pair.0, &pair.1)
  return pairs(pair, depth - 1)
}
print(pairs(Token(), 3 * one), Token.live)
func firstOfPairs<T>(_ value: T, _ depth: Int) -> T {
  depth == 0 ? value : firstOfPairs((value, depth), depth - 1).0
}
print(firstOfPairs("start", 500 * one))

func optionals<T>(_ value: T, _ depth: Int) -> T? {
  if depth == 0 {
    print(value, T.self, value as? Int as Any)
    return value
  }
  var wrapped: T? = nil
  if depth != 100 { wrapped = value }
  return optionals(wrapped, depth - 1) ?? nil
}
print(optionals(7, 6 * one) as Any)

func delayed<T>(_ value: T, _ depth: Int) -> T {
  if depth == 0 { print(T.self) }
  return depth == 0 ? value : delayed({ value }, depth - 1)()
}
print(delayed(Token(), 6 * one), Token.live)

struct Labelled<T> {
  var label: String
  var inner: T
  init?(_ label: String, _ inner: T) {
    self.label = label
    if label.isEmpty { return nil }
    self.inner = inner
  }
}
func labels<T>(_ value: T, _ depth: Int) {
  guard let first = Labelled(String(repeating: "x", count: depth), value) else {
    print(value)
    return
  }
  var second = first
  second.label += "!"
  print(first.label, second.label, Mirror(reflecting: second).children.map { "\($0.label!): \(type(of: $0.value))" })
  labels(second, depth - 1)
}
labels(Token(), 5 * one)
print(Token.live)
