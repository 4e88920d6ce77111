// RUN: %apus -typecheck -verify %s
// Where stored properties may be, and what they may be.
enum Choice {
  case only
  var stored = 1  // expected-error {{enums must not contain stored properties}}
  static var shared = 1
}

extension Int {
  var extra = 2  // expected-error {{extensions must not contain stored properties}}
}

struct Generic<T> {
  static var each = 1  // expected-error {{static stored properties not supported in generic types}}
}

extension Generic where T == Int {
  static var one = 1
}

protocol Described {
  var plain: Int  // expected-error {{property in protocol must have explicit}}
  let constant: Int  // expected-error {{protocols cannot require properties to be immutable}}
  var good: Int { get }
}

extension Described {
  static let shared = 1  // expected-error {{static stored properties not supported in protocol extensions}}
}

struct Lazy {
  lazy let constant = 1  // expected-error {{'lazy' cannot be used on a let}}
  lazy var unset: Int  // expected-error {{lazy properties must have an initializer}}
  lazy var computed: Int { 1 }  // expected-error {{'lazy' cannot be used on a computed property}}
  static lazy var shared = 1  // expected-error {{'lazy' cannot be used on an already-lazy global}}
  static var missing: Int  // expected-error {{'static var' declaration requires an initializer expression or an}}
  lazy var good = 1
}

class Links {
  weak var number: Int?  // expected-error {{'weak' may only be applied to class and class-bound protocol types,}}
  weak var strong: Links  // expected-error {{'weak' variable should have optional type 'Links?'}}
  weak var described: (any Described)?  // expected-error {{'weak' must not be applied to non-class-bound 'any}}
  weak var next: Links?
  unowned var owner: Links?
  class var stored = 1  // expected-error {{class stored properties not supported in classes}}
  var same: Self?  // expected-error {{stored property cannot have covariant 'Self' type}}
  init() {}
}

@propertyWrapper struct Plain { var wrappedValue: Int }

struct Wrapped {
  @Plain let constant = 1  // expected-error {{property wrapper can only be applied to a 'var'}}
  @Plain var computed: Int { 1 }  // expected-error {{property wrapper cannot be applied to a computed property}}
  @Plain func method() {}  // expected-error {{property wrapper attribute 'Plain' can only be applied to a}}
  @Plain var good = 1
}

struct Chain {
  var next: Chain?  // expected-error {{value type 'Chain' cannot have a stored property that recursively}}
}

struct Fine {
  var children: [Fine]
  var make: () -> Fine
}

enum Nested {  // expected-error {{recursive enum 'Nested' is not marked 'indirect'}}
  case pair(Int, Nested)
}
