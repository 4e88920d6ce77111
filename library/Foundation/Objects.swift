// Small classes that hold or test other objects.
import ObjectiveC

/// Drops its cheapest entries, oldest first, when it is over a limit.
open class NSCache<KeyType: AnyObject, ObjectType: AnyObject>: _ComparedByIdentity, @unchecked Sendable {
  let lock = NSLock()
  var entries: [AnyHashable: (key: KeyType, object: ObjectType, cost: Int, age: Int)] = [:]
  var totalCost = 0, clock = 0
  open var name = ""
  open var countLimit = 0, totalCostLimit = 0
  open var evictsObjectsWithDiscardedContent = false

  public init() {}

  func identity(_ key: KeyType) -> AnyHashable { (key as? NSObject).map { AnyHashable($0) } ?? AnyHashable(ObjectIdentifier(key)) }
  func remove(_ identity: AnyHashable) { totalCost -= entries.removeValue(forKey: identity)?.cost ?? 0 }

  open func object(forKey key: KeyType) -> ObjectType? { lock.withLock { entries[identity(key)]?.object } }
  open func removeObject(forKey key: KeyType) { lock.withLock { remove(identity(key)) } }
  open func removeAllObjects() { lock.withLock { (entries, totalCost) = ([:], 0) } }

  open func setObject(_ object: ObjectType, forKey key: KeyType, cost: Int = 0) {
    lock.withLock {
      remove(identity(key))
      (entries[identity(key)], totalCost, clock) = ((key, object, cost, clock), totalCost + cost, clock + 1)
      while (countLimit > 0 && entries.count > countLimit) || (totalCostLimit > 0 && totalCost > totalCostLimit) {
        remove(entries.min { ($0.value.cost, $0.value.age) < ($1.value.cost, $1.value.age) }!.key)
      }
    }
  }
}

open class NSEnumerator: NSObject, Sequence {
  var rest: ArraySlice<Any> = []

  convenience init(_ elements: [Any]) {
    self.init()
    rest = elements[...]
  }

  open func nextObject() -> Any? { rest.popFirst() }
  public var allObjects: [Any] { Array(self) }
  public func makeIterator() -> AnyIterator<Any> { AnyIterator(nextObject) }
}

/// As in the toolchain on Linux, it cannot be made from a format.
open class NSPredicate: NSObject {
  let test: (Any?, [String: Any]?) -> Bool

  public init(block: @escaping (Any?, [String: Any]?) -> Bool) { test = block }
  public convenience init(value: Bool) { self.init { _, _ in value } }

  open func evaluate(with object: Any?, substitutionVariables: [String: Any]? = nil) -> Bool { test(object, substitutionVariables) }
}

public struct PersonNameComponents: Hashable, Codable {
  public var namePrefix: String?, givenName: String?, middleName: String?, familyName: String?, nameSuffix: String?, nickname: String?

  public init() {}
}

/// How much of some work is done. A child adds its share to its parent's fraction as it goes, and to its count when it ends.
open class Progress: _ComparedByIdentity, @unchecked Sendable {
  var children: [(progress: Progress, share: Int64)] = []
  var ownCount: Int64 = 0
  open var totalUnitCount: Int64
  open var cancellationHandler: (() -> Void)?
  open var isCancellable = true, isPausable = false
  public private(set) var isCancelled = false

  /// It becomes the child of the thread's current progress, if that has a share to give.
  public init(totalUnitCount: Int64 = 0) {
    self.totalUnitCount = totalUnitCount
    guard let (parent, share) = Thread.current.progresses.last, share > 0 else { return }
    parent.addChild(self, withPendingUnitCount: share)
    Thread.current.progresses[Thread.current.progresses.count - 1].share = 0
  }

  public init(totalUnitCount: Int64, parent: Progress?, pendingUnitCount: Int64) {
    self.totalUnitCount = totalUnitCount
    parent?.addChild(self, withPendingUnitCount: pendingUnitCount)
  }

  open class func current() -> Progress? { Thread.current.progresses.last?.parent }
  open func becomeCurrent(withPendingUnitCount share: Int64) { Thread.current.progresses.append((self, share)) }
  open func resignCurrent() { ownCount += Thread.current.progresses.removeLast().share }
  open class func discreteProgress(totalUnitCount: Int64) -> Progress { Progress(totalUnitCount: totalUnitCount, parent: nil, pendingUnitCount: 0) }
  open func addChild(_ child: Progress, withPendingUnitCount share: Int64) { children.append((child, share)) }

  open var completedUnitCount: Int64 {
    get { children.reduce(ownCount) { $0 + ($1.progress.isFinished ? $1.share : 0) } }
    set { ownCount += newValue - completedUnitCount }
  }

  open var isIndeterminate: Bool { totalUnitCount < 0 || completedUnitCount < 0 || (totalUnitCount == 0 && completedUnitCount == 0) }
  open var isFinished: Bool { completedUnitCount > 0 && completedUnitCount >= totalUnitCount && totalUnitCount >= 0 }

  open var fractionCompleted: Double {
    isIndeterminate ? 0 : totalUnitCount == 0 ? 1 : children.reduce(Double(ownCount)) { $0 + $1.progress.fractionCompleted * Double($1.share) } / Double(totalUnitCount)
  }

  open func cancel() {
    isCancelled = true
    if let cancellationHandler { DispatchQueue.global().async(execute: cancellationHandler) }
    for child in children { child.progress.cancel() }
  }
}
