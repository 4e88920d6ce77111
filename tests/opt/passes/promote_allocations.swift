// RUN: env APUS_OPT='only=early count-references inline early promote-allocations' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

final class Point { var x = 1 }
var kept: Point?

// CHECK-LABEL: // local()
// CHECK-NOT: alloc_ref
// CHECK: end sil function
@inline(never) func local() -> Int { Point().x }

// CHECK-LABEL: // stored()
// CHECK: alloc_ref $Point
@inline(never) func stored() { kept = Point() }

// CHECK-LABEL: // noisy()
// CHECK: alloc_ref $Noisy
final class Noisy { var x = 1; deinit { kept = nil } }
@inline(never) func noisy() -> Int { Noisy().x }

// CHECK-LABEL: // lent(_:)
// CHECK: partial_apply [on_stack]
@inline(never) func call(_ body: @escaping () -> Int) -> Int { body() }
@inline(never) func lent(_ x: Int) -> Int { call { x } }

// CHECK-LABEL: // returned(_:)
// CHECK: alloc_box
// CHECK-NOT: on_stack
// CHECK: end sil function
@inline(never) func returned(_ x: Int) -> () -> Int {
  var total = x
  return { total &+= 1; return total }
}
_ = (local(), stored(), noisy(), lent(1), returned(1))
