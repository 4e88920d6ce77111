// RUN: env APUS_OPT='only=early' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// CHECK-LABEL: // made(_:)
// CHECK-NOT: partial_apply
// CHECK: function_ref closure in made
// CHECK-NOT: partial_apply
// CHECK: end sil function
func made(_ x: Int) -> Int {
  let twice = { x &+ x }
  return twice()
}

// CHECK-LABEL: // given(_:)
// CHECK: apply %0()
func given(_ body: () -> Int) -> Int { body() }

// CHECK-LABEL: // never(_:)
// CHECK-NOT: {{cond_br|1234}}
// CHECK: end sil function
func never(_ x: Int) -> Int {
  var limit = 1
  limit += 1
  return limit > 2 ? 1234 : x
}
_ = (made(1), given { 1 }, never(1))
