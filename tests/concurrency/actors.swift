// Code runs on the actor that it belongs to, however it is reached, and tasks reach an actor in order.
protocol Store: Sendable { func add(_ amount: Int) async throws -> Int; var total: Int { get async } }
struct Negative: Error {}

actor Ledger: Store {
  var total = 0
  var notes: [String] = []
  let name: String
  init(name: String = "ledger") { self.name = name }
  init(opening: Int) async {
    name = "opened"
    Task { total *= 2 }
    total = opening
  }

  func add(_ amount: Int) throws -> Int {
    preconditionIsolated()
    guard amount >= 0 else { throw Negative() }
    total += amount
    return total
  }
  subscript(index: Int) -> String { notes[index] }
  func noteLater() {
    for word in ["one", "two", "three"] { Task { notes.append(word) } }
    Task { [weak self] in _ = try await self?.add(0) }
  }
  func spread(_ count: Int) async -> Int {
    await withTaskGroup(of: Int.self) { group in
      for index in 0..<count { group.addTask { await self.total * 0 + index } }
      for await value in group {
        preconditionIsolated()
        total += value
      }
    }
    return total
  }
  func run<T: Sendable>(_ body: (isolated Ledger) throws -> T) rethrows -> T { try body(self) }
  nonisolated func assumed() -> Int { assumeIsolated { $0.total } }
  func viaAssumption() -> Int { assumed() }
}

func hammer(_ store: some Store) async throws {
  try await withThrowingTaskGroup(of: Void.self) { group in
    for _ in 0..<8 { group.addTask { for _ in 0..<2000 { _ = try await store.add(1) } } }
    try await group.waitForAll()
  }
}
let ledger = Ledger()
try await hammer(ledger)
let store: any Store = ledger
do { _ = try await store.add(-1) } catch { MainActor.preconditionIsolated(); print(error, await store.total) }
await ledger.noteLater()
print(await ledger.notes, await ledger[1], await ledger.notes.count, ledger.name)
print(await ledger.spread(5), await ledger.run { $0.total += 1; return $0.total }, await ledger.viaAssumption())
let maybe: Ledger? = await Ledger(opening: 7)
print(try await maybe?.add(1) as Any, await maybe!.total)

@globalActor actor Disk { static let shared = Disk() }
enum Drive { @Disk static var blocks: [Int] { Disk.preconditionIsolated(); return [1, 2] } }
@Disk final class Cache {
  var entries: [String: Int] = [:]
  static var hits = 0
  func put(_ key: String) async {
    entries[key] = await measure(key)
    Disk.preconditionIsolated()
    Cache.hits += 1
  }
}
func measure(_ key: String) async -> Int { await Task.yield(); return key.count }
let cache = await Cache()
await cache.put("four")
print(await cache.entries, await Cache.hits, await Drive.blocks)

@MainActor protocol Screen { func draw() -> String }
struct Home: Screen { func draw() -> String { MainActor.preconditionIsolated(); return "home" } }
@MainActor class Model {
  var events: [String] = []
  var onChange: (@MainActor (String) -> Void)?
  func load() async {
    Task { events.append("queued first") }
    Task { self.events.append("queued second") }
    events.append("loading")
    events.append("loaded \(await measure("abc"))")
  }
}
final class Child: Model { func count() -> Int { MainActor.preconditionIsolated(); return events.count } }
func later(_ body: @escaping @MainActor () -> Void) async { await body() }
let model = Child()
await model.load()
model.onChange = { MainActor.preconditionIsolated(); print("changed", $0) }
await Task.detached {
  print(await model.events, await model.count(), await Home().draw())
  await model.onChange?("title")
  await later { MainActor.preconditionIsolated(); model.events = [] }
  await Task { @MainActor in print(model.events) }.value
}.value

func whereAmI(isolation: isolated (any Actor)? = #isolation) async -> String {
  await Task.yield()
  isolation?.preconditionIsolated()
  return isolation.map { "\(type(of: $0))" } ?? "nowhere"
}
extension Ledger { func place() async -> String { await whereAmI() } }
print(await whereAmI(), await ledger.place(), await Task.detached { await whereAmI() }.value)

protocol Resettable: Actor { var total: Int { get set } }
extension Resettable { func reset() { preconditionIsolated(); total = 0 } }
extension Ledger: Resettable {}
let resettable: any Resettable = ledger
await resettable.reset()
print(await resettable.total)

// The main actor is served while the task that left it is busy.
func spin(until flag: Flag) async { while !flag.isSet {} }
final class Flag: @unchecked Sendable {
  let task = Task { try? await Task.sleep(for: .seconds(3600)) }
  var isSet: Bool { task.isCancelled }
}
let flag = Flag()
Task.detached { try await Task.sleep(for: .milliseconds(2)); await MainActor.run { flag.task.cancel() } }
await spin(until: flag)

actor Brief { deinit { print("actor freed") }; func start() -> Task<Int, Never> { Task { preconditionIsolated(); return 3 } } }
func briefly() async -> Int { await Brief().start().value }
print(await briefly())
