// Names that mean something else elsewhere, and rules that real packages lean on.
struct Table {
  subscript(index: Int) -> Int { index }
  func `subscript`(_ index: Int) -> Int { -index }
}
print(Table()[1], Table().subscript(1))

enum Level: Int { case low, high; var rawValue: Int { 0 } }
print(Level.low == .high, Level(rawValue: 1)!)

struct Counter {
  var value = 0
  static postfix func ++ (counter: inout Counter) { counter.value += 1 }
}
var counter = Counter()
counter++
print(counter)

// A type from further out wins over an associated type that is only inferred.
enum Markup {
  struct Element {}
  enum Path: Sequence {
    case one(Element)
    func makeIterator() -> some IteratorProtocol<Int> { [1, 2].makeIterator() }
  }
}
print(Markup.Path.one(Markup.Element()).reduce(0, +))

// The library does not see this.
extension Result { typealias Error = Failure }
struct Failure: Error {}
print(Result<Int, Failure>.failure(Failure()).flatMapError { _ in Result<Int, Failure>.success(1) })

protocol Batch { associatedtype Item; typealias Items = [Item]; func take(_ items: Items) }
struct Names: Batch { func take(_ items: [String]) {} }
print(Names.Item.self)

protocol Default { associatedtype Value; static var value: Value { get } }
enum Nothing<Wrapped>: Default { static var value: Wrapped? { nil } }
@propertyWrapper struct Defaulted<Source: Default> { var wrappedValue: Source.Value }
typealias Lenient<Wrapped> = Defaulted<Nothing<Wrapped>>
struct Record { @Lenient var count: Int?; @Defaulted<Nothing> var name: String? }
print(Record(count: 1, name: nil).count!)

@rethrows protocol Source { func next() throws -> Int }
struct Steady: Source { func next() -> Int { 1 } }
struct Broken: Source { func next() throws -> Int { throw Failure() } }
func pull<S: Source>(_ source: S) rethrows -> Int { try source.next() }
print(pull(Steady()), (try? pull(Broken())) as Any)

func attempt<Value, Thrown>(_ body: () throws(Thrown) -> Value) throws(Thrown) -> Value { try body() }
print(attempt { 2 })

// A conformance in an extension holds only for copyable arguments, unless it says otherwise.
struct Unique: ~Copyable {}
struct Tag<Subject: ~Copyable> {}
protocol Plain {}
protocol Roomy {}
extension Tag: Plain where Subject: Copyable {}
extension Tag: Roomy where Subject: ~Copyable {}
print(Tag<Unique>() as Any is Plain, Tag<Int>() as Any is Plain, Tag<Unique>() as Any is Roomy)

// An observer that overrides has no storage of its own, so what it assigns is observed again.
class Dial { var level = 0 }
class Capped: Dial { override var level: Int { didSet { print(level); if level > 5 { level = 5 } } } }
Capped().level = 9

private struct Secret {}
extension Array where Element == Secret { func first(or other: Secret) -> Secret { first ?? other } }

protocol Mappable { func map<T>(_ transform: (Int) throws -> T) rethrows -> [T] }
extension [Int]: Mappable {}
enum Language: Codable, Comparable { case C, Swift }
print(([1] as any Mappable).map { $0 + 1 }, Language.C < .Swift)

enum Link: String, CaseIterable, Codable { case `self`, next }
struct Engine { func `init`() -> Link { .`self` } }
print(Engine().`init`(), Link.allCases, Link(rawValue: "self")!)

guard var total = Int("1"), case let (name?, count) = (Optional("n"), 2) else { fatalError() }
func add() -> String { total += count; return name }
print(add(), total)

// The word `Task` makes the checks of concurrency run on this code, which must leave a global's accessors alone.
var watched = 1 { didSet { print(watched) } }
watched += 1

print(later)
let later = Int("3")!

struct Range2D { var corner: (Int?, Int?) }
enum Shared { static var level = 0 { didSet { print(level); if level > 1 { level = 1; Shared.level = 0 } } } }
Shared.level = 2
protocol Unsized: ~Copyable {}
typealias AnyUnsized = any Unsized & ~Copyable
print(Range2D(), AnyUnsized.self as Any)

final class Named { var name: String; init(name: String) { self.name = name } }
extension Named: Codable {}
@resultBuilder enum Listed { static func buildBlock(_ items: Int...) -> [Int] { items } }
struct Menu { typealias Content = () -> [Int]; @Listed var content: Content }
enum Cell { case number(Int), flag(Bool) }
func text(of cell: Cell) -> String {
  switch cell {
  case .number(let value as CustomStringConvertible), .flag(let value as CustomStringConvertible): value.description
  }
}
print(Named.self is Decodable.Type, Menu { 1; 2 }.content(), text(of: .flag(true)))

protocol Textual { init(text: String) }
extension Textual {
  init(extendedGraphemeClusterLiteral text: String) { self.init(text: "one " + text) }
  init(stringLiteral text: String) { self.init(text: text) }
}
struct Label: Textual, ExpressibleByStringLiteral { var text: String }
print("many" as Label)

@propertyWrapper struct Doubled {
  var wrappedValue: Int
  init(wrappedValue: Int) { self.wrappedValue = 2 * wrappedValue }
}
struct Size {
  @Doubled var width: Int
  @Doubled var height: Int
  init(_ first: () -> Int, _ second: () -> Int) {
    var chosen = first
    chosen = second
    (width, height) = (first(), chosen())
  }
}
print(Size({ 1 }, { 2 }).height)

enum Token: ~Copyable { case open, closed }
func isOpen(_ token: consuming Token) -> Bool { switch token { case .open: true; case .closed: false } }
print(isOpen(.open))
