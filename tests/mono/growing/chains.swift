// Wrappers that are added in a loop: through existentials, generic virtual methods and generic requirements.
let one = CommandLine.arguments.count

protocol Shape {
  var width: Int { get }
  mutating func grow()
}
struct Dot: Shape, Hashable {
  var width = 1
  mutating func grow() { width += 1 }
}
struct Padded<Inner: Shape>: Shape {
  var inner: Inner
  var width: Int { inner.width + 2 }
  mutating func grow() { inner.grow() }
}
extension Padded: Equatable where Inner: Equatable {}
extension Padded: Hashable where Inner: Hashable {}
enum Framed<Inner: Shape>: Shape, Error {
  case thin(Inner), thick(Inner, Int)
  var width: Int {
    switch self {
    case .thin(let inner): inner.width + 1
    case .thick(let inner, let extra): inner.width + extra
    }
  }
  mutating func grow() { if case .thin(let inner) = self { self = .thick(inner, 10) } }
}
extension Shape {
  func padded() -> any Shape { Padded(inner: self) }
  func framed() -> any Shape { Framed.thin(self) }
  func fail() throws { throw Framed.thin(self) }
}
func shape(_ depth: Int) -> any Shape { (0..<depth).reduce(Dot()) { shape, _ in shape.padded() } }
var padded = shape(6 * one)
let before = padded
padded.grow()
print(before.width, padded.width, padded, type(of: padded), shape(2000 * one).width)
var mixed = padded.framed().padded().framed()
mixed.grow()
print(mixed.width, mixed, mixed is any Equatable, padded is any Equatable)
print(Set([before, padded, shape(6), shape(7), mixed].compactMap { $0 as? AnyHashable }).count)
print(shape(3) as? Padded<Padded<Padded<Dot>>> as Any, shape(4) is Padded<Padded<Padded<Dot>>>)
do { try mixed.fail() } catch let error as any Shape { print(error.width, type(of: error)) }

protocol Listener<Value> {
  associatedtype Value
  func receive(_ value: Value)
}
struct End<Value>: Listener {
  func receive(_ value: Value) { print("got", value) }
}
class Sink<Next: Listener> {
  let next: Next
  init(_ next: Next) { self.next = next }
}
final class Gate<Next: Listener>: Sink<Next>, Listener {
  var test: (Next.Value) -> Bool = { _ in true }
  func receive(_ value: Next.Value) { if test(value) { next.receive(value) } }
  deinit { closed.append("\(type(of: self))".count) }
}
struct Mapper<Value, Next: Listener>: Listener {
  let next: Next, change: (Value) -> Next.Value
  func receive(_ value: Value) { next.receive(change(value)) }
}
var closed: [Int] = []

class Stream<Value> {
  func attach<L: Listener>(_ listener: L) where L.Value == Value {}
  func filter(_ test: @escaping (Value) -> Bool) -> Stream { Filter(self, test) }
  func map<New>(_ change: @escaping (Value) -> New) -> Stream<New> { Map(self, change) }
}
final class Numbers: Stream<Int> {
  override func attach<L: Listener>(_ listener: L) where L.Value == Int {
    print(L.self, listener is AnyObject.Type, listener is Sink<End<Int>>)
    for number in 1...30 { listener.receive(number) }
  }
}
final class Filter<Value>: Stream<Value> {
  let source: Stream<Value>, test: (Value) -> Bool
  init(_ source: Stream<Value>, _ test: @escaping (Value) -> Bool) { (self.source, self.test) = (source, test) }
  override func attach<L: Listener>(_ listener: L) where L.Value == Value {
    let gate = Gate(listener)
    gate.test = test
    source.attach(gate)
  }
}
final class Map<Old, Value>: Stream<Value> {
  let source: Stream<Old>, change: (Old) -> Value
  init(_ source: Stream<Old>, _ change: @escaping (Old) -> Value) { (self.source, self.change) = (source, change) }
  override func attach<L: Listener>(_ listener: L) where L.Value == Value {
    source.attach(Mapper(next: listener, change: change))
  }
}
var stream: Stream<Int> = Numbers()
for divisor in 2...5 * one { stream = stream.filter { $0 % divisor != 0 } }
stream.map { "\($0)" }.filter { $0.count > 1 }.map { Int($0)! * 2 }.attach(End())
print(closed)

protocol Publisher<Value> {
  associatedtype Value
  func subscribe<L: Listener>(_ listener: L) where L.Value == Value
}
struct Just<Value>: Publisher {
  let value: Value
  func subscribe<L: Listener>(_ listener: L) where L.Value == Value { listener.receive(value) }
}
struct Shifted: Publisher {
  typealias Value = Int
  let source: any Publisher<Int>
  func subscribe<L: Listener>(_ listener: L) where L.Value == Int {
    source.subscribe(Mapper(next: listener) { $0 + 1 })
  }
}
var publisher: any Publisher<Int> = Just(value: 0)
for _ in 0..<500 * one { publisher = Shifted(source: publisher) }
publisher.subscribe(End())

class Node {
  required init() {}
  class var depth: Int { 0 }
  func wrapped() -> Node { Wrapper<Node>() }
}
class Wrapper<Inner: Node>: Node {
  let inner = Inner()
  override class var depth: Int { Inner.depth + 1 }
  override func wrapped() -> Node { Wrapper<Wrapper<Inner>>() }
  func isLike(_ other: Node) -> Bool { other is Wrapper<Inner> }
}
var nodes = [Node()]
for _ in 0..<6 * one { nodes.append(nodes.last!.wrapped()) }
print(nodes.map { type(of: $0).depth }, type(of: nodes[5]).init(), nodes.map { $0 is Wrapper<Wrapper<Node>> })
func likes<T: Node>(_: T.Type, _ depth: Int) -> [Bool] {
  depth == 0 ? nodes.map { Wrapper<T>().isLike($0) } : likes(Wrapper<T>.self, depth - 1)
}
print(likes(Node.self, 4 * one))
