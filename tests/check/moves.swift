// RUN: %apus -emit-sil -suppress-warnings -verify %s -o /dev/null
// Each use that would copy a value which cannot be copied, or is only borrowed.
struct F: ~Copyable { var id = 0; deinit {}
  func bad() { take(self) }
  consuming func d(_ b: Bool) {
    if b { discard self }
  }
  mutating func m() { take(self) }
}
struct P: ~Copyable { var a = F(); var b = F() }
struct D: ~Copyable { var a = F(); deinit { takeD(self) } }
enum E: ~Copyable { case one(F), none }
func take(_ f: consuming F) {}
func takeD(_ f: consuming D) {}
func both(_ a: borrowing F, _ b: consuming F) {}
func both2(_ a: consuming F, _ b: consuming F) {}
class C { var f = F(); final var g = F() }
let g = F()
func run(_ f: () -> Void) {}
func esc(_ f: @escaping () -> Void) {}
func a1() { let x = F()
  take(x)
  take(x) }
func a2() { let x = F()
  take(x)
  print(x.id) }
func a3() { let x = F()
  for _ in 0..<2 { take(x) } }
func a4(_ x: borrowing F) {
  take(x) }
func a5(_ x: inout F) {
  take(x) }
func a6(_ c: C) {
  take(c.f)
  take(c.g) }
func a7() {
  take(g) }
func a8() { let d = D()
  take(d.a) }
func a9() { let x = F()
  both(x, x) }
func b1() { let x = F()
  run {
    take(x) } }
func b2() { let x = F()
  esc {
    take(x) } }
func b3(_ x: borrowing F) {
  esc {
    print(x.id) } }
func b4() { let x = F()
  esc { print(x.id) }
  take(x) }
func b5() { let p = P()
  take(p.a)
  print(p.a.id) }
func b6(_ e: borrowing E) {
  switch e {
  case .one(let f):
    take(f)
  default: break } }
func b7(_ p: borrowing P) {
  take(p.a) }
func b8() { var x = F()
  run {
    take(x) }
  x = F() }
func b9() { let x = F()
  both2(x, x) }
func c2(_ s: borrowing String) -> String {
  s }
func c3(_ o: borrowing F?) {
  if let f = o { print(f.id) } }
func c4() { let e = E.one(F())
  switch e { case .one(let f): take(f); default: break }
  _ = consume e }
func c5() { let x = F()
  defer { take(x) }
  print(1) }
func c6(_ s: inout [Int]) { _ = consume s }
func c7(_ s: borrowing String) -> String { copy s }
func c8() { let lend: (borrowing F) -> Void = { _ in }; let give: (consuming F) -> Void = lend; give(F()) }
