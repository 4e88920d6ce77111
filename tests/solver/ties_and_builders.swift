// Choices that only a closure's statements, a pattern or a default can make.
func show<T>(_ value: T) { print(T.self, value) }
let numbers = [3, 1, 2]

// A result builder is tried with each overload, and its own overloads break a tie.
@resultBuilder enum Words { static func buildBlock(_ words: String...) -> String { words.joined() } }
@resultBuilder enum Sum { static func buildBlock(_ terms: Int...) -> Int { terms.reduce(0, +) } }
func make(@Words _ body: () -> String) { show(body()) }
func make(@Sum _ body: () -> Int) { show(body()) }
make { "a"; "b" }
make { 1 }
@resultBuilder enum Parts {
  static func buildBlock(_ part: Int) -> Int { part }
  static func buildBlock(_ parts: Int...) -> [Int] { parts }
}
func create(@Parts _ body: () -> Int) { show(body()) }
func create(@Parts _ body: () -> [Int]) { show(body()) }
create { 1 }
create { 1; 2 }

// The only expression under a builder has the builder for its context.
enum Side { case left, right }
@resultBuilder enum List<Item> {
  static func buildExpression(_ item: Item) -> [Item] { [item] }
  static func buildBlock(_ lists: [Item]...) -> [Item] { lists.flatMap { $0 } }
}
func list<Item>(of _: Item.Type, @List<Item> _ body: () -> [Item]) { print(body().count, Item.self) }
list(of: Side.self) { .left }
list(of: Int?.self) { nil }

// An unapplied method that takes an optional is preferred to one that takes anything.
struct Resolver<Value> {
  func resolve(_ value: Value?) { print("optional", Value.self) }
  func resolve(_ value: Value) { print("plain", Value.self) }
}
func promise<Value>(_ body: (Resolver<Value>) -> Void) { body(Resolver()) }
func fetch(_ done: (Int?) -> Void) { done(1) }
promise { fetch($0.resolve) }

// A pattern gives its type to a subject that has none.
enum Key: ExpressibleByStringLiteral {
  case name(String)
  init(stringLiteral name: String) { self = .name(name) }
}
func absent<Value>() -> Value? { nil }
if case let Key.name(name) = "a" { print(name) }
if case (Key.name(let name), 1) = (.name("b"), 1) { print(name) }
if case Key.name? = absent() {} else { print("absent") }
for case Key.name(let name) in ["c", "d"] { print(name) }
print(absent() == nil, nil != absent())

// An empty collection that is given to several statements holds anything.
show(numbers.reduce([]) { sofar, n in var all = sofar; all.append(n); all.append("-"); return all })
show(numbers.prefix(1).reduce(into: [:]) { table, n in let twice = n * 2; table[n] = twice })

// The branches of a closure meet at a common type, or else give nothing.
class Animal {}
class Cat: Animal {}
class Dog: Animal {}
@discardableResult func count() -> Int { 1 }
@discardableResult func name() -> String { "a" }
print(type(of: numbers.map { if $0 > 1 { Cat() } else { Dog() } }))
print(type(of: numbers.map { if $0 > 1 { $0 } else { numbers.first } }))
print(type(of: numbers.map { if $0 > 1 { count() } else { name() } }))

// A range is a sequence only for some bounds, so it does not hide `min`.
extension ClosedRange { func clamp(_ value: Bound) -> Bound { min(upperBound, max(lowerBound, value)) } }
print((1...5).clamp(9))

// What a closure does with its parameter says whether that is `inout`.
func pipe<A, B>(_ value: A, _ transform: (A) -> B) -> B { transform(value) }
func pipe<A>(_ value: A, _ change: (inout A) -> Void) -> A { var copy = value; change(&copy); return copy }
show(pipe(3) { $0 += 1 })
show(pipe(3) { $0 > 1 })
show(pipe(numbers) { $0.append(0); $0.sort() })

// One element's literals follow another's.
let spans = ["whole": 0...1, "half": 0.5...1]
print(type(of: spans))

// A `.name` is found through a protocol, in a branch too, and a builder later in the chain still applies.
protocol Style {}
protocol Layer {}
struct Colour: Style, Layer { static let red = Colour() }
extension Style where Self == Colour { static var blue: Colour { Colour() } }
@resultBuilder enum Layers { static func buildBlock(_ first: Colour, _ second: Colour) -> Colour { first } }
extension Layer {
  func fill<L: Layer>(_ layer: L) -> some Layer { print("layer"); return self }
  @_disfavoredOverload func fill<S: Style>(_ style: S) -> some Layer { print("style"); return self }
  func cover<L: Layer>(@Layers _ layers: () -> L) { print(L.self) }
}
Colour().fill(numbers.isEmpty ? .blue : .red).fill(.blue).cover { Colour(); Colour() }

// An array converts to meet a literal beside it, and a closure that only throws has any result.
show(numbers + [nil])
print(type(of: [Animal()] + numbers.map { _ in Cat() }))
struct Missing: Error {}
show(try numbers.first ?? { throw Missing() }())
show(try numbers.first ?? { print("none"); throw Missing() }())
show(numbers.first ?? { fatalError() }())

// A bare `return` rules out a result.
func perform(_ body: () -> Int) { print("value") }
func perform(_ body: () -> Void) { print("nothing") }
perform { if numbers.isEmpty { return }; count() }

// A subscript is forwarded through two layers of dynamic members.
@dynamicMemberLookup struct Wrapper<Value> {
  var value: Value
  subscript<Part>(dynamicMember path: WritableKeyPath<Value, Part>) -> Part {
    get { value[keyPath: path] }
    set { value[keyPath: path] = newValue }
  }
}
var wrapped = Wrapper(value: Wrapper(value: numbers))
wrapped[1] += 8
print(wrapped[1])

// A loop's annotation types any kind of sequence, and may make its elements optional.
for number: Int? in numbers { show(number) }
for (_, share): (Int, Double) in [1].enumerated() { show(share) }
for byte: UInt8 in (250...).prefix(1) { show(byte) }
