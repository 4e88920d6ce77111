// A replacement takes every call of the original, but its own.
dynamic func greet(_ name: String) -> String { "hello " + name }
@_dynamicReplacement(for: greet(_:)) func shout(_ name: String) -> String { greet(name) + "!" }

protocol Engine { func start() -> String }
class Rocket: Engine {
  dynamic func start() -> String { "ignite" }
  dynamic var fuel: Int { get { stored } set { stored = newValue } }
  var stored = 1
}
class Booster: Rocket { override func start() -> String { "boost, " + super.start() } }
extension Rocket {
  @_dynamicReplacement(for: start()) func startCarefully() -> String { "check, " + start() }
  @_dynamicReplacement(for: fuel) var doubledFuel: Int { get { fuel * 2 } set { fuel = newValue + 1 } }
}
struct Probe: Engine {
  var level: Int
  dynamic init(level: Int) { self.level = level }
  dynamic func start() -> String { "ping \(level)" }
}
extension Probe {
  @_dynamicReplacement(for: init(level:)) init(raised: Int) { self.init(level: raised + 10) }
  @_dynamicReplacement(for: start()) func first() -> String { "first" }
  @_dynamicReplacement(for: start()) func second() -> String { "second " + start() }
}

print(greet("you"))
for engine in [Rocket(), Booster(), Probe(level: 1)] as [any Engine] { print(engine.start()) }
let rocket = Rocket()
rocket.fuel += 3
print(rocket.fuel, rocket.stored)
