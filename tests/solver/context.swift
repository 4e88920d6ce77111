// What the context, and the statements of closures, decide about overloads and literals.
func show<T>(_ value: T) { print(T.self, value) }
let numbers = [3, 1, 2], maybe: Int? = 3, ages = ["a": 1], half = 0.5

// A closure of several statements chooses between overloads.
func run(_ body: () -> Void) -> Int { body(); return 0 }
func run<T>(_ body: () throws -> T) rethrows -> T { try body() }
func on(_ body: (Int) -> Void) { body(1) }
func on(_ body: (String) -> Void) { body("s") }
show(run { let text = "x"; return text })
show(run { _ = 1; print(2) })
show(run { maybe! + 1 })
on { value in let next = value + 1; print(next) }
on { value in print(value.count); print(value) }

// An operator that is passed waits for what it will be passed.
show(ages.map { ($0, $1) }.sorted(by: <))
show(numbers.map { n in let half = Double(n) / 2; return half }.reduce(0, +))

// A literal takes its type through members.
func bytes(_ values: some Collection<UInt8>) -> UInt8 { values.first! }
show(bytes((0x00...0xff).reversed()))
show([1.5, 2].max()! as Float)
struct Prefix<Input: Collection> where Input.SubSequence == Input {
  let start: Input
  func run(on input: Input) -> Input { start }
}
show(Prefix(start: [1, 2]).run(on: numbers[...]))
show(ages.sorted { (a: (name: String, age: Int), b: (name: String, age: Int)) in a.age < b.age })
show(Array(repeating: (), count: .random(in: 2...2)).map { "x" })
show(1000000000000000000000000000000000000000000000000000000000000000000000000000000000 as Double)

// A `.name` beside an operand of another type.
struct Time {
  var seconds: Double
  static func now() -> Time { Time(seconds: 0) }
  static func + (time: Time, delay: Double) -> Time { Time(seconds: time.seconds + delay) }
  static func < (left: Time, right: Time) -> Bool { left.seconds < right.seconds }
}
func wait(until time: Time) { print(time) }
func wait(until event: String) {}
wait(until: .now() + half)
wait(until: .now() + half * 2 + 1)
show(.now() + half < Time.now())

// Where two values meet.
func same<T: Equatable>(_ left: T, _ right: T) { print(T.self, left == right) }
same([maybe], numbers)
same(Set(numbers), [maybe])
let names: Set<String>? = ["a"], gaps: Set<String?> = ["a"]
show(names == gaps)
func negate(_ n: Int) -> (value: Int, overflow: Bool) { n < 0 ? 0.subtractingReportingOverflow(n) : (n, false) }
show(negate(-1))
for mixed in [1, "a"] { print(mixed) }

// Ties that swiftc breaks.
struct Exact: ExpressibleByIntegerLiteral { init(integerLiteral: Int) {} }
func / (left: Exact, right: Exact) -> Exact { print("same"); return left }
func / (left: Exact, right: Double) -> Exact { print("double"); return left }
func halve(_ value: Exact) -> Exact { value / 2 }
func + (left: Exact, right: Exact) -> Exact { left }
struct Pair<T: FloatingPoint> {
  init(_ first: T, _ second: Int64) { print("concrete") }
  init(_ first: T, _ second: T) { print("generic") }
  static func make() { _ = Pair(0, 0) }
}
func key(_ path: KeyPath<String, Int>) -> String { "path" }
func key(_ function: (String) -> Int) -> String { "function" }
func parse() -> Float { 1 }
func parse() -> Float? { 2 }
Pair<Double>.make()
print(halve(1), 1 + 2, key(\.count), run { parse() })

// An existential's associated types are erased only as far as they must be.
let known: any Collection<Int> = numbers, unknown: any Collection = numbers
show(known.dropFirst().map { $0 + 1 })
var iterator = known.makeIterator()
show(iterator.next())
show(unknown.map { $0 })
unknown.prefix(1).forEach { show($0) }

// A dynamic member serves where the type's own does not fit.
@dynamicMemberLookup struct Wrapped {
  var raw: [Int]
  subscript<Value>(dynamicMember path: KeyPath<[Int], Value>) -> Value { raw[keyPath: path] }
  subscript(position: Int) -> Int { -raw[position] }
}
print(Wrapped(raw: numbers)[0], Wrapped(raw: numbers)[1...2])

// A change through a key path calls each accessor once.
struct Point { var x = 0 }
struct Figure {
  var origin: Point { get { print("get origin"); return Point() } set { print("set origin", newValue) } }
}
class Canvas {
  var figure: Figure { get { print("get figure"); return Figure() } set { print("set figure") } }
}
var figure = Figure()
figure[keyPath: \.origin.x] += 1
figure[keyPath: (\Figure.origin).appending(path: \.x)] += 2
Canvas()[keyPath: \.figure.origin.x] += 3
print(\Figure.origin.x == (\Figure.origin).appending(path: \.x), type(of: \Canvas.figure.origin.x))

protocol Style {}
struct Plain: Style {}
extension Style where Self == Plain { static var plain: Plain { Plain() } }
func styled<S: Style>(_ style: S = .plain) { print(S.self) }
styled()

@resultBuilder enum Words {
  static func buildBlock(_ words: String...) -> String { words.joined() }
  static func buildOptional(_ word: String?) -> String { word ?? "" }
  static func buildLimitedAvailability(_ word: String) -> String { "limited \(word)" }
}
@Words func words() -> String { if #available(macOS 10, *) { "word" } }
print(words())

@propertyWrapper struct Kept<Value> { var wrappedValue: Value }
func locals() {
  let step = 2
  func advance(by amount: Int = step + offset()) -> Int { amount }
  func offset() -> Int { 1 }
  @Kept var chosen = if step > 1 { "many" } else { "one" }
  var pair: (Int?, Int?)
  pair.0 = advance()
  let (y: second, x: first) = (x: 1, y: 2)
  print(chosen, pair, first, second)
}
locals()
