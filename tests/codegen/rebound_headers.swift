// A header reached by rebinding a pointer, with no bit cast. The output is swiftc's.
class Teacher { var age = 18; var name = "xq"; func a() -> Int { 1 }; var p = 1 }
class Sub: Teacher { override var p: Int { didSet {} }; override func a() -> Int { 2 } }
struct HeapObject { var metadata: UnsafePointer<Meta>; var unowned: UInt32; var strong: UInt32 }
struct Meta { var kind: Int; var superClass: AnyClass?; var flags: UInt32; var point: UInt32; var size: UInt32; var mask: UInt16; var r: UInt16; var classSize: UInt32; var addr: UInt32; var d: UnsafePointer<Desc> }
struct Desc { var flags: UInt32; var parent: Int32; var name: Int32 }
var t: Teacher = Sub()
withUnsafePointer(to: &t) { $0.withMemoryRebound(to: UnsafePointer<HeapObject>.self, capacity: 1) {
  let m = $0.pointee.pointee.metadata.pointee
  print(m.kind, m.superClass!, m.size, m.classSize, String(cString: (UnsafeRawPointer(m.d) + 8 + Int(m.d.pointee.name)).assumingMemoryBound(to: UInt8.self))) } }
func words(_ p: UnsafeRawPointer) -> UnsafePointer<Int> { UnsafePointer<Int>(bitPattern: p.load(as: Int.self))! }
var base = Teacher()
let a = words(words(&t)), b = words(words(&base))
print((10...20).map { a[$0] == b[$0] }, Set((10...20).map { b[$0] }).count, a[-2] == b[-2], a[-1] == b[-1])
weak var w = t
print(UInt(bitPattern: words(&t)[1]) >> 60, withUnsafeBytes(of: &w) { $0.count })
struct W { weak var x: Teacher? }
var any: Any = W(x: t); print(withUnsafeBytes(of: &any) { $0.load(as: UnsafePointer<Int>.self)[1] })
let id = ObjectIdentifier(base); print(UnsafePointer<Int>(bitPattern: UInt(bitPattern: id))![2])
