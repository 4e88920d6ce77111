// The type at which two values meet.
class View {}
final class Button: View {}
final class Label: View {}
func show<Value>(_ value: Value) { print(Value.self) }
let buttons = [Button()], labels = [Label()], named = (x: 1, y: 2), numbers: Set = [1]
let missing: (x: Int, y: Int)? = nil
show(buttons + labels)
show([numbers, [Button()]])
show([named, (3, 4)])
show(buttons.isEmpty ? named : (3, 4))
print([named, (3, 4)].map(\.y), missing ?? (0, 0))

func either<Result>(left: () -> Result, right: () -> Result) { print(Result.self) }
either { 1 } right: { "a" }

// Only outside a closure does a mixed or empty literal need its type written.
let body = {
  let options = ["size": 1, "name": "a"]
  var items = []
  items.append(options.count)
  show(options)
  show(items)
  return [1, nil, "a"]
}
show(body())
if let first = [1, "a"].first, let size = ["size": 1, "name": "a"]["size"] { print(first, size) }
show([1, "a"][0])
let chosen = if buttons.isEmpty { [] } else { [1] }
show(chosen)

func count(_ values: Any...) -> Int { values.count }
print(count { 1 })
struct Plan { lazy private(set) var steps = { print("planned") }() }
var plan = Plan()
plan.steps

let weight = 1.5
print([1, 0].map { if $0 > 0 { 1 } else { weight } }.reduce(0.5, +))
func run<Result>(_ body: () -> Result) -> Result { body() }
print(run { if weight > 1 { 2 } else { weight.rounded() } } * weight)

// A key path's object can be writable where its type is not.
struct Badge { private(set) var number = 1 }
show(\Badge.number)
print(\Badge.number is WritableKeyPath<Badge, Int>)
