// A bank of accounts with a class hierarchy, a least-recently-used cache and a search tree.
class Account {
  let id: Int
  private(set) var balance = 0.0
  var history: [Double] = []

  init(id: Int) { self.id = id }
  var fee: Double { 0 }

  func post(_ amount: Double) {
    balance += amount - fee
    history.append(amount)
    if history.count > 16 { history.removeFirst(8) }
  }
}

class Current: Account {
  override var fee: Double { balance < 0 ? 2 : 0.25 }
}

final class Savings: Account {
  override func post(_ amount: Double) { super.post(amount > 0 ? amount * 1.5 : amount) }
}

final class Tree<Key: Comparable, Value> {
  let key: Key
  var value: Value
  var left: Tree?
  var right: Tree?

  init(_ key: Key, _ value: Value) { (self.key, self.value) = (key, value) }

  func insert(_ key: Key, _ value: Value) {
    if key < self.key {
      if let left { left.insert(key, value) } else { left = Tree(key, value) }
    } else if let right {
      right.insert(key, value)
    } else {
      right = Tree(key, value)
    }
  }

  func find(_ key: Key) -> Value? {
    var node: Tree? = self
    while let current = node {
      if key == current.key { return current.value }
      node = key < current.key ? current.left : current.right
    }
    return nil
  }
}

final class Cache {
  final class Node {
    let account: Account
    var previous: Node?
    var next: Node?
    init(_ account: Account) { self.account = account }
  }

  private var nodes: [Int: Node] = [:]
  private var head: Node?
  private var tail: Node?
  var misses = 0

  private func unlink(_ node: Node) {
    node.previous?.next = node.next
    node.next?.previous = node.previous
    if head === node { head = node.next }
    if tail === node { tail = node.previous }
    node.previous = nil
    node.next = nil
  }

  func account(_ id: Int, load: (Int) -> Account) -> Account {
    let node = nodes[id] ?? Node(load(id))
    if nodes.updateValue(node, forKey: id) == nil { misses += 1 } else { unlink(node) }
    node.next = head
    head?.previous = node
    head = node
    if tail == nil { tail = node }
    if nodes.count > 256, let oldest = tail {
      unlink(oldest)
      nodes[oldest.account.id] = nil
    }
    return node.account
  }
}

let ledger = Tree<Int, Account>(0, Account(id: 0))
for number in 1..<1009 {
  let id = number * number * number % 1009 == 0 ? 0 : number * 389 % 1009
  ledger.insert(id, id % 2 == 0 ? Current(id: id) : Savings(id: id))
}
let cache = Cache()
var seed = 1
for _ in 0..<1_000_000 {
  seed = seed * 48271 % 2_147_483_647
  cache.account(seed % 1009 % (seed % 3 == 0 ? 1009 : 200)) { ledger.find($0)! }.post(Double(seed % 200 - 90))
}
print(cache.misses, (0..<1009).reduce(0.0) { $0 + ledger.find($1)!.balance })
