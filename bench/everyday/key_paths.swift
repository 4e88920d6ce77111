// A table whose columns, sort orders and edits are key paths.
struct Address {
  var city: String
  var floor: Int
}

struct Employee {
  var name: String
  var salary: Int
  var address: Address
  var scores: [Int]
  var bonus: Int { salary / 10 }
}

final class Settings {
  var limit = 0
  var step = 1
}

extension Sequence {
  func sorted<Value: Comparable>(by path: KeyPath<Element, Value>) -> [Element] {
    sorted { $0[keyPath: path] < $1[keyPath: path] }
  }

  func sum(of path: KeyPath<Element, Int>) -> Int { reduce(0) { $0 + $1[keyPath: path] } }
}

var staff = (0..<2000).map { index in
  Employee(
    name: "employee \(index * 7919 % 2003)", salary: 30_000 + index * 37 % 5000,
    address: Address(city: "city \(index % 41)", floor: index % 9), scores: [index % 5, index % 7, 1])
}
let columns: [KeyPath<Employee, Int>] = [\.salary, \.address.floor, \.bonus, \.scores[1], \.name.count]
let edits: [WritableKeyPath<Employee, Int>] = [\.salary, \.address.floor, \.scores[2]]
let knobs: [ReferenceWritableKeyPath<Settings, Int>] = [\.limit, \.step]
let settings = Settings()
var total = 0
for round in 0..<60 {
  for column in columns { total += staff.sum(of: column) }
  for index in staff.indices {
    staff[index][keyPath: edits[(index + round) % 3]] += 1
    settings[keyPath: knobs[index % 2]] += 1
  }
  total += staff.sorted(by: columns[round % 4])[round].salary + staff.map(\.address.city).count
}
print(total, settings.limit, staff.sorted(by: \.name)[0].name)
