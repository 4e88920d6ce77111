// RUN: env APUS_OPT='only=early keep-out-of-line' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// LLVM may still inline what is tiny, but not a large function with several callers.
// CHECK-DAG: sil hidden @$s4main4tiny
// CHECK-DAG: sil hidden [noinline] @$s4main5large
func tiny(_ x: Int) -> Int { x }
func large(_ x: Int) -> Int {
  let y = x * x * x * x * x * x * x * x
  return y * y * y * y * y * y * y * y
}
_ = tiny(large(tiny(large(1))))
