// Features that meet in one declaration.
struct Holder<Value> {
  var value: Value
  lazy var twice: some Collection<Value> = [value, value].lazy.map { $0 }
}
var holder = Holder(value: "a")
print(Array(holder.twice))

@resultBuilder enum Listing {
  static func buildExpression(_ item: some CustomStringConvertible) -> [String] { [item.description] }
  static func buildBlock(_ parts: [String]...) -> [String] { parts.flatMap { $0 } }
  static func buildArray(_ parts: [[String]]) -> [String] { parts.flatMap { $0 } }
}
@Listing func list<each Item: CustomStringConvertible>(_ items: repeat each Item) -> [String] {
  for item in repeat each items { item }
  "end"
}
print(list(1, true, 2.5), list())

@dynamicMemberLookup protocol Forwarding {
  associatedtype Value
  var value: Value { get set }
}
extension Forwarding {
  subscript<Member>(dynamicMember path: WritableKeyPath<Value, Member>) -> Member {
    get { value[keyPath: path] }
    set { value[keyPath: path] = newValue }
  }
}
extension Holder: Forwarding {}
var nested = Holder(value: Holder(value: (counts: [1], name: "a")))
nested.counts[0] += 1
print(nested.counts, nested.name)

func bump(_ count: inout Int, then finish: () -> Void) {
  let run = { (action: () -> Void) in action() }
  run { count += 1 }
  run(finish)
}
var count = 0
bump(&count) { print("finished") }
print(count)
