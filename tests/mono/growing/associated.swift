// Associated types that grow along with their owners.
let one = CommandLine.arguments.count
protocol Parser { associatedtype Out; func parse(_ s: inout Substring) -> Out? }
struct Ch: Parser { let c: Character; func parse(_ s: inout Substring) -> Character? { s.first == c ? s.removeFirst() : nil } }
struct Seq<A: Parser, B: Parser>: Parser { let a: A, b: B
  func parse(_ s: inout Substring) -> (A.Out, B.Out)? { guard let x = a.parse(&s), let y = b.parse(&s) else { return nil }; return (x, y) } }
func rep<P: Parser>(_ p: P, _ n: Int) { if n == 0 { var s = "aaaaaaaaa"[...]; print(p.parse(&s) as Any, s) } else { rep(Seq(a: p, b: Ch(c: "a")), n - 1) } }
rep(Ch(c: "a"), 6 * one)
func enums<S: Sequence>(_ s: S, _ n: Int) -> String { n == 0 ? "\(Array(s))" : enums(s.enumerated(), n - 1) }
print(enums(["a", "b"], 5 * one))
