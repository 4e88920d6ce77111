@propertyWrapper final class Shared<Value> {
  var wrappedValue: Value
  var projectedValue: Shared { self }
  init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
  convenience init(projectedValue: Shared) { self.init(wrappedValue: projectedValue.wrappedValue) }
}

func describe<T>(@Shared _ first: T, @Shared and second: Int = 0) -> String { "\(first) \(second) \(type(of: $first))" }

struct Counter {
  @Shared var count = 3
  func doubled(@Shared value: Int) -> Int { value * 2 }
}

let counter = Counter()
print(describe("a"), describe($_: counter.$count, and: 1), describe(true, $and: counter.$count))
print(counter.doubled(value: 1), counter.doubled($value: counter.$count))
