// A use needs its `try`, `await` or `&` whatever the checker builds around it.
// RUN: %apus -typecheck -verify %s

protocol Copying { func copy() throws -> Self }
func duplicate<T: Copying>(_ value: T) async -> T { value }
func change(_: inout some Copying) {}
func look(_: some Copying) {}

class Base {
  init!(checked: Bool) throws {}
  func same() throws -> Self { self }
  var size: Int { get throws { 1 } }
}
class Derived: Base {}
actor Counter { var count: Int! = 0 }
func parse() throws -> Int! { 1 }

@dynamicMemberLookup struct Table { subscript(dynamicMember name: String) -> Int! { get throws { 1 } } }
struct Even { static func ~= (_: Even, value: Int) throws -> Bool { value % 2 == 0 } }
extension DefaultStringInterpolation { mutating func appendInterpolation(checked: Int) throws {} }

func unmarked(_ value: inout any Copying, _ derived: Derived, _ counter: Counter) async throws {
  _ = value.copy()  // expected-error {{this call can throw, so it needs 'try'}}
  _ = duplicate(value)  // expected-error {{'await'}}
  change(value)  // expected-error {{'&'}}
  look(&value)  // expected-error {{'&'}}
  _ = derived.same()  // expected-error {{this call can throw, so it needs 'try'}}
  _ = Derived(checked: true) as Derived  // expected-error {{this call can throw, so it needs 'try'}}
  _ = parse() + 1  // expected-error {{this call can throw, so it needs 'try'}}
  _ = counter.count + 1  // expected-error {{'await'}}
  _ = Table().rows + 1  // expected-error {{can throw, so it needs 'try'}}
  _ = "\(checked: 1)"  // expected-error {{this call can throw, so it needs 'try'}}
  if case Even() = 2 {}  // expected-error {{this operator can throw, so it needs 'try'}}
}

// expected-error@+1 {{a key path cannot lead through 'size', since reading it may throw or suspend}}
let sizePath = \Base.size

func readsOnePart() async {
  async let (first, _) = (1, 2)
  _ = first  // expected-error {{'await'}}
}

// expected-error@+1 {{'await' is not allowed in a function that is not 'async', even if nothing suspends}}
func needless() -> Int { await 1 }
let keep = { (action: () -> Int) -> () -> Int in action }  // expected-error {{non-escaping parameter 'action'}}

struct Handle: ~Copyable { var number = 0 }
class Owner { var handle = Handle() }
// expected-error@+1 {{a key path copies what it leads through, and 'Handle' is noncopyable}}
let numberPath = \Owner.handle.number
