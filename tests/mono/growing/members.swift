// Events whose own types grow, opaque results, weak references, phantom types and layouts.
let one = CommandLine.arguments.count
protocol Observer { associatedtype Element; func on(_ e: Element) }
struct AnyObs<Element>: Observer { let f: (Element) -> Void; func on(_ e: Element) { f(e) } }
class Observable<Element> { func subscribe<O: Observer>(_ o: O) where O.Element == Element {} }
class Sink<O: Observer> { let o: O; init(_ o: O) { self.o = o } }
final class WrapSink<E, O: Observer>: Sink<O>, Observer where O.Element == [E] {
  var last: O.Element?
  func on(_ e: E) { last = [e]; o.on([e]) }
}
final class Wrap<E>: Observable<[E]> {
  let s: Observable<E>; init(_ s: Observable<E>) { self.s = s }
  override func subscribe<O: Observer>(_ o: O) where O.Element == [E] { s.subscribe(WrapSink<E, O>(o)) }
}
final class Just: Observable<Int> { override func subscribe<O: Observer>(_ o: O) where O.Element == Int { o.on(3) } }
func go<E>(_ s: Observable<E>, _ n: Int) { if n == 0 { s.subscribe(AnyObs { print($0) }) } else { go(Wrap(s), n - 1) } }
go(Just(), 7 * one)
protocol View { associatedtype Body; var text: String { get }; func pad() -> any View }
extension View { func pad() -> any View { wrap(self) } }
struct Text: View { typealias Body = Never; var text: String }
struct Pad<V: View>: View { typealias Body = V; let v: V; var text: String { "(" + v.text + ")" } }
func wrap(_ v: some View) -> some View { Pad(v: v) }
var v: any View = Text(text: "x")
for _ in 0..<6 * one { v = v.pad() }
func bodyName<V: View>(_ v: V) -> String { "\(V.Body.self)" }
print(v.text, bodyName(v))
final class O<T> { var x: T; init(_ x: T) { self.x = x } }
func objs<T>(_ x: T, _ n: Int) async throws -> String {
  let o = O(x); weak var w = o; unowned let u = o
  let p = Unmanaged.passUnretained(o).toOpaque()
  if n == 0 { return "\(type(of: w)) \(type(of: u)) \(p == Unmanaged.passUnretained(u).toOpaque()) \(o as AnyObject === u)" }
  return try await objs(o, n - 1)
}
print(try await objs(1, 5 * one))
enum Z {}; enum S<N> {}
protocol Nat { static var n: Int { get } }
extension Z: Nat { static var n: Int { 0 } }
extension S: Nat where N: Nat { static var n: Int { N.n + 1 } }
struct Vec<N: Nat> { var items: [Int]; func push() -> Vec<S<N>> { .init(items: items + [N.n]) } }
func build<N>(_ v: Vec<N>, _ k: Int) { if k == 0 { print(v, N.n) } else { build(v.push(), k - 1) } }
build(Vec<Z>(items: []), 6 * one)
indirect enum Term<V> { case v(V), app(Term, Term), lam(Term<V?>) }
extension Term { func count(_ f: (V) -> Int) -> Int { switch self { case .v(let x): f(x); case let .app(a, b): a.count(f) + b.count(f); case .lam(let t): t.count { $0.map(f) ?? 0 } } } }
extension Term: Equatable where V: Equatable {}
func lams<V>(_ x: V, _ n: Int) -> Term<V> { n == 0 ? .v(x) : .lam(.app(.v(nil), lams(Optional(x), n - 1))) }
print(lams(5, 9 * one).count { $0 }, lams(1, 8) == lams(1, 8), lams(1, 8) == lams(2, 8), lams("a", 4))

enum Choice<T> { case some(T), other(T, Int8), none }
func layouts<T>(_ value: T, _ depth: Int) -> [Int] {
  let own = [MemoryLayout<T>.size, MemoryLayout.stride(ofValue: value), MemoryLayout<T?>.size, MemoryLayout<Choice<T>?>.size]
  return depth == 0 ? own : own + layouts((value, Int16(1), value), depth - 1)
}
print(layouts(true, 5 * one), layouts(1, 4 * one))
