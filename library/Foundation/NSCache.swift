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
