// A loaded reference survives whatever happens to the place that it came from.
final class Node {
  var value: Int
  var next: Node?
  init(_ value: Int, _ next: Node? = nil) {
    self.value = value
    self.next = next
  }
}

var global: Node? = nil

@inline(never) func cut(_ node: Node) { node.next = nil }
@inline(never) func churn() -> Int { Node(-1, Node(-2)).next!.value }
@inline(never) func clearGlobal() { global = nil }
@inline(never) func call(_ body: () -> Void) { body() }

@inline(never) func acrossCall(_ node: Node) -> Int {
  let next = node.next!
  cut(node)
  return churn() + next.value
}

@inline(never) func ownerGoes(_ node: Node) -> Int {
  let grandchild = node.next!.next!
  node.next = nil
  return churn() + grandchild.value
}

@inline(never) func fromGlobal() -> Int {
  let node = global!
  clearGlobal()
  return churn() + node.value
}

@inline(never) func fromCapture() -> Int {
  var held = Node(7)
  var result = 0
  func replace() { held = Node(8) }
  call {
    let old = held
    replace()
    result = churn() + old.value
  }
  return result + held.value
}

@inline(never) func throughPointer() -> Int {
  let node = Node(0, Node(5))
  return withUnsafeMutablePointer(to: &node.next) { pointer in
    let old = pointer.pointee!
    pointer.pointee = nil
    return churn() + old.value
  }
}

@inline(never) func reversed(_ list: Node?) -> Node? {
  var previous: Node?
  var current = list
  while let node = current {
    current = node.next
    node.next = previous
    previous = node
  }
  return previous
}

@inline(never) func sum(_ list: Node?) -> Int {
  var total = 0
  var current = list
  while let node = current {
    total = total * 10 + node.value
    current = node.next
  }
  return total
}

print(acrossCall(Node(1, Node(20))))
print(ownerGoes(Node(1, Node(2, Node(30)))))
global = Node(40)
print(fromGlobal())
print(fromCapture())
print(throughPointer())
print(sum(reversed(Node(1, Node(2, Node(3))))))
