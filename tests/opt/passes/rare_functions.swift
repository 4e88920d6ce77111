// RUN: env APUS_OPT='only=early dead-functions count-references rare-functions inline dead-code' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

func cube(_ x: Int) -> Int { x * x * x * x * x }

// What runs once is not worth making larger.
// CHECK-LABEL: // once(_:)
// CHECK: function_ref cube
// CHECK: end sil function
@inline(never) func once(_ x: Int) -> Int { cube(x) }

// CHECK-LABEL: // often(_:)
// CHECK-NOT: function_ref cube
// CHECK: end sil function
@inline(never) func often(_ x: Int) -> Int { cube(x) }

_ = once(1)
while often(2) < 0 {}
