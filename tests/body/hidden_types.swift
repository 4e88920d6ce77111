// Values whose types are behind `some`, `any` or a result builder.

protocol Node {
  var name: String { get }
  func visit(_ action: (Self) -> Void)
  static func prepare(_ action: ((Self) -> Void)?)
}
struct Leaf: Node {
  let name = "leaf"
  func visit(_ action: (Leaf) -> Void) { action(self) }
  static func prepare(_ action: ((Leaf) -> Void)?) { action?(Leaf()) }
}
let node: any Node = Leaf()
let bound = node.visit, unbound = (any Node).visit
bound { print($0.name) }
unbound(node)({ print($0.name) })
type(of: node).prepare { (made: any Node) in print(made.name) }

protocol Source<Item> {
  associatedtype Item
  func again() -> any Source<Item>
}
struct Numbers: Source {
  func again() -> any Source<Int> { self }
}
func show(_ source: any Source) { print(type(of: [source.again()])) }
show(Numbers())

func unlessImpossible(_ isPossible: Bool) -> some Equatable { if isPossible { 1 } else { fatalError() } }
func newest() -> some Equatable { if #available(macOS 13, *) { return 2 } else { return "old" } }
func newestFirst() -> some Equatable {
  if #available(macOS 13, *) { return 3 }
  return "old"
}
func oldestFirst() -> some Equatable {
  if #unavailable(macOS 13) { return "old" }
  return 4
}
print(unlessImpossible(true), newest(), newestFirst(), oldestFirst())
for each: some Equatable in [5] { print(each) }

@resultBuilder enum Layers {
  static func buildBlock<T>(_ value: T) -> T { value }
  static func buildOptional<T>(_ value: T?) -> T? { value }
  @available(*, unavailable) static func buildPartialBlock(first: Int) -> Int { 0 }
  @available(*, unavailable) static func buildPartialBlock(accumulated: Int, next: Int) -> Int { 0 }
}
@Layers func nested(_ isOn: Bool) -> some Any { if isOn { if isOn { 42 } } }
@Layers func parsed(_ isOn: Bool) -> some Any { if isOn { Int("x") } }
print(nested(true), nested(false), parsed(true), parsed(false))
