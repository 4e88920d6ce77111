func noted(_ value: Int) -> Int {
  print("evaluated", value)
  return value
}

struct Settings {
  let fixed = 1
  var name: String
  var size = noted(2)
  var note: String?
  var action: () -> Int = { 7 }
}
print(Settings(name: "a").size, Settings(name: "b", size: 3, note: "n").note!, Settings(name: "c") { 8 }.action())

class Base<T> {
  let text: String
  init(_ values: T..., separator: String = "+") { text = values.map { "\($0)" }.joined(separator: separator) }
  init<S: Sequence>(all: S) where S.Element == T { text = "all \(Array(all))" }
  init?(count: Int) {
    if count < 0 { return nil }
    text = "count"
  }
  required init(counter: inout Int) {
    counter += 1
    text = "counter"
  }
  convenience init(twice value: T) { self.init(value, value) }
}

class Derived: Base<Int> { var extra = noted(5) }
var counter = 0
print(Derived(1, 2).text, Derived(3, 4, separator: "-").text, Derived(all: 1...2).text, Derived(twice: 9).text)
print(Derived(count: -1) == nil, Derived(counter: &counter).text, counter)
