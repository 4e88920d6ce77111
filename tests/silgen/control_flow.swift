// RUN: %check-leaks
// Every way out of a scope runs its cleanups, once and in order.
final class Token { let name: String; init(_ name: String) { self.name = name }; deinit { print("drop", name) } }
enum Fault: Error { case mild(Token), severe(Int), other }
func check(_ code: Int) throws -> Token {
  switch code {
  case 1: throw Fault.mild(Token("fault"))
  case 2, 3: throw Fault.severe(code)
  case -1: throw Fault.other
  default: return Token("ok\(code)")
  }
}
func join(_ a: Token, _ b: Token) -> String { a.name + b.name }
func run(_ code: Int) throws -> String {
  let outer = Token("outer")
  defer { print("deferred", outer.name) }
  do {
    let inner = try check(0)
    defer { print("inner deferred", inner.name) }
    return try join(check(10), check(code))
  } catch Fault.mild(let token) {
    return token.name
  } catch Fault.severe(let level) where level == 2 {
    return "severe"
  }
}
for code in -1...3 { do { print(try run(code)) } catch { print("escaped") } }

func loops() {
  outer: for i in 0..<3 {
    let a = Token("a\(i)")
    var j = 0
    repeat {
      defer { j += 1; print("step", a.name) }
      if i == 0 && j == 1 { continue outer }
      guard i < 2 || j < 1 else { break outer }
    } while j < 2
  }
  block: do { if Bool("true")! { break block }; print("unreached") }
}
loops()

indirect enum Tree { case leaf(Int), node(Tree, Tree), named(String, Tree), empty }
func describe(_ tree: Tree) -> String {
  switch tree {
  case .leaf(0), .empty: return "nothing"
  case .leaf(let n) where n < 0: return "negative"
  case .node(.empty, let rest), .node(let rest, .empty): return describe(rest)
  case .named(var name, .leaf): name += "!"; return name
  case .leaf(let n): return "\(n)"
  case let .node(left, right): return describe(left) + "+" + describe(right)
  default: return "other"
  }
}
print(describe(.node(.node(.empty, .leaf(-1)), .node(.named("n", .leaf(1)), .node(.leaf(4), .leaf(0))))))

func fall(_ pair: (Int, String)) -> [String] {
  var seen: [String] = []
  switch pair {
  case (0, let text): seen.append(text); fallthrough
  case (1, let text), (2, let text): seen.append(text + "?"); fallthrough
  case (3...5, "x"): seen.append("x")
  case (_, _): break
  }
  return seen
}
print(fall((0, "a")), fall((2, "b")), fall((4, "x")), fall((4, "y")))

func classify(_ value: Any) -> String {
  switch value {
  case let n as Int where n > 1: "big"
  case is Int: "int"
  case let (a, b) as (Int, String): "\(a)\(b)"
  case let token as Token: token.name
  default: if value is String { "string" } else { "unknown" }
  }
}
print(classify(2), classify(1), classify((1, "b")), classify("s"), classify(1.5))

func counters() -> (() -> Int, () -> Void) {
  var count = 0
  let token = Token("kept")
  func isEven(_ n: Int) -> Bool { n == 0 ? true : isOdd(n - 1) }
  func isOdd(_ n: Int) -> Bool { count += 1; return n == 0 ? false : isEven(n - 1) }
  func show<T>(_ value: T) { print(value, count, token.name) }
  var total = 0
  [1, 2].forEach { total += $0 }
  return ({ [total] in isEven(total) ? 0 : count }, { show("shown") })
}
do { let (next, show) = counters(); print(next(), next()); show() }

func moved(_ flag: Bool) {
  var token = Token("moved")
  if flag { _ = consume token; print("after consume") }
  token = Token("again")
  print(token.name)
}
moved(true)
moved(false)
