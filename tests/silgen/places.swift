// The order in which accessors, observers and operands run.
func note<T>(_ text: String, _ value: T) -> T { print(text); return value }
struct Failure: Error {}

struct Inner { var count = 0; var items = [1, 2, 3] }
struct Outer {
  var stored = Inner()
  var computed: Inner {
    get { note("get", stored) }
    set { print("set"); stored = newValue }
  }
  var watched = Inner() {
    willSet { print("will", watched.count, newValue.count) }
    didSet { print("did", oldValue.count, watched.count) }
  }
  var simple = Inner() { didSet { print("simple", simple.count); simple.count += 100 } }
  subscript(index: Int) -> Int {
    get { note("get \(index)", stored.items[index]) }
    set { print("set \(index)"); stored.items[index] = newValue }
  }
  var lent: Int {
    _read { print("read"); yield stored.count; print("read done") }
    _modify { print("modify"); yield &stored.count; print("modify done") }
  }
  lazy var late: [Int] = note("lazy", [stored.count])
}
func bump(_ value: inout Int, by step: Int = 1) { value += step }
func fail(_ value: inout Int) throws { value += 1; throw Failure() }

func values() {
  var outer = Outer()
  outer.computed.count += note("operand", 1)
  outer.watched.count += 2
  outer.simple.count = 3
  outer[note("index", 0)] = note("value", 7)
  bump(&outer[note("index", 1)], by: note("step", 2))
  outer.lent += 1
  outer.lent = 9
  print(outer.lent)
  outer.late.append(5)
  print(outer.late, outer.simple.count, outer.stored.items)
  try? fail(&outer.computed.count)
  try? fail(&outer.watched.count)
  try? fail(&outer.simple.count)
  try? fail(&outer.lent)
  var maybe: Outer? = nil
  maybe?.stored.count = note("skipped", 1)
  maybe = outer
  maybe?.computed.items[0] = note("chained", 4)
  maybe!.stored.count += 1
  print(maybe?.stored.items ?? [], maybe!.stored.count)
  var (a, b) = ([1], [2])
  (a, b) = (b, a)
  a.append(contentsOf: a)
  (a[0], _) = (a[1] + b[0], note("dropped", 0))
  print(a, b)
  var local = 1 { didSet { print("local", oldValue, local, a) } }
  var twice: Int { get { local * 2 } set { local = newValue / 2 } }
  twice += 4
  bump(&local)
}
values()

class Top { var level = 0 { willSet { print("top will") } didSet { print("top did") } }
  init() { level = 1; defer { level = 2 } }
  class var kind: String { "top" }
  static var total = note("static", 0) { didSet { print("total", total) } }
}
class Bottom: Top {
  override var level: Int { willSet { print("bottom will") } didSet { print("bottom did", oldValue) } }
  override init() { super.init(); level = 3 }
  override class var kind: String { "bottom of " + super.kind }
}
let top: Top = Bottom()
top.level += 1
Top.total += 1
print(type(of: top).kind)

final class Node { weak var peer: Node?; var name: String; init(_ name: String) { self.name = name }; deinit { print("drop", name) } }
func references() {
  let a = Node("a")
  do { let b = Node("b"); a.peer = b; a.peer?.name += "!"; print(a.peer?.name ?? "none") }
  print(a.peer == nil)
  var current = Node("first")
  func replace() -> String { current = Node("second"); return "renamed" }
  current.name = replace()
  print(current.name)
}
references()

var shared = [Node("element")]
extension Node { var destructive: String { shared = []; return name } }
print(shared[0].destructive)

protocol Counter { var count: Int { get set }; mutating func reset() }
extension Inner: Counter { mutating func reset() { count = 0 } }
var counter: any Counter = Inner()
counter.count += 5
bump(&counter.count)
print(counter.count)
counter.reset()
print(counter.count)
