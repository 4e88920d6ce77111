// RUN: %apus -typecheck -verify %s
// Where stored properties may be, and what they may be.
enum Choice {
  case only
  var stored = 1  // expected-error {{an enum has no storage besides its cases; make this property computed}}
  static var shared = 1
}

extension Int {
  var extra = 2  // expected-error {{an extension cannot add storage; make this property computed}}
}

struct Generic<T> {
  static var each = 1  // expected-error {{a generic type cannot have static storage}}
}

extension Generic where T == Int {
  static var one = 1
}

protocol Described {
  var plain: Int  // expected-error {{a required property needs '{ get }' or '{ get set }'}}
  let constant: Int  // expected-error {{a requirement cannot be 'let'; write 'var' and '{ get }'}}
  var good: Int { get }
}

extension Described {
  static let shared = 1  // expected-error {{a protocol's extension cannot have static storage}}
}

struct Lazy {
  lazy let constant = 1  // expected-error {{'lazy' needs 'var'}}
  lazy var unset: Int  // expected-error {{'lazy' needs an initial value}}
  lazy var computed: Int { 1 }  // expected-error {{a computed property has no storage to make 'lazy'}}
  static lazy var shared = 1  // expected-error {{a global or static variable is lazy already; remove 'lazy'}}
  static var missing: Int  // expected-error {{a static variable needs an initial value or a getter}}
  lazy var good = 1
}

class Links {
  weak var number: Int?  // expected-error {{'weak' needs a reference to a class, but found 'Int'}}
  weak var strong: Links  // expected-error {{'weak' variable should have optional type 'Links?'}}
  weak var described: (any Described)?  // expected-error {{'weak' needs a reference, but not every 'any Described' is a class; make the protocol inherit 'AnyObject'}}
  weak var next: Links?
  unowned var owner: Links?
  class var stored = 1  // expected-error {{a stored property cannot be 'class'; write 'static'}}
  var same: Self?  // expected-error {{only a read-only computed property can have the type 'Self'}}
  init() {}
}

@propertyWrapper struct Plain { var wrappedValue: Int }

struct Wrapped {
  @Plain let constant = 1  // expected-error {{a wrapper needs 'var'}}
  @Plain var computed: Int { 1 }  // expected-error {{a computed property has no storage to wrap}}
  @Plain func method() {}  // expected-error {{wrapper 'Plain' can wrap only a variable}}
  @Plain var good = 1
}

struct Chain {
  var next: Chain?  // expected-error {{this property makes 'Chain' contain itself, which a value cannot do}}
}

struct Fine {
  var children: [Fine]
  var make: () -> Fine
}

enum Nested {  // expected-error {{enum 'Nested' contains itself; mark it, or the case, 'indirect'}}
  case pair(Int, Nested)
}
