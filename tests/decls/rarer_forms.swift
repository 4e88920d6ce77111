// Valid declarations in forms that few programs use.

@_marker protocol Tagged {}
extension Tagged { var tag: String { "tag" } }
extension Int: Tagged {}
print(1.tag, (2 as any Tagged).tag)

struct Outer<each T> { struct Inner<each U> {} }
struct Table<Value> { typealias Keyed<Key: Hashable> = [Key: Value] }
print(Outer< >.Inner< >.self, Outer<Int>.Inner<Int, Bool>.self, Table<Int>.Keyed<String>.self)

@propertyWrapper struct Incremented {
  var wrappedValue: Int
  init(initialValue: Int) { wrappedValue = initialValue + 1 }
}
struct Counter { @Incremented var count = 1 }
print(Counter().count, Counter(count: 5).count)

class Cache { lazy var entries: Array = { [1, 2] }() }
print(Cache().entries)

enum Level: Int {
  case low
  @available(*, unavailable) case middle
  case high
}
enum Key: CodingKey {
  case kept
  @available(*, unavailable) case dropped
}
print(Level(rawValue: 1) as Any, Level.high.rawValue, Key(stringValue: "dropped") as Any)

protocol Retired { func run(_ value: Int, _ value: Int) }
struct Old { @available(*, unavailable) func run(_: Int, _: Int) {} }
@available(*, unavailable) extension Old: Retired {}

struct Mirrored {
  struct `Self` { let depth = 1 }
  func inner() -> `Self` { `Self`() }
}
func same<Self>(_ value: Self) -> Self { value }
let copyable: Swift.Copyable = 1
print(Mirrored().inner(), same(2), copyable)

func matched<A, B, C, D>(_: A, _: B, _: C, _: D) -> D.Type where (A, B) == (C, D) { D.self }
print(matched(1, 2.0, 1, 2))

struct Handle: ~Copyable { let number = 1 }
class Owner {
  var handle = Handle()
  var uses = 2
}
print(Mirror(reflecting: Owner()).children.map { "\($0.label!): \($0.value)" })

enum Fault: Error { case first, second }
struct Constant: Hashable {
  var hashValue: Int { 42 }
  func hash(into: inout Hasher) {}
}
print(Fault.second._domain, Fault.second._code, AnyHashable(Constant()).hashValue)

enum Step<Raw: ExpressibleByIntegerLiteral & Equatable>: Raw { case first, fifth = 5 }
print(Step<Int8>.fifth.rawValue, Step<Double>(rawValue: 0)!)

typealias Ordered<Element: Comparable> = [Element]
extension Ordered { var greatest: Element? { self.max() } }
@propertyWrapper struct Plain<Value> { var wrappedValue: Value }
struct Scores { @Plain var all: Array = [3, 4] }
print(Scores().all.greatest!)

protocol Named { associatedtype Name }
protocol Titled: Named {}
extension Named where Name: Equatable { func kind() -> String { "named" } }
extension Titled { func kind() -> String { "titled" } }
struct Book: Titled { typealias Name = String }
print(Book().kind(), Swift.AnyObject.self)

enum Event: Codable {
  case opened
  @available(*, unavailable) case closed(Int)
}
