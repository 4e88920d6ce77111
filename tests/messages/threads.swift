// Sends race with swizzling, observing, associating, resolving and the first use of classes.
import Foundation

class Coin: NSObject {
  @objc dynamic var flips = 0
  @objc dynamic func heads() -> Int { 1 }
  @objc dynamic func tails() -> Int { 2 }

  override class func resolveInstanceMethod(_ selector: Selector!) -> Bool {
    guard selector.description.hasPrefix("made") else { return false }
    let block: @convention(block) (AnyObject) -> AnyObject = { $0 }
    class_addMethod(self, selector, imp_implementationWithBlock(block), "@@:")
    return true
  }
}
class Other<T> { @objc dynamic func value() -> Int { 3 } }

let shared = Coin()
var key = 0
let notices = UnsafeMutablePointer<Int>.allocate(capacity: 1)
notices.initialize(to: 0)

func work() {
  let coin = Coin(), other = Other<Int>()
  for round in 0..<4_000 {
    precondition((1...2).contains(coin.heads()) && (1...2).contains(shared.tails()) && other.value() == 3)
    guard round % 20 == 0 else { continue }
    autoreleasepool { precondition(coin.perform(Selector("made\(round)")).takeUnretainedValue() === coin) }
    objc_setAssociatedObject(shared, &key, Other<String>(), .OBJC_ASSOCIATION_RETAIN)
    precondition((objc_getAssociatedObject(shared, &key) as! Other<String>).value() == 3)
    let passing = shared.observe(\.flips) { _, _ in }
    objc_sync_enter(shared)
    shared.setValue(shared.flips + 1, forKey: "flips")
    objc_sync_exit(shared)
    passing.invalidate()
  }
}

let lasting = shared.observe(\.flips, options: [.old, .new]) { _, change in
  precondition(change.newValue! == change.oldValue! + 1)
  notices.pointee += 1
}
var threads = [pthread_t](repeating: 0, count: 3)
for index in threads.indices { pthread_create(&threads[index], nil, { _ in work(); return nil }, nil) }
for _ in 0..<1_000 {
  method_exchangeImplementations(
    class_getInstanceMethod(Coin.self, #selector(Coin.heads))!, class_getInstanceMethod(Coin.self, #selector(Coin.tails))!)
}
for thread in threads { pthread_join(thread, nil) }
print(Coin().heads(), Coin().tails(), shared.flips, notices.pointee)
