// RUN: %apus -typecheck -verify -parse-as-library %s
// One mistake hides no warning that it cannot explain, and causes no other error.

func twice() {}
// expected-error@+1 {{invalid redeclaration of 'twice()'}}
func twice() {}
struct Counter {
  var count = 1
  // expected-error@+1 {{invalid redeclaration of 'count'}}
  var count = 2
  init(from: Int) {}
  // expected-error@+1 {{invalid redeclaration of 'init(from:)'}}
  init(from: Int) {}
}
// expected-error@+2 {{invalid redeclaration of 'left'}}
// expected-error@+1 {{invalid redeclaration of 'right(by:)'}}
enum Side { case left, left, right, right(by: Int) }
func useEach(side: Side) {
  twice()
  print(Counter(from: 1).count, Side.left)
  switch side {
  case .left, .right: break
  }
  func local() {}
  // expected-error@+1 {{invalid redeclaration of 'local'}}
  func local() {}
  local()
}

func keepsWarnings() {
  var changed = 1
  // expected-error@+1 {{cannot find 'missing' in scope}}
  changed += missing
  // expected-warning@+1 {{result of call to 'uppercased()' is unused}}
  "unused".uppercased()
  // expected-error@+1 {{cannot find 'absent' in scope}}
  do { try absent() } catch {}
}

protocol Source {
  associatedtype Items: Sequence
  associatedtype Item where Items.Element == Item
  func take(_: Items)
}
// expected-error@+1 {{'Tied' does not meet the requirements of 'Source'}}
struct Tied: Source {
  func take(_: [Int]) {}
  func take(_: String) {}
}
struct Settled: Source {
  typealias Item = Character
  func take(_: [Int]) {}
  func take(_: String) {}
}
let letters: Settled.Items = "abc"

func lazily(_ value: @autoclosure Unwritten = 1) {}  // expected-error {{cannot find type 'Unwritten'}}
// expected-error@+1 {{expected a default value}}
func lazilyEach<each Value>(_ values: repeat @autoclosure () -> each Value = 1) {}

var level: Unspelled? { nil }  // expected-error {{cannot find type 'Unspelled'}}
struct Described {
  var isSet: Bool = if let level { level > 1 } else { false }
  static let size: String = switch level { case let level? where level > 3: "large"; default: "small" }
  func size(_ name: String = { switch level { case 1?: "one"; default: "other" } }()) {}
}
