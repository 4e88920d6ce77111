// RUN: %apus -typecheck -verify -parse-as-library %s
// Isolation that follows from `as`, and what a default argument, an unapplied method and `async let` may use.

@MainActor func width() -> Int { 1 }
// expected-error@+1 {{'width()' belongs to the global actor 'MainActor', and cannot be awaited in a default argument}}
@MainActor func draw(width: Int = width()) {}
func coerced() {
  let measure = { width() } as @MainActor () -> Int
  // expected-error@+1 {{this function belongs to the global actor 'MainActor', and cannot be awaited in a function that is not 'async'}}
  _ = measure()
}

actor Store { func save() {} }
// expected-error@+1 {{'save()' belongs to its actor, so it cannot become a function or a key path}}
func unapplied() { _ = Store.save }
