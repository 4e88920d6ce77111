// Users' own types and extensions, against the library's protocols.
struct Ring<T>: RandomAccessCollection, ExpressibleByArrayLiteral { var s: [T]; init(arrayLiteral e: T...) { s = e }
  var startIndex: Int { s.startIndex }; var endIndex: Int { s.endIndex }; subscript(i: Int) -> T { s[i] }; func index(after i: Int) -> Int { i + 1 } }
let r: Ring = [3, 1, 2]; print(r.sorted(), Array(r.reversed()), r.indices, r.last!, Array(r[1...]), r.distance(from: 2, to: 0))
struct Wrap: Sequence { let a: [Int]; func makeIterator() -> some IteratorProtocol<Int> { a.makeIterator() } }; print(Array(Wrap(a: [1, 2])))
struct W2: Collection { let d: [String: Int]; var startIndex: Dictionary<String, Int>.Index { d.startIndex }; var endIndex: Dictionary<String, Int>.Index { d.endIndex }
  subscript(i: Dictionary<String, Int>.Index) -> Int { d[i].value }; func index(after i: Dictionary<String, Int>.Index) -> Dictionary<String, Int>.Index { d.index(after: i) } }; print(W2(d: ["a": 1]).first!)
struct Money: AdditiveArithmetic, Comparable, ExpressibleByIntegerLiteral { var c: Int; init(integerLiteral v: Int) { c = v }
  static func + (a: Money, b: Money) -> Money { Money(integerLiteral: a.c + b.c) }; static func - (a: Money, b: Money) -> Money { Money(integerLiteral: a.c - b.c) }; static func < (a: Money, b: Money) -> Bool { a.c < b.c } }
var m: Money = 5; m += 3; print(m, Money.zero, max(m, 9), (Money.zero...m).contains(2))
struct Name: ExpressibleByStringInterpolation { let v: String; init(stringLiteral s: String) { v = s } }; let nm: Name = "a\(1)"; print(nm)
struct Old: Hashable { let x: Int; var hashValue: Int { x }; func hash(into h: inout Hasher) { h.combine(x) } }; print(Set([Old(x: 1)]).count)
extension Array where Element: Numeric { var sum: Element { reduce(0, +) } }; extension Collection where Element: BinaryInteger { var mean: Double { Double(reduce(0, +)) / Double(count) } }; print([1, 2].sum, [1, 2].mean)
extension String { subscript(i: Int) -> Character { self[index(startIndex, offsetBy: i)] }; subscript(r: Range<Int>) -> Substring { dropFirst(r.lowerBound).prefix(r.count) }; func clip(_ n: Int) -> String { String(prefix(min(n, count))) } }; print("hello"[1], "hello"[1..<3], "hello".clip(2))
extension Character: @retroactive Strideable { public func distance(to o: Character) -> Int { Int(o.asciiValue!) - Int(asciiValue!) }; public func advanced(by n: Int) -> Character { Character(UnicodeScalar(UInt8(Int(asciiValue!) + n))) } }; print(Array(Character("a")..."d"))
func sum<S: Sequence>(_ s: S) -> S.Element where S.Element: BinaryFloatingPoint { s.reduce(0, +) / 2 }; print(sum([1.5, 2]), sum([Float(1)]))
func bits<T: FixedWidthInteger>(_ x: T) -> String { (0..<T.bitWidth).reversed().map { x >> $0 & 1 == 1 ? "1" : "0" }.joined() }; print(bits(Int8(-3)))
func gmax<T: SignedInteger>(_ x: T) -> T { abs(x) + T(2) * x.signum() - T.zero }; print(gmax(-4))
func anyseq(_ s: any Sequence<Int>) -> Int { s.reduce(0, +) }; print(anyseq([1, 2]), anyseq(1...3)); let c: any Collection<Int> = [4, 5]; print(c.count, c.first!, c.map { $0 })
struct Out: TextOutputStream { mutating func write(_ s: String) { print("<\(s)>", terminator: "") } }; var out = Out(); print(1, "a", [2], to: &out); debugPrint("q", to: &out); print()
extension Optional where Wrapped: Collection { var isNilOrEmpty: Bool { self?.isEmpty ?? true } }; print((nil as String?).isNilOrEmpty)
extension Dictionary where Value: Equatable { func keys(for v: Value) -> [Key] { filter { $1 == v }.map(\.key) } }; print([1: 2].keys(for: 2))
extension Sequence { func sorted<T: Comparable>(by k: KeyPath<Element, T>) -> [Element] { sorted { $0[keyPath: k] < $1[keyPath: k] } } }; print(["bb", "a"].sorted(by: \.count))
extension Result { var ok: Success? { try? get() } }; print(Result<Int, any Error> { 1 }.ok!, Result<Int, Never>.success(2).get())
class Node: Hashable, CustomStringConvertible { static func == (a: Node, b: Node) -> Bool { a === b }; func hash(into h: inout Hasher) { h.combine(ObjectIdentifier(self)) }; var description: String { "node" } }; class Sub: Node {}
let n = Sub(); print(Set<Node>([n, n, Node()]).count, [n: 1], AnyHashable(n) == AnyHashable(n as Node), AnyHashable(1) == AnyHashable(1.0), AnyHashable(UInt8(1)) == AnyHashable(1))
print(Array((1...10).chunks), Int(exactly: 2.0)!, UInt8(exactly: -1) as Any, Double(exactly: Float(0.5))!, 0.1 + 0.2, Float.random(in: 0...1) <= 1, stride(from: 0.0, to: 0.35, by: 0.1).map { $0 })
extension ClosedRange where Bound == Int { var chunks: [ClosedRange<Int>] { stride(from: lowerBound, through: upperBound, by: 4).map { $0...Swift.min($0 + 3, upperBound) } } }
var rev = Array("abc").reversed().makeIterator(); print(rev.next()!); let ci: ClosedRange<Int>.Index = (1...2).startIndex; print((1...2)[ci])
var big = ContiguousArray<UInt8>(repeating: 1, count: 4); big.withUnsafeMutableBufferPointer { p in for i in p.indices { p[i] += UInt8(i) } }; print(big, Array(big.dropFirst()), big.withUnsafeBytes { $0.load(as: UInt32.self) })
