struct Point: Hashable { var x: Int, y: Int }
enum Size: Comparable, CaseIterable { case small, medium, large }
enum Token: Hashable, Comparable {
  case end
  case number(Int)
  case pair(left: String, right: Int)
}
enum Code: Int { case a = -1, b, c = 10, d }
enum Word: String, CaseIterable { case `default`, quoted = "\"\\\n" }
enum Ratio: Double { case none, half = 0.5 }
struct Box<T> { var value: T }
extension Box: Equatable where T: Equatable {}
struct Name: RawRepresentable, Hashable { let rawValue: String }

print(Point(x: 1, y: 2) == Point(x: 1, y: 2), Point(x: 1, y: 2) == Point(x: 1, y: 3))
print(Set([Point(x: 1, y: 2), Point(x: 2, y: 1), Point(x: 1, y: 2)]).count)
print(Size.allCases.map { "\($0)" }, Size.small < .large, Size.large < .medium, Size.allCases.max()!)
let tokens: [Token] = [.pair(left: "b", right: 1), .number(2), .end, .pair(left: "a", right: 2), .number(1), .end]
print(tokens.sorted().map { "\($0)" }, Set(tokens).count, Token.number(1) == .number(2))
print(Code.b.rawValue, Code.d.rawValue, Code(rawValue: 10)!, Code(rawValue: 5) == nil)
print(Word.allCases.map(\.rawValue), Word(rawValue: "default")!, Ratio.none.rawValue, Ratio(rawValue: 0.5)!)
print(Box(value: [1]) == Box(value: [1]), Name(rawValue: "a") == Name(rawValue: "b"))
