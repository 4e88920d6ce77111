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
