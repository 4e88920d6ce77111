// RUN: env APUS_OPT='only=early count-references inline' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

func small(_ x: Int) -> Int { x &+ 1 }
@inline(never) func refused(_ x: Int) -> Int { x }
func recursive(_ x: Int) -> Int { x == 0 ? 0 : recursive(x &- 1) }

// CHECK-LABEL: // caller(_:)
// CHECK-NOT: apply
// CHECK: builtin "add"
// CHECK: function_ref refused
// CHECK: apply
// CHECK: function_ref recursive
// CHECK: apply
@inline(never) func caller(_ x: Int) -> Int {
  let a = small(x)
  let b = refused(a)
  return recursive(b)
}
_ = caller(1)
