// Async functions keep their values, errors and accesses across suspensions, at any depth.
struct Wide { var a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, name = "wide" }
enum Trouble: Error { case small, large(String) }
final class Noisy {
  let name: String
  init(_ name: String) { self.name = name }
  deinit { print("freed", name) }
}

func widen(_ value: Wide, by step: Int) async -> Wide {
  var copy = value
  await Task.yield()
  copy.g += value.a + step
  copy.name += "r than a small string"
  return copy
}
let widened = await widen(await widen(Wide(), by: 1), by: 2)
print(widened.g, widened.name)

func mixed(_ x: Double, _ flag: Bool, _ byte: Int8) async -> (Double, Bool, Int8, String?) {
  await Task.yield()
  return (x * 2, !flag, -byte, flag ? "yes" : nil)
}
print(await mixed(1.25, true, 7))

func fail(late: Bool) async throws(Trouble) -> Int {
  let local = Noisy(late ? "late" : "early")
  defer { print("leaving", local.name) }
  if !late { throw .small }
  await Task.yield()
  throw .large("after a suspension")
}
for late in [false, true] {
  do { print(try await fail(late: late)) } catch { print(error) }
}

func depth(_ n: Int) async -> Int { n == 0 ? 0 : await depth(n - 1) + 1 }
func isEven(_ n: Int) async -> Bool { n == 0 ? true : await isOdd(n - 1) }
func isOdd(_ n: Int) async -> Bool { n == 0 ? false : await isEven(n - 1) }
print(await depth(500_000), await isEven(300_001))

func apply<T>(_ value: T, times: Int, _ step: (T) async throws -> T) async rethrows -> T {
  var value = value
  for _ in 0..<times { value = try await step(value) }
  return value
}
func twice(_ x: Int) -> Int { x * 2 }
func captures() async {
  var calls = 0
  let suffix = Wide()
  print(await apply("", times: 3) { calls += 1; await Task.yield(); return $0 + suffix.name }, calls)
  print(await apply(1, times: 4, twice), await apply(Wide(), times: 2) { await widen($0, by: 0) }.g)
  let stored: [() async throws -> Int] = [{ 1 }, { await depth(2) }, { try await fail(late: true) }]
  for each in stored { print((try? await each()) ?? -1) }
  func local(_ n: Int) async -> Int { await Task.yield(); return n + calls }
  print(await local(4))
}
await captures()

protocol Source { associatedtype Item; mutating func pull() async throws -> Item; var size: Int { get async } }
struct Counter: Source {
  var size = 0
  mutating func pull() -> Int { size += 1; return size }
}
class Base: Source {
  var size: Int { get async { await depth(3) } }
  func pull() async -> String { "base" }
  init() async { await Task.yield() }
}
final class Derived: Base {
  override init() async { await super.init() }
  override func pull() async -> String { await super.pull() + " derived" }
  subscript(index: Int) -> Int { get async throws { try await Task.sleep(nanoseconds: 1); return index } }
}
func pullTwice<S: Source>(_ source: S) async throws -> [S.Item] {
  var source = source
  return [try await source.pull(), try await source.pull()]
}
let sources: [any Source] = [Counter(), await Base(), await Derived()]
for source in sources { print(try await pullTwice(source), await source.size) }
print(try await Derived()[8])

// An access that lasts across a suspension belongs to its task, whichever thread that goes on with.
final class Cell: @unchecked Sendable { var value = 0 }
func bump(_ value: inout Int, meanwhile: () async -> Void) async {
  await meanwhile()
  value += 1
}
let sums = await withTaskGroup(of: Int.self) { group in
  for _ in 0..<20 {
    group.addTask {
      let cell = Cell(), other = Cell()
      for _ in 0..<50 { await bump(&cell.value) { await Task.yield(); other.value += 1 } }
      return cell.value + other.value
    }
  }
  return await group.reduce(0, +)
}
print(sums)

func overloaded() -> String { "sync" }
func overloaded() async -> String { "async" }
func chooses() async { print(await overloaded(), { overloaded() }()) }
await chooses()

func children() async throws {
  async let (number, text) = (depth(5), mixed(0, true, 0).3)
  async let unused: Void = Task.sleep(for: .seconds(3600))
  async let broken = fail(late: true)
  do { _ = try await broken } catch { print("child threw", error) }
  print(await number, await text ?? "")
}
try await children()
