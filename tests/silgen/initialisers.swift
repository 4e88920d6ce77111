// RUN: %check-leaks
// Partly built objects are cleaned up without `deinit`; whole ones get it.
final class Part {
  let name: String
  init(_ name: String) { self.name = name; print("make", name) }
  deinit { print("drop", name) }
}
struct Failure: Error {}

class Base {
  let first: Part
  var second: Part
  init?(stage: Int) {
    if stage == 0 { return nil }
    first = Part("first")
    if stage == 1 { return nil }
    second = Part("second")
    if stage == 2 { return nil }
  }
  init(throwingAt stage: Int) throws {
    first = Part("first")
    if stage == 0 { throw Failure() }
    second = Part("second")
    if stage == 1 { throw Failure() }
  }
  convenience init?(doubling stage: Int) {
    if stage < 0 { return nil }
    self.init(stage: stage * 2)
    if stage == 3 { return nil }
  }
  convenience init?(quietly stage: Int) { try? self.init(throwingAt: stage) }
  deinit { print("deinit Base") }
}

class Derived: Base {
  let third = Part("third")
  var fourth: Part
  override init?(stage: Int) {
    if stage == -1 { return nil }
    fourth = Part("fourth")
    super.init(stage: stage)
    if stage == 3 { return nil }
  }
  override init(throwingAt stage: Int) throws {
    fourth = Part("fourth")
    try super.init(throwingAt: stage)
    if stage == 2 { throw Failure() }
  }
  deinit { print("deinit Derived") }
}

for stage in 0...3 { print("base", stage, Base(stage: stage) != nil) }
for stage in -1...4 { print("derived", stage, Derived(stage: stage) != nil) }
for stage in 0...3 { print("throwing", stage, (try? Derived(throwingAt: stage)) != nil) }
for stage in -1...3 { print("doubling", stage, Derived(doubling: stage) != nil) }
for stage in 0...2 { print("quietly", stage, Base(quietly: stage) != nil) }

struct Pair {
  var left: Part
  var right: Part? = nil
  let sizes: (Int, String)
  init?(_ stage: Int) {
    sizes.0 = stage
    if stage > 0 { left = Part("early") }
    if stage == 1 { return nil }
    left = Part("late")
    sizes.1 = "s"
  }
  init(other: Int) { self = Pair(other)! }
  init?(chained: Int) { self.init(chained); right = Part("right") }
}
for stage in 0...2 { print("pair", stage, Pair(chained: stage)?.sizes.0 ?? -1) }
print(Pair(other: 2).left.name)

class Plain { var log = ["plain"]; init() { log.append("init") } }
class Implicit: Plain { let size: Int; init(size: Int) { self.size = size; if size > 1 { return }; print("small") } }
print(Implicit(size: 1).log, Implicit(size: 2).size)

func conditional(_ flag: Bool) {
  var part: Part
  if flag { part = Part("maybe") }
  part = Part("surely")
  var boxed: Part
  if flag { return }
  boxed = part
  let later = { boxed = Part("captured") }
  later()
  print(boxed.name)
}
conditional(true)
conditional(false)

protocol Sized { init(size: Int) }
extension Sized { init?(text: String) { guard let size = Int(text) else { return nil }; self.init(size: size) } }
enum Size: Sized { case small, large; init(size: Int) { self = size > 5 ? .large : .small } }
print(Size(text: "9") == .large, Size(text: "x") == nil)
