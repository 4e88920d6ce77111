// Decisions that depend on facts from another branch of the search, or from further out.
print([1].lazy.map { $0 + 1 }.first!, type(of: [1].lazy.map { $0 + 1 }))

func first<R>(_ transform: (Int) -> R?) -> R? { transform(1) }
print(first { $0 > 0 ? "a" : nil } as Any, [1, -1].compactMap { $0 > 0 ? $0 : nil })

final class Box<T> { init(_ value: T) {} }
print(ObjectIdentifier(type(of: Box(2))) == ObjectIdentifier(Box<Int>.self))

struct Inner { var z = 1 }
struct Outer { var inner: Inner? }
print(\Outer.inner?.z == \Outer.inner?.z)

struct Mask { var bits: Int }
func & (a: inout Mask, b: Mask) -> String { "inout" }
func & <T>(a: Mask, b: T) -> String { "generic" }
let fixed = Mask(bits: 1)
print(fixed & fixed)

let lead: UInt8 = 0xE2, length = 3
print(UInt32(lead & 0x7F >> length), [1].map(Double.init).reduce(1, *))
print([1, nil].compactMap { $0 }, [nil, "a"].compactMap { $0 }.count, [[1, nil]].map { $0.compactMap { $0 } })
final class Case { func run() -> Int { 1 }; static let all = [("run", run)] }
print(Case.all[0].1(Case())())
func find<V>(_ value: V, in list: [V]) -> String { "value" }
func find<V>(_ test: (V) -> Bool, in list: [V]) -> String { "test" }
func search<V: Equatable>(_ list: [V]) -> String { find({ $0 == list[0] }, in: list) }
print(search([1]))
func span(_ range: ClosedRange<Unicode.Scalar>) -> String { "scalars" }
func span(_ text: String) -> String { "text" }
func width(_ range: Range<Double>) -> Double { range.upperBound - range.lowerBound }
func width(_ flag: Bool) -> Double { 0 }
print(span("a"..."z"), width(1..<2 * 2), width(1 < 2), [1, 2, 3][1...], [1, 2, 3][0...1], Array(1..<3))
let keep = { (f: @escaping () -> Int) -> () -> Int in f }
print(keep { 7 }())
func length<T>(_ list: [T]) -> Int { list.count }
print(length([]), [], [].isEmpty)
let pairs: [(letter: Character, number: Int)] = Array(zip("ab", 1...))
print(pairs, Dictionary(uniqueKeysWithValues: ["k": 1].map { $0 }))
