// RUN: env APUS_OPT='only=early exclusivity side-effects insert-counts' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// Any release may run this `deinit`, which replaces what the functions below read.
final class Shelf { var left = [1], right = [2] }
let shared = Shelf()
final class Clearer { deinit { (shared.left, shared.right) = ([], []) } }

// CHECK-LABEL: // quiet(_:)
// CHECK-NOT: destroy_value
// CHECK: end sil function
func quiet(_ shelf: Shelf) -> Int { shelf.left.count &+ shelf.right.count }

// CHECK-LABEL: // releasing(_:_:)
// CHECK: load [copy] {{.*}} : $*[Int]
// CHECK: destroy_value %1
// CHECK: destroy_value
func releasing(_ shelf: Shelf, _ clearer: __owned Clearer) -> Int {
  let left = shelf.left
  _ = consume clearer
  return left.count
}
_ = (quiet(shared), releasing(shared, Clearer()))
