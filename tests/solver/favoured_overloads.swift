// Which of two overloads takes an argument that both could.
protocol Shape {}
protocol Polygon: Shape {}
struct Square: Polygon {}
extension Int: Shape {}
let count = 1, square: any Shape = Square(), double = { (value: Int) in value * 2 }

func list(_: Int...) -> String { "list" }
func list<Value>(_: Value) -> String { "generic" }
func table(_: [String: Any]) -> String { "dictionary" }
func table<Value>(_: Value) -> String { "generic" }
func run(_: Any) -> String { "any" }
func run(_: (Int) -> Int) -> String { "function" }
func runLent(_ body: (Int) -> Int) -> String { run(body) }
print(list(count), list(1), table(["a": 1]), run(double), run { $0 }, runLent(double))

func draw(_: any Shape) -> String { "shape" }
func draw(_: Int, width: Int = 1) -> String { "line" }
func open<Value: Shape>(_: Value?) -> String { "optional" }
func open<Value: Shape>(_: Value) -> String { "plain" }
func sort<Element>(_: [Element]) -> String { "array" }
func sort<Value: Hashable>(_: Value) -> String { "hashable" }
let numbers = [1]
print(draw(count), open(square), sort(numbers))

class Canvas { func add(_: any Polygon) -> String { "polygon" } }
class Layer<Content>: Canvas { func add(_: any Shape) -> String { "shape" } }
print(Layer<Int>().add(Square()), Layer<Int>().add(1))

protocol Drawing {}
extension Drawing { func fill(_: Square) -> String { "square" } }
struct Sketch: Drawing {
  func fill(_: any Shape) -> String { "shape" }
}
struct Parser {
  let kind: String
  init(_: (Int) -> Int) { kind = "total" }
  init(_: (Int) -> Int?) { kind = "partial" }
}
print(Sketch().fill(Square()), Parser { let next = $0 + 1; return next }.kind)

protocol Scalable {
  associatedtype Unit
  static func * (left: Self, right: Self) -> String
}
protocol Sized: Scalable {}
extension Scalable { static func * (left: Self, right: Self) -> String { "witness" } }
extension Scalable where Unit == Int { static func * (left: Self, right: Self) -> String { "constrained" } }
extension Scalable where Self == Length<Int> { var name: String { "exact" } }
extension Sized { var name: String { "refined" } }
struct Length<Unit>: Sized {}
print(Length<Int>() * Length<Int>(), Length<Int>().name)

class Store<Item> { func load() -> String { "base" } }
class Cache<Item>: Store<Item> {}
extension Cache where Item == Int { func load() -> String { "numbers" } }
print(Cache<Int>().load(), Cache<String>().load())

func visit(_: (Int) -> Void) -> String { "visitor" }
func visit<Value>(_: Value) -> String { "value" }
func perform(_: () -> Void) -> String { "action" }
func perform<Result>(_: () -> Result) -> String { "\(Result.self)" }
func check(_: () -> Bool) -> String { "test" }
func check(_: Any) -> String { "any" }
print(visit { _ in 1 }, perform { fatalError() }, check { print("unused"); return 1 })
