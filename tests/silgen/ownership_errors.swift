// RUN: %apus -emit-silgen -suppress-warnings -verify %s -o /dev/null
struct File: ~Copyable {}
// expected-error@+2 {{'text' is only borrowed, so write 'copy text' where it is to be kept}}
// expected-note@+1 {{it is needed here}}
func kept(_ text: borrowing String) -> String { text }
// expected-error@+2 {{'text' is only borrowed}}
// expected-note@+1 {{it is needed here}}
func renamed(_ text: borrowing String) { let other = text; print(other) }
func copied(_ text: borrowing String) -> String { copy text }
func shared(_ text: __shared String) -> String { text }
func looked(_ text: borrowing String) -> Int { text.count }
func mismatched(_ lend: (borrowing File) -> Void) {
  func run(_ give: (consuming File) -> Void) { give(File()) }
  // expected-error@+1 {{this function borrows its 'File', but one that consumes it is needed}}
  run(lend)
}
struct Dying: ~Copyable {
  var number = 0
  // expected-error@+1 {{a closure that can outlive this 'deinit' captures 'self'}}
  deinit { keep { print(number) } }
}
func keep(_ body: @escaping () -> Void) {}
struct Box<Value: ~Copyable>: ~Copyable {
  let value: Value
  init(copying value: Value) where Value: Copyable { self.value = value }
}
// expected-error@+1 {{a C function pointer has no context, so it cannot be made from something that captures values}}
func pointer(_ offset: Int32) -> @convention(c) (Int32) -> Int32 { { $0 + offset } }
struct Fixed {
  let number: Int
  init(number: Int) { self.number = number }
  init() {
    self.init(number: 1)
    // expected-error@+1 {{the constant 'number' can be set here only through 'self.init(...)' or by assigning to 'self'}}
    number = 2
  }
}
func early() {
  // expected-error@+1 {{'late' is not yet declared where this closure captures it}}
  func show() { print(late) }
  show()
  // expected-note@+1 {{'late' is declared here}}
  let late = 1
}

struct Note {
  var text: String
  // expected-error@+2 {{'self' is only borrowed}}
  // expected-note@+1 {{it is needed here}}
  borrowing func kept() -> Note { self }
  borrowing func copied() -> (Note, String) { (copy self, text) }
}
// expected-error@+2 {{'numbers' is only borrowed}}
// expected-note@+1 {{it is needed here}}
func looped(_ numbers: borrowing [Int]) { for number in numbers { print(number) } }
// expected-error@+2 {{'text' is only borrowed}}
// expected-note@+1 {{it is needed here}}
func unwrapped(_ text: borrowing String?) { if let found = text { print(found) } }
// expected-error@+2 {{'text' is only borrowed}}
// expected-note@+1 {{it is needed here}}
func forced(_ text: borrowing String?) -> Int { text!.count }
func switched(_ text: borrowing String?) { switch text { case let found?: print(found); case nil: break } }
