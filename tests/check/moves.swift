// RUN: %apus -emit-sil -suppress-warnings -verify %s -o /dev/null
// Each use that would copy a value which cannot be copied, or is only borrowed.
struct F: ~Copyable { var id = 0; deinit {}
  // expected-error@+2 {{'self' is only borrowed, so it is not this code's to consume}}
  // expected-note@+1 {{it is needed here}}
  func bad() { take(self) }
  consuming func d(_ b: Bool) {
    if b { discard self }
  // expected-error@+1 {{this method discards 'self' on some paths, so each must say how it is consumed}}
  }
  // expected-error@+2 {{'self' is consumed, and must be given a new value before leaving}}
  // expected-note@+1 {{it is consumed here}}
  mutating func m() { take(self) }
}
struct P: ~Copyable { var a = F(); var b = F() }
// expected-error@+1 {{a 'deinit' can consume the properties of 'self', but not the whole of it}}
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
// expected-error@+1 {{'x' may be consumed twice}}
func a1() { let x = F()
  // expected-note@+1 {{it is consumed here}}
  take(x)
  // expected-note@+1 {{and needed here}}
  take(x) }
// expected-error@+1 {{'x' is used when it may have been consumed}}
func a2() { let x = F()
  // expected-note@+1 {{it is consumed here}}
  take(x)
  // expected-note@+1 {{and needed here}}
  print(x.id) }
// expected-error@+1 {{'x' is consumed each time round a loop}}
func a3() { let x = F()
  // expected-note@+1 {{it is consumed here}}
  for _ in 0..<2 { take(x) } }
// expected-error@+1 {{'x' is only borrowed, so it is not this code's to consume}}
func a4(_ x: borrowing F) {
  // expected-note@+1 {{it is needed here}}
  take(x) }
// expected-error@+1 {{'x' is consumed, and must be given a new value before leaving}}
func a5(_ x: inout F) {
  // expected-note@+1 {{it is consumed here}}
  take(x) }
func a6(_ c: C) {
  // expected-error@+1 {{this value is only lent, so it cannot be consumed}}
  take(c.f)
  // expected-error@+1 {{'g' is stored in an object, so it cannot be consumed}}
  take(c.g) }
func a7() {
  // expected-error@+1 {{'g' is global or static, so it cannot be consumed}}
  take(g) }
func a8() { let d = D()
  // expected-error@+1 {{'d' has a 'deinit', so only the whole of it can be consumed}}
  take(d.a) }
// expected-error@+1 {{'x' is used when it may have been consumed}}
func a9() { let x = F()
  // expected-note@+2 {{it is consumed here}}
  // expected-note@+1 {{and needed here}}
  both(x, x) }
// expected-error@+1 {{'x' cannot be consumed by code that captures it}}
func b1() { let x = F()
  run {
    // expected-note@+1 {{it is needed here}}
    take(x) } }
func b2() { let x = F()
  esc {
    // expected-error@+1 {{an escaping closure captures this variable, so it cannot be consumed}}
    take(x) } }
// expected-error@+2 {{'x' is only borrowed, so an escaping closure cannot capture it}}
// expected-note@+1 {{it is needed here}}
func b3(_ x: borrowing F) {
  esc {
    print(x.id) } }
func b4() { let x = F()
  esc { print(x.id) }
  // expected-error@+1 {{an escaping closure captures this variable, so it cannot be consumed}}
  take(x) }
// expected-error@+1 {{'p' is used when it may have been consumed}}
func b5() { let p = P()
  // expected-note@+1 {{it is consumed here}}
  take(p.a)
  // expected-note@+1 {{and needed here}}
  print(p.a.id) }
func b6(_ e: borrowing E) {
  switch e {
  // expected-error@+1 {{'f' is only borrowed, so it is not this code's to consume}}
  case .one(let f):
    // expected-note@+1 {{it is needed here}}
    take(f)
  default: break } }
// expected-error@+1 {{'p' is only borrowed, so it is not this code's to consume}}
func b7(_ p: borrowing P) {
  // expected-note@+1 {{it is needed here}}
  take(p.a) }
// expected-error@+1 {{'x' is consumed, and must be given a new value before leaving}}
func b8() { var x = F()
  run {
    // expected-note@+1 {{it is consumed here}}
    take(x) }
  x = F() }
// expected-error@+1 {{'x' may be consumed twice}}
func b9() { let x = F()
  // expected-note@+2 {{it is consumed here}}
  // expected-note@+1 {{and needed here}}
  both2(x, x) }
// expected-error@+1 {{'o' is only borrowed, so it is not this code's to consume}}
func c3(_ o: borrowing F?) {
  // expected-note@+1 {{it is needed here}}
  if let f = o { print(f.id) } }
func c4() { let e = E.one(F())
  // expected-error@+2 {{'f' is only borrowed, so it is not this code's to consume}}
  // expected-note@+1 {{it is needed here}}
  switch e { case .one(let f): take(f); default: break }
  _ = consume e }
// expected-error@+1 {{'x' is only borrowed, so it is not this code's to consume}}
func c5() { let x = F()
  // expected-note@+1 {{it is needed here}}
  defer { take(x) }
  print(1) }
// expected-error@+2 {{'s' is consumed, and must be given a new value before leaving}}
// expected-note@+1 {{it is consumed here}}
func c6(_ s: inout [Int]) { _ = consume s }

func swallow(_ text: consuming String) {}
// expected-error@+1 {{'text' is used when it may have been consumed}}
func handedOn(_ text: consuming String) {
  swallow(text)
  print(text)
}
func handedOnTwice(_ text: consuming String, _ old: __owned String) {
  swallow(copy text)
  swallow(text)
  swallow(old)
  swallow(old)
}

struct Label { var text: String }
enum Token { case word(String) }
// expected-error@+1 {{'text' is used when it may have been consumed}}
func appended(_ text: consuming String, to all: inout [String]) { all.append(text); print(text) }
// expected-error@+1 {{'text' is used when it may have been consumed}}
func stored(_ text: consuming String) { print(Label(text: text)); print(text) }
// expected-error@+1 {{'text' is used when it may have been consumed}}
func wrapped(_ text: consuming String) { print(Token.word(text)); print(text) }
// expected-error@+1 {{'text' is used when it may have been consumed}}
func listed(_ text: consuming String) { print([text]); print(text) }
// expected-error@+1 {{'file' is used when it may have been consumed}}
func discarded(_ file: consuming F) { _ = file; print(file.id) }
func named(consumingText: __owned String) { swallow(consumingText); swallow(consumingText) }
