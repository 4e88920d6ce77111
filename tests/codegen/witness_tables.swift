// Witness tables taken out of existentials, with their words called as closures.
protocol Named { var name: String { get } }
protocol Aged { func age() -> Int }
protocol Shape: Named, Aged, Sendable {
  func area() -> Double
  var sides: Int { get set }
  func age() -> Int  // Restated, so it has no word here.
  func pick<T>(_ value: T) -> T
  mutating func grow(by amount: Int)
  func label(_ prefix: String, _ count: Int) -> String
  static func kind() throws -> String
  subscript(index: Int) -> Int { get }
}
extension Shape {
  func pick<T>(_ value: T) -> T { value }
  static func kind() throws -> String { "\(Self.self)" }
}
struct Square: Shape {
  var sides = 4
  var name: String { "square" }
  func age() -> Int { 7 }
  func area() -> Double { Double(sides) * 1.5 }
  mutating func grow(by amount: Int) { sides += amount }
  func label(_ prefix: String, _ count: Int) -> String { "\(prefix) \(name) \(count)" }
  subscript(index: Int) -> Int { index * sides }
}

struct Plain: Named, Aged {
  var first = 1, second = 2, third = 3
  var name: String { "plain \(first) \(third)" }
  func age() -> Int { first + third }
}
class Animal: Aged { func age() -> Int { 1 } }
class Dog: Animal { override func age() -> Int { 2 } }
extension Int: Aged { func age() -> Int { self + 1 } }

protocol Counter: AnyObject { func next() -> Int }
final class Ticks: Counter {
  var count = 10
  func next() -> Int { count += 1; return count }
}

protocol Source { func size(of: Int) -> Int }
protocol Store: Source, CustomStringConvertible {
  func size(at: Int) -> Int
  associatedtype Item: Hashable, Equatable
  func depth() -> Int
  func wrapped() -> any Store
}
// Its witnesses name ever bigger types, but nothing calls them.
struct Box<T>: Store {
  typealias Item = Int
  var description: String { "box" }
  func size(of: Int) -> Int { of }
  func size(at: Int) -> Int { at + MemoryLayout<T>.size }
  func depth() -> Int { Box<Box<T>>().depth() + Box<[T]>().depth() }
  func wrapped() -> any Store { Box<Box<T>>() }
}
struct Shelf: Store {
  typealias Item = String
  var description: String { "shelf" }
  func size(of: Int) -> Int { of }
  func size(at: Int) -> Int { at + 1 }
  func depth() -> Int { 0 }
  func wrapped() -> any Store { Box<Self>() }
}

typealias Table = UnsafePointer<UnsafeRawPointer?>
struct Words { var code, context: UnsafeRawPointer? }
// A closure is wrapped, since swiftc calls one that has been a generic argument in another way.
struct GetInt { var call: () -> Int }
struct GetDouble { var call: () -> Double }
struct GetString { var call: () -> String }
struct SetInt { var call: (Int) -> Void }
struct MapInt { var call: (Int) -> Int }
struct Label { var call: (String, Int) -> String }

/// An existential in memory of its own, where its buffer is the value.
struct Opened {
  var table: Table
  var context: UnsafeRawPointer

  init<T>(_ existential: T) {
    let memory = UnsafeMutablePointer<T>.allocate(capacity: 1)
    memory.initialize(to: existential)
    context = UnsafeRawPointer(memory)
    table = context.load(fromByteOffset: MemoryLayout<T>.size - 8, as: Table.self)
    // Calling a closure may count references in its context's second word.
    if MemoryLayout<T>.size == 40 {
      UnsafeMutableRawPointer(memory).storeBytes(of: 2, toByteOffset: 8, as: Int.self)
    }
  }
  func inherited(_ index: Int) -> Opened {
    var base = self
    base.table = unsafeBitCast(table[index], to: Table.self)
    return base
  }
  subscript<F>(index: Int, _: F.Type) -> F {
    unsafeBitCast(Words(code: table[index], context: context), to: F.self)
  }
}

let shape = Opened(Square() as any Shape)
print((0...11).allSatisfy { shape.table[$0] != nil })
print(shape.inherited(1)[1, GetInt.self].call(), shape.inherited(2)[1, GetString.self].call())
print(shape[3, GetDouble.self].call(), shape[4, GetInt.self].call())
shape[5, SetInt.self].call(6)
shape[8, SetInt.self].call(2)
print(shape[4, GetInt.self].call(), shape[9, Label.self].call("a", 3), shape[11, MapInt.self].call(5))
print(shape.inherited(2).table == Opened(Square() as any Named).table)

for aged in [Plain(), Animal(), Dog(), 41] as [any Aged] { print(Opened(aged)[1, GetInt.self].call()) }
print(Opened(Plain() as any Named)[1, GetString.self].call())

var counter = Opened(Ticks() as any Counter)
counter.context = counter.context.load(as: UnsafeRawPointer.self)
print(counter[1, GetInt.self].call(), counter[1, GetInt.self].call())

let store = Opened(Shelf() as any Store)
print(store.inherited(2)[1, MapInt.self].call(100), store[5, MapInt.self].call(100))
let box = Opened(Box<Int32>() as any Store)
print((0...7).allSatisfy { box.table[$0] != nil })
