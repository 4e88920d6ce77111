// Declarations that a call reaches through a literal, a conversion or a label.

// MARK: Operators of a type that no operand names

infix operator <+>
prefix operator %
struct Metres: ExpressibleByIntegerLiteral {
  let value: Int
  init(integerLiteral value: Int) { self.value = value }
  static func <+> (a: Metres, b: Metres) -> Int { a.value + b.value }
}
extension StaticString {
  static prefix func % (text: StaticString) -> Int { text.utf8CodeUnitCount }
}
func operandType<T>(of _: (T, T) -> Int) -> T.Type { T.self }
print(1 <+> 2, %"fox", operandType(of: <+>))

infix operator =?
struct Seat { static var free: Seat? { nil } }
extension Optional {
  static func =? (a: Self, b: Self) -> Bool { (a == nil) == (b == nil) }
}
print(Seat() =? .free)

// MARK: Calls

class Printer {
  func print(page: Int) { Swift.print("page", page) }
}
Printer.print(Printer())(page: 1)
Printer.print(page:)(Printer())(2)

enum Sign {
  case minus
  func callAsFunction(_ value: Int) -> Int { -value }
}
print(Sign.minus(4))

func count(_ steps: ((Int, Int) -> Int)...) -> Int { steps.count }
print(count(+, -) { $0 * $1 }, count { $0 / $1 } _: { $0 % $1 })

func run(_ body: () -> Void) { body() }
func statements() {
  run { print("first") }
  { print("second") }()
}
statements()

let twice = { (value: @autoclosure () -> Int) in value() + value() }
print(twice(21))

func either(_ a: () -> Int, _ b: () -> Int, isFirst: Bool) -> Int {
  let chosen = isFirst ? a : b
  return chosen()
}
print(either({ 1 }, { 2 }, isFirst: false))

struct Defaults {
  init(_ value: Int = 1) { print("plain") }
  init(_ value: Int? = nil) { print("optional") }
}
_ = Defaults()

func isGiven(_ pointer: UnsafeRawPointer??) -> Bool { pointer != nil }
var number = 1
print(isGiven(&number))

func point() -> (x: Int, Int) { (1, 2) }
let renamed: () -> (width: Int, Int) = point
print(renamed())

// MARK: A `type(of:)` of the program's own

struct Catalogue {
  func type(of code: Int) -> String { "item \(code)" }
  func show() { print(type(of: 7)) }
}
Catalogue().show()
func type(of catalogue: Catalogue) -> Int { 5 }
print(type(of: Catalogue()), type(of: 1.5))

// MARK: Generic arguments

class Animal {}
class Cat: Animal {}
func common<T: Animal>(_: [T.Type]) { print(T.self) }
common([Cat.self, Animal.self])
common([Animal.self, Cat.self])
common([Cat.self])

func read<Root, Value>(_ root: Root, _ path: any KeyPath<Root, Value> & Sendable) -> Value { root[keyPath: path] }
print(read("abc", \.count))

@dynamicMemberLookup struct Proxy<Root> {
  let root: Root
  subscript<Value>(dynamicMember path: KeyPath<Root, Value> & Sendable) -> Value { root[keyPath: path] }
}
print(Proxy(root: [1, 2]).count)

func nothing<T>() -> some Sequence<T> { [T]() }
let noIntegers: any Sequence<Int> = nothing()
print(Array(noIntegers))

func only<each T>(_: Int) -> (repeat each T) { fatalError() }
func neverCalled() -> Int { only(1) }
func after<each T>(_ values: repeat each T, body: () throws -> Void) rethrows { try body() }
after(1, "a") { print("no try") }

enum Holder<Content: Collection> { case some(_: Content = [1]) }
let holder: Holder = .some()
print(holder)

let table: [String: Int].Type = [_: Int].self
print([_](repeating: "hi", count: 2), table)

// MARK: `try` and `await` before `if`

func risky() throws -> Int { 1 }
func slow() async -> Int { 2 }
let tried = try if number == 1 { risky() } else { 0 }
let awaited = await if number == 1 { slow() } else { 0 }
print(tried, awaited)

extension Int { func appended() -> String { "\(self)!" } }
print(0xff.appended(), 0x1.8p1)

// MARK: Closures

let pairs: [(name: String, age: Int)] = ["Ada": 36].map { $0 }
let swapped: [(age: Int, name: String)] = pairs.map { (years: $0.age, title: $0.name) }
print(pairs, swapped)

let unfinished: () -> Int = { return fatalError() }
run { do { _ = try risky() } catch let error as Error { print(error) } }
run { do { _ = try risky() } catch is any Error {} }

protocol Task { associatedtype Input }
struct Idle: Task { typealias Input = Void }
func start<T: Task>(_: T, _ body: (T.Input) -> Void) { print("started") }
start(Idle(), statements)

func steps(_ before: (() -> Void)..., after: (() -> Void)...) { print(before.count, after.count) }
steps {} _: {} after: {} _: {} _: {}

// MARK: A property with a method's name

class Settings {
  static func limit(for size: Int) -> Int { size * 2 }
  static let limit = limit(for: 21)
  func width(of text: String) -> Int { text.count }
  lazy var width = width(of: "abc")
}
print(Settings.limit, Settings().width)

// MARK: A base that only gives a type

struct Maker {
  struct Part {}
  func make() { print("made") }
}
func maker() -> Maker.Type {
  print("evaluated")
  return Maker.self
}
maker().make(Maker())()
print(maker().Part.self)

// MARK: Statements

func sign(of value: Int) -> Int {
  return
    if value < 0 { -1 } else { 1 }
}
if case let value?: Int? = 42 { print(value, sign(of: value)) }

// MARK: A result that only an associated type describes

func gather<S: Sequence, C: RangeReplaceableCollection>(_ source: S, _ pick: (S.Element) -> C.Element?) -> C {
  var result = C()
  for item in source { if let kept = pick(item) { result.append(kept) } }
  return result
}
func gather<S: Sequence, U>(_ source: S, _ pick: (S.Element) -> U?) -> [U] { gather(source, pick) }
let parseWhole = { (text: String) in Int(text) }
print(gather(["1", "x", "3"], parseWhole), gather(["4"], parseWhole) as Array)
