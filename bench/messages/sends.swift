// Prints the nanoseconds of a vtable call and of warm message sends. There are too many overrides
// for the optimiser to replace the vtable call.
import Foundation

class Shape: NSObject {
  func direct(_ value: Int) -> Int { value &+ 1 }
  @objc dynamic func sent(_ value: Int) -> Int { value &+ 1 }
}
class Square: Shape {
  override func direct(_ value: Int) -> Int { value &+ 2 }
  override func sent(_ value: Int) -> Int { value &+ 2 }
}
class Rare0: Shape { override func direct(_ value: Int) -> Int { 0 } }
class Rare1: Shape { override func direct(_ value: Int) -> Int { 1 } }
class Rare2: Shape { override func direct(_ value: Int) -> Int { 2 } }
class Rare3: Shape { override func direct(_ value: Int) -> Int { 3 } }
class Rare4: Shape { override func direct(_ value: Int) -> Int { 4 } }
class Rare5: Shape { override func direct(_ value: Int) -> Int { 5 } }
class Rare6: Shape { override func direct(_ value: Int) -> Int { 6 } }
class Rare7: Shape { override func direct(_ value: Int) -> Int { 7 } }
class Rare8: Shape { override func direct(_ value: Int) -> Int { 8 } }
class Rare9: Shape { override func direct(_ value: Int) -> Int { 9 } }
class Rare10: Shape { override func direct(_ value: Int) -> Int { 10 } }
class Rare11: Shape { override func direct(_ value: Int) -> Int { 11 } }
class Plain { @objc dynamic func sent(_ value: Int) -> Int { value &+ 1 } }
class Derived: Plain { override func sent(_ value: Int) -> Int { value &+ 2 } }

let rounds = 20_000

@inline(__always) func measure<Object>(_ name: String, _ objects: [Object], _ call: (Object, Int) -> Int) {
  var best = Double.infinity
  var total = 0
  for _ in 0..<5 {
    let start = clock()
    for _ in 0..<rounds { for object in objects { total = call(object, total) } }
    best = min(best, Double(clock() - start) / Double(CLOCKS_PER_SEC))
  }
  precondition(total == 5 * rounds * objects.count * 3 / 2)
  print(name, String(format: "%.2f", best * 1e9 / Double(rounds * objects.count)))
}

let rare: [Shape] = [
  Rare0(), Rare1(), Rare2(), Rare3(), Rare4(), Rare5(), Rare6(), Rare7(), Rare8(), Rare9(), Rare10(), Rare11(),
]
precondition(rare.allSatisfy { $0.direct(0) < rare.count })
let shapes = (0..<256).map { $0 % 2 == 0 ? Shape() : Square() }
measure("vtable", shapes) { $0.direct($1) }
measure("message", shapes) { $0.sent($1) }
measure("message, not an NSObject", (0..<256).map { $0 % 2 == 0 ? Plain() : Derived() }) { $0.sent($1) }
