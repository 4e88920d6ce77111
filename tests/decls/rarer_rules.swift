// RUN: %apus -typecheck -verify %s
func recursive() -> some Equatable { recursive() }  // expected-error {{this function has a 'some' type, but no value that says what it hides}}

final class Sealed {
  open func opened() {}  // expected-error {{nothing can override what is final; write 'public' for 'open'}}
  var counted: Int { mutating get { 1 } }  // expected-error {{'mutating' is only valid on accessors of a value}}
  lazy weak var later: Sealed? = nil  // expected-error {{a 'lazy' property owns its value, so it cannot be 'weak' or 'unowned'}}
}

protocol Source {
  associatedtype Item
  weak var delegate: AnyObject? { get }  // expected-error {{a requirement cannot be 'weak' or 'unowned'}}
  func numbers() where Item == Int  // expected-error {{instance method requirement 'numbers()' cannot add}}
}

struct Twice: Equatable, Equatable {  // expected-error {{redundant conformance of 'Twice' to protocol 'Equatable'}}
  var _: Int = 1  // expected-error {{this declaration names no variable}}
  mutating nonmutating func torn() {}  // expected-error {{'mutating' and 'nonmutating' contradict each other}}
  consuming static func take() {}  // expected-error {{a static method has no instance, so it cannot be 'consuming'}}
}

enum Payloads {
  case repeated(x: Int, x: Int)  // expected-error {{invalid redeclaration of 'x'}}
  case many(Int...)  // expected-error {{an enum's payload cannot be variadic}}
  case place(inout Int)  // expected-error {{only a function's or initializer's parameter can be 'inout'}}
}

func locals() {
  struct Local {}
  struct Local {}  // expected-error {{invalid redeclaration of 'Local'}}
}

precedencegroup Up { higherThan: Up }  // expected-error {{cycle in 'higherThan' relation}}

public class Closed {}
open class Opened: Closed {}  // expected-error {{an open class needs an open superclass, but 'Closed' is only public}}
public extension Sealed {}  // expected-error {{extension of internal class cannot be declared public}}

@available(*, unavailable) struct Gone {}
func uses(_ x: Gone) {}  // expected-error {{'Gone' is unavailable}}
class Base { @available(*, unavailable) func old() {} }
class Derived: Base { override func old() {} }  // expected-error {{'old' is unavailable in the superclass, so it cannot be overridden}}

@inline(sometimes) func hinted() {}  // expected-error {{expected 'never' or '__always' in '@inline'}}
@frozen func cold() {}  // expected-error {{'@frozen' does not go on this kind of declaration}}
@propertyWrapper struct Plain { var wrappedValue: Int }
struct Both { @Plain lazy var value = 1 }  // expected-error {{'lazy' and a wrapper cannot be combined}}

enum Byte: UInt8 { case last = 255, beyond }  // expected-error {{the raw value 256 does not fit in 'UInt8'}}

enum Caseless: Encodable {}  // expected-error {{'Caseless' does not meet the requirements of 'Encodable'}}

@propertyWrapper struct Held { var wrappedValue: Int }
func reset(@Held value: Int) { value = 0 }  // expected-error {{cannot assign}}

@propertyWrapper struct Guarded {
  var wrappedValue: Int
  // expected-error@+1 {{this has to be as visible as the wrapper 'Guarded'}}
  private init(wrappedValue: Int) { self.wrappedValue = wrappedValue }
}

@propertyWrapper struct Labelled {
  var wrappedValue: Int
  private init(wrappedValue: Int, label: String) { self.wrappedValue = wrappedValue }
}

struct Untyped { @Held var count }  // expected-error {{type annotation missing in pattern}}

class Extended { var count: Int }  // expected-error {{class 'Extended' has no initializers}}
extension Extended {
  init(start: Int) { count = start }  // expected-error {{can add only 'convenience' initializers}}
}
