// RUN: env APUS_OPT='only=early count-references inline early expose-counters early' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

@inline(never) func use(_ x: Int) {}

// CHECK-LABEL: // closed(_:)
// CHECK-NOT: switch_enum
// CHECK: apply
// CHECK: "cmp_slt"
// CHECK-NOT: switch_enum
// CHECK: end sil function
@inline(never) func closed(_ last: Int) { for i in 1...last { use(i) } }
closed(3)

// A call is neither repeated nor moved.
// CHECK-LABEL: // called(_:)
// CHECK: switch_enum
// CHECK: function_ref after
// CHECK: function_ref use
// CHECK-NOT: function_ref after
// CHECK: end sil function
@inline(never) func after(_ x: Int) -> Int { x &+ 1 }
@inline(never) func called(_ last: Int) {
  var position: Int? = last
  while let i = position {
    if i < 9 { position = after(i) } else { position = nil }
    use(i)
  }
}
called(3)
