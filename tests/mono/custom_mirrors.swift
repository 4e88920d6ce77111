// Custom mirrors decide how a value with no description is printed and dumped.
struct Str: TextOutputStreamable { func write<T: TextOutputStream>(to t: inout T) { t.write("streamed") } }
struct CR: CustomReflectable { var customMirror: Mirror { Mirror(self, children: ["k": 1, "j": "s"]) } }
struct CR2: CustomReflectable { var customMirror: Mirror { Mirror(self, unlabeledChildren: [1, 2], displayStyle: .tuple) } }
struct CR3: CustomReflectable { var customMirror: Mirror { Mirror(self, children: ["k": 1], displayStyle: .enum) } }
struct CR4: CustomReflectable { var customMirror: Mirror { Mirror(reflecting: (1, b: 2)) } }
struct CR5: CustomReflectable { var customMirror: Mirror { Mirror(self, children: ["some": 5], displayStyle: .optional) } }
enum CRE: CustomReflectable { case a(Int), z; var customMirror: Mirror { Mirror(self, children: ["q": 1], displayStyle: .struct) } }
enum CRE2: CustomReflectable { case a(Int); var customMirror: Mirror { Mirror(self, children: [:]) } }
class CRC: A, CustomReflectable { var customMirror: Mirror { Mirror(self, children: ["q": 1], displayStyle: .struct) } }
class CRC2: CRC { var more = 2 }
class A { var a = 1 }
final class Bare: A {}
class Middle: CRC { var skipped = 3 }
final class Last: Middle {
  override var customMirror: Mirror { Mirror(self, children: ["z": 0], ancestorRepresentation: .customized { super.customMirror }) }
}
enum Labelled { case only(x: Int) }
let values: [Any] = [Str(), CR(), CR2(), CR3(), CR4(), CR5(), CRE.a(1), CRE2.a(1), CRC(), CRC2(), Bare(), Last(), Labelled.only(x: 1)]
for value in values {
  print(value, String(reflecting: value), Mirror(reflecting: value).children.map { type(of: $0.value) })
  dump(value)
}
protocol P {}
typealias Kind = any (P & Error).Type
print(Kind.self, (any P & AnyObject).Type.self, AnyHashable(Int?.none) as? Int? as Any)
print((Int?.none as AnyObject) as? Int? as Any)
