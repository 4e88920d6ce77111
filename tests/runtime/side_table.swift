// In a program that can look, a weak reference moves both counts to the side table, where swiftc has them.
// RUN: %check-leaks
import Glibc

final class Node { deinit { show("in deinit", self, strongMask: 1 << 32) } }

/// The optimiser may hold references of its own, so the strong count is shown only as a change.
@inline(never) func counts(_ node: Node) -> (word: UInt, weak: UInt32?) {
  let object = Unmanaged.passUnretained(node).toOpaque()
  let word = object.load(fromByteOffset: 8, as: UInt.self)
  guard word >> 62 == 3 else { return (word, nil) }
  let table = UnsafeRawPointer(bitPattern: (word & ~(3 << 62)) << 3)!
  precondition(table.load(as: UnsafeMutableRawPointer.self) == object)
  return (table.load(fromByteOffset: 16, as: UInt.self), table.load(fromByteOffset: 24, as: UInt32.self))
}

func show(_ title: String, _ node: Node, strongMask: UInt = 0) {
  let (word, weak) = counts(node)
  print(title, String(word & (strongMask | 0xFFFF_FFFF), radix: 16), weak as Any)
}

final class Holder {
  weak var first: Node?
  weak var second: Node?
  unowned var third: Node?
}

var node: Node? = Node()
let holder = Holder()
show("fresh", node!)
holder.first = node
show("one weak", node!)
holder.second = node
holder.third = node
show("two weak, one unowned", node!)

let before = counts(node!).word
var copies = [Node](repeating: node!, count: 5)
print((counts(node!).word - before) >> 33, isKnownUniquelyReferenced(&node), _getWeakRetainCount(node!))
copies = []
print(counts(node!).word == before, isKnownUniquelyReferenced(&node))

// Threads count and read weak references while the first weak reference moves the count.
nonisolated(unsafe) var shared = (0..<2_000).map { _ in Holder() }
var threads = [pthread_t](repeating: 0, count: 3)
for index in threads.indices {
  pthread_create(&threads[index], nil, { _ in
    for each in shared {
      var many = [Holder](repeating: each, count: 20)
      weak var seen = many.popLast()
      many = []
      precondition(seen === each)
    }
    return nil
  }, nil)
}
for thread in threads { pthread_join(thread, nil) }
print(shared.indices.allSatisfy { isKnownUniquelyReferenced(&shared[$0]) })

holder.third = nil
node = nil
print(holder.first == nil)
