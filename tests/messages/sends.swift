// Messages reach overrides, accessors and classes of every kind, with or without NSObject.
import Foundation

struct Size { var width: Double, height: Double, name: String }
struct Refusal: Error {}

class Plain {
  @objc dynamic var level = 1 { didSet { print("level", oldValue, level) } }
  @objc dynamic func grow(_ size: Size, by amount: inout Int) throws -> Size {
    amount += 1
    if amount > 2 { throw Refusal() }
    return Size(width: size.width * 2, height: size.height, name: size.name + "+")
  }
  @objc dynamic class var kind: String { "plain" }
  @objc dynamic class func make() -> String { "made \(self)" }
}
class Fancy: Plain {
  override var level: Int { willSet { print("fancy", newValue) } }
  override class var kind: String { "fancy " + super.kind }
}
let fancy: Plain = Fancy()
fancy.level += 2
var amount = 1
print(try fancy.grow(Size(width: 1, height: 2, name: "s"), by: &amount), amount)
print((try? fancy.grow(Size(width: 1, height: 2, name: "s"), by: &amount)) == nil, amount)
print(type(of: fancy).kind, Plain.kind, Fancy.make())

class Box<Content>: NSObject {
  let content: Content
  init(_ content: Content) { self.content = content }
  @objc dynamic func show() -> String { "box of \(content)" }
  override var description: String { "<" + show() + ">" }
}
print(Box(1).show(), Box("two"), Box(3.5).perform(#selector(Box<Int>.show)).takeUnretainedValue())

@objcMembers class Everything: NSObject {
  var count = 0
  dynamic func step(by amount: Int) { count += amount }
  func pair() -> (Int, Int) { (1, 2) }
  @nonobjc func hidden() {}
  private func secret() {}
  func load(from path: String, retries: Int) throws {}
}
print(["count", "setCount:", "stepBy:", "pair", "hidden", "secret", "loadFrom:retries:error:"].map {
  Everything.instancesRespond(to: Selector($0))
})

@objc protocol Counter { var count: Int { get set }; func step(by amount: Int); @objc optional func reset(to: Int, then: () -> Void) }
protocol Levelled: AnyObject { var level: Int { get set } }
extension Everything: Counter {}
extension Plain: Levelled {}
func advance<C: Counter>(_ counter: C, _ levelled: some Levelled) { counter.step(by: 2); counter.count *= 5; levelled.level += 1 }
let counter: any Counter = Everything()
advance(Everything(), Plain())
counter.step(by: 4)
counter.count += 1
print(counter.count, counter.reset?(to: 0) { print("never") } == nil)

class Stand: NSObject {
  let real = Everything()
  override func forwardingTarget(for selector: Selector!) -> Any? { real }
}
let stand = Stand()
(stand as AnyObject).step(by: 7)
print(stand.real.count, (stand as AnyObject).count == nil, Set([stand, stand, NSObject()]).count)

func local() {
  class Inner: NSObject { @objc dynamic func name() -> String { "inner" } }
  let replacement: @convention(c) (AnyObject, Selector) -> String = { _, selector in "C function for \(selector)" }
  let inner = Inner()
  print(inner.name())
  class_replaceMethod(Inner.self, #selector(Inner.name), unsafeBitCast(replacement, to: IMP.self), "@@:")
  print(inner.name(), inner.perform(#selector(Inner.name)).takeUnretainedValue())
}
local()
