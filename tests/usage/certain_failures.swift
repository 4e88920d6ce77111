// RUN: %apus -typecheck -verify %s
let everywhere = "a"
let moved = consume everywhere  // expected-error {{'everywhere' is a global, so it cannot be consumed}}

func isShareable(_ value: Any) -> Bool {
  value is any Sendable  // expected-error {{'Sendable' leaves no trace in a running program, so no cast can test for it}}
}

func rounded() -> Int {
  let huge = 1e30, small = 1e3
  return Int(small) + Int(huge)  // expected-error {{this number is outside the range of 'Int'}}
}

func visit(_ outer: (() -> Void) -> Void, _ inner: () -> Void, _ kept: @escaping () -> Void) {
  outer(kept)
  outer(inner)  // expected-error {{one non-escaping parameter cannot be passed to another}}
  outer { outer {} }  // expected-error {{one non-escaping parameter cannot be passed to another}}
}
