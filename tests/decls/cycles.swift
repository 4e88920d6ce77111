// RUN: %apus -typecheck -parse-as-library -verify %s
struct Aliases {
  typealias First = Second.Member  // expected-error {{type alias 'First' references itself}}
  typealias Second = First
}

class Outer: Outer.Inner {  // expected-error {{'Outer' cannot inherit from a type that is found through 'Outer' itself}}
  class Inner {}
}
struct Fine: Fine.Inner { protocol Inner {} }

class Node<Next: Node<Next>> {}  // expected-error {{'Node' cannot be the bound of its own generic parameter}}

protocol Defaulted {
  associatedtype Item = Item  // expected-error {{'Item' cannot be its own default}}
}

@propertyWrapper struct Ping {
  @Pong var wrappedValue: Int  // expected-error {{wrapper 'Pong' is made from this property, so it cannot wrap it}}
}
@propertyWrapper struct Pong {
  @Ping var wrappedValue: Int  // expected-error {{wrapper 'Ping' is made from this property, so it cannot wrap it}}
}
