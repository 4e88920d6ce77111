// RUN: %apus -O -emit-mono-sil -sil-verify-all %s > %t
// RUN: %FileCheck %s --check-prefix=WALK < %t
// RUN: %FileCheck %s --check-prefix=ELEMENTS < %t
// RUN: %FileCheck %s --check-prefix=HARMLESS < %t
// RUN: %FileCheck %s --check-prefix=DISTURBED < %t
// RUN: %FileCheck %s --check-prefix=MOVE < %t
// RUN: %FileCheck %s --check-prefix=KEEP < %t
// RUN: %FileCheck %s --check-prefix=FRESH < %t
// A reference is counted only where it could otherwise be freed while in use.
final class Node {
  var value = 0
  var next: Node?
  var other: Node?
}

// WALK-LABEL: // walk(_:)
// WALK-NOT: {{copy_value|destroy_value}}
// WALK: end sil function
@inline(never) func walk(_ head: Node?) -> Int {
  var total = 0
  var current = head
  while let node = current {
    total += node.value
    current = node.next
  }
  return total
}

// ELEMENTS-LABEL: // sum(_:)
// ELEMENTS-NOT: {{copy_value|destroy_value}}
// ELEMENTS: end sil function
@inline(never) func sum(_ nodes: [Node]) -> Int { nodes.reduce(0) { $0 + $1.value } }

@inline(never) func clearOther(_ node: Node) { node.other = nil }
@inline(never) func clearNext(_ node: Node) { node.next = nil }

// HARMLESS-LABEL: // acrossAnotherField(_:)
// HARMLESS-NOT: {{copy_value|destroy_value}}
// HARMLESS: end sil function
@inline(never) func acrossAnotherField(_ node: Node) -> Int {
  let next = node.next!
  clearOther(node)
  return next.value
}

// DISTURBED-LABEL: // acrossTheSameField(_:)
// DISTURBED: copy_value
// DISTURBED: clearNext
// DISTURBED: destroy_value
// DISTURBED: end sil function
@inline(never) func acrossTheSameField(_ node: Node) -> Int {
  let next = node.next!
  clearNext(node)
  return next.value
}

@inline(never) func makePair() -> (Node, Node) { (Node(), Node()) }

// MOVE-LABEL: // link(_:)
// MOVE-NOT: {{copy_value|destroy_value}}
// MOVE: end sil function
@inline(never) func link(_ node: Node) -> Node {
  let (first, second) = makePair()
  node.next = first
  return second
}

// KEEP-LABEL: // store(_:in:)
// KEEP: copy_value
// KEEP: store [assign]
// KEEP: end sil function
@inline(never) func store(_ node: Node, in holder: Node) {
  if holder.value == 0 { holder.next = node }
}

@inline(never) func prepend(to node: Node) -> Node {
  let fresh = Node()
  fresh.next = node
  return fresh
}

// Setting a property of a new object cannot disturb the same property of an old one.
// FRESH-LABEL: // acrossANewObject(_:)
// FRESH-NOT: copy_value
// FRESH: end sil function
@inline(never) func acrossANewObject(_ node: Node) -> Node { prepend(to: node.next!) }

let node = Node()
store(link(node), in: node)
print(walk(node), sum([node]), acrossAnotherField(node), acrossTheSameField(node))
for _ in 0..<2 { print(acrossANewObject(node).value) }
