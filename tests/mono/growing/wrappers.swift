// Recursion on the library's sequence wrappers, and an eraser that wraps what it hides.
let one = CommandLine.arguments.count

func sieve<C: Collection>(_ numbers: C, _ found: [Int] = []) -> [Int] where C.Element == Int {
  guard let prime = numbers.first else { return found }
  return sieve(numbers.lazy.filter { $0 % prime != 0 }, found + [prime])
}
print(sieve(2..<30 * one))

func flips<C: BidirectionalCollection>(_ items: C, _ count: Int) -> String {
  count == 0 ? "\(Array(items)) \(items.last!) \(C.self)" : flips(items.reversed(), count - 1)
}
for count in 0..<6 { print(flips([1, 2, 3], count * one)) }
print(flips("abc", 9 * one))

func drops<S: Sequence>(_ items: S, _ count: Int) -> [S.Element] {
  count == 0 ? Array(items) : drops(items.dropFirst(), count - 1)
}
print(drops(1...60, 55 * one))

func doubles<S: Sequence>(_ items: S, _ count: Int) -> Int where S.Element == Int {
  count == 0 ? items.reduce(0, +) : doubles(items.lazy.map { $0 * 2 }, count - 1)
}
print(doubles([1, 2], 20 * one))

class Source<Element> {
  func all() -> [Element] { [] }
  func rest() -> Source<Element> { self }
}
final class Hidden<S: Sequence>: Source<S.Element> {
  let base: S
  init(_ base: S) { self.base = base }
  override func all() -> [S.Element] { Array(base) }
  override func rest() -> Source<S.Element> { Hidden<DropFirstSequence<S>>(base.dropFirst()) }
}
var source: Source<Character> = Hidden("abcdefgh")
for _ in 0..<5 * one { source = source.rest() }
print(source.all(), type(of: source))

var erased = AnySequence(1...100)
for _ in 0..<97 * one { erased = erased.dropFirst() }
print(Array(erased))
