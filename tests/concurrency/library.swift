// Cancellation, priorities, clocks, streams and the adaptors of sequences.
struct Broken: Error, Equatable { var code = 0 }

let waiting = Task { () -> String in
  await withTaskCancellationHandler {
    do { try await Task.sleep(for: .seconds(3600)); return "slept" } catch { return "\(error)" }
  } onCancel: { print("handler") }
}
await Task.yield()
waiting.cancel()
waiting.cancel()
print(await waiting.value, waiting == waiting, Set([waiting, waiting]).count)

await Task {
  withUnsafeCurrentTask { $0?.cancel() }
  async let child = Task.isCancelled
  print(await child, await withTaskGroup { $0.addTask { Task.isCancelled }; return await $0.next()! }, await Task { Task.isCancelled }.value)
  print((try? Task.checkCancellation()) == nil)
}.value

print(Task.currentPriority, TaskPriority.low < .high, TaskPriority.userInitiated.rawValue, TaskPriority(rawValue: 3))
print(await Task(priority: .high) { await Task { Task.basePriority }.value }.value as Any)
print(Task.name as Any, await Task(name: "fetch") { Task.name }.value as Any)

func timeout<T: Sendable>(after limit: Duration, _ work: @escaping @Sendable () async throws -> T) async throws -> T {
  try await withThrowingTaskGroup(of: T.self) { group in
    group.addTask(operation: work)
    group.addTask { try await Task.sleep(for: limit); throw Broken(code: 408) }
    defer { group.cancelAll() }
    return try await group.next()!
  }
}
print(try await timeout(after: .seconds(3600)) { "quick" })
do { try await timeout(after: .milliseconds(1)) { try await Task.sleep(for: .seconds(3600)) } } catch { print(error) }
await withThrowingTaskGroup(of: Int.self) { group in
  group.addTask { throw Broken(code: 1) }
  if case .failure(let error)? = await group.nextResult() { print(error, await group.nextResult() as Any) }
}
let failed = Task<Int, Error> { throw Broken(code: 2) }
if case .failure(let error) = await failed.result { print(error) }

let clock = ContinuousClock()
let elapsed = try await clock.measure {
  try await clock.sleep(for: .milliseconds(2))
  try await Task.sleep(until: .now + .milliseconds(2), clock: .continuous)
  try await Task.sleep(for: .milliseconds(1), clock: .suspending)
  try await Task.sleep(for: .seconds(-1))
}
print(elapsed >= .milliseconds(5))

enum Request { @TaskLocal static var id: String?; @TaskLocal static var depth = 0 }
await Request.$id.withValue("a") {
  await Request.$depth.withValue(1) {
    await withTaskGroup(of: String.self) { group in
      group.addTask { "\(Request.id ?? "") \(Request.depth)" }
      for await line in group { print(line) }
    }
  }
}

func count(to limit: Int) -> AsyncStream<Int> {
  AsyncStream { continuation in
    for number in 1...limit { continuation.yield(number) }
    continuation.finish()
  }
}
func all<S: AsyncSequence>(_ sequence: S) async rethrows -> [S.Element] { try await sequence.reduce(into: []) { $0.append($1) } }
func sum(_ sequence: some AsyncSequence<Int, Never>) async -> Int {
  var total = 0
  for await number in sequence { total += number }
  return total
}
print(await all(count(to: 9).drop { $0 < 3 }.prefix { $0 < 8 }.compactMap { $0 % 2 == 0 ? nil : "\($0)" }))
print(await all(count(to: 3).flatMap { count(to: $0) }), await sum(count(to: 4).dropFirst()))
print(await count(to: 4).allSatisfy { $0 > 0 }, await count(to: 4).min(by: >) as Any, await count(to: 4).contains { $0 > 4 })
do { print(try await all(count(to: 4).filter { if $0 == 3 { throw Broken(code: 3) }; return true })) } catch { print(error) }

struct Countdown: AsyncSequence, AsyncIteratorProtocol {
  var left: Int
  mutating func next() async throws -> Int? {
    if left == 0 { throw Broken(code: 4) }
    defer { left -= 1 }
    return left
  }
  func makeAsyncIterator() -> Countdown { self }
}
do { for try await number in Countdown(left: 2).map({ $0 * 10 }) { print(number) } } catch { print(error) }
let erased: any AsyncSequence<Int, Never> = count(to: 2)
for await number in erased { print("erased", number) }

let (oldest, feed) = AsyncStream.makeStream(of: Int.self, bufferingPolicy: .bufferingOldest(2))
print((1...3).map { "\(feed.yield($0))" })
feed.onTermination = { print("ended:", $0) }
var iterator = oldest.makeAsyncIterator()
print(await iterator.next() as Any, await iterator.next() as Any)
let listener = Task { for await _ in oldest {}; return "listener stopped" }
listener.cancel()
print(await listener.value, feed.yield(4))

let (lines, writer) = AsyncThrowingStream.makeStream(of: String.self)
writer.yield("first")
writer.yield(with: .failure(Broken(code: 5)))
do { for try await line in lines { print(line) } } catch { print(error) }

actor Ticker { var ticks = 0; func next() -> Int? { ticks += 1; return ticks > 3 ? nil : ticks } }
let ticker = Ticker()
print(await all(AsyncStream(unfolding: { await ticker.next() })))

let answer: Int = try await withUnsafeThrowingContinuation { continuation in
  Task.detached { continuation.resume(with: Result<Int, Broken>.success(42)) }
}
print(answer)
