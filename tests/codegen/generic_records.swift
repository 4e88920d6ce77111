// What a program reads of generic types, protocols, value witnesses and tables. The output is swiftc's.
extension UnsafeRawPointer {
  init(_ type: Any.Type) { self = unsafeBitCast(type, to: UnsafeRawPointer.self) }
  subscript<T>(offset: Int, type: T.Type) -> T { load(fromByteOffset: offset, as: type) }
  subscript(offset: Int) -> UnsafeRawPointer { self[offset, UnsafeRawPointer.self] }
  func hex(_ offset: Int) -> String { String(self[offset, UInt32.self], radix: 16) }
  func relative(_ offset: Int) -> UnsafeRawPointer {
    let distance = Int(self[offset, Int32.self])
    return distance & 1 == 0 ? self + offset + distance : (self + offset + distance - 1)[0]
  }
  var name: String { String(cString: (self + 8 + Int(self[8, Int32.self])).assumingMemoryBound(to: CChar.self)) }
}
struct IntCall { let run: () -> Int }
struct StringCall { let run: () -> String }

// A constrained generic class has a table after its argument, and its methods can be called.
class Shelf<Item> {
  var size = 3
  func count() -> Int { size }
}
class SortedShelf<Item: Comparable>: Shelf<Item> {
  override var size: Int { get { 7 } set {} }
  func first() -> Int { 1 }
}
let shelf = SortedShelf<String>()
let base = UnsafeRawPointer(Shelf<String>.self), derived = UnsafeRawPointer(SortedShelf<String>.self)
print(derived[56, Any.Type.self], derived[8, Any.Type.self], derived[120][0].relative(0).name)
print([0, 28, 32, 52, 56, 60].map(derived[40].hex))
print((9..<13).map { base[$0 * 8] == derived[$0 * 8] })
for word in [9, 12, 16] { print(unsafeBitCast((derived[word * 8], shelf), to: IntCall.self).run()) }

// Existentials and their protocols.
protocol Named: AnyObject { var name: String { get set } }
protocol Sized { func size() -> Int }
for type in [Any.self, (any Named & Sized).self, (any Sized).self] as [Any.Type] {
  let record = UnsafeRawPointer(type)
  let protocols = (0..<Int(record[12, UInt32.self])).map { record[16 + $0 * 8] }
  print(record.hex(8), protocols.map { "\($0.name) \($0.hex(0)) \($0.hex(16))" })
}

// The table for one of the library's protocols.
struct Label: CustomStringConvertible { var description: String { "a label" } }
let table = withUnsafeBytes(of: Label() as any CustomStringConvertible) { $0.baseAddress![32] }
print(table[0].relative(0).name, unsafeBitCast((table[8], 0), to: StringCall.self).run())

// Value witnesses copy, assign, move and destroy.
final class Noisy {
  let name: String
  init(_ name: String) { self.name = name }
  deinit { print("released", name) }
}
enum Parcel { case empty, one(Noisy), two(Noisy, Noisy, Int, Int) }
typealias Transfer = @convention(c) (UnsafeMutableRawPointer, UnsafeMutableRawPointer, UnsafeRawPointer) -> Void
typealias Inspect = @convention(c) (UnsafeMutableRawPointer, UnsafeRawPointer) -> UInt32
let parcel = UnsafeRawPointer(Parcel.self), witnesses = parcel[-8]
let slots = UnsafeMutablePointer<Parcel>.allocate(capacity: 3)
slots.initialize(to: .two(Noisy("a"), Noisy("b"), 1, 2))
(slots + 1).initialize(to: .one(Noisy("c")))
witnesses[16, Transfer.self](slots + 2, slots, parcel)
witnesses[24, Transfer.self](slots, slots + 1, parcel)
print((0..<3).map { witnesses[88, Inspect.self](slots + $0, parcel) })
witnesses[40, Transfer.self](slots, slots + 2, parcel)
_ = witnesses[8, Inspect.self](slots + 1, parcel)
print("moved", witnesses.hex(80), witnesses[84, UInt32.self])

// Spare bits, alignment, and what takes no room.
indirect enum Tree { case leaf(Int), fork(Tree, Tree), none }
enum Flags { case left(Bool), right(Bool), neither }
func bytes<T>(_ value: T) -> String { withUnsafeBytes(of: value) { $0.map { String($0, radix: 16) }.joined(separator: " ") } }
print(bytes(Tree?.none), "|", bytes(Tree??.none), "|", bytes(Flags?.none), bytes(Flags??.none), bytes(Flags???.none))
@_alignment(16) struct Aligned { var byte: Int8 }
struct Tagged { var type: Int.Type, flag: Bool, nothing: Void }
struct Watcher { weak var watched: Noisy? }
print(MemoryLayout<(Int8, Aligned)>.size, MemoryLayout<Tagged>.size, MemoryLayout<Int.Type?>.size)
print(UnsafeRawPointer(Tagged.self).hex(24), UnsafeRawPointer(Watcher.self)[-8].hex(80))

// A field's type is a mangled name, which may point to descriptors, and which the runtime resolves.
@_silgen_name("swift_getTypeByMangledNameInContext")
func resolve(_ name: UnsafeRawPointer, _ length: Int, _ context: UnsafeRawPointer, _ arguments: UnsafeRawPointer) -> Any.Type?
struct Entry<Key> { var key: Key, label: Label, labels: [Label?], count: Int }
let entry = UnsafeRawPointer(Entry<Double>.self), fields = entry[8].relative(16)
for index in 0..<4 {
  let record = fields + 20 + index * 12, name = record + Int(record[0, Int32.self])
  var length = 0, text = ""
  while name[length, UInt8.self] != 0 {
    let isReference = name[length, UInt8.self] == 1, next = name + length + 1
    text += isReference ? "<\((next + Int(next.loadUnaligned(as: Int32.self))).name)>" : "\(Unicode.Scalar(name[length, UInt8.self]))"
    length += isReference ? 5 : 1
  }
  print(text, resolve(name, length, entry[8], entry + 16)!)
}
