// RUN: env APUS_OPT='only=early count-references main join-dispatches late' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

class Shape {
  func sides() -> Int { 0 }
  func corners() -> Int { 1 }
}
class Square: Shape {
  override func sides() -> Int { 4 }
  override func corners() -> Int { 5 }
}

// CHECK-LABEL: // one(_:)
// CHECK: switch_value
// CHECK-NOT: switch_value
// CHECK: end sil function
@inline(never) func one(_ shape: Shape) -> Int { shape.sides() &+ shape.corners() }

// CHECK-LABEL: // two(_:_:)
// CHECK-COUNT-2: switch_value
@inline(never) func two(_ a: Shape, _ b: Shape) -> Int { a.sides() &+ b.corners() }
_ = one(Shape()) &+ two(Square(), Shape())
