// RUN: env APUS_OPT='only=early exclusivity side-effects insert-counts' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s
import Glibc

final class Node {}
final class Holder { var node = Node() }
@inline(never) func use(_ node: Node) {}

// With a callback, C can run any code or wait for it. The library's own C does neither.
// CHECK-LABEL: // compares(_:_:)
// CHECK: #Holder.node
// CHECK-NEXT: load [take]
func compares(_ holder: Holder, _ text: String) {
  let node = holder.node
  _ = text < "some text that is not small"
  use(node)
}

// CHECK-LABEL: // sleeps(_:)
// CHECK: #Holder.node
// CHECK-NEXT: load [copy]
func sleeps(_ holder: Holder) {
  let node = holder.node
  usleep(1)
  use(node)
}

atexit {}
compares(Holder(), "")
sleeps(Holder())
