// Rules of inference that only a few expressions need.
let shuffled: (x: Int, y: String) = (y: "why", x: 1)
let moved: (Int, a: Double?) = (a: 2.5, 3)
print(shuffled, moved)

func describe<T>(_ value: T = 1) -> String { "\(T.self)" }
func total<C: Collection>(_ values: C = [1, 2, 3]) -> Int { values.count }
print(describe(), describe("a"), total(), total("ab"))

var counter = 1
_ = { $0 += 1 }(&counter)
print(counter)

func handlers(first: (() -> Void)? = nil, second: (() -> Void)? = nil) { print(first != nil, second != nil) }
func differing(plain: () -> Void = {}, numbered: (Int) -> Void = { _ in }) { plain(); numbered(4) }
handlers {}
handlers {} second: {}
differing { print("plain") }
differing { print($0) }

struct Item { var size = 3 }
print(Optional(Item())[keyPath: \Item?.?.size] as Any)

let mixed: [Any?] = [0, [[2, 3], 8, nil, [[nil]]], nil]
print(mixed)

for small: UInt8 in 254...255 { print(small &+ 1) }
for half: Double in [1, 2] { print(half / 2) }

func pick(_ index: Int) -> String {
  let name = switch index {
  case 0: "zero"
  case 1: fatalError()
  default: if index < 0 { "negative" } else { "many" }
  }
  return name
}
print(pick(0), pick(-1))

print(Array(AnySequence(["a"[...], "b"])))

protocol Scaled {}
extension Scaled { static func /= (value: inout Self, by: Int) { print("Int") } }
struct Length: Scaled {
  static func /= <T: BinaryInteger>(value: inout Length, by: T) { print("generic") }
  static func /= (value: inout Length, by: Double) { print("Double") }
}
var length = Length()
length /= 2
length /= 2.5

struct Lanes { static func << (bits: Int, lanes: Lanes) -> String { "lanes" } }
print(1 << Lanes(), type(of: 1 << UInt8(2)))

func combine<A, B, R>(_ pair: (A, B)?, _ join: (A, B) -> R) -> R? { pair.map(join) }
func attempt<A, B, R>(_ pair: (A, B)?, _ join: (A, B) throws -> R) rethrows -> R? { try pair.map(join) }
print(combine((1, 2), +) as Any, attempt((3, 4), *) as Any)

protocol Part {}
struct Bolt: Part { static func long(_ size: Int) -> Bolt { Bolt() } }
let bolt = Bolt()
func assemble(_ parts: [Part]) -> [Part] { parts }
let parts = assemble([.long(3), bolt])
print(parts.count)

final class Counted: Sequence {
  let count: Int
  init(_ size: Int) { self.count = size }
  func makeIterator() -> IndexingIterator<Range<Int>> { (0..<count).makeIterator() }
}
print(Counted(3).count)

class Shelf { var books = [1] }
final class Tall: Shelf {}
let tall = Tall(), books = \Shelf.books
tall[keyPath: books].append(2)
print(tall.books)

let ages = ["a": 1]
print(Dictionary(uniqueKeysWithValues: Array(ages)), Dictionary(uniqueKeysWithValues: ages.sorted { $0.key < $1.key }))

func run<R>(_ body: () -> R) -> R { body() }
let tail: [Int] = ages.isEmpty ? [] : run { defer { print("ran") }; return [1, 2, 3].suffix(2) }
let kinds: [any Part.Type] = [Bolt.self, { if ages.isEmpty { Bolt.self } else { nil } }()].compactMap { $0 }
print(tail, kinds.count)

struct Extent {
  init(size: Double) { print(size) }
  init(width: Double) {}
}
struct Region {
  init(low: Extent) {}
  init(low: Extent, named: String = "") {}
}
let _: Region = .init(low: .init(size: -.infinity))

let queued: [Int]! = [7]
for number in queued { print(number) }

print([1, 2, 3].contains([2]))

class Amount: Equatable { static func == (a: Amount, b: Amount) -> Bool { b is Whole } }
final class Whole: Amount, ExpressibleByIntegerLiteral { init(integerLiteral value: Int) {} }
extension Whole { static var none: Whole { 0 } }
print(Whole(integerLiteral: 1) == 0, Whole.none == .none)

typealias Shade = (hue: Double, light: Double)
print(Shade(hue: 1, light: 2), Void())

var cache = ["a": 1]
print(run { if cache.isEmpty { cache.removeValue(forKey: "a") } else { cache.removeAll() } }, cache)

var stock: [Part] = []
stock.append(contentsOf: [bolt, bolt] as [Bolt])
func show(_ value: Any) { print(type(of: value)) }
show([:])

struct Nut: Part {}
extension Part where Self == Bolt { static var matching: Nut { Nut() } }
func fit<P: Part>(_ part: P) { print(P.self, stock.count) }
fit(.matching)

protocol Shelved where Self: Shelf {}
extension Tall: Shelved {}
print((tall as any Shelved).books)

struct Sink<Value> { func put(_ value: Value) { print(value) } }
func withSink<Value>(_ body: (Sink<Value>) -> Void) -> Value.Type { body(Sink()); return Value.self }
print(withSink { sink in
  let first = 1.5
  for step in 0..<2 { sink.put(first + Double(step)) }
  sink.put(4)
})

struct Moment {
  static func now() -> Moment { Moment() }
  static func + (moment: Moment, seconds: Double) -> Moment { moment }
}
func after(_ moment: Moment, run: () -> Void) { run() }
func after(_ moment: Moment, run: Item) {}
after(.now() + 0.5) { print("later") }

struct Layout { func callAsFunction(_ content: () -> Int) -> Int { content() + 1 } }
print(Layout { 1 }, Substring("n\(counter)"))

let half = 0.5
print(half > 0 ? 1 : half, [half > 0 ? 1 : half], half > 0 ? 1 : 2.5)

func equal<T: Equatable>(_ a: T, _ b: T) -> String { "plain" }
func equal<T: Equatable>(_ a: T?, _ b: T?) -> String { "optional" }
print(equal(ages["a"], 1), equal(1, 1))

protocol Masked {}
extension Masked { static func & (a: Self, b: Self) -> String { "by value" } }
struct Mask: Masked, ExpressibleByIntegerLiteral {
  init(integerLiteral: Int) {}
  static func & (a: inout Mask, b: Mask) -> String { "in place" }
}
print(Mask(1) & Mask(2))

func made() -> [Int] { [1] }
func made() -> ArraySlice<Int> { [2] }
let start = [0]
print(start + made())

let (found, holder): (Int?, Sink) = run {
  if start.isEmpty { return (nil, Sink<Int>()) }
  return (1, Sink())
}
print(found as Any, type(of: holder))

func note(_ text: @autoclosure () -> Substring) { print(type(of: text())) }
func note(_ text: @autoclosure () -> Substring, level: Int = 0) {}
note({ print("asked"); return "literal" }())
print(String({ () -> Int in 3 }()), max({ 1 }(), 2))
