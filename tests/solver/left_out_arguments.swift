// Generic arguments that follow from an alias, an opaque type, a cast or a default value.
typealias Pair<T> = (T, T)
let pair: Pair = (1, 2.5)
print(pair)

protocol Style {}
struct Bold: Style {}
extension Style where Self == Bold { static var bold: Bold { Bold() } }
func style() -> some Style { .bold }
func lengths() -> some Collection<Double> { [1, 2] }
print(style(), lengths())

class Base<T> {}
class Derived<T>: Base<T> {}
let object: Base<Int> = Derived()
print(object is Derived, type(of: object as? Derived))

func find<C: Collection>(in all: C = [1], _ one: C.Element) { print(all, one) }
find(2)
struct Holder<T> { init(_ value: T = "none") { print(value) } }
_ = Holder()
_ = Holder(3)

func both(_ first: () -> Int, _ second: () -> Int) -> Int { first() + second() }
print(both { 1 } _: { 2 })

let starts = "apus".hasPrefix
print(starts("ap"), \Box.width == \.width)
struct Box { var width = 0 }

class Picker {
  func pick<T: Hashable>(_ value: T) { print("hashable") }
  func pick<T>(_ value: T) { print("any") }
}
class Fussy: Picker {
  override func pick<T>(_ value: T) { print("overridden") }
}
let picker: Picker = Fussy()
picker.pick(1)
picker.pick(Bold())
