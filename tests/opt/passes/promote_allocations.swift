// RUN: env APUS_OPT='only=early count-references inline early promote-allocations' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

final class Point { var x = 1 }
var kept: Point?

// CHECK-LABEL: // local()
// CHECK-NOT: alloc_ref
// CHECK: end sil function
@inline(never) func local() -> Int { Point().x }

// CHECK-LABEL: // stored()
// CHECK: alloc_ref $Point
@inline(never) func stored() { kept = Point() }
_ = local()
stored()
