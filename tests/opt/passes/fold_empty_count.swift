// RUN: env APUS_OPT='only=early' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// CHECK-LABEL: // empty()
// CHECK-NOT: load
// CHECK: end sil function
func empty() -> Int { [Int]().count }

// CHECK-LABEL: // given(_:)
// CHECK: load
// CHECK: end sil function
func given(_ numbers: [Int]) -> Int { numbers.count }

_ = (empty(), given([1]))
