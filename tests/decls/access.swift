// RUN: %apus -typecheck -verify %s
// A declaration may not be more visible than the types in its head.
private struct Secret {}
private class Hidden {}
private protocol Unseen {}
struct Ordinary {}

func takes(_ x: Secret) {}  // expected-error {{this function is internal, but its parameter mentions 'Secret', which is only fileprivate}}
private func takesPrivately(_ x: Secret) {}
public func returns() -> [Ordinary] { [] }  // expected-error {{this function is public, but its result mentions 'Ordinary', which is only internal}}
func bounded<T: Unseen>(_ x: T) {}  // expected-error {{this function is internal, but its generic parameter mentions 'Unseen', which is only fileprivate}}
typealias Exposed = Secret  // expected-error {{this type alias is internal, but its underlying type mentions 'Secret', which is only fileprivate}}
let inferred = Secret()  // expected-error {{this constant is internal, but its type mentions 'Secret', which is only fileprivate}}
class Child: Hidden {}  // expected-error {{this class is internal, but its superclass mentions 'Hidden', which is only fileprivate}}
protocol Refined: Unseen {}  // expected-error {{this protocol is internal, but its inheritance clause mentions 'Unseen', which is only fileprivate}}
struct Conforming: Unseen {}

private struct Outer {
  var fine: Secret
  private struct Inner {}
  var inner: Inner  // expected-error {{this property is fileprivate, but its type mentions 'Inner', which is only private}}
}

struct Vault {
  private struct Key {}
}
private func open(with key: Vault.Key) {}  // expected-error {{this function is fileprivate, but its parameter mentions 'Key', which is only private}} expected-error {{'Key' is inaccessible due to}}
