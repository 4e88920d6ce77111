func noted<T>(_ value: T) -> T {
  print("evaluated", value)
  return value
}

class Report {
  var count = 2
  lazy var total = noted(count * 10)
  lazy var text: String = { "total \(self.total)" }()
  lazy var missing: Int? = noted(nil)
}
let report = Report()
report.count = 3
print(report.text, report.total, report.missing as Any, report.missing as Any)

@propertyWrapper struct Clamped<Value: Comparable> {
  private var value: Value
  let range: ClosedRange<Value>
  init(wrappedValue: Value, _ range: ClosedRange<Value>) {
    print("wrapping", wrappedValue)
    self.range = range
    value = min(max(wrappedValue, range.lowerBound), range.upperBound)
  }
  var wrappedValue: Value {
    get { value }
    set { value = min(max(newValue, range.lowerBound), range.upperBound) }
  }
  var projectedValue: Bool { value == range.upperBound }
}

@propertyWrapper final class Shared<Value> {
  var wrappedValue: Value
  init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}

struct Mixer {
  @Clamped(0...10) var volume = 5 { didSet { print(oldValue, "to", volume) } }
  @Shared var plays: Int
  @Shared @Clamped(0...1) var balance: Double = 2
}
var mixer = Mixer(volume: 20, plays: 1)
let copy = mixer
mixer.volume -= 3
copy.plays += 1
print(mixer.volume, mixer.$volume, copy.$volume, mixer.plays, mixer.balance)

class Oven {
  @Shared var mode: String
  init(hot: Bool) {
    if hot { mode = "grill" } else { self.mode = "warm" }
    mode += "!"
  }
}
print(Oven(hot: true).mode, Oven(hot: false).mode)

func percent(@Clamped(0...100) _ amount: Int) -> String { "\(amount) \($amount)" }
func locals(_ base: Int) {
  lazy var answer = noted(base + 1)
  @Clamped(1...3) var lives = 9
  lives -= 1
  print(lives, answer, answer)
}
print(percent(140))
locals(41)
