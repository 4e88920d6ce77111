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
