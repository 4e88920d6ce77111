// Operators, existentials, optionals and patterns as programs mix them.
protocol Shape { var area: Double { get }; func scaled(_ k: Double) -> Self; static var unit: Self { get } }
struct Sq: Shape, Equatable, Comparable { var s: Double; var area: Double { s * s }; func scaled(_ k: Double) -> Sq { Sq(s: s * k) }; static let unit = Sq(s: 1)
  static func < (a: Sq, b: Sq) -> Bool { a.s < b.s } }
extension Shape where Self == Sq { static var big: Sq { Sq(s: 10) } }
func area(_ s: some Shape) -> Double { s.area }
let anyShape: any Shape = .big
print(area(anyShape), area(.big), anyShape.scaled(2).area, type(of: anyShape).unit.area)
struct Vec { var x = 0.0, y = 0.0
  static func + (a: Vec, b: Vec) -> Vec { Vec(x: a.x + b.x, y: a.y + b.y) }
  static func * (k: Double, b: Vec) -> Vec { Vec(x: k * b.x, y: k * b.y) }
  static prefix func - (a: Vec) -> Vec { -1 * a }
  static func += (a: inout Vec, b: Vec) { a = a + b }
  static let zero = Vec()
}
var v = 2 * 3 * Vec(x: 1) + -Vec(y: 2) + .zero
v += .init(x: 1, y: 1)
print(v, [v, v].reduce(.zero, +), [v].reduce(into: Vec()) { $0 += 0.5 * $1 })
infix operator **: MultiplicationPrecedence
func ** <T: Numeric>(a: T, n: Int) -> T { n == 0 ? 1 : a * a ** (n - 1) }
infix operator |>: AdditionPrecedence
func |> <A, B>(a: A, f: (A) -> B) -> B { f(a) }
print(2 ** 3, 1.5 ** 2, 3 |> { $0 + 1 } |> String.init |> \.count)
final class Node<T> { var value: T; var next: Node?; weak var parent: Node<T>?; var onChange: ((T) -> Void)?
  init(_ value: T, next: Node? = nil) { self.value = value; self.next = next }
  func map<U>(_ f: (T) throws -> U) rethrows -> Node<U> { Node<U>(try f(value), next: try next?.map(f)) }
  lazy var cached: [T] = { [unowned self] in [value] + (next?.cached ?? []) }()
}
let n = Node(1, next: Node(2, next: .init(3)))
n.onChange = { [weak n] x in guard let n else { return }; n.value += x }
n.onChange?(4)
print(n.map { "\($0)" }.cached, n.next?.next?.value ?? 0, n.next?.next?.next == nil, n === n.next)
enum Token: Equatable { case num(Double), op(Character), paren(open: Bool), end }
let toks: [Token] = [.num(1), .op("+"), .paren(open: true), .end]
for case .op(let c) in toks where c != "-" { print(c) }
for (i, t) in toks.enumerated().reversed() {
  switch (i, t) {
  case (0, .num(let d)) where d > 0: print("pos")
  case (1..., .op("+")), (_, .op("-")): print("sign")
  case (_, .paren(open: true)): fallthrough
  case (6, _): print("x")
  default: break
  }
}
print(toks.map(\.self) == toks, [1.0, 2].map(Token.num), toks.contains(.end), toks.last == .end, toks.first != nil)
enum E: Error { case a(Int), b }
func t(_ x: Int) throws -> Int { if x > 1 { throw E.a(x) }; return x }
print((try? t(1)) ?? 0, (try? t(2)) as Any, try! [0, 1].map(t), try? t(1) + t(0), (try? t(3)).map { $0 + 1 } == nil)
do { _ = try t(1) > 0 && t(5) > 0 } catch E.a(let k) where k > 2 { print(k) } catch let e as E { print(e) } catch { }
var opt: Int! = 3
let sum = opt + 1, same = opt
opt += 2
print(sum, same as Any, opt!, opt == nil)
func over(_ x: Int) -> String { "int" }; func over(_ x: Double) -> String { "double" }; func over<T>(_ x: T) -> String { "any" }; func over(_ x: Int?) -> String { "opt" }
print(over(1), over(1.0), over("s"), over(nil), over(1 + 2), over(1 + 2.0), over(UInt8(1)), over(sum), over(same))
func variadic(_ xs: Double..., scale: Double = 1, f: (Double) -> Double = { $0 }) -> Double { f(xs.reduce(0, +)) * scale }
print(variadic(), variadic(1, 2, scale: 2), variadic(1) { $0 + 1 })
struct Opts: OptionSet { let rawValue: Int; static let a = Opts(rawValue: 1 << 0), b = Opts(rawValue: 1 << 1); static let all: Opts = [.a, .b] }
var o: Opts = []; o.insert(.a); print(o.contains(.b), Opts.all.subtracting(o) == [.b], o == .a)
var m = [[Double]](repeating: [0, 0], count: 2)
for i in 0..<2 { for j in 0...1 { m[i][j] = i == j ? 1 : Double(i) / 2 } }
m[0].swapAt(0, 1); print(m, m.map { $0.map { Int($0) } }, m.joined().max()!)
let pairs = ["a": 1, "b": 2].sorted(by: <).map { (k, v) in (key: k, twice: v * 2) }
print(pairs, pairs.map { $0.twice }, pairs.first?.key.first?.isLetter ?? false)
let curried = { (a: Int) in { (b: Int) in a + b } }
print(curried(1)(2), [1, 2].map(curried(10)), String.uppercased("a")())
let anys: [Any] = [1, "a", 2.5, [1], (1, 2), Optional<Int>.none as Any]
print(anys.compactMap { $0 as? Int }, anys.filter { $0 is String }.count, anys.count > 2 ? anys[0] : "z")
func id<T>(_ x: T) -> T { x }
let f32: Float = id(id(1) + 2), oo: Int?? = id(5), arr: [Int?] = id([1, nil])
print(f32, oo as Any, arr)
var q = [3, 1, 2]
while let x = q.popLast(), x != 1 { print(x, terminator: " ") }
if case 1...3 = q.count, !q.isEmpty, let first = q.first, first % 2 == 1 { print("odd") }
let width = String(q.count).count + 2 * (q.max() ?? 0) - min(3, q.count)
print(String(repeating: " ", count: max(0, width - 3)) + "|" + (q.isEmpty ? "" : "\(q.map(String.init).joined(separator: ", "))"))
let c: Character = "a"
print(("a"..."z").contains(c), c.asciiValue.map { $0 - 32 }.map { Character(UnicodeScalar($0)) } ?? "?", Int(c.asciiValue! - UInt8(ascii: "a")))
switch c { case "a", "e": print("vowel"); case "0"..."9": print("digit"); default: print("other") }
let avg = q.isEmpty ? 0 : Double(q.reduce(0, +)) / Double(q.count)
let clamp: (Double) -> Double = { Swift.min(Swift.max($0, 0), 1) }
print(avg, clamp(avg), (1...3).map { Double($0) * 0.5 }.map(clamp), Int.max &+ 1 == .min, -.pi < 0.0)
var d2: [String: Set<Int>] = ["a": [1]]
d2["a", default: []].formUnion([2]); d2.merge(["b": []]) { a, _ in a }
print(d2.mapValues { $0.sorted() }.sorted { $0.0 < $1.0 }.map(\.value))
