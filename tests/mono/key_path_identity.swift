// Key paths have the identities, classes and descriptions that swiftc gives them.
// RUN: %apus -module-name main %s -o %t && %t | diff - %S/Inputs/key_path_identity.txt
struct Size: Hashable { var width = 1, height = 2; var area: Int { width * height } }
struct Frame { let id = 7; var size = Size(); var lines = ["a", "b"]; var inset: Size?; var pair = (x: 1, y: "b"); var table = ["k": 1]
  var watched = 0 { didSet { print("did", oldValue, watched) } }
  subscript(a: Int, b b: String) -> String { get { "\(a)\(b)" } set { lines[a] = newValue + b } }
  subscript<T>(generic t: T) -> String { "\(t)" }
}
class Window { var frame = Frame(); weak var parent: Window?; lazy var title = "t"; let fixed = Size(); var next: Window? }
class Dialog: Window { var modal = true; override var frame: Frame { didSet { print("frame set") } } }
protocol Named { var name: String { get set } }
struct Person: Named { var name = "p" }
var f = Frame()
print(\Frame.size.width, \Frame.self, \Frame.inset?.height, \Frame.inset!.height, \Frame.inset?)
print(\Frame.pair.0 == \Frame.pair.x, \Frame.pair.1 == \Frame.pair.x, (\Frame.pair.0).hashValue == (\Frame.pair.x).hashValue)
print(\Frame.[0, b: "x"] == \Frame.[0, b: "x"], \Frame.[0, b: "x"] == \Frame.[1, b: "x"], \Frame.[generic: 1] == \Frame.[generic: 1.0], \Frame.[generic: 1] == \Frame.[generic: Int8(1)])
f[keyPath: \.[1, b: "z"]] += "q"; print(f.lines)
f[keyPath: \.watched] += 2
f[keyPath: \.table["n"]] = 3; print(f.table.sorted { $0.key < $1.key })
f[keyPath: \.self].size.width = 9; print(f.size)
f.inset = Size(); f[keyPath: \.inset!.width] = 4; print(f[keyPath: \.inset?.width] as Any, f[keyPath: \.inset?.area.description.first] as Any)
let all: [AnyKeyPath] = [\Frame.id, \Frame.size, \Frame.size.area, \Window.frame, \Window.fixed, \Window.fixed.width, \Window.parent, \Window.title, \Window.next?.frame, \Window.next!.frame.lines[0], \Dialog.frame, \Dialog.modal, \Person.name, \Named.name, \[Int].count, \[Int][0], \(Int, Int).1, \Int?.self]
for k in all { print(type(of: k), type(of: k).rootType, type(of: k).valueType) }
print(Set(all).count, (\Window.frame as AnyKeyPath) == \Dialog.frame)
let d = Dialog()
let wf: ReferenceWritableKeyPath<Window, Frame> = \.frame
(d as Window)[keyPath: wf].lines.append("c"); print(d.frame.lines)
print(d[keyPath: all[3]] is Frame, Window()[keyPath: all[11]] as Any, (d as Window)[keyPath: all[11]] as Any, (d as Any)[keyPath: all[11]] as Any, Optional(f)[keyPath: all[0]] as Any)
let a = all[3].appending(path: \Frame.size), b = all[3].appending(path: \Size.width)
print(a == \Window.frame.size, b == nil, a.map { type(of: $0) } as Any)
let p: PartialKeyPath<Window> = \.frame
print(p.appending(path: \Frame.lines) == \Window.frame.lines, type(of: p.appending(path: \Frame.id)!), p.appending(path: all[0]) != nil)
print((\Frame.self).appending(path: \.size) == \Frame.size, (\Frame.size).appending(path: \.self) == \Frame.size, type(of: (\Window.self).appending(path: \.frame)), type(of: (\Window.frame).appending(path: \.self)))
print((\Frame.inset).appending(path: \.?.width) == \Frame.inset?.width, (\Frame.inset?.width).appending(path: \.?.description) == \Frame.inset?.width.description)
print((\Frame.lines).appending(path: \.[1]) == \Frame.lines[1], (\Window.fixed).appending(path: \.width) is WritableKeyPath<Window, Int>)
var n: any Named = Person(); n[keyPath: \.name] += "x"; print(n)
print([f].map(\.size.area), [d].filter(\.modal).count, MemoryLayout<Frame>.offset(of: \.pair.y) as Any, MemoryLayout<Frame>.offset(of: \.size.area) as Any, MemoryLayout<Frame>.offset(of: \.watched) as Any, MemoryLayout<Frame>.offset(of: \.self) as Any)
withUnsafeMutablePointer(to: &f) { $0.pointer(to: \.size.height)!.pointee = 77 }; print(f.size)
switch all[1] { case \Frame.id: print("id"); case \Frame.size: print("size"); default: print("other") }
let sizePath: KeyPath<Frame, Size> = \.size
let readSize = Frame()[keyPath: sizePath]
print(readSize.area, d[keyPath: wf].id)
