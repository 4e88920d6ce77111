// RUN: %apus -typecheck -parse-as-library -verify -suppress-warnings %s
// Isolation that is reached through a value, or that a declaration inherits.
import Dispatch

@globalActor actor Store { static let shared = Store() }
@MainActor func draw() {}

actor Counter {
  var count = 0
  let limit = 1
  func add(_ amount: Int) {}
  func own() { [1].forEach(add); DispatchQueue.global().sync { add(1) } }
  // expected-error@+1 {{belongs to its actor}}
  func later() { DispatchQueue.global().async { self.add(1) } }
}
// expected-error@+1 {{cannot become a function or a key path}}
func method(_ counter: Counter) { _ = counter.add }
// expected-error@+1 {{cannot become a function or a key path}}
func path(_ counters: [Counter]) { _ = counters.map(\.count) }
func constantPath() { _ = \Counter.limit }

// expected-error@+1 {{this function belongs to the global actor 'MainActor'}}
func named() { let action = draw; action() }
// expected-error@+1 {{this function belongs to the global actor 'MainActor'}}
func element(_ actions: [@MainActor () -> Void]) { for action in actions { action() } }
// expected-error@+1 {{this function belongs to the global actor 'MainActor'}}
func callback(_ actions: [@MainActor () -> Void]) { actions.forEach { $0() } }
func mapped(_ actions: [@MainActor () -> Void]) { for wrapper in actions.map({ each in { _ = Task { await each() } } }) { wrapper() } }
// expected-error@+1 {{belongs to the global actor 'MainActor'}}
func plain() { let actions: [() -> Void] = [{ draw() }] }
// expected-error@+1 {{belongs to the global actor 'MainActor'}}
func appended() { var actions: [() -> Void] = []; actions.append { draw() } }
func isolated() { var actions: [@MainActor () -> Void] = [{ draw() }]; actions.append { draw() }; actions[0] = { draw() } }
// expected-error@+1 {{belongs to the global actor 'MainActor'}}
func atOnce() { _ = { draw() }() }
// expected-error@+1 {{not allowed in a function that is not 'async'}}
func child() { async let _ = 1 }

@MainActor class Model {
  var size = 0
  func reset() {}
  deinit {
    size = 0
    // expected-error@+1 {{belongs to the global actor 'MainActor'}}
    reset()
  }
}
// expected-error@+1 {{belongs to the global actor 'MainActor'}}
func implicit() { _ = Model() }

class Base { func run() {}; func wait() async {} }
@MainActor class Derived: Base {
  // expected-error@+1 {{belongs to the global actor 'MainActor'}}
  override func run() { draw() }
  override func wait() async { draw() }
}
func overridden(_ derived: Derived) { derived.run() }
// expected-error@+1 {{since what it overrides does not}}
class Moved: Base { @MainActor override func run() {} }
// expected-error@+1 {{as its superclass does}}
@Store class Strayed: Model {}
// expected-error@+1 {{just one global actor}}
@MainActor @Store func both() {}
// expected-error@+1 {{a case is only a value}}
enum Choice { @MainActor case first }
