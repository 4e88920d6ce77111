// RUN: %apus -emit-sil -suppress-warnings -verify %s -o /dev/null
func run(_ body: () -> Void) {}
struct Pair {
  // expected-note@+1 {{'self.second' not initialized}}
  var first: Int, second: Int
  func show() {}
  init(early: Int) {
    first = early
    // expected-error@+1 {{'self' cannot be used until each stored property has a value}}
    show()
    second = 0
  }
  init(delegating: Int) {
    // expected-error@+1 {{'self' has no value until 'self.init' has been called or 'self' has been assigned}}
    show()
    self.init(early: 0)
  }
}
class Node {
  // expected-note@+1 {{'self.count' not initialized}}
  var count: Int
  init() {
    // expected-error@+1 {{a closure cannot capture 'self' until each stored property has a value}}
    run { print(self) }
    count = 0
  }
  convenience init(times: Int) {
    self.init()
    self.init()
  }
}
struct Yielding {
  var stored = 0
  // expected-error@+1 {{this accessor can return without having yielded}}
  var never: Int { _read { if stored > 0 { yield stored } } }
  // expected-error@+1 {{this accessor may already have yielded on the way here}}
  var twice: Int { _read { yield stored; yield stored } }
}
struct File: ~Copyable {}
struct Files: ~Copyable { var first = File(), second = File() }
func refill(_ files: consuming Files) {
  _ = consume files.first
  // expected-error@+1 {{'files' may lack a value here, so only the whole of it can be assigned}}
  files.first = File()
}
