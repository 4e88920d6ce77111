// Overloads and operators that nothing beside the use names.

struct Token { var code = 1 }
struct Shape {
  var code: Int
  static func keyword(_ code: Int) -> Shape { Shape(code: code) }
  static func ~= (shape: Shape, token: Token) -> Bool { shape.code == token.code }
}
func holds(_ test: () -> Bool) -> Bool { test() }
switch Token() {
case .keyword(2): print("two")
case .keyword(1) where holds { true }: print("one")
default: break
}

extension UInt8? {
  static func != (byte: Self, scalar: Unicode.Scalar) -> Bool { byte != UInt8(ascii: scalar) }
}
let byte: UInt8 = 10
print(byte != "\n", byte != "a")

protocol Reader {}
protocol Writer {}
struct Broken: Reader, Writer { var origin: String }
extension Reader where Self == Broken { static func invalid() -> Self { Broken(origin: "reader") } }
extension Writer where Self == Broken { static func invalid() -> Self { Broken(origin: "writer") } }
func reader() -> any Reader { .invalid() }
func use(_ writer: some Writer) { print(writer) }
print(reader())
use(.invalid())

// MARK: Ranking

struct Row: ExpressibleByArrayLiteral {
  init(_ cells: Int...) { print("cells") }
  init(arrayLiteral cells: Int...) { print("literal") }
}
_ = Row()

struct Test<Subject> {}
func has<S: Sequence>(_ items: [S.Element]) -> Test<S> { print("sequence"); return Test() }
func has<S: Sequence & SetAlgebra>(_ items: [S.Element]) -> Test<S> { print("both"); return Test() }
let test: Test<Set<Int>> = has([1])

protocol Sink: AnyObject, TextOutputStream {}
extension Sink { func write(_ text: String) { print("default", text) } }
final class Console: Sink { func write(_ text: String) { print("own", text) } }
func greet(_ sink: any Sink) { sink.write("hello") }
greet(Console())

func always<A>(_ value: A) -> () -> A { { value } }
func always<A, B>(_ value: A) -> (B) -> A { { _ in value } }
func always<A, B, C>(_ value: A) -> (B, C) -> A { { _, _ in value } }
func always<A, B, C, D>(_ value: A) -> (B, C, D) -> A { { _, _, _ in value } }
typealias Arm<Z> = (Int) -> Z
func choose<Z>(_ a: Arm<Z>, _: Arm<Z>, _: Arm<Z>, _: Arm<Z>, _: Arm<Z>, _: Arm<Z>, _: Arm<Z>, _: Arm<Z>, _: Arm<Z>) -> Z { a(0) }
print(choose(always(1), always(2), always(3), always(4), always(5), always(6), always(7), always(8), always(9)))

func changing<T>(_ body: (inout Token) -> T) -> T {
  var token = Token()
  return body(&token)
}
print(changing(\.code))

func twice(_ body: () throws -> Void) rethrows {
  func both() throws { try once(); try once() }
  func once() throws { try body() }
  try both()
}
twice { print("ran") }

// MARK: A closure's result that is decided further out

struct Descriptor { var number: Int }
func lend<R>(_ body: (Int) -> R) -> R { body(1) }
func status() -> Result<Int, any Error> { .success(0) }
func pipe() -> Result<(reader: Descriptor, size: Int), any Error> {
  lend { _ in lend { number in status().map { _ in (.init(number: number), 2) } } }
}
print(pipe())

extension String {
  func lineStart(before index: Index) -> Index { self[..<index].lastIndex(of: "\n").map(index(after:)) ?? startIndex }
}
let lines = "a\nb"
print(lines[lines.lineStart(before: lines.endIndex)...])

struct Parser<Output> { func map<Next>(_: (Output) -> Next) -> Parser<Next> { Parser<Next>() } }
func widen(_ parser: Parser<Int>?, or other: Parser<Int?>) { print(type(of: parser?.map { $0 } ?? other)) }
widen(nil, or: Parser())

// A name with labels looks past namesakes that have others.
func request(from number: Int) -> Int { number }
struct Router {
  func request(for number: Int) -> Int { 0 }
  func requests() -> [Int] { [1].map(request(from:)) }
}
postfix operator <>
postfix func <> (number: Int) -> Int { number + 1 }
let requested = Router().requests()[0]
print(requested<>)
