// RUN: %apus -typecheck -parse-as-library -verify %s
import Synchronization

struct Shared: ~Copyable {
  var count = Atomic(0)  // expected-error {{is shared between threads, so it has to be declared}}
}
func hidden() -> some Equatable { 1 }
struct Borrower { let value = hidden() }  // expected-error {{would take its 'some' type from another declaration}}

func twice(_: any (any Equatable)) {}  // expected-error {{this type says 'any' twice}}
func many(_: @escaping () -> Void...) {}  // expected-error {{variadic functions escape anyway}}
func forced(_: Int!...) {}  // expected-error {{using '!' is not allowed here}}
func onlyThrown<T: Error>() throws(T) {}  // expected-error {{nothing in the signature mentions 'T'}}
struct Packed<each T> { enum Inner {} }  // expected-error {{an enum cannot be generic over a pack}}

class First {}
class Second {}
protocol Torn { associatedtype Part: First, Second }  // expected-error {{contradicts the other requirements}}
// expected-error@+1 {{contradicts the other requirements}}
protocol Endless where Item == [Next.Item] {
  associatedtype Next: Endless
  associatedtype Item
}

@propertyWrapper actor Guarded {
  var wrappedValue = 1  // expected-error {{a wrapper is used from outside its actor}}
}
@propertyWrapper struct Loose<Value> {
  var wrappedValue: Value
  init(wrappedValue: Value?) { fatalError() }  // expected-error {{has to have the type of the property}}
}

func bindings() {
  for (let index) in 0...1 { print(index) }  // expected-error {{already says whether its names can change}}
}
func platforms() {
  if #available(macOS 13, *), #unavailable(iOS 9) {}  // expected-error {{cannot have both '#available' and}}
}
