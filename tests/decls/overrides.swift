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
  override var stored = 2  // expected-error {{cannot override with a stored property 'stored'}}
  override var other: Int { 2 }  // expected-error {{cannot override mutable property with read-only property}}
  override var typed: String { "" }  // expected-error {{property 'typed' with type 'String' cannot override a}}
  override var constant: Int { 2 }  // expected-error {{cannot override immutable 'let' property 'constant' with}}
  override var readOnly: Int { didSet {} }  // expected-error {{cannot observe read-only property 'readOnly'}}
  init(x: Int) { super.init(x: x) }  // expected-error {{overriding declaration requires an 'override' keyword}}
  override init?(y: Int) { nil }  // expected-error {{failable initializer 'init(y:)' cannot override a}}
  init(z: Int) { super.init(z: z) }  // expected-error {{'required' modifier must be present on all overrides of}}
  override init(unknown: Int) { super.init(x: 1) }  // expected-error {{initializer does not override a}}
  func plain() {}  // expected-error {{overriding declaration requires an 'override' keyword}}
  override func quiet() throws {}  // expected-error {{cannot override non-throwing instance method with throwing}}
  private override func visible() {}  // expected-error {{overriding instance method must be as accessible as its}}
  override func general(_ x: Int?) -> Derived { self }
  override func generic<T: Hashable>(_ x: T) {}  // expected-error {{method does not override any method from its}}
  override func sealed() {}  // expected-error {{instance method overrides a 'final' instance method}}
  override static func shared() {}  // expected-error {{cannot override static method}}
  override func extended() {}  // expected-error {{non-@objc instance method 'extended()' is declared in}}
  override func missing() {}  // expected-error {{method does not override any method from its superclass}}
  func secret() {}
}

class Forgetful: Base {
  init() { super.init(x: 1) }
}  // expected-error {{'required' initializer 'init(z:)' must be provided by subclass of 'Base'}}

class Unset {  // expected-error {{class 'Unset' has no initializers}}
  var value: Int
}
