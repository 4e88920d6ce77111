// RUN: %apus -typecheck -verify -suppress-warnings %s
enum Turn { case left, right }
struct Cache {
  lazy var value = 1
  subscript(fallback value: @autoclosure () -> Int) -> Int { value() }
}
class Base<T> {}
class Derived<T, U>: Base<T> {}

func patterns(turn: Turn?, pair: (Int, Int)?) {
  if case Turn.left = turn {}  // expected-error {{named with its type matches no 'Turn?'}}
  if case (1, _) = pair {}  // expected-error {{add '?' after it}}
}
func keyPaths() {
  _ = \Cache.value  // expected-error {{reading it changes its owner}}
  _ = \Cache[fallback: 1]  // expected-error {{cannot hold the autoclosure}}
}
func unknowns(object: Base<Int>) {
  _ = object is Derived  // expected-error {{generic arguments of 'Derived'}}
  _ = [.left, .right]  // expected-error {{which type '.left' is a member of}}
}
func loop<each T>(_ values: repeat each T) {
  for value in repeat each values where true { _ = value }  // expected-error {{a loop over a pack has no 'where'}}
}
func choose<T>(_ first: T = 0, _ second: T) {}  // expected-error {{a default value cannot decide 'T', since 'second' does too}}

class Reader {
  func read(_ value: Derived<Int, Int>) {}
  func read(_ value: Derived<Int, String>) {}
}
class AnyReader: Reader {
  override func read(_ value: Base<Int>) {}  // expected-error {{this would override two members of 'Reader' at once}}
}
