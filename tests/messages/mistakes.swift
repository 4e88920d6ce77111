// RUN: %apus -typecheck -verify %s
import Foundation

struct Point {
  @objc func move() {}  // expected-error {{nothing but a class}}
}
protocol Native {
  optional func maybe()  // expected-error {{only a requirement of an @objc protocol can be 'optional'}}
}
@objc protocol Foreign { @objc optional func maybe() }

class Thing: NSObject {
  @objc func any<T>(_ value: T) {}  // expected-error {{generic method}}
  @objc(take) func take(_ value: Int) {}  // expected-error {{must have 1 colons}}
  @objc func put(_ value: Int) {}
  @objc func put(_ value: String) {}  // expected-error {{has the selector 'put:'}}
  @objc func go(left: Int) {}
  @objc func go(right: Int) {}
  func hidden() {}
  var plain = 0
  @objc let fixed = 0
}

func use(_ foreign: any Foreign, _ object: AnyObject) {
  _ = #selector(Thing.hidden)  // expected-error {{has no selector}}
  _ = #selector(Thing.go)  // expected-error {{ambiguous use of 'go'}}
  _ = #selector(Thing.go(left:))
  _ = #selector(setter: Thing.fixed)  // expected-error {{'fixed'}}
  _ = #keyPath(Thing.plain)  // expected-error {{cannot name 'plain'}}
  foreign.maybe()  // expected-error {{must be called with '?' or '!'}}
  object.hidden()  // expected-error {{has no member 'hidden'}}
}
