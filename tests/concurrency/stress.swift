// Counts, weak references, lazy globals, the allocator and the scheduler, all raced from several threads.
import Dispatch
import Synchronization

let live = Atomic(0), builds = Atomic(0)

final class Node: @unchecked Sendable {
  let payload: [Int]
  let next: Node?
  init(_ size: Int, next: Node? = nil) {
    payload = Array(repeating: size, count: size)
    self.next = next
    live.add(1, ordering: .relaxed)
  }
  deinit {
    precondition(payload.allSatisfy { $0 == payload.count })
    live.subtract(1, ordering: .relaxed)
  }
}

func onThreads(_ count: Int, _ body: @escaping @Sendable (Int) -> Void) {
  let group = DispatchGroup()
  for index in 0..<count { DispatchQueue.global().async(group: group) { body(index) } }
  group.wait()
}

// Blocks of every size are made on one thread and freed on another.
func exchange() {
  let shelf = Mutex<[Node]>([])
  DispatchQueue.concurrentPerform(iterations: 4) { worker in
    for round in 0..<200 {
      let batch = (0..<50).map { Node((worker + round + $0) % 140, next: Node(1)) }
      _ = shelf.withLock { held in
        defer { held = batch }
        return held
      }
    }
  }
}
exchange()
print("exchanged", live.load(ordering: .relaxed))

// The last strong reference goes while other threads load, copy and make weak ones.
final class Watcher: @unchecked Sendable {
  weak var target: Node?
  let owner: Mutex<Node?>
  init(_ node: Node) { target = node; owner = Mutex(node) }
}
func watch() {
  let watchers = (0..<3000).map { Watcher(Node($0 % 9)) }
  onThreads(4) { worker in
    for (index, watcher) in watchers.enumerated() {
      if index % 4 == worker { watcher.owner.withLock { $0 = nil } }
      guard let node = watcher.target else { continue }
      weak var again = node
      unowned let borrowed = node
      precondition(again === borrowed && borrowed.payload.count == index % 9)
      again = nil
      withExtendedLifetime(node) {}
    }
  }
  print("watched", watchers.filter { $0.target != nil }.count, live.load(ordering: .relaxed))
}
watch()

// Copies of one array and one string are changed apart.
func share() {
  let numbers = Array(0..<64), text = String(repeating: "shared ", count: 8), sums = Mutex(0)
  DispatchQueue.concurrentPerform(iterations: 2000) { index in
    var own = numbers, label = text
    own[index % 64] = 0
    label += "!"
    sums.withLock { $0 += own.reduce(0, +) + label.count }
  }
  print("shared", sums.withLock { $0 }, numbers.reduce(0, +))
}
share()

enum Lazy {
  static let inner: [Int] = { builds.add(1, ordering: .relaxed); return Array(0..<5000) }()
  static let outer: Int = { builds.add(1, ordering: .relaxed); return inner.count }()
}
onThreads(6) { precondition(($0 % 2 == 0 ? Lazy.outer : Lazy.inner.count) == 5000) }
print("built", builds.load(ordering: .relaxed))

actor Account {
  var balance = 0
  var held: Node?
  func move(_ amount: Int, to other: Account) async {
    balance -= amount
    await other.receive(amount, Node(amount))
  }
  func receive(_ amount: Int, _ node: Node?) {
    balance += amount
    held = node
  }
}
@MainActor enum Screen { static var updates = 0; static func update() { updates += 1 } }

// Tasks hop between actors while their sleeps, continuations and children are cancelled at any moment.
func churn() async {
  let accounts = (0..<3).map { _ in Account() }
  let (events, feed) = AsyncStream.makeStream(of: Int.self)
  let listener = Task.detached { await events.reduce(0, +) }
  await withDiscardingTaskGroup { group in
    for index in 0..<400 {
      group.addTask {
        let sleeper = Task {
          async let nap: Void? = try? Task.sleep(nanoseconds: UInt64(index % 7) * 20_000)
          await withTaskGroup(of: Node.self) { inner in
            for size in 0..<3 { inner.addTask { await Task.yield(); return Node(size) } }
          }
          await nap
        }
        for step in 0..<10 { await accounts[(index + step) % 3].move(step, to: accounts[step % 3]) }
        if index % 2 == 0 { sleeper.cancel() }
        await withCheckedContinuation { done in DispatchQueue.global().async { done.resume() } }
        await Screen.update()
        await sleeper.value
        feed.yield(1)
      }
    }
  }
  feed.finish()
  var total = 0
  for account in accounts {
    await account.receive(0, nil)
    total += await account.balance
  }
  print("churned", total, await listener.value, await Screen.updates)
}
await churn()
