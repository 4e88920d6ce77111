// RUN: env APUS_OPT='only=early count-references rare-functions devirtualise' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

class Shape { func sides() -> Int { 0 } }
class Square: Shape { override func sides() -> Int { 4 } }

// CHECK-LABEL: // once(_:)
// CHECK-NOT: switch_value
// CHECK: class_method
// CHECK-NOT: switch_value
// CHECK: end sil function
func once(_ shape: Shape) -> Int { shape.sides() }

// CHECK-LABEL: // often(_:)
// CHECK: switch_value
// CHECK-DAG: function_ref Shape.sides()
// CHECK-DAG: function_ref Square.sides()
func often(_ shape: Shape) { while shape.sides() > 5 {} }
_ = once(Shape())
often(Square())
