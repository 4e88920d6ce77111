// When default arguments, `inout` accesses and the initial values of statics are evaluated.
func note<T>(_ text: String, _ value: T) -> T { print(text); return value }
final class Token {
  let name: String
  init(_ name: String) { self.name = name; print("made", name) }
  deinit { print("freed", name) }
}
struct Counter {
  var count = 0
  mutating func add(to other: inout Int, step: Int = note("step", 1)) {}
  subscript(row: Int = note("row", 0), column column: Int) -> Int { 0 }
}
final class Cell {
  let name: String
  init(_ name: String) { self.name = name }
  var counter: Counter {
    get { note("get \(name)", Counter()) }
    set { print("set", name) }
  }
}
struct Record { var first = note("first", 1); var second: Int; var third = note("third", 3) }
enum Point { case at(x: Int = note("x", 0), y: Int) }

Cell("a").counter.add(to: &Cell("b").counter.count)
_ = Record(second: note("second", 2))
_ = Point.at(y: note("y", 1))
_ = Counter()[column: note("column", 1)]
_ = (Token("left"), Token("right"))

func local() {
  func report(line: UInt = #line) { print("line", line) }
  report()
  func unused(width: Int = note("unused", 1)) {}
  unused(width: 2)
}
local()

enum Settings { static var level = note("initial", 1) }
Settings.level = note("assigned", 2)
