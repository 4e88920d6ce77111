// Mirrors and dump, with superclasses, cycles and custom mirrors.
class Base { var id = 1 }
final class Link: Base { var next: Link?; let tags = ["a"] }
enum Reading { case none, value(celsius: Double), span(Int, Int) }
struct Secret: CustomReflectable {
  var key = 99
  var customMirror: Mirror { Mirror(self, children: ["key": "hidden"], displayStyle: .struct) }
}

let link = Link()
link.next = link
dump(link)
link.next = nil
dump([Reading.none, .value(celsius: 2), .span(1, 2)], name: "readings")
dump((1...2, ["k": Secret()], Set([1])), indent: 2)
dump([1, 2, 3], maxItems: 2)
dump([[1]], maxDepth: 1)
print(Secret())

let mirror = Mirror(reflecting: link as Base)
print(mirror, mirror.children.map { $0.label! }, mirror.superclassMirror!.children.map { $0.value })
print(mirror.descendant("tags", 0) as Any, mirror.descendant("tags", 1) as Any)
