// Accessors that yield, called directly, through a protocol and through an override.
struct Failure: Error {}

protocol Counter { var count: Int { get set } }
struct Plain: Counter { var count = 0 }

struct Logged: Counter {
  var stored = 0
  let label = "a label that is too long to be stored in place"
  var count: Int {
    get { stored }
    _modify {
      var scratch = stored * 10
      let note = label + "!"
      defer {
        stored = scratch
        print("wrote", scratch, note)
      }
      yield &scratch
    }
  }
}

struct Either {
  var left = [1], right = [2], isLeft = true
  var chosen: [Int] {
    _read { if isLeft { yield left } else { yield right } }
    _modify { if isLeft { yield &left } else { yield &right } }
  }
}

class Base { var items = [0] }
final class Derived: Base {
  override var items: [Int] { didSet { print("now", items) } }
}

func bump(_ value: inout Int, failing: Bool) throws {
  value += 1
  if failing { throw Failure() }
}

var counters: [any Counter] = [Plain(), Logged(stored: 1)]
for index in counters.indices {
  for failing in [false, true] { try? bump(&counters[index].count, failing: failing) }
  print(counters[index].count)
}

var either = Either()
either.chosen.append(3)
either.isLeft = false
either.chosen.append(4)
print(either.left, either.chosen)

for object in [Base(), Derived()] {
  object.items.append(1)
  print(object.items)
}
