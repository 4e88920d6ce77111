// Inference through generics, closures, literals and existentials.
protocol Container { associatedtype Item; var items: [Item] { get set }; init() }
extension Container {
  init(_ xs: Item...) { self.init(); items = xs }
  mutating func add(_ x: Item) { items.append(x) }
  static func + (a: Self, b: Self) -> Self { var r = a; r.items += b.items; return r }
  func mapped<C: Container>(_ f: (Item) -> C.Item) -> C { var c = C(); c.items = items.map(f); return c }
}
extension Container where Item: Numeric { var total: Item { items.reduce(0, +) } }
struct Bag<Item>: Container { var items: [Item] = [] }
let b = Bag(1, 2) + Bag(3)
let s: Bag<String> = b.mapped { "\($0)" }
print(b.total, s.items, (Bag(1.5) + .init(2)).total)
// forward reference from a local function
func outer() -> Int {
  func a(_ n: Int) -> Int { n == 0 ? base : c(n - 1) }
  func c(_ n: Int) -> Int { a(n) + step }
  let base = 10
  var step = 1
  step += 1
  return a(3)
}
print(outer())
class Base { var tag: String; init(tag: String = "t") { self.tag = tag }
  class func make() -> Self { fatalError() }
  func chain() -> Self { tag += "!"; return self }
  subscript(i: Int) -> String { get { tag } set { tag = newValue } }
}
class Sub: Base { var n: Int
  init(n: Int) { self.n = n; super.init() }
  init(early: Bool) { n = 0; super.init(tag: "e"); if early { return }; n = 1 }
  override subscript(i: Int) -> String { get { super[i] + "s" } set { super[i] = newValue + "w" } }
  func more() -> [String] { [1].map { _ in super.chain().tag } }
}
let sub = Sub(n: 2); sub[0] = "x"; sub[0] += "y"
print(sub.chain().chain().n, sub[0], sub.more(), Sub(early: true).n)
struct Matrix: ExpressibleByArrayLiteral, CustomStringConvertible { var rows: [[Double]]
  init(arrayLiteral rows: [Double]...) { self.rows = rows }
  var description: String { rows.map { $0.map { "\($0)" }.joined(separator: " ") }.joined(separator: ";") }
  static func * (a: Matrix, k: Double) -> Matrix { var m = a; m.rows = a.rows.map { $0.map { $0 * k } }; return m }
}
let m: Matrix = [[1, 2], [3, 4]] * 2
print(m)
indirect enum J: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral, ExpressibleByNilLiteral, ExpressibleByBooleanLiteral, Equatable {
  case n(Int), s(String), a([J]), o([String: J]), null, b(Bool)
  init(integerLiteral v: Int) { self = .n(v) }; init(stringLiteral v: String) { self = .s(v) }; init(arrayLiteral v: J...) { self = .a(v) }
  init(dictionaryLiteral v: (String, J)...) { self = .o(.init(uniqueKeysWithValues: v)) }; init(nilLiteral: ()) { self = .null }; init(booleanLiteral v: Bool) { self = .b(v) }
}
let j: J = ["k": [1, "two", nil, true, ["z": []]]]
let oj: J? = nil, oj2: J? = 3
print(j, j == nil, oj as Any, oj2 == 3)
func memo<A: Hashable, R>(_ body: @escaping ((A) -> R, A) -> R) -> (A) -> R {
  var cache = [A: R]()
  func go(_ a: A) -> R { if let r = cache[a] { return r }; let r = body(go, a); cache[a] = r; return r }
  return go
}
let fib = memo { (f: (Int) -> Int, n: Int) in n < 2 ? n : f(n - 1) + f(n - 2) }
let fact: (Int) -> Double = memo { f, n in n < 2 ? 1 : Double(n) * f(n - 1) }
print(fib(40), fact(5))
struct Parser<A> { let run: (Substring) -> (A, Substring)?
  func map<B>(_ f: @escaping (A) -> B) -> Parser<B> { Parser<B> { self.run($0).map { (f($0.0), $0.1) } } }
  func then<B>(_ p: Parser<B>) -> Parser<(A, B)> { .init { s in
    guard let (a, r) = self.run(s), let (b, r2) = p.run(r) else { return nil }
    return ((a, b), r2) } }
  var many: Parser<[A]> { Parser<[A]> { s in var r = s, o: [A] = []; while let (a, n) = self.run(r) { o.append(a); r = n }; return (o, r) } }
}
func ch(_ t: @escaping (Character) -> Bool) -> Parser<Character> { Parser { s in s.first.flatMap { t($0) ? ($0, s.dropFirst()) : nil } } }
let num = ch(\.isNumber).many.map { Int(String($0)) ?? 0 }
print(num.then(ch { $0 == "+" }).then(num).map { $0.0.0 + $0.1 }.run("12+30x")!)
var handlers: [String: (inout [Int]) throws -> Void] = ["push": { $0.append(1) }, "dup": { s in s += s }, "pop": { _ = $0.popLast() }]
var st: [Int] = []
for k in ["push", "dup", "dup", "pop", "none"] { try handlers[k]?(&st) }
print(st)
let pt: (x: Int, y: Double)? = (1, 2)
if let (x, y) = pt { print(x, y) }
let tups: [(name: String, score: Int?)] = [("a", 1), ("b", nil)]
print(tups.compactMap { t in t.score.map { (t.name, $0) } }, tups.map { $0.score ?? -1 }, tups.first { $1 == nil }?.name ?? "")
protocol Drawable { func draw() -> String }
struct A1: Drawable { func draw() -> String { "A" } }; struct B1: Drawable { func draw() -> String { "B" } }
func pick(_ f: Bool) -> Drawable { f ? A1() : B1() }
func all(_ ds: Drawable...) -> String { ds.map { $0.draw() }.joined() }
let ds: [Drawable] = [A1()] + [B1()] + [true, false].map(pick)
let dd: [String: [Drawable]] = ["x": [A1(), B1()]]
print(all(A1(), pick(false), ds.isEmpty ? A1() : B1()), ds.count, dd["x"]![1].draw(), (0..<2).map { i -> Drawable in i == 0 ? A1() : B1() }.count)
let od: Drawable? = ds.count > 9 ? nil : A1()
print((od ?? B1()).draw(), od?.draw() == "A", [A1(), B1()] as [Drawable] is [A1])
let u8: UInt8 = 200, i64: Int64 = 3
print(u8 > i64, u8 == 200, i64 < 1 << 40, Int(u8) - -1, u8 &+ 100, (u8 >> 4) * 2 + 1, 1 + 2 == 3, 0.1 + 0.2 > 0.3, 7 / 2 * 2.0)
let names = ["b": 2, "a": 1]
for (k, v) in names.sorted(by: { $0.value > $1.value }) where v > 0 { print(k, terminator: v == 1 ? "\n" : ",") }
print(names.map { $1 }.sorted(), names.filter { _, v in v > 1 }.keys.first!, names.values.reduce(0, +), names.max { $0.1 < $1.1 }!.key)
func apply<T>(_ v: T, _ fs: [(T) -> T]) -> T { fs.reduce(v) { $1($0) } }
print(apply(1, [{ $0 + 1 }, { $0 * 5 }]), apply("a", [{ $0 + $0 }, { $0.uppercased() }]))
let noop: () -> Void = {}, ign: (Int) -> Void = { _ in }, disc: (Int) -> Void = { st.remove(at: $0) }
noop(); ign(1); disc(0)
var total: Double = 0
[1, 2].forEach { total += $0 }
(1...2).forEach { total += Double($0) }
print(total, st, [Int?](arrayLiteral: 1, nil).map { $0.map(String.init) ?? "-" })
let lazyv = { () -> [Int] in var a = [Int](); for i in 0..<3 { a += [i] }; return a }()
let (q, r) = 17.quotientAndRemainder(dividingBy: 5), (_, w) = (1, "w")
print(lazyv, q, r, w, Array("ab".enumerated()).count, Array(1...3), Set("aab").count, [Character]("hi"), Dictionary([(1, 2), (1, 3)], uniquingKeysWith: +))
enum Dir: Int, CaseIterable { case n, e, s, w
  var right: Dir { Dir(rawValue: (rawValue + 1) % Self.allCases.count)! }
  var d: (dx: Int, dy: Int) { switch self { case .n: (0, -1); case .e: (1, 0); case .s: (0, 1); case .w: (-1, 0) } }
  static var start: Dir? { .n }
}
var dir: Dir? = .start
dir = dir?.right ?? .w
switch dir { case .e?: print(dir!.d.dx); case .none: print("none"); default: break }
print(dir == .some(.e), dir != .none, [Dir.n: 1][.n] ?? 0, dir.map(\.rawValue) ?? 0, Dir.allCases.map(\.d.dy))
