// RUN: env APUS_OPT='only=early globals fold-globals' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

var fixed = 1234, changing = 5678

// Only top-level code uses `lonely`, so it stops being a global.
// CHECK-LABEL: // main
// CHECK-NOT: #lonely
// CHECK-LABEL: // sum()
// CHECK: integer_literal $Builtin.Int64, 1234
// CHECK-NOT: 5678
// CHECK: global_addr {{.*}}#changing
// CHECK-NEXT: load
func sum() -> Int { fixed &+ changing }
var lonely = sum()
changing = lonely
