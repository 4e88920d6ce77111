// A wrapper's arguments see the static members of the type.
@propertyWrapper struct Mapped<Value> {
  var wrappedValue: Value
  init(wrappedValue: Value, by transform: (Value) -> Value) { self.wrappedValue = transform(wrappedValue) }
  init<Wrapped>(wrappedValue: _OptionalNilComparisonType, tag: Int) where Value == Wrapped? {
    self.wrappedValue = nil
  }
}

struct Settings {
  static func doubled(_ value: Int) -> Int { value * 2 }
  @Mapped(by: doubled) var named: Int = 1
  @Mapped(by: { doubled($0) + 1 }) var inClosure: Int = 2
  @Mapped(by: { (action: @escaping () -> Int) in { action() + 1 } }) var function: () -> Int = { 1 }
  @Mapped(tag: 1) var optional: String? = nil
}
let settings = Settings(named: 5, function: { 7 })
print(settings.named, settings.inClosure, settings.function(), settings.optional as Any)

// The old value is read only for an observer that uses it.
@propertyWrapper struct Traced {
  var stored: Int
  init(wrappedValue: Int) { stored = wrappedValue }
  var wrappedValue: Int {
    get {
      print("get")
      return stored
    }
    set { stored = newValue }
  }
}
struct Observed {
  @Traced var quiet = 1 { didSet { print("quiet") } }
  @Traced var curious = 2 { didSet { print("was", oldValue) } }
}
var observed = Observed()
observed.quiet = 3
observed.curious = 4
