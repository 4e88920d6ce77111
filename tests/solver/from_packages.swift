// Inference that real packages lean on.
import Foundation

func show<T>(_ value: T) { print(T.self, value) }
let numbers = [3, 1, 2]

// What a closure's statements give decides what is done with it, and the other way round.
show(numbers.reduce(0) { sum, n in let next = sum + Double(n); return next })
show(numbers.map { n in let pair = [n, n]; return pair }.joined(separator: [0]).map { $0 })

infix operator <>: AdditionPrecedence
protocol Joinable { static func <> (left: Self, right: Self) -> Self }
extension Int: Joinable { static func <> (left: Int, right: Int) -> Int { left + right } }
extension Optional: Joinable where Wrapped: Joinable {
  static func <> (left: Self, right: Self) -> Self {
    guard let left, let right else { return left ?? right }
    return left <> right
  }
}
show(numbers.first <> nil <> 2)

func unbox<T: BinaryInteger & Decodable>() -> T { 1 }
func unbox<T: Decodable>() -> T { fatalError() }
func decode<T: BinaryInteger & Decodable>(_: T.Type) -> T { unbox() }
struct Job<Failure: Error> {
  init(_: () -> Void) where Failure == Never {}
  init(_: () throws -> Void) where Failure == any Error {}
}
show(decode(Int8.self))
show(Job {})

func stored<T>() -> T { fatalError() }
func stored<T: Joinable>() -> T? { nil }
protocol Counter { func count() -> Int }
protocol Tally { func count() -> Int }
struct Both: Counter, Tally { func count() -> Int { 1 } }
func total(_ value: some Counter & Tally) -> Int { value.count() }
struct All<Value> { let values: [Value]; func done(_ body: ([Value]) -> Void) { body(values) } }
func all<C: Counter>(_ counters: [C]) -> All<C> { All(values: counters) }
func all(_ counters: [any Counter]) -> All<Any> { All(values: counters) }
func stored<T: Joinable>() -> [String: T]? { [:] }
func stored<T>() -> T? { nil }
func <> <A, B>(left: All<A>, right: All<B>) -> All<B> { right }
func lift<Value>(_ value: Value) -> All<Value> { All(values: [value]) }
func named(_ n: Int) -> All<(low: Int, high: Int)> { lift(()) <> lift((n, n)) }
print(stored() as [String: Int]? as Any, named(1))
let absent: Int? = stored()
all([Both()]).done { counters in print(absent as Any); print(total(counters[0])) }

func expect<T>(_ value: @autoclosure () throws -> T?, file: String = "") -> String { "autoclosure" }
func expect<T>(_ file: String = "", body: () throws -> T?) -> String { "function" }
extension String.Encoding { var widest: Int { max(1, 2) } }
print(expect { try one() }, String.Encoding.utf8.widest)

protocol Provider {}
struct Files: Provider {}
extension Provider where Self == Files { static func files() -> any Provider { Files() } }
func register(_ provider: any Provider) { print(provider) }
func start(with provider: @autoclosure () -> some Provider = Files()) { show(provider()) }
register(.files())
start()

let name: StaticString = "name", bytes: [UInt8] = [97, 0]
print(strlen(name.utf8Start), strlen(bytes))

struct Table: ExpressibleByDictionaryLiteral {
  var count = 0
  init(dictionaryLiteral: (String, Int)...) {}
}
func one() throws -> Int { 1 }
if let table: Table = try? numbers.reduce(into: [:], { table, _ in table.count += try one() }) { print(table) }
func nothing() -> Any? { [:] }
print(type(of: nothing()!))

struct Styled: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    var pieces: [String] = []
    init(literalCapacity: Int, interpolationCount: Int) {}
    mutating func appendLiteral(_ text: String) { pieces.append(text) }
    mutating func appendInterpolation(_ text: String, weight: Int) { pieces.append("plain \(text)") }
    mutating func appendInterpolation(_ text: Styled, weight: Int) { pieces += text.pieces }
  }
  var pieces: [String]
  init(stringLiteral text: String) { pieces = [text] }
  init(stringInterpolation: StringInterpolation) { pieces = stringInterpolation.pieces }
}
print("a\("\("b", weight: 1)c", weight: 2)" as Styled)

struct Counted<Element> { var count = 1 }
@dynamicMemberLookup struct Lenient<Value> {
  subscript<Element, Part>(dynamicMember path: KeyPath<Counted<Element>, Part>) -> Part where Value == [Element] {
    Counted()[keyPath: path]
  }
  subscript<Part>(dynamicMember path: KeyPath<Table, Part>) -> Part where Value == Int { ([:] as Table)[keyPath: path] }
}
print(Lenient<[Int]>().count)

indirect enum Path { case `self`, child(Path) }
let path: Path? = .child(.self)
extension Error { var code: Int { (self as NSError).code } }
struct Broken: Error {}
print(path!, Broken().code)

class Base { func configured() -> Self { self } }
class Derived: Base {
  var level = 1
  override func configured() -> Self { let made = super.configured(); made.level = 2; return made }
}
struct Item {}
protocol Source { associatedtype Item; func next() -> Item }
struct Zeros: Source { func next() -> Int { 0 }; func first() -> Int { Item() } }
print(Derived().configured().level, Zeros().first())

@propertyWrapper struct Kept<Value> { var wrappedValue: Value }
struct Chosen {
  @Kept var size = if let count = Int("2") { count } else { 0 }
  @Kept var name: String = switch Int("x") { case nil: "none"; default: "some" }
}
print(Chosen().size, Chosen(size: 1).name)

final class Tokens {
  let all: [Int]
  static func twice(_ n: Int) -> Int { n * 2 }
  init() { all = numbers.map { n in let doubled = Self.twice(n); return doubled } }
}
print(Tokens().all)

// Where a `CGFloat` meets a `Double`, the result is a `Double`.
let (wide, narrow): (Double, CGFloat) = (1.5, 2)
print(type(of: narrow * wide), type(of: max(narrow, wide)), type(of: [narrow, wide]), type(of: sin(narrow)))
