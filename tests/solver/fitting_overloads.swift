// Overloads that tie until their generic arguments are known.
final class Counter { var count = 0 }
final class Constant: Sendable {}
struct Holder { var counter = Counter() }
enum Tree { case leaf(Int), branch([Tree]) }

func share<Value>(_: Value) -> String { "local" }
func share<Value: Sendable>(_: Value) -> String { "shared" }
func shareAny<Value>(_ value: Value) -> String { share(value) }
print(share(1), share([Constant()]), share(Tree.leaf(1)), share((1, "a")))
print(share(Counter()), share(Holder()), share([Counter()]), share({}), shareAny(1))

struct Register<Kind>: ExpressibleByIntegerLiteral { init(integerLiteral: Int) {} }
func pack<Kind>(_: UInt64, _: Register<Kind>) -> String { "number" }
func pack<First, Second>(_: Register<First>, _: Register<Second>) -> String { "register" }
print(pack(1, 2 as Register<Int>))

protocol Stream { associatedtype Item; associatedtype Fault: Error }
struct Signal<Item, Fault: Error>: Stream {}
extension Signal { init(items: [Item]) {} }
extension Stream where Item: Stream, Item.Fault == Fault {
  func flattened() -> Signal<Item.Item, Fault> { print("same fault"); return Signal() }
}
extension Stream where Item: Stream, Fault == Never {
  func flattened() -> Signal<Item.Item, Item.Fault> { print("no fault"); return Signal() }
}
func merge<Item, Fault>(_ signals: [Signal<Item, Fault>]) -> Signal<Item, Fault> { Signal(items: signals).flattened() }
_ = merge([Signal<Int, any Error>()])

struct Column<Value> {}
func read<Value: Hashable>(_: Column<Value>) throws -> Value { fatalError() }
func read<Value: Hashable>(_: Column<Value?>) throws -> Value? { nil }
func flag() -> Bool? { try? read(Column()) }
print(flag() as Any)

struct Format<Value> { func adapted<Other>(_: (Other) -> Value) -> Format<Other> { .init() } }
extension Format where Value == [Int] { static var plain: Format { .init() } }
extension Format where Value == Int { static let plain = Format<[Int]>.plain.adapted { [$0] } }
print(Format<Int>.plain)
