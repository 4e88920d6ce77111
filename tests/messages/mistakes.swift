// RUN: %apus -typecheck -verify %s
import Foundation

struct Point {
  @objc func move() {}  // expected-error {{nothing but a class}}
}
protocol Native {
  optional func maybe()  // expected-error {{only a requirement of an @objc protocol can be 'optional'}}
}
@objc protocol Foreign { @objc optional func maybe() }
@objc protocol Holding { associatedtype Item }  // expected-error {{an @objc protocol cannot have an associated type}}

class Thing: NSObject {
  @objc func any<T>(_ value: T) {}  // expected-error {{a generic method has no selector, so it cannot be @objc}}
  @objc(take) func take(_ value: Int) {}  // expected-error {{the selector 'take' must have 1 colons, one for each parameter}}
  @objc func put(_ value: Int) {}
  @objc func put(_ value: String) {}  // expected-error {{has the selector 'put:'}}
  @objc func go(left: Int) {}
  @objc func go(right: Int) {}
  @objc subscript(row: Int, column: Int) -> Int { 0 }  // expected-error {{an @objc subscript needs exactly one index}}
  func hidden() {}
  var plain = 0
  @objc let fixed = 0
}

func use(_ foreign: any Foreign, _ object: AnyObject) {
  _ = #selector(Thing.hidden)  // expected-error {{'hidden' has no selector; mark it '@objc'}}
  _ = #selector(Thing.go)  // expected-error {{ambiguous use of 'go'}}
  _ = #selector(Thing.go(left:))
  _ = #selector(setter: Thing.fixed)  // expected-error {{'fixed'}}
  _ = #keyPath(Thing.plain)  // expected-error {{'#keyPath' cannot name 'plain', since that property is not '@objc'}}
  _ = #keyPath(Thing)  // expected-error {{'#keyPath' needs a property after the type}}
  _ = #keyPath(Thing().fixed)  // expected-error {{'#keyPath' takes a chain of properties}}
  _ = #selector(Thing.missing)  // expected-error {{'#selector' needs the name of an '@objc' method or property}}
  foreign.maybe()  // expected-error {{must be called with '?' or '!'}}
  object.hidden()  // expected-error {{has no member 'hidden'}}
}
