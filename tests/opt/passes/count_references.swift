// RUN: env APUS_OPT='only=early dead-functions count-references inline dead-code' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// Both are too large to copy, but one can simply move to its only call.
func single(_ x: Int) -> Int { x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x }
func shared(_ x: Int) -> Int { x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x }

// CHECK-LABEL: // caller(_:)
// CHECK-NOT: function_ref single
// CHECK-COUNT-2: function_ref shared
@inline(never) func caller(_ x: Int) -> Int {
  let first = single(x)
  return shared(first) &+ shared(x)
}
_ = caller(1)
