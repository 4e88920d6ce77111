// A cause is shown before its effects: syntax, then declarations with a type after its members, then bodies.
// RUN: not %apus -typecheck %s 2>&1 | grep -oE '[0-9]+:[0-9]+: error: .*' | %FileCheck %s
func early() { missing() }
class Holder {
  weak var owner: Holder
}
func twice() {}
func twice() {}
protocol Movable { func move(by distance: Int) }
struct Piece: Movable {
  func move(distance: Int) {}
}
func broken() { let = 1 }

// CHECK: 13:{{.*}} expected pattern
// CHECK-NEXT: 5:{{.*}} 'weak' variable
// CHECK-NEXT: 4:{{.*}} has no initializers
// CHECK-NEXT: 8:{{.*}} invalid redeclaration
// CHECK-NEXT: 11:{{.*}} 'Movable' requires 'move(by:)', and 'move(distance:)' has other labels
// CHECK-NEXT: 3:{{.*}} cannot find 'missing'
