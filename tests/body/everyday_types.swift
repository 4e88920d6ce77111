protocol Observer: AnyObject { func changed(_ v: Int) }
final class Model { struct Weak { weak var o: Observer? }
  private var obs: [Weak] = []
  var value = 0 { didSet { guard value != oldValue else { return }; obs.forEach { $0.o?.changed(value) } } }
  func add(_ o: Observer) { obs.append(Weak(o: o)) }
  func remove(_ o: Observer) { obs.removeAll { $0.o === o || $0.o == nil } }
}
class Printer: Observer { let n: String; init(_ n: String) { self.n = n }; func changed(_ v: Int) { print(n, v) }; deinit { print("bye", n) } }
let model = Model()
do { let a = Printer("a"), b = Printer("b"); model.add(a); model.add(b); model.value = 1; model.remove(a); model.value += 1; withExtendedLifetime((a, b)) {} }
model.value = 9
struct Heap<T> { var a: [T] = []; let less: (T, T) -> Bool
  mutating func push(_ x: T) { a.append(x); var i = a.count - 1; while i > 0, case let p = (i - 1) / 2, less(a[i], a[p]) { a.swapAt(i, p); i = p } }
}
extension Heap where T: Comparable { init() { self.init(less: <) } }
var h = Heap<Int>(); [3, 1, 2].forEach { h.push($0) }
var h2 = Heap<(Int, String)> { $0.0 > $1.0 }; h2.push((1, "a")); h2.push((2, "b"))
print(h.a, h2.a)
struct Fib: Sequence, IteratorProtocol { var (a, b) = (0, 1); mutating func next() -> Int? { defer { (a, b) = (b, a + b) }; return a } }
print(Array(Fib().lazy.filter { $0 % 2 == 0 }.prefix(4)), Fib().first { $0 > 50 }!, zip("abc", Fib()).map { "\($0)\($1)" })
func evens() -> some Collection<Int> { (0..<6).filter { $0.isMultiple(of: 2) } }
func sum(_ xs: any Sequence<Int>) -> Int { var t = 0; for x in xs { t += x }; return t + xs.reduce(0, +) + xs.map { $0 }.count }
print(evens().map { $0 + 1 }, sum(evens()), sum(1...3))
protocol Animal { associatedtype Food: CustomStringConvertible; func food() -> Food; var legs: Int { get set }; func twin() -> Self? }
struct Cow: Animal { var legs = 4; func food() -> String { "grass" }; func twin() -> Cow? { self } }
var zoo: [any Animal] = [Cow()]
zoo[0].legs -= 1
func feed<A: Animal>(_ a: A) -> String { a.food().description }
print(zoo.map { feed($0) }, zoo[0].food().description, zoo[0].twin()?.legs ?? 0, zoo.map(\.legs), zoo.first.map { feed($0) } ?? "")
enum ParseError: Error, Equatable { case empty, bad(Character, at: Int) }
func digits(_ s: String) throws(ParseError) -> [Int] {
  if s.isEmpty { throw .empty }
  var out: [Int] = []
  for (i, c) in s.enumerated() { guard let d = c.wholeNumberValue else { throw .bad(c, at: i) }; out.append(d) }
  return out
}
for s in ["12", "", "1x"] { do { print(try digits(s)) } catch .empty { print("empty") } catch { print(error == .bad("x", at: 1)) } }
let res = ["1", "x"].map { s in Result { try digits(s) } }
for case .failure(let e as ParseError) in res { print(e) }
print(res.compactMap { try? $0.get() }.flatMap { $0 })
struct Temp { var c: Double; static let freezing = Temp(c: 0); var f: Double { get { c * 9 / 5 + 32 } set { c = (newValue - 32) * 5 / 9 } }
  init(c: Double) { self.c = c }; init?(_ s: String) { guard let v = Double(s) else { return nil }; self.init(c: v) } }
var temps = ["1", "z"].compactMap(Temp.init) + [0.5].map(Temp.init(c:)) + [.freezing]
for i in temps.indices { temps[i].f += 9 }
print(temps.map(\.c))
func bump(_ x: inout Int, by: Int = 1) { x += by }
var tup = (n: 1, inner: (k: 2, arr: [3])); bump(&tup.n); bump(&tup.inner.arr[0], by: 2); var oo: Int? = 1; bump(&oo!); oo? += 1
print(tup, oo as Any)
let x: Int
if tup.n > 1 { x = 1 } else { x = 2 }
var label: String
label = if x == 1 { "one" } else if x == 2 { "two" } else { fatalError() }
let optv: Int? = if x > 5 { 1 } else { nil }
print(label, optv as Any)
extension Array where Element: Equatable { func runs() -> [(Element, Int)] { reduce(into: []) { acc, e in if acc.last?.0 == e { acc[acc.count - 1].1 += 1 } else { acc.append((e, 1)) } } } }
extension Collection { subscript(safe i: Index) -> Element? { indices.contains(i) ? self[i] : nil }
  func chunks(_ n: Int) -> [[Element]] { stride(from: 0, to: count, by: n).map { Array(dropFirst($0).prefix(n)) } } }
extension Optional where Wrapped: Collection { var isBlank: Bool { self?.isEmpty ?? true } }
extension Int { static func random2() -> Self { .init(2.7) }; func times(_ f: () -> Void) { for _ in 0..<self { f() } }; var digits: [Int] { self < 10 ? [self] : (self / 10).digits + [self % 10] } }
print([1, 1, 2].runs(), [1][safe: 2] as Any, "abcde".chunks(2), String?.none.isBlank, 123.digits, Int.random2())
2.times { print("hi") }
typealias Pair<T> = (T, T)
typealias Grid = [[Pair<Int>]]
var g = Grid(repeating: [(0, 1)], count: 1); g[0][0].1 *= 5
print(g, [Pair<Int>]().count, [String: [Int]]().isEmpty, [(Int) -> Int]().count, Optional<Int>(3) as Any, Int?(nil) as Any)
class Shape { required init() {}; class var sides: Int { 0 }; static func make() -> Self { Self() }; var info: String { "\(Self.self) \(Self.sides) \(type(of: self).sides)" } }
class Tri: Shape { override class var sides: Int { 3 } }
let kinds = [Shape.self, Tri.self]
print(kinds.map { $0.make().info }, kinds.contains { $0 == Tri.self }, Tri.make() is Shape, ObjectIdentifier(type(of: Tri())) == ObjectIdentifier(Tri.self))
func check(_ c: @autoclosure () throws -> Bool, _ m: @autoclosure () -> String = "default", line: Int = #line) rethrows { if try !c() { print(m(), line) } }
check(1 > 2); check(x == 0, "x=\(x)"); try check(try digits("1").isEmpty)
outer: for i in 1... { for j in 1...i { if i * j > 10 { print(i, j); break outer }; if j == 2 { continue outer } } }
let nested: Int?? = .some(nil)
switch nested { case .some(.some(let v)): print(v); case .some(nil): print("inner"); case nil: print("outer") }
switch (x, "s") as (Any, Any) { case (let a as Int, is String) where a > 0: print("ok"); default: print("no") }
print(min(1, 2) + max(3.5, 1), abs(-2 * 3), [1, 2].count * 2 / 3, (1...3).contains(x) ? x * 2 : -x, Float(1) / 3 * 3 == 1, UInt8.max / 2 + 1)
