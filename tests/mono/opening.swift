// Existentials are opened for generic functions, methods and initialisers, and opaque types are seen through.
protocol Valued {
  var value: Int { get }
  static func make() -> Self
}
struct Plain: Valued {
  var value = 1
  static func make() -> Plain { Plain() }
}
class Base: Valued {
  var value: Int { 2 }
  required init() {}
  static func make() -> Self { Self() }
}
final class Derived: Base { override var value: Int { 3 } }

class Printer { func show<T: Valued>(_ item: T) -> String { "\(T.self) \(item.value)" } }
final class Framer: Printer { override func show<T: Valued>(_ item: T) -> String { "[\(super.show(item))]" } }
func pair<A: Valued, B: Valued>(_ a: A, _ b: B) -> String { "\(A.self)+\(B.self)" }

let items: [any Valued] = [Plain(), Base(), Derived(), Derived() as Base]
for printer in [Printer(), Framer()] { print(items.map { printer.show($0) }) }
print(items.map { pair($0, items[2]) }, items.map { type(of: $0).make().value })

func hidden() -> some Valued { Plain() }
struct Holder { let item: some Valued = hidden() }
print(Holder(), type(of: hidden()), hidden() is Plain)

for erased in [Int.self, Derived.self as Base.Type, Plain.self as any Valued.Type, 5] as [Any] {
  print(erased, type(of: erased), erased is any Valued.Type, erased is Base.Type)
}
let boxed = (5 as Any) as AnyObject
print(boxed as? Int as Any, boxed is String, boxed)

// A default argument is made for the opened type too.
protocol Titled { static var title: String { get } }
struct Memo: Titled { static var title: String { "memo" } }
struct Note: Titled { static var title: String { "note" } }
extension Titled {
  func show(_ title: String = Self.title) { print(title) }
  mutating func change(_ title: String = Self.title) { print(title) }
}
for var item in [Memo(), Note()] as [any Titled] {
  item.show()
  item.change()
}
func openedName<T>(_: T) -> String { "\(T.self)" }
print(_openExistential([1] as Any, do: openedName))
let metatypeOfInt: Any.Type = Int.Type.self
print(type(of: metatypeOfInt), type(of: type(of: metatypeOfInt) as Any))
