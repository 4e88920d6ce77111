// Which member satisfies a requirement.
protocol Named { func name() -> String }
protocol Titled: Named {}
extension Named { func name() -> String { "default" } }
extension Named where Self: Equatable { func name() -> String { "equatable" } }
extension Titled { func name() -> String { "titled" } }

struct Bare: Named {}
struct Comparing: Named, Equatable {}
struct Lord: Titled {}
struct Own: Titled { func name() -> String { "own" } }
class Parent: Named {}
class Child: Parent { func name() -> String { "never the witness" } }
class Speaker: Named { func name() -> String { "speaker" } }
class Shouter: Speaker { override func name() -> String { "shouter" } }
struct Box<T>: Named {}
extension Box where T == Int { func name() -> String { "only some boxes" } }

for each in [Bare(), Comparing(), Lord(), Own(), Child(), Shouter(), Box<Int>()] as [any Named] { print(each.name()) }

protocol Outcome {
  static var empty: Self { get }
  static func number(_ value: Int) -> Self
  init?(parsing text: String) throws
  func show(_ value: Int) -> String
  static func + (a: Self, b: Self) -> Self
}

enum Sum: Outcome {
  case empty
  case number(Int)
  init(parsing text: String) { self = .number(text.count) }
  func show<T>(_ value: T) -> String { "\(self) \(T.self)" }
}
func + (a: Sum, b: Sum) -> Sum { b }

func use<T: Outcome>(_: T.Type) throws {
  print(T.empty.show(1), (T.empty + T.number(2)).show(1), try T(parsing: "abc")!.show(1))
}
try use(Sum.self)
