// Where an optional gains layers, `nil` goes as deep as it does with swiftc.
class Base {}
final class Derived: Base {}
func depth<T>(_ value: T) -> String { "\(value)" }
func nothing() -> Int? { nil }
func takeDeep(_ value: Int??) -> String { depth(value) }

let number: Int? = nil
let derived: Derived? = nil
let nested: Int?? = .some(nil)
print(depth(number as Int??), depth(number as Int???), depth(nested as Int???))
print(depth(number as Any??), depth(derived as Base??), depth(nested as Any???), depth(Optional(1) as Any??))

let converted: () -> Int?? = nothing
let written: () -> Int?? = { nothing() }
let shallow: (Int?) -> String = takeDeep
print(depth(converted()), depth(written()), shallow(nil), shallow(2))

var table: [String: Any?] = ["kept": 1, "gone": 2]
table["kept"] = number as Any?
table["gone"] = number
print(table.keys.sorted())
