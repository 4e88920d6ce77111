// RUN: %apus -typecheck -verify %s
// Mistakes that would let a value be misread, or outlive what it refers to.

func keeps(_: @escaping () -> Void) {}
func takesAny(_: Any) {}
let lends: (() -> Void) -> Void = keeps  // expected-error {{expected a value of the declared type}}
let lendsToAny: (() -> Void) -> Void = takesAny  // expected-error {{expected a value of the declared type}}

func later(_: @autoclosure () -> UnsafeRawPointer) {}
later([1])  // expected-error {{would not outlast the autoclosure}}

func fallsThrough(_ pair: (Int, Double)) {
  switch pair {
  case (1, let value): print(value); fallthrough  // expected-error {{falls through to one that binds 'value' as 'Int'}}
  case (let value, _): print(value)
  }
  switch (1, 2) {
  case (let value, 0), (0, var value): print(value)  // expected-error {{every pattern of a case must bind}}
  default: break
  }
}

enum Plain { case one }
enum Generic<T>: Error { case one }
func matches(_ error: any Error) {
  if case Plain.one = error {}  // expected-error {{a pattern of type 'Plain' cannot be matched}}
  if case Generic.one = error {}  // expected-error {{nothing says what the generic arguments of 'Generic' are}}
}

class Shape { init() {} }
protocol Drawn: Shape {}
extension Drawn {
  init(scale: Int) { self.init() }  // expected-error {{so the initializer has to be 'required'}}
}
func makeOne() { _ = Drawn() }  // expected-error {{member 'init' cannot be used}}

func throwable<T: Error>(_: T.Type) {}
func classError() { throwable((any Error & Shape).self) }  // expected-error {{conform to 'Error'}}

struct Outer<T> { struct Inner {} }
extension Outer where T == Int { struct OnlyInt {} }
func nested() {
  _ = Outer<Int>.Inner<Int>.self  // expected-error {{cannot specialize non-generic type}}
  _ = Outer<Bool>.OnlyInt.self  // expected-error {{must be equivalent}}
}

class Printer { func print(page: Int) {} }
func curried() { Printer.print(Printer())(1) }  // expected-error {{missing argument label 'page:'}}

func slow() async -> Int { 1 }
func eventually(_: @autoclosure () async -> Int) async {}
func waits() async {
  await eventually(1 + slow())  // expected-error {{this call is 'async'}}
  defer { async let _value = slow() }  // expected-error {{is awaited as its scope ends}}
  print("done")
}

struct Registry {
  var size = 0
  subscript(_: Any.Type) -> Int { 1 }
}
func expressions(_ registry: Registry) {
  _ = registry[Int]  // expected-warning {{after a type that is a subscript's index}}
  _ = copy registry.size  // expected-error {{'copy' takes the name of a variable}}
  _ = [Int -> Int]()  // expected-error {{put the parameters of a function type in parentheses}}
  let _ = ([1, "a"])  // expected-error {{these elements have no common type}}
  let _ = ["a": "x", 17: "y"]  // expected-error {{these elements have no common type}}
  let _ = { (values: Int..., last: Int) in }  // expected-error {{none can follow a variadic one}}
  let _ = { () -> some Equatable in 1 }  // expected-error {{a closure cannot hide its result}}
  let _ = { @usableFromInline in 1 }  // expected-error {{does not go on a closure}}
  let (_, _): (some Equatable, Int) = (1, 2)  // expected-error {{is the type of one variable}}
  for flag in [true] where if flag { true } else { false } {}  // expected-error {{gives a value only where}}
}

class Box<T> {}
protocol Textual {}
extension Box: Textual where T == String {}
class IntBox: Box<Int> {}
func inherited() { let _: any Textual = IntBox() }  // expected-error {{expected a value of the declared type}}

protocol Printing { func print() }
class Factory { static func make() {} }
func metatypes(_ printing: any Printing.Type) {
  _ = printing.print  // expected-error {{belongs to each value of}}
  (any Factory & Printing).self.make()  // expected-error {{member 'make' cannot be used}}
}

struct Late {
  var text: String {
    _read { defer { yield "" }; print("read") }  // expected-error {{which is too late to 'yield'}}
  }
}
