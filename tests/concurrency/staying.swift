// A task that stays on an actor between calls, and a first thread that runs the pool's tasks, shut nobody out.
import Dispatch

actor Flag {
  var isSet = false, polls = 0
  func poll() -> Bool { polls += 1; return isSet }
  func set() { isSet = true }
}

@MainActor func pollFromMain() async {
  let flag = Flag()
  Task.detached {
    while await flag.polls < 1000 {}
    await MainActor.run { print("the main actor is free") }
    await flag.set()
  }
  while await !flag.poll() {}
  MainActor.assertIsolated()
  print("polled")
}
await pollFromMain()

// Each actor goes while its caller may still be on it.
actor Tally {
  var count = 0
  func add() -> Int { count += 1; return count }
}
func useUp() async -> Int {
  var sum = 0
  for _ in 0..<500 {
    let tally = Tally()
    for _ in 0..<4 { sum += await tally.add() }
  }
  return sum
}
print(await useUp())

let shared = Tally()
await withTaskGroup(of: Void.self) { group in
  for _ in 0..<8 { group.addTask { for _ in 0..<20_000 { _ = await shared.add() } } }
  for _ in 0..<20_000 { _ = await shared.add() }
}
print(await shared.count)

// A child that blocks until the main actor has done something, whichever thread it is on.
func block(on semaphore: DispatchSemaphore) { semaphore.wait() }
for _ in 0..<200 {
  let semaphore = DispatchSemaphore(value: 0)
  await Task.detached {
    DispatchQueue.main.async { semaphore.signal() }
    block(on: semaphore)
  }.value
}
print("unblocked")

var sum = 0
for index in 0..<3000 {
  async let left = index
  async let right = Task.detached { await shared.add() * 0 + 1 }.value
  sum += await left + right
  sum += await withTaskGroup(of: Int.self) { group in
    for part in 0..<3 { group.addTask { await MainActor.run { part } } }
    return await group.reduce(0, +)
  }
  MainActor.assertIsolated()
}
print(sum)
