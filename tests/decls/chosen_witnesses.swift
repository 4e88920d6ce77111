// Members that look like witnesses, but must not decide an associated type.

enum Flag { case bold }
struct Style: OptionSet {
  var rawValue: UInt8
  func contains(_ flag: Flag) -> Bool { contains(Style(rawValue: 1)) }
}
print(Style(rawValue: 3).contains(.bold), Style.Element.self)

struct Registry: Collection {
  private var indices: [String: Int] = [:]
  var startIndex: Int { 0 }
  var endIndex: Int { 2 }
  func index(after position: Int) -> Int { position + 1 }
  subscript(position: Int) -> String { "item\(position)" }
}
print(Array(Registry()), Registry.Indices.self)

// MARK: Conformances with conditions of their own

protocol Source { associatedtype Failure: Error; var stream: Stream<Failure> { get } }
protocol SafeSource: Source where Failure == Never {}
struct Stream<Failure: Error> {}
extension Stream: Source { var stream: Stream<Failure> { self } }
extension Stream: SafeSource where Failure == Never {}
func failure<S: Source>(of _: S) -> Any.Type { S.Failure.self }
print(failure(of: Stream<any Error>()), failure(of: Stream<Never>()))

protocol Upgradable { associatedtype Next; func upgraded() -> Next }
extension Int: Upgradable { func upgraded() -> Double { Double(self) } }
struct Holder<Value> { var value: Value }
extension Holder where Value == Bool { func upgraded() -> Holder<String> { .init(value: "\(value)") } }
extension Holder: Upgradable where Value: Upgradable {
  func upgraded() -> Holder<Value.Next> { .init(value: value.upgraded()) }
}
print(Holder<Int>.Next.self, Holder(value: true).upgraded())

// MARK: Ties between defaults

protocol Visitor {}
protocol DeepVisitor: Visitor {}
struct Walker: DeepVisitor {}
protocol Flat { func accept<V: Visitor>(_: V) -> String }
protocol Deep { func accept<V: DeepVisitor>(_: V) -> String }
extension Flat { func accept<V: Visitor>(_: V) -> String { "flat" } }
extension Deep { func accept<V: DeepVisitor>(_: V) -> String { "deep" } }
struct Both: Flat, Deep {}
print((Both() as any Flat).accept(Walker()), (Both() as any Deep).accept(Walker()))

protocol Built { init(_ body: () throws -> Int) rethrows }
struct Checked: Built { init(_ body: () throws -> Int) throws { print(try body()) } }
_ = try Checked { 4 }

public struct Span {
  @usableFromInline private(set) var length: Int
  @inlinable init() { length = 1 }
}
print(Span().length)
