// RUN: %apus -typecheck -verify %s
// The heads of functions, subscripts and operators.
func repeated(a: Int, a: Int) {}  // expected-error {{invalid redeclaration of 'a'}}
func unlabelled(_ first: Int..., _ second: Int) {}  // expected-error {{a parameter following a variadic}}
func labelled(_ first: Int..., then second: Int) {}
func nothingToRethrow() rethrows {}  // expected-error {{'rethrows' function must take a throwing function}}
func throwsNumber() throws(Int) {}  // expected-error {{thrown type 'Int' does not conform to the 'Error' protocol}}
func escapingNumber(_ x: @escaping Int) {}  // expected-error {{@escaping attribute only applies to function types}}
func escapingTwice(_ x: @escaping (() -> Void)?) {}  // expected-error {{closure is already escaping in optional}}
func autoclosureWithArgument(_ x: @autoclosure (Int) -> Int) {}  // expected-error {{argument type of @autoclosure}}
func consumer(_ x: (some Equatable) -> Void) {}  // expected-error {{'some' cannot appear in parameter position}}

protocol Service {
  func defaulted(x: Int = 1)  // expected-error {{default argument not permitted in a protocol method}}
}

struct Money {
  init()  // expected-error {{initializer requires a body}}
  func + (a: Money, b: Money) -> Money { a }  // expected-error {{operator '+' declared in type 'Money' must be}}
  static func - (a: Money, b: Money) -> Money { a }
  static func * (a: Int, b: Int) -> Money { fatalError() }  // expected-error {{member operator '*' must have at}}
  static func / (a: Money, b: Money, c: Money) -> Money { a }  // expected-error {{operators must have one or two}}
  subscript(place: inout Int) -> Int { 1 }  // expected-error {{'inout' may only be used on function or}}
}

class Node {
  func merge(_ other: Self) {}  // expected-error {{covariant 'Self' or 'Self?' can only appear as the type of a}}
  func copy() -> Self { self }
}

func +++ (a: Int, b: Int) -> Int { a }  // expected-error {{operator implementation without matching operator}}
infix operator <>: UnheardOfPrecedence  // expected-error {{unknown precedence group 'UnheardOfPrecedence'}}
infix operator <~>
infix operator <~>  // expected-error {{operator redeclared}}
