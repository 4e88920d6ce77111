// RUN: env APUS_OPT='only=early specialise-closures' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

var kept: () -> Int = { 0 }
@inline(never) func call(_ body: () -> Int) -> Int { body() }
@inline(never) func keep(_ body: @escaping () -> Int) { kept = body }

// A copy is of no use to a function that does not call its closure.
// CHECK-LABEL: // both(_:)
// CHECK: function_ref @{{.*}}call{{.*}}.closure.
// CHECK-NOT: keep{{.*}}.closure.
func both(_ x: Int) {
  _ = call { x }
  keep { 1 }
}
both(1)
