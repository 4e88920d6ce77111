// RUN: %apus -typecheck -verify %s
// The heads of functions, subscripts and operators.
func repeated(a: Int, a: Int) {}  // expected-error {{invalid redeclaration of 'a'}}
func unlabelled(_ first: Int..., _ second: Int) {}  // expected-error {{this parameter needs a label, to show where the variadic one before it ends}}
func labelled(_ first: Int..., then second: Int) {}
func nothingToRethrow() rethrows {}  // expected-error {{'rethrows' needs a parameter that is a throwing function}}
func throwsNumber() throws(Int) {}  // expected-error {{only an 'Error' can be thrown, and 'Int' is not one}}
func escapingNumber(_ x: @escaping Int) {}  // expected-error {{@escaping attribute only applies to function types}}
func escapingTwice(_ x: @escaping (() -> Void)?) {}  // expected-error {{an optional function escapes anyway; remove '@escaping'}}
func autoclosureWithArgument(_ x: @autoclosure (Int) -> Int) {}  // expected-error {{an '@autoclosure' takes no parameters}}
func consumer(_ x: (some Equatable) -> Void) {}  // expected-error {{a function type cannot take 'some' as a parameter}}

protocol Service {
  func defaulted(x: Int = 1)  // expected-error {{a protocol's method cannot give default arguments}}
}

struct Money {
  init()  // expected-error {{initializer requires a body}}
  func + (a: Money, b: Money) -> Money { a }  // expected-error {{as a member of 'Money', operator '+' needs 'static'}}
  static func - (a: Money, b: Money) -> Money { a }
  static func * (a: Int, b: Int) -> Money { fatalError() }  // expected-error {{as a member of 'Money', operator '*' needs a parameter of that type}}
  static func / (a: Money, b: Money, c: Money) -> Money { a }  // expected-error {{an infix operator takes two parameters, and a prefix or postfix one takes one}}
  subscript(place: inout Int) -> Int { 1 }  // expected-error {{only a function's or initializer's parameter can be 'inout'}}
}

class Node {
  func merge(_ other: Self) {}  // expected-error {{a class's 'Self' can only be the whole of a result; write 'Node' instead}}
  func copy() -> Self { self }
}

func +++ (a: Int, b: Int) -> Int { a }  // expected-error {{this operator has not been declared with 'operator'}}
infix operator <>: UnheardOfPrecedence  // expected-error {{unknown precedence group 'UnheardOfPrecedence'}}
infix operator <~>
infix operator <~>  // expected-error {{operator redeclared}}
