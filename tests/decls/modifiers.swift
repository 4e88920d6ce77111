// RUN: %apus -typecheck -verify %s
// Where modifiers and attributes may be written.
struct Value {
  mutating var computed: Int { 1 }  // expected-error {{only a method or an accessor can be 'mutating'}}
  static mutating func reset() {}  // expected-error {{a static method has no instance, so it cannot be 'mutating'}}
  class func make() {}  // expected-error {{outside a class, methods are written with 'static', not 'class'}}
  final func sealed() {}  // expected-error {{'final' is only for a class, or its methods, properties and subscripts}}
  override func replaced() {}  // expected-error {{only a member of a class can override}}
  convenience init(a: Int) {}  // expected-error {{initializers in structs are not marked with 'convenience'}}
  required init(b: Int) {}  // expected-error {{'required' initializer in non-class type 'Value'}}
  deinit {}  // expected-error {{only a class, an actor or a noncopyable struct can have a 'deinit'}}
  private(set) let constant = 1  // expected-error {{'private(set)' needs a setter, which constants lack}}
  private(set) var variable = 1
  private public(set) var inverted = 1  // expected-error {{private property cannot have a public setter}}
  open func opened() {}  // expected-error {{'open' is only for what can be subclassed or overridden; write 'public'}}
  lazy func later() {}  // expected-error {{only a variable can be 'lazy'}}
  mutating func change() {}
}

class Reference {
  mutating func change() {}  // expected-error {{'mutating' is not valid on instance methods in classes}}
  static final func twice() {}  // expected-error {{static declarations are already final}}
  final class func once() {}
  required func needed() {}  // expected-error {{only an initializer can be 'required'}}
}

extension Reference {
  init(designated: Int) {}  // expected-error {{an extension of class 'Reference' can add only 'convenience' initializers}}
  convenience init(convenient: Int) { self.init() }
}

protocol Service: AnyObject {
  private func hidden()  // expected-error {{a requirement is as visible as its protocol; remove 'private'}}
  mutating func change()  // expected-error {{'mutating' is not valid on instance methods in class-bound protocols}}
}

private extension Value: Sendable {}  // expected-error {{an extension that adds a conformance cannot be 'private'}}

enum Tree {
  indirect case leaf  // expected-error {{case 'leaf' has no payload to make 'indirect'}}
  indirect case node(Tree)
}

static func free() {}  // expected-error {{outside a type, methods cannot be 'static'}}
mutating func alone() {}  // expected-error {{outside a type, a function cannot be 'mutating'}}
indirect struct Flat {}  // expected-error {{only an enum or its cases can be 'indirect'}}
prefix func named(_ x: Int) {}  // expected-error {{only an operator can be 'prefix' or 'postfix'}}

@unheardOf func unknown() {}  // expected-error {{'@unheardOf' is not built in, and names no type}}
@Value func notAnAttribute() {}  // expected-error {{'Value' is not a property wrapper, result builder or global actor}}
@discardableResult var result = 1  // expected-error {{'@discardableResult' does not go on this kind of declaration}}
@propertyWrapper struct Empty {}  // expected-error {{wrapper 'Empty' needs an instance property 'wrappedValue'}}
@resultBuilder struct NoBlocks {}  // expected-error {{result builder 'NoBlocks' needs a static 'buildBlock' or 'buildPartialBlock'}}
@dynamicMemberLookup struct NoSubscript {}  // expected-error {{'NoSubscript' needs a 'subscript(dynamicMember:)' that takes a string or a key path}}
