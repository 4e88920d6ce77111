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
