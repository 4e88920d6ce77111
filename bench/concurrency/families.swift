// Each family prints its name, its time in nanoseconds and a checksum. Arguments choose families.
import Dispatch

actor Counter {
  var value = 0
  func add(_ amount: Int) { value &+= amount }
}

@inline(never) func fibonacci(_ n: Int) async -> Int { n < 2 ? n : await fibonacci(n - 1) + fibonacci(n - 2) }

func forked(_ n: Int) async -> Int {
  if n < 2 { return n }
  async let left = forked(n - 1)
  async let right = forked(n - 2)
  return await left + right
}

func inGroup(_ count: Int, _ body: @escaping @Sendable (Int) async -> Int) async -> Int {
  await withTaskGroup(of: Int.self) { group in
    for index in 0..<count { group.addTask { await body(index) } }
    var sum = 0
    for await value in group { sum &+= value }
    return sum
  }
}

func callActors(tasks: Int, actors: Int, calls: Int) async -> Int {
  let counters = (0..<actors).map { _ in Counter() }
  _ = await inGroup(tasks) { task in
    for call in 0..<calls { await counters[(task + call) % actors].add(call) }
    return 0
  }
  var sum = 0
  for counter in counters { sum &+= await counter.value }
  return sum
}

@MainActor func callFromMainActor(_ calls: Int) async -> Int {
  let counter = Counter()
  for call in 0..<calls { await counter.add(call) }
  return await counter.value
}

@MainActor func spawnFromMainActor(_ count: Int) async -> Int {
  var sum = 0
  for index in 0..<count {
    async let child = index
    sum &+= await Task.detached { index }.value + child
  }
  return sum
}

func spawn(_ count: Int) async -> Int {
  let tasks = (0..<count).map { index in Task.detached { index } }
  var sum = 0
  for task in tasks { sum &+= await task.value }
  return sum
}

/// Every task is suspended at the same time.
func sleepers(_ count: Int) async -> Int {
  let started = Counter()
  let tasks = (0..<count).map { _ in
    Task.detached { () -> Int in
      await started.add(1)
      try? await Task.sleep(nanoseconds: 3_600_000_000_000)
      return 1
    }
  }
  while await started.value < count { await Task.yield() }
  var sum = 0
  for task in tasks { task.cancel() }
  for task in tasks { sum += await task.value }
  return sum
}

func stream(_ count: Int) async -> Int {
  let (numbers, feed) = AsyncStream.makeStream(of: Int.self)
  Task.detached {
    for number in 0..<count { feed.yield(number) }
    feed.finish()
  }
  var sum = 0
  for await number in numbers.filter({ $0 % 3 == 0 }).map({ $0 * 2 }) { sum &+= number }
  return sum
}

final class Total: @unchecked Sendable { var value = 0 }

/// Each round gives a serial queue some items with `async`, and then some with `sync`.
func serialQueue(rounds: Int = 1, async: Int, sync: Int) -> Int {
  let queue = DispatchQueue(label: "serial"), total = Total()
  for _ in 0..<rounds {
    for number in 0..<async { queue.async { total.value &+= number } }
    for number in 0..<sync { queue.sync { total.value &+= number } }
  }
  return total.value
}

let families: [(String, @Sendable () async -> Int)] = [
  ("calls", { await fibonacci(32) }),
  ("spawn", { await spawn(300_000) }),
  ("spawn-from-main", { await spawnFromMainActor(50_000) }),
  ("group", { await inGroup(300_000) { $0 } }),
  ("async-let", { await forked(25) }),
  ("yield", { await inGroup(100) { _ in for _ in 0..<5000 { await Task.yield() }; return 1 } }),
  ("actor-alone", { await callActors(tasks: 1, actors: 1, calls: 3_000_000) }),
  ("actor-contended", { await callActors(tasks: 100, actors: 1, calls: 10_000) }),
  ("actor-many", { await callActors(tasks: 100, actors: 64, calls: 10_000) }),
  ("actor-from-main", { await callFromMainActor(10_000_000) }),
  ("stream", { await stream(1_000_000) }),
  ("queue-async", { serialQueue(async: 500_000, sync: 1) }),
  ("queue-sync", { serialQueue(async: 0, sync: 2_000_000) }),
  ("queue-alternating", { serialQueue(rounds: 20_000, async: 1, sync: 1) }),
  ("million-sleepers", { await sleepers(1_000_000) }),
]

let wanted = CommandLine.arguments.dropFirst()
for (name, run) in families where wanted.isEmpty || wanted.contains(name) {
  let start = DispatchTime.now().uptimeNanoseconds
  let checksum = await run()
  print(name, DispatchTime.now().uptimeNanoseconds - start, checksum)
}
