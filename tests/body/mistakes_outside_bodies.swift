// RUN: %apus -typecheck -verify %s
actor Counter { var count = 0 }
@MainActor func onMain() -> Int { 1 }
func risky() throws -> Int { 1 }
func same<T>(_ value: T) -> T { value }
struct Token: ~Copyable {}
@propertyWrapper struct Offset {
  var wrappedValue: Int
  init(wrappedValue: Int, _ offset: Int = 0) { self.wrappedValue = wrappedValue + offset }
}

struct Wrapped {
  @Offset(Counter().count) var isolated = 0  // expected-error {{belongs to its actor}}
  @Offset var awaited: Int = await onMain()  // expected-error {{'await' is not allowed in}}
  @Offset(same(if true { 1 } else { 2 })) var chosen = 0  // expected-error {{gives a value only where}}
}

func lazily(_ value: @autoclosure () -> Int = try risky()) {}  // expected-error {{autoclosure}}

func inClosures() {
  _ = [1].map { _ in { () -> Int in Counter().count } }  // expected-error {{belongs to its actor}}
  _ = [(1, 2)].map { _, _ in Counter().count }  // expected-error {{belongs to its actor}}
}

struct Guarded {
  var unread: [Int] { @available(*, unavailable) get { [] } set {} }
  var unwritten: [Int] { get { [] } @available(*, unavailable) set {} }
}
func accessors(_ guarded: inout Guarded) {
  guarded.unread = guarded.unwritten
  _ = guarded.unread  // expected-error {{the getter of 'unread' is unavailable}}
  guarded.unwritten.append(1)  // expected-error {{the setter of 'unwritten' is unavailable}}
}
func hold(_ first: Void = { _ = [Token()] }()) {}  // expected-error {{no array can hold}}
