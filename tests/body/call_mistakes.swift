// Mistakes in calls, where the message has to pick among overloads or name several arguments.
// RUN: %apus -typecheck -verify %s
struct Person { var name: String; var age: Int; func greet() {} }
struct Shape {}
let numbers = [1], text = "t", maybe: Int? = 1, ages = ["a": 1]

func wrongTypes() {
  _ = Person(
    // expected-error@+1 {{expected an argument of type 'String', but found 'Int'}}
    name: 1,
    // expected-error@+1 {{expected an argument of type 'Int', but found 'String'}}
    age: "two")
  // expected-error@+1 {{expected an element of type 'Int', but found 'String'}}
  let _: [Int] = ["a", 2,
    // expected-error@+1 {{expected an element of type 'Int', but found 'String'}}
    "c"]
  // expected-error@+3 {{expected 'Int', but found the optional 'Int?'}}
  // expected-note@+2 {{add '??' and a value to use instead of 'nil'}}
  // expected-note@+1 {{force-unwrap using '!' to stop the program if it is 'nil'}}
  _ = numbers[maybe]
  // expected-error@+1 {{expected an argument of type 'Int', but found 'String'}}
  _ = numbers["a"]
  // expected-error@+1 {{expected an argument of type 'String', but found 'Int'}}
  _ = ages[1]
  // expected-error@+3 {{expected 'Int', but found the optional 'Int?'}}
  // expected-note@+2 {{add '??' and a value to use instead of 'nil'}}
  // expected-note@+1 {{force-unwrap using '!' to stop the program if it is 'nil'}}
  _ = Double(maybe)
  // expected-error@+1 {{no initializer of 'Int' takes arguments of type '([Int])'}}
  _ = Int(numbers)
  // expected-error@+2 {{expected a value of the declared type 'String', but found 'Substring'}}
  // expected-note@+1 {{convert it with 'String(...)'}}
  let _: String = text.prefix(1)
  // expected-error@+1 {{value of type '[Int]' has no member 'filtr'}}
  _ = numbers.map { $0 * 2 }.filtr { $0 > 1 }
  // expected-error@+1 {{expected an argument of type '(Person, Person) throws -> Bool', but found 'KeyPath<_, _>'}}
  _ = [Person]().sorted(by: \.age)
  // expected-error@+2 {{no '==' takes two operands of type 'Shape'}}
  // expected-note@+1 {{'Shape' does not conform to 'Equatable'}}
  _ = Shape() == Shape()
}

func wrongLabels(values: inout [Int]) {
  // expected-error@+1 {{missing argument label 'at:' in call}}
  values.remove(1)
  // expected-error@+1 {{incorrect argument label in call (have '_:seperator:', expected '_:separator:')}}
  print(1, seperator: "")
  // expected-error@+1 {{this call gives nothing for the parameter 'by'}}
  _ = stride(from: 0, to: 9)
  // expected-error@+2 {{no 'index' takes arguments of type '(near: Int)'}}
  // expected-note@+1 {{the library has 'index(after:)', 'index(before:)', 'index(_:offsetBy:)', 'index(_:offsetBy:limitedBy:)', 'index(where:)', 'index(of:)'}}
  _ = text.index(near: 1)
  // expected-error@+1 {{'greet' belongs to each value of 'Person', not to the type itself}}
  Person.greet()
}

// expected-error@+1 {{here 'min' means the member of '[Element]', which does not fit; write 'Swift.min' for the global one}}
extension Array { func least() -> Int { min(1, 2) } }
// expected-error@+1 {{here 'print' means the member of 'Report', which does not fit; write 'Swift.print' for the global one}}
struct Report { func print() { print("a") } }

func bindings(pair: (Int, Int) -> Int) {
  // expected-error@+1 {{expected a value of the declared type '((Int, Int)) -> Int', but found '(Int, Int) -> Int'}}
  let _: ((Int, Int)) -> Int = pair
  // expected-error@+1 {{expected an optional to unwrap, but found 'Int'}}
  if let sure: Int = 5 { _ = sure }
  // expected-note@+1 {{'value' previously declared here}}
  guard let value = maybe else { return }
  // expected-error@+1 {{invalid redeclaration of 'value'}}
  let value = 1
  // expected-error@+1 {{these elements have no common type; write 'as [Any?]' if that is meant}}
  let nothing = [nil]
  // expected-error@+1 {{nothing says where this key path starts; write the type after the backslash}}
  let path = \.count
  // expected-error@+1 {{a pattern cannot appear in an expression}}
  if case numbers[is Int] = 1 {}
}


extension Array where Element == Int { func total() {} }
func make<T: Equatable>() -> T? { nil }
// expected-error@+1 {{nothing says which type '.may' is a member of}}
func rootless() { .may?() }
func generics(words: [String]) {
  // expected-error@+1 {{'total()' needs 'String' and 'Int' to be the same type}}
  words.total()
  // expected-error@+1 {{a generic parameter of 'make()' could not be inferred}}
  _ = make()
}

func doubtful(any: inout Any) {
  // expected-warning@+2 {{expression implicitly coerced from 'Int?' to 'Any'}}
  // expected-note@+1 {{provide a default value with '??' to avoid this warning}}
  any = maybe
  // expected-warning@+1 {{a value of type 'Int' is never 'nil', so this is always false}}
  _ = numbers[0] == nil
  // expected-warning@+2 {{the key "a" is here twice, which stops the program}}
  // expected-note@+1 {{this is the second}}
  _ = ["a": 1, "a": 2]
  // expected-warning@+1 {{this cast only looks inside the optional 'Int?'; remove it}}
  _ = maybe as? Int
  // expected-warning@+1 {{'is' test is always true}}
  _ = text is any Hashable
  // expected-warning@+1 {{this interpolates a function, and not its result; add '()' to call it}}
  _ = "\(wrongTypes)"
  // expected-warning@+1 {{the generic arguments of a function are inferred, so these are ignored}}
  _ = make<Int>() ?? 1
}


// Each product could also be a `Tensor`, so there are more readings than are worth trying.
struct Tensor<Scalar>: ExpressibleByIntegerLiteral { init(integerLiteral: Int) {} }
func * <Scalar>(factor: Scalar, tensor: Tensor<Scalar>) -> Tensor<Scalar> { tensor }
func endless(t: Bool, x: Double) {
  // expected-warning@+2 {{not every reading of this expression was tried; if it has no mistake, split it or give it a type}}
  // expected-error@+1 {{branches have mismatching types 'Shape' and 'Double'}}
  _ = t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? x * 2 : t ? Shape() : x * 2
}
