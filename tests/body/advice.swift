// Warnings about valid expressions, each beside a neighbour that gets none.
// RUN: %apus -typecheck -verify %s
class Base {}
class Derived: Base {}
@available(*, deprecated, message: "use fresh") func stale() {}
@available(*, deprecated, renamed: "fresh()") func old() { stale() }
@available(*, unavailable, message: "no longer made") func gone() {}
@available(macOS, deprecated: 10.0) func elsewhere() {}

func casts(base: Base, derived: Derived, number: Int) {
  // expected-warning@+1 {{'is' test is always true}}
  _ = derived is Base
  // expected-warning@+1 {{conditional cast from 'Derived' to 'Base' always succeeds}}
  _ = derived as? Base
  // expected-warning@+1 {{forced cast from 'Int' to 'Int' always succeeds}}
  _ = number as! Int
  // expected-warning@+1 {{this cast always fails, since 'Int' and 'String' are unrelated}}
  _ = number as? String
  _ = base as? Derived
}

func optionals(maybe: Int?, number: Int) {
  // expected-warning@+1 {{the left of this '??' has type 'Int' and is never 'nil', so the right is never used}}
  _ = number ?? 0
  _ = maybe ?? 0
  // expected-warning@+2 {{this optional is interpolated as 'Optional(...)' or 'nil'; write 'String(describing:)' if that is meant}}
  // expected-note@+1 {{provide a default value with '??' to avoid this warning}}
  _ = "\(maybe)"
  _ = "\(maybe as Any) \(String(describing: maybe))"
  // expected-warning@+2 {{expression implicitly coerced from 'Int?' to 'Any'}}
  // expected-note@+1 {{provide a default value with '??' to avoid this warning}}
  print(maybe)
  print(maybe as Any, number)
}

func availability() {
  // expected-warning@+1 {{'stale()' is deprecated: use fresh}}
  stale()
  // expected-warning@+1 {{'old()' is deprecated: renamed to 'fresh()'}}
  old()
  // expected-error@+1 {{'gone()' is unavailable: no longer made}}
  gone()
  elsewhere()
}
