// RUN: env APUS_OPT='only=early count-references main select-branches' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// CHECK-LABEL: // count(_:)
// CHECK: builtin "select"
// CHECK: end sil function
@inline(never) func count(_ values: [Int]) -> Int {
  var found = 0
  for value in values where value < 5 { found += 1 }
  return found
}

// A division must not run when its test has failed.
// CHECK-LABEL: // divide(_:)
// CHECK-NOT: builtin "select"
// CHECK: end sil function
@inline(never) func divide(_ values: [Int]) -> Int {
  var total = 100
  for value in values where value > 0 { total /= value }
  return total
}
_ = count([1]) &+ divide([1])
