// RUN: %apus -typecheck -verify %s
// A declaration may not be more visible than the types in its head.
private struct Secret {}
private class Hidden {}
private protocol Unseen {}
struct Ordinary {}

func takes(_ x: Secret) {}  // expected-error {{function must be declared fileprivate because its parameter uses}}
private func takesPrivately(_ x: Secret) {}
public func returns() -> [Ordinary] { [] }  // expected-error {{function cannot be declared public because its}}
func bounded<T: Unseen>(_ x: T) {}  // expected-error {{function must be declared fileprivate because its generic}}
typealias Exposed = Secret  // expected-error {{type alias must be declared fileprivate because its underlying}}
let inferred = Secret()  // expected-error {{constant must be declared fileprivate because its type uses a}}
class Child: Hidden {}  // expected-error {{class must be declared fileprivate because its superclass uses a}}
protocol Refined: Unseen {}  // expected-error {{protocol must be declared fileprivate because its inheritance}}
struct Conforming: Unseen {}

private struct Outer {
  var fine: Secret
  private struct Inner {}
  var inner: Inner  // expected-error {{property must be declared private because its type uses a private type}}
}

struct Vault {
  private struct Key {}
}
private func open(with key: Vault.Key) {}  // expected-error {{function cannot be declared private because its}} expected-error {{'Key' is inaccessible due to}}
