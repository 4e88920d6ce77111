// RUN: env APUS_OPT='only=early exclusivity side-effects insert-counts' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

final class Node { var value = 0 }
final class Pair { var left = Node(), right = Node() }
@inline(never) func replaceRight(_ pair: Pair) { pair.right = pair.left }
@inline(never) func use(_ node: Node) {}

// What a call cannot replace needs no count to survive it.
// CHECK-LABEL: // both(_:)
// CHECK: #Pair.left
// CHECK-NEXT: load [take]
// CHECK: #Pair.right
// CHECK-NEXT: load [copy]
func both(_ pair: Pair) {
  let left = pair.left, right = pair.right
  replaceRight(pair)
  use(left)
  use(right)
}
both(Pair())

// `Unmanaged.release` may run anything, but nothing replaces a constant.
final class Mixed { let fixed = Node(); var loose = Node() }
@inline(never) func anything(_ node: Node) { Unmanaged.passRetained(node).release() }

// CHECK-LABEL: // constant(_:)
// CHECK: #Mixed.fixed
// CHECK-NEXT: load [take]
// CHECK: #Mixed.loose
// CHECK-NEXT: load [copy]
func constant(_ mixed: Mixed) {
  let fixed = mixed.fixed, loose = mixed.loose
  anything(fixed)
  use(fixed)
  use(loose)
}
constant(Mixed())

// Growing one array moves bytes, but not those of an array that was only lent.
final class Shelf { var nodes = [Node()] }
@inline(never) func grow(_ shelf: Shelf) { shelf.nodes.append(Node()) }

// CHECK-LABEL: // elements(_:_:)
// CHECK: load [take] {{.*}} : $*Node
// CHECK: load [copy] {{.*}} : $*Node
// CHECK: end sil function
func elements(_ lent: [Node], _ shelf: Shelf) {
  let steady = lent[0], moving = shelf.nodes[0]
  grow(shelf)
  use(steady)
  use(moving)
}
elements([Node()], Shelf())
