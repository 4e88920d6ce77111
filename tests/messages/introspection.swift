// Classes made at run time, protocols, properties, blocks and class objects, as Apple's documentation has them.
// RUN: %check-leaks
import Foundation

@objc protocol Playing { @objc optional func pause() }
@objc protocol Streaming: Playing {}
@objc enum Mode: Int { case once, loop }

class Track: NSObject {
  @objc let seconds: Int
  @objc init(seconds: Int) { self.seconds = seconds }
}

class Player: NSObject, Streaming {
  @objc var tracks = [Track(seconds: 60), Track(seconds: 30)]
  @objc var mode = Mode.once
  @objc var muted: Bool { @objc(isMuted) get { false } }
  var volume = 0.5
  @objc static var made = 0
  @objc dynamic func state() -> String { "stopped" }
  @objc dynamic class func brand() -> String { "plain" }
  @objc dynamic subscript(index: Int) -> Int {
    get { tracks[index].seconds }
    set { tracks[index] = Track(seconds: newValue) }
  }
}

extension Player {
  override func value(forUndefinedKey key: String) -> Any? { "no " + key }
}

let player = Player()
print(#selector(Track.init(seconds:)), #selector(getter: Player.muted), #selector(NSObject.value(forKey:)))
player[1] += 15
print(player[1], player.responds(to: Selector("setObject:atIndexedSubscript:")))

// Scalars travel as numbers.
player.setValue(1, forKey: "mode")
print(player.mode == .loop, player.value(forKey: "mode") as? Double as Any, player.value(forKey: "colour")!)
print(["@count", "@sum.seconds", "@avg.seconds", "@max.seconds"].map { player.value(forKeyPath: "tracks." + $0) as! Double })
Player.setValue(NSNumber(value: 4), forKey: "made")
print(Player.made, Player.value(forKey: "made") as! Int)

let playing: Protocol = Playing.self
print(player.conforms(to: playing), Track.conforms(to: playing), NSProtocolFromString("main.Playing") == playing)
var count: UInt32 = 0
let properties = class_copyPropertyList(Player.self, &count)!
print((0..<Int(count)).map { String(cString: property_getName(properties[$0])) })
free(properties)
let offset = ivar_getOffset(class_getInstanceVariable(Player.self, "volume")!)
print(Unmanaged.passUnretained(player).toOpaque().load(fromByteOffset: offset, as: Double.self))

// A class is an object too.
let named: AnyClass = NSClassFromString("main.Player")!
print(named.brand(), named.brand?() as Any, (named as! NSObject.Type).init() is Player, object_isClass(named))
let branded: @convention(block) (AnyClass) -> String = { "by " + NSStringFromClass($0) }
method_setImplementation(class_getClassMethod(named, #selector(Player.brand))!, imp_implementationWithBlock(branded as Any))
print(Player.brand())

// A made class has instances of its own, and can take in those of any class.
class Lamp { @objc dynamic func state() -> String { "off" } }
func subclass(of base: AnyClass, named name: String) -> AnyClass {
  let made: AnyClass = objc_allocateClassPair(base, name, 0)!
  let block: @convention(block) (AnyObject) -> String = { _ in name }
  class_addMethod(made, #selector(Player.state), imp_implementationWithBlock(block as AnyObject), "@@:")
  objc_registerClassPair(made)
  return made
}
let remote = (subclass(of: Player.self, named: "Remote") as! NSObject.Type).init() as! Player
print(remote.state(), player.state(), String(cString: object_getClassName(remote)))
let lamp = Lamp(), other = Lamp()
object_setClass(lamp, subclass(of: Lamp.self, named: "Lit"))
print(lamp.state(), other.state(), lamp.state(), (other as AnyObject).responds(to: #selector(Lamp.state)))
object_setClass(lamp, Lamp.self)
print(lamp.state(), objc_sync_enter(lamp), objc_sync_exit(lamp), objc_sync_exit(lamp))
print(sel_registerName("state") == #selector(Lamp.state), objc_getClass(class_getName(Lamp.self)) as? AnyClass == Lamp.self)
