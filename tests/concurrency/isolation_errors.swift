// RUN: %apus -typecheck -parse-as-library -verify %s
actor Counter {
  var count = 0
  let limit = 1
  init() { count = 1 }
  deinit { print(count) }
  func bump() { count += 1 }
  // expected-error@+1 {{'count' belongs to its actor, and cannot be awaited in a function that is not 'async'}}
  nonisolated func peek() -> Int { count }
  // expected-error@+1 {{'count' belongs to its actor, and cannot be awaited in a function that is not 'async'}}
  func read(_ other: Counter) -> Int { other.count + other.limit }
  // expected-error@+1 {{'count' belongs to its actor, and only code on that actor can change it}}
  func write(_ other: Counter) async { other.count = 1 }
  // expected-error@+1 {{'count' belongs to its actor, so an 'async' call cannot change it in place; pass a copy}}
  func lend() async { await change(&count) }
  func closures() {
    keep { self.count += 1 }
    // expected-error@+1 {{'count' belongs to its actor, and only code on that actor can change it}}
    send { self.count += 1 }
    Task { [self] in bump() }
    // expected-error@+1 {{'bump()' belongs to its actor, so it needs 'await'}}
    Task.detached { self.bump() }
    // expected-error@+1 {{'bump()' belongs to its actor, so it needs 'await'}}
    Task { [weak self] in self?.bump() }
  }
  func locals() {
    func inherits() { count += 1 }
    // expected-error@+1 {{'count' belongs to its actor, and only code on that actor can change it}}
    @Sendable func leaves() { count += 1 }
  }
}
func change(_ value: inout Int) async {}
func keep(_ body: @escaping () -> Void) {}
func send(_ body: @escaping @Sendable () -> Void) {}
func outside(_ counter: Counter) async {
  // expected-error@+1 {{'bump()' belongs to its actor, so it needs 'await'}}
  counter.bump()
  await counter.bump()
  // expected-error@+1 {{'bump()' belongs to its actor, and cannot be awaited in a 'defer'}}
  defer { await counter.bump() }
  // expected-warning@+1 {{nothing under this 'await' can suspend}}
  _ = await 1
}
func isolatedTo(_ counter: isolated Counter) { counter.bump() }

@MainActor var title = ""
@MainActor func draw() {}
@MainActor class Model { var size = 0; let id = 1; init() {} }
class Submodel: Model { func redraw() { draw() } }
@MainActor protocol Screen { func show() }
struct Home {}
extension Home: Screen { func show() { draw() } }
func nonisolated(_ model: Model, _ action: @MainActor () -> Void) {
  // expected-error@+1 {{'draw()' belongs to the global actor 'MainActor', and cannot be awaited in a function that is not 'async'}}
  draw()
  // expected-error@+1 {{'title' belongs to the global actor 'MainActor', and only code on that actor can change it}}
  title = "new"
  // expected-error@+1 {{'size' belongs to the global actor 'MainActor', and cannot be awaited in a function that is not 'async'}}
  print(model.id, model.size)
  // expected-error@+1 {{this function belongs to the global actor 'MainActor', and cannot be awaited in a function that is not 'async'}}
  action()
  Task { @MainActor in draw() }
  Task { await MainActor.run { draw() } }
}
// expected-error@+1 {{'init()' belongs to the global actor 'MainActor', and cannot be awaited in an initial value}}
class Holder { var model = Model() }

func slow() async -> Int { 1 }
// expected-error@+1 {{this call is 'async', which is not allowed in a function that is not 'async'}}
func synchronous() { _ = await slow() }
// expected-error@+1 {{this call is 'async', which is not allowed in an autoclosure that is not 'async'}}
func inAutoclosure(_ known: Int?) async -> Int { await known ?? slow() }
func readsChild() async -> Int {
  async let child = slow()
  // expected-error@+1 {{this call is 'async', so it needs 'await'}}
  return child
}
func iterates(_ numbers: AsyncThrowingStream<Int, any Error>) async {
  // expected-error@+1 {{this call can throw, but it has no 'try', and nothing catches its error}}
  _ = await numbers.reduce(0, +)
}

protocol Refillable { func refill() async }
// expected-error@+1 {{'Dry' does not meet the requirements of 'Refillable'}}
actor Dry: Refillable { func later() { Task { [weak self] in await self?.refill() } } }
