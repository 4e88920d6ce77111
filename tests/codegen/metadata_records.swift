// Metadata read through structs and typed pointers, as people's experiments do.
struct Relative<T> {
  var offset: Int32
  mutating func get() -> UnsafeMutablePointer<T> {
    let distance = Int(offset)
    return withUnsafeMutablePointer(to: &self) { (UnsafeMutableRawPointer($0) + distance).assumingMemoryBound(to: T.self) }
  }
}
struct Field { var flags: UInt32; var type: Relative<CChar>; var name: Relative<CChar> }
struct Fields { var type, superclass: Int32; var kind, recordSize: UInt16; var count: UInt32 }
struct Descriptor {
  var flags: UInt32
  var parent: Int32
  var name: Relative<CChar>
  var accessor: Relative<UInt8>
  var fields: Relative<Fields>
}
struct Header { var metadata: UnsafeRawPointer; var unowned, strong: UInt32; var first: Int }

func word(_ type: Any.Type, _ index: Int) -> Int { unsafeBitCast(type, to: UnsafePointer<Int>.self)[index] }
func typeAt(_ type: Any.Type, _ index: Int) -> Any.Type { unsafeBitCast(word(type, index), to: Any.Type.self) }

func describe(_ type: Any.Type) {
  let descriptor = UnsafeMutablePointer<Descriptor>(bitPattern: word(type, word(type, 0) == 0 ? 5 : 1))!
  let fields = descriptor.pointee.fields.get()
  print(String(cString: descriptor.pointee.name.get()), descriptor.pointee.flags & 0xFF, fields.pointee.kind,
        fields.pointee.recordSize)
  let records = UnsafeMutableRawPointer(fields + 1).assumingMemoryBound(to: Field.self)
  for index in 0..<Int(fields.pointee.count) { print(" ", String(cString: records[index].name.get()), records[index].flags) }
}

class Teacher { var age = 18; let name = "Kim" }
class Holder<Item> { var item: Item? }
final class Loop: Holder<Loop> {}
struct Pair<A, B> { var first: A; let second: B }
enum Tree { case leaf; indirect case node(Tree, Tree); case value(Int) }

for type in [Teacher.self, Pair<Bool, Int>.self, Tree.self, Loop.self] as [Any.Type] { describe(type) }
print(typeAt(Pair<Bool, Int>.self, 2) == Bool.self, typeAt(Pair<Bool, Int>.self, 3) == Int.self)
print(typeAt(Loop.self, 7) == Loop.self, typeAt(Tree.Type.self, 1) == Tree.self)
let tuple = (a: Bool, Double).self
print(word(tuple, 1), String(cString: UnsafePointer<CChar>(bitPattern: word(tuple, 2))!), typeAt(tuple, 5) == Double.self, word(tuple, 6))
let function = ((Int, Bool) throws -> Tree).self
print(String(word(function, 1), radix: 16), typeAt(function, 2) == Tree.self, typeAt(function, 4) == Bool.self)
print(MemoryLayout<Tree.Type>.size, unsafeBitCast(Tree.self, to: UnsafePointer<Int>.self).pointee)

var teacher = Teacher()
let header = Unmanaged.passUnretained(teacher).toOpaque().assumingMemoryBound(to: Header.self)
teacher.age = 20
header.pointee.first += 1
print(teacher.age, header.pointee.unowned)
weak var observer = teacher
print(header.pointee.strong >> 30, observer != nil)
