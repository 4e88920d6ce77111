// Where several things could say what an associated type is.
struct Countdown: Collection, IteratorProtocol {
  var left = 2
  mutating func next() -> Int? { left -= 1; return left < 0 ? nil : left }
  var startIndex: Int { 0 }
  var endIndex: Int { 1 }
  subscript(_: Int) -> Int { 7 }
  func index(after index: Int) -> Int { index + 1 }
}
print(Countdown.Iterator.self)
for number in Countdown() { print(number) }

struct Sparse: RandomAccessCollection {
  var indices: [Int] { [5] }
  var startIndex: Int { 0 }
  var endIndex: Int { 1 }
  subscript(_: Int) -> Int { 0 }
}
print(Sparse.Indices.self)

protocol Tagged { associatedtype Tag }
extension Tagged { typealias Tag = Int }
struct Label<Tag>: Tagged {}
func tag<Value: Tagged>(of _: Value) -> Any.Type { Value.Tag.self }
print(tag(of: Label<String>()))

struct Ticks<Base: AsyncIteratorProtocol>: AsyncIteratorProtocol {
  func next() async rethrows -> Int? { nil }
  func next(isolation: isolated (any Actor)?) async throws(Base.Failure) -> Int? { nil }
}
print(Ticks<AsyncStream<Int>.Iterator>.Failure.self)

// Two defaults that tie give way to a derived witness.
protocol Left {}
protocol Right {}
extension Left { static func == (_: Self, _: Self) -> Bool { false } }
extension Right { static func == (_: Self, _: Self) -> Bool { false } }
struct Both: Left, Right, Equatable { var number = 1 }
print([Both()] == [Both()])
