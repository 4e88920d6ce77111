// An initialiser that fails releases just what it has stored, and runs `deinit` only on a whole object.
final class Token {
  let name: String
  init(_ name: String) { self.name = name }
  deinit { print("released", name) }
}
struct Failure: Error {}

class Base {
  let first: Token
  init(failsAt step: Int) throws {
    if step == 2 { throw Failure() }
    first = Token("first")
    if step == 3 { throw Failure() }
  }
  deinit { print("deinit Base") }
}
class Derived: Base {
  var second: Token
  var third: Token? = Token("third")
  override init(failsAt step: Int) throws {
    if step == 0 { throw Failure() }
    second = Token("second")
    if step == 1 { throw Failure() }
    try super.init(failsAt: step)
    if step == 4 { throw Failure() }
  }
  convenience init?(step: Int) {
    try? self.init(failsAt: step)
    if step == 5 { return nil }
  }
  deinit { print("deinit Derived") }
}
for step in 0...6 { print(step, Derived(step: step) == nil) }

// An autoclosure may read the properties that already have values.
struct Span {
  let start: Int, end: Int
  init(start: Int, end: Int?) {
    self.start = start
    assert(self.start >= 0)
    self.end = end ?? end ?? self.start + 1
  }
}
class Limit {
  var low: Int
  let high: Int
  init(high: Int?) {
    low = 4
    self.high = high ?? low
  }
}
print(Span(start: 1, end: nil), Limit(high: nil).high)
