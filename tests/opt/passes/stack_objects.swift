// RUN: env APUS_OPT='only=early count-references inline early stack-objects' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

final class Point { var x = 1 }
var kept: Point?
@inline(never) func read(_ point: Point) -> Int { point.x }
@inline(never) func keep(_ point: Point) { kept = point }

// CHECK-LABEL: // both()
// CHECK: alloc_ref [stack] $Point
// CHECK: alloc_ref $Point
@inline(never) func both() {
  _ = read(Point())
  keep(Point())
}
both()
