// RUN: %apus -typecheck -verify %s
// Where modifiers and attributes may be written.
struct Value {
  mutating var computed: Int { 1 }  // expected-error {{'mutating' may only be used on 'func' declarations}}
  static mutating func reset() {}  // expected-error {{static functions must not be declared mutating}}
  class func make() {}  // expected-error {{class methods are only allowed within classes}}
  final func sealed() {}  // expected-error {{only classes and class members may be marked with 'final'}}
  override func replaced() {}  // expected-error {{'override' can only be specified on class members}}
  convenience init(a: Int) {}  // expected-error {{initializers in structs are not marked with 'convenience'}}
  required init(b: Int) {}  // expected-error {{'required' initializer in non-class type 'Value'}}
  deinit {}  // expected-error {{deinitializers may only be declared within a class, actor, or noncopyable type}}
  private(set) let constant = 1  // expected-error {{'private(set)' modifier cannot be applied to constants}}
  private(set) var variable = 1
  private public(set) var inverted = 1  // expected-error {{private property cannot have a public setter}}
  open func opened() {}  // expected-error {{only classes and overridable class members can be declared 'open'}}
  lazy func later() {}  // expected-error {{'lazy' may only be used on 'var' declarations}}
  mutating func change() {}
}

class Reference {
  mutating func change() {}  // expected-error {{'mutating' is not valid on instance methods in classes}}
  static final func twice() {}  // expected-error {{static declarations are already final}}
  final class func once() {}
  required func needed() {}  // expected-error {{'required' may only be used on 'init' declarations}}
}

extension Reference {
  init(designated: Int) {}  // expected-error {{designated initializer cannot be declared in an extension of}}
  convenience init(convenient: Int) { self.init() }
}

protocol Service: AnyObject {
  private func hidden()  // expected-error {{'private' modifier cannot be used in protocols}}
  mutating func change()  // expected-error {{'mutating' is not valid on instance methods in class-bound protocols}}
}

private extension Value: Sendable {}  // expected-error {{'private' modifier cannot be used with extensions that}}

enum Tree {
  indirect case leaf  // expected-error {{enum case 'leaf' without associated value cannot be 'indirect'}}
  indirect case node(Tree)
}

static func free() {}  // expected-error {{static methods may only be declared on a type}}
mutating func alone() {}  // expected-error {{'mutating' is only valid on methods}}
indirect struct Flat {}  // expected-error {{'indirect' modifier cannot be applied to this declaration}}
prefix func named(_ x: Int) {}  // expected-error {{'prefix' and 'postfix' require a function with an operator}}

@unheardOf func unknown() {}  // expected-error {{unknown attribute 'unheardOf'}}
@Value func notAnAttribute() {}  // expected-error {{struct 'Value' cannot be used as an attribute}}
@discardableResult var result = 1  // expected-error {{'@discardableResult' attribute cannot be applied to this}}
@propertyWrapper struct Empty {}  // expected-error {{property wrapper type 'Empty' does not contain a non-static}}
@resultBuilder struct NoBlocks {}  // expected-error {{result builder must provide at least one static}}
@dynamicMemberLookup struct NoSubscript {}  // expected-error {{@dynamicMemberLookup attribute requires}}
