@propertyWrapper final class Shared<Value> {
  var wrappedValue: Value
  var projectedValue: Shared { self }
  init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
  convenience init(projectedValue: Shared) { self.init(wrappedValue: projectedValue.wrappedValue) }
}

func describe(@Shared _ first: Int, @Shared and second: Int) -> String { "\(first) \(second) \(type(of: $first))" }

struct Counter {
  @Shared var count = 3
  func doubled(@Shared value: Int) -> Int { value * 2 }
}

let counter = Counter()
print(describe(7, and: 0), describe($_: counter.$count, and: 1), describe(8, $and: counter.$count))
print(counter.doubled(value: 1), counter.doubled($value: counter.$count))

@propertyWrapper struct Capped {
  var wrappedValue: Int
  var projectedValue: [Int] { [wrappedValue] }
  init(wrappedValue: Int) { self.wrappedValue = min(wrappedValue, 5) }
  init(projectedValue: [Int]) { wrappedValue = projectedValue.count }
}

@propertyWrapper struct Link {
  let target: Shared<Int>
  var wrappedValue: Int {
    get { target.wrappedValue }
    nonmutating set { target.wrappedValue = newValue }
  }
  var projectedValue: Link { self }
  init(to target: Shared<Int>) { self.target = target }
  init(projectedValue: Link) { self = projectedValue }
}

func bump(@Capped by step: Int) -> Int { step + 1 }

func closures() {
  let link = Link(to: counter.$count)
  let increment: (Link) -> Int = { $value in
    value += 1
    return [10].map { value in value }[0] + $value.wrappedValue
  }
  print(increment(link), counter.count, [link].map { $each in each * 2 })
  let wrapping = { (@Capped number: Int) in number + $number.count }
  let projecting = { (@Capped $list: [Int]) in list }
  print(wrapping(9), projecting([7, 7]))
  let plain = bump, projected = bump($by:)
  print(plain(9), projected([]))
}
closures()

// The first assignment on each path makes the wrapper, and a later one calls the setter.
func firstAssignments(_ isHigh: Bool) {
  @Capped var level: Int
  if isHigh { level = 9 } else { _level = Capped(projectedValue: [0]) }
  print(level)
  level = 8
  print(level)
}
firstAssignments(true)
firstAssignments(false)
