// RUN: %apus -typecheck -verify -suppress-warnings %s
enum Fault: Error { case bad, at(line: Int, file: String), code(number: Int) }
struct Unmarked {
  subscript(dynamicMember name: String) -> Int { 1 }
  func dynamicallyCall(withArguments values: [Int]) {}
}
func fail() throws(Fault) {}

func closures() {
  let _: () throws(Fault) -> Void = { try fail() }
  let _: () throws(Fault) -> Void = { throw Fault.bad }  // expected-error {{has to say 'throws(Fault)'}}
  let _: ((Int, Int)) -> Int = { $0 + $1 }  // expected-error {{with 1 parameter, but this has 2}}
}

func patterns(fault: Fault) {
  if case .at(file: _, _) = fault {}  // expected-error {{expected the label 'line'}}
  if case .code(value: _) = fault {}  // expected-error {{expected the label 'number'}}
  switch (1, 2) {
  case (x: 1, _): break  // expected-error {{expected no label in this pattern, but found 'x'}}
  default: break
  }
}

func values(numbers: [Int], text: String) {
  _ = numbers == [text]  // expected-error {{no '==' takes operands of type '[Int]' and '[String]'}}
  _ = numbers[keyPath: \String.count]  // expected-error {{'[Int]'}}
  _ = .make([.first])  // expected-error {{which type '.make' is a member of}}
  let _: Int = nil!  // expected-error {{'nil' holds nothing for '!' to unwrap}}
  _ = text as _  // expected-error {{a cast needs a type}}
  [1, text]  // expected-error {{these elements have no common type}}
  let _: Set = []  // expected-error {{'Any' conform to 'Hashable'}}
  _ = Unmarked().name  // expected-error {{has no member 'name'}}
  Unmarked()(1)  // expected-error {{expected a function to call}}
  _ = &1 / 0.0  // expected-error {{no '/' takes}}
  _ = nil.self + 1  // expected-error {{requires a contextual type}}
  print({ _ in 2 })  // expected-error {{cannot infer the type of this closure}}
  _ = (+)(1, "")  // expected-error {{'+'}}
  _ = 1 + (+)()  // expected-error {{an operator takes one operand or two}}
  _ = (label: 1) + 2.5  // expected-error {{remove the label}}
}
