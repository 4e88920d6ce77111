// RUN: not %apus -emit-sil -suppress-warnings %s -o %t 2>&1 | %FileCheck %s --implicit-check-not=error:
// Each mistake of definite initialisation, beside its nearest legal neighbour.
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: constant 'x' used before being initialized
func maybe(_ flag: Bool) { let x: Int; if flag { x = 1 }; print(x) }
func both(_ flag: Bool) { let x: Int; if flag { x = 1 } else { x = 2 }; print(x) }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'x' is a constant, and may already have a value here
func looped() { let x: Int; for i in 0..<2 { x = i } }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: variable 't.1' used before being initialized
func part() { var t: (Int, Int); t.0 = 1; print(t.0); print(t) }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: variable 'x' captured by a closure before
func captured() { var x: Int; let get = { x }; x = 1; _ = get }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: constant 'x' used before
func deferred() throws -> Int { let x: Int; defer { print(x) }; x = try deferred(); return x }
struct Pair {
  let a: Int
  var b: String
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this initializer can return while a stored property has no value
  init(one: Int) { a = 1 }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'self.a' is a constant, and may already have a value here
  init(two: Int) { a = 1; a = 2; b = "" }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'self' has no value until 'self.init' has been called
  init(three: Int) { print(b); self.init(one: 1) }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this initializer can return without having called 'self.init'
  init(four: Int) { if four > 0 { self.init(one: 1) } }
  init?(five: Int) { if five > 0 { return nil }; a = 1; b = "" }
}
class Base { init() {}; init(risky: Int) throws {}; func method() {} }
class Derived: Base {
  var own: Int
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: property 'self.own' not initialized at super.init call
  init(one: Int) { super.init(); own = 1 }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'self' cannot be used until 'super.init' has been called
  init(two: Int) { own = 1; method(); super.init() }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this initializer can return without having called 'super.init'
  init(three: Int) { own = 1; if three > 0 { super.init() } }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'super.init' may already have been called
  init(four: Int) { own = 1; do { try super.init(risky: 1) } catch { super.init() } }
  init(five: Int) throws { own = 1; print(own); try super.init(risky: 1); method() }
}
