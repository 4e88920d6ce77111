// RUN: %apus -typecheck -verify %s
class Base {
  var stored = 1
  var other = 1
  var typed = 1
  let constant = 1
  var readOnly: Int { 1 }
  init(x: Int) {}
  init(y: Int) {}
  required init(z: Int) {}
  func plain() {}
  func quiet() {}
  func visible() {}
  func general(_ x: Int) -> Base? { nil }
  func generic<T: Equatable>(_ x: T) {}
  final func sealed() {}
  static func shared() {}
  private func secret() {}
}

extension Base {
  func extended() {}
}

class Derived: Base {
  override var stored = 2  // expected-error {{'stored' overrides a property, so it cannot have storage of its own}}
  override var other: Int { 2 }  // expected-error {{cannot override mutable property with read-only property}}
  override var typed: String { "" }  // expected-error {{'typed' has type 'String', but what it overrides has type 'Int'}}
  override var constant: Int { 2 }  // expected-error {{'constant' is a constant in the superclass, so it cannot be overridden}}
  override var readOnly: Int { didSet {} }  // expected-error {{'readOnly' is read-only in the superclass, so there is nothing to observe}}
  init(x: Int) { super.init(x: x) }  // expected-error {{this replaces a member of the superclass, so it needs 'override'}}
  override init?(y: Int) { nil }  // expected-error {{'init(y:)' cannot fail in the superclass, so it cannot fail here}}
  init(z: Int) { super.init(z: z) }  // expected-error {{this overrides a required initializer, so it needs 'required'}}
  override init(unknown: Int) { super.init(x: 1) }  // expected-error {{the superclass has no designated initializer like this to override}}
  func plain() {}  // expected-error {{this replaces a member of the superclass, so it needs 'override'}}
  override func quiet() throws {}  // expected-error {{what this overrides cannot throw, so it cannot either}}
  private override func visible() {}  // expected-error {{this instance method is less visible than both its class and what it overrides}}
  override func general(_ x: Int?) -> Derived { self }
  override func generic<T: Hashable>(_ x: T) {}  // expected-error {{no superclass has a method like this to override}}
  override func sealed() {}  // expected-error {{instance method overrides a 'final' instance method}}
  override static func shared() {}  // expected-error {{cannot override static method}}
  override func extended() {}  // expected-error {{instance method 'extended()' comes from an extension of 'Base', so only '@objc' lets it be overridden}}
  override func missing() {}  // expected-error {{no superclass has a method like this to override}}
  func secret() {}
}

class Forgetful: Base {
  init() { super.init(x: 1) }
}  // expected-error {{a subclass of 'Base' has to define the required initializer 'init(z:)'}}

class Unset {  // expected-error {{class 'Unset' has no initializers}}
  var value: Int
}
