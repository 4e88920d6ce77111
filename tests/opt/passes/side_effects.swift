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
