// A cast looks through optionals on both sides, and a nil keeps its depth.
protocol Tagged { var tag: String { get } }
extension Int: Tagged { var tag: String { "int \(self)" } }
extension Optional: Tagged where Wrapped == String { var tag: String { "optional text" } }

func cast<Source, Target>(_ value: Source, to: Target.Type) -> String {
  guard let result = value as? Target else { return "no" }
  return String(reflecting: result)
}

let two: Int?? = 2, hollow: Int?? = .some(nil), empty: Int?? = nil
print(cast(two, to: Int.self), cast(hollow, to: Int.self), cast(empty, to: Int.self))
print(cast(two, to: Int?.self), cast(hollow, to: Int?.self), cast(empty, to: Int?.self))
print(cast(two, to: Int???.self), cast(hollow, to: Int???.self), cast(empty, to: Int???.self))
print(cast(two, to: String?.self), cast(hollow, to: String?.self), cast(empty, to: String?.self))
print(cast(two as Any, to: Int.self), cast(hollow as Any, to: String?.self), cast(3, to: Int??.self))
print((two as Any as? any Tagged)?.tag ?? "-", (String?.none as Any as? any Tagged)?.tag ?? "-")
print(cast(Optional<Any>.some(Optional<Any>.some(4) as Any), to: Int.self), cast(two, to: Any.self))

// The optionals that generic code spells are matched first.
func forced<T>(_ text: Substring?) -> T? { text as! T? }
print(forced(nil) as Substring?? as Any, forced("a") as Substring?? as Any, forced(nil) as Substring? as Any)
