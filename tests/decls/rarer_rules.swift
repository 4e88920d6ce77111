// RUN: %apus -typecheck -verify %s
func recursive() -> some Equatable { recursive() }  // expected-error {{function declares an opaque return type,}}

final class Sealed {
  open func opened() {}  // expected-error {{members of 'final' classes are implicitly 'final'}}
  var counted: Int { mutating get { 1 } }  // expected-error {{'mutating' is only valid on accessors of a value}}
  lazy weak var later: Sealed? = nil  // expected-error {{lazy properties cannot be 'weak'}}
}

protocol Source {
  associatedtype Item
  weak var delegate: AnyObject? { get }  // expected-error {{'weak' cannot be applied to a property declaration}}
  func numbers() where Item == Int  // expected-error {{instance method requirement 'numbers()' cannot add}}
}

struct Twice: Equatable, Equatable {  // expected-error {{redundant conformance of 'Twice' to protocol 'Equatable'}}
  var _: Int = 1  // expected-error {{property declaration does not bind any variables}}
  mutating nonmutating func torn() {}  // expected-error {{method must not be declared both 'mutating' and}}
  consuming static func take() {}  // expected-error {{'consuming' is only valid on instance methods}}
}

enum Payloads {
  case repeated(x: Int, x: Int)  // expected-error {{invalid redeclaration of 'x'}}
  case many(Int...)  // expected-error {{variadic enum cases are not supported}}
  case place(inout Int)  // expected-error {{'inout' may only be used on function or initializer parameters}}
}

func locals() {
  struct Local {}
  struct Local {}  // expected-error {{invalid redeclaration of 'Local'}}
}

precedencegroup Up { higherThan: Up }  // expected-error {{cycle in 'higherThan' relation}}

public class Closed {}
open class Opened: Closed {}  // expected-error {{superclass 'Closed' of open class must be open}}
public extension Sealed {}  // expected-error {{extension of internal class cannot be declared public}}

@available(*, unavailable) struct Gone {}
func uses(_ x: Gone) {}  // expected-error {{'Gone' is unavailable}}
class Base { @available(*, unavailable) func old() {} }
class Derived: Base { override func old() {} }  // expected-error {{cannot override 'old' which has been marked}}

@inline(sometimes) func hinted() {}  // expected-error {{unknown option 'sometimes' for attribute 'inline'}}
@frozen func cold() {}  // expected-error {{'@frozen' attribute cannot be applied to this declaration}}
@propertyWrapper struct Plain { var wrappedValue: Int }
struct Both { @Plain lazy var value = 1 }  // expected-error {{a property with a wrapper cannot also be lazy}}
