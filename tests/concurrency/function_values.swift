// A function value is called on its own global actor, wherever it has been kept.
@globalActor actor Store { static let shared = Store() }

@Store func save() { Store.assertIsolated(); print("saved") }
@MainActor func draw() { MainActor.assertIsolated(); print("drawn") }
func slow(_ value: Int) async -> Int { value }
func storer() -> @Store () -> Int { { Store.assertIsolated(); return 1 } }

enum Step { case stored(@Store () -> Void), drawn(@MainActor () -> Void) }
struct Box<Value> { var value: Value }
typealias Handlers = [String: @Store () -> Void]

func run(_ actions: [@Store () -> Void], _ handlers: Handlers, _ box: Box<@Store () -> Void>) async {
  for action in actions { await action() }
  await actions[0]()
  if let last = actions.last { await last() }
  await handlers["save"]?()
  await box.value()
  for step in [Step.stored(save), .drawn(draw)] {
    switch step {
    case .stored(let action): await action()
    case .drawn(let action): await action()
    }
  }
  let named = save
  await named()
  print(await slow(storer()()))
  guard let first = actions.first else { return }
  let widened: () async -> Void = first
  await widened()
}
await run([save], ["save": { save() }], Box(value: save))

func lend(_ body: () async -> Int) async -> Int {
  await withoutActuallyEscaping(body) { escapable in await slow(escapable()) }
}
print(await lend { await slow(7) })
