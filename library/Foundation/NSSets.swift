// Sets as objects. Their elements must be hashable.
import ObjectiveC

open class NSSet: NSObject, Sequence, _CastsToValues, _CastsFromValues {
  var members: Set<AnyHashable>

  public init(array: [Any] = []) { members = Set(array.map(NSDictionary.key)) }
  public convenience init(set: Set<AnyHashable>) { self.init(array: set.map { $0.base }) }
  public convenience init(object: Any) { self.init(array: [object]) }

  public static func _bridge<Element>(_ set: Set<Element>) -> NSSet { NSSet(array: Array(set)) }
  public static func _cast<Source>(from value: Source) -> Self? { (value as? Set<AnyHashable>).flatMap { NSSet(set: $0) as? Self } }
  public func _cast<Target>(to type: Target.Type) -> Target? { members as? Target }

  open var count: Int { members.count }
  open var allObjects: [Any] { members.map { $0.base } }
  open func anyObject() -> Any? { members.first?.base }
  open func contains(_ object: Any) -> Bool { members.contains(NSDictionary.key(object)) }
  open func isSubset(of other: Set<AnyHashable>) -> Bool { members.isSubset(of: other) }
  open func intersects(_ other: Set<AnyHashable>) -> Bool { !members.isDisjoint(with: other) }
  open func isEqual(to other: Set<AnyHashable>) -> Bool { members == other }
  public func makeIterator() -> IndexingIterator<[Any]> { allObjects.makeIterator() }
  @objc dynamic open override func isEqual(_ object: Any?) -> Bool { (object as? NSSet)?.members == members }
  @objc dynamic open override var hash: Int { count }
}

open class NSMutableSet: NSSet {
  open func add(_ object: Any) { members.insert(NSDictionary.key(object)) }
  open func addObjects(from array: [Any]) { array.forEach(add) }
  open func remove(_ object: Any) { members.remove(NSDictionary.key(object)) }
  open func removeAllObjects() { members = [] }
  open func union(_ other: Set<AnyHashable>) { members.formUnion(other) }
  open func intersect(_ other: Set<AnyHashable>) { members.formIntersection(other) }
  open func minus(_ other: Set<AnyHashable>) { members.subtract(other) }
}

/// Counts how often each element has been added.
open class NSCountedSet: NSMutableSet {
  var counts: [AnyHashable: Int] = [:]

  public override init(array: [Any] = []) {
    super.init()
    addObjects(from: array)
  }

  open func count(for object: Any) -> Int { contains(object) ? counts[NSDictionary.key(object)] ?? 1 : 0 }

  open override func add(_ object: Any) {
    counts[NSDictionary.key(object)] = count(for: object) + 1
    super.add(object)
  }

  open override func remove(_ object: Any) {
    counts[NSDictionary.key(object)] = count(for: object) > 1 ? count(for: object) - 1 : nil
    if counts[NSDictionary.key(object)] == nil { super.remove(object) }
  }
}

/// The elements in order, without repeats.
open class NSOrderedSet: NSObject, Sequence {
  public internal(set) var array: [Any] = []
  public internal(set) var set: Set<AnyHashable> = []

  public init(array: [Any] = []) {
    for object in array where set.insert(NSDictionary.key(object)).inserted { self.array.append(object) }
  }

  open var count: Int { array.count }
  open var firstObject: Any? { array.first }
  open var lastObject: Any? { array.last }
  open subscript(index: Int) -> Any { array[index] }
  open func object(at index: Int) -> Any { array[index] }
  open func contains(_ object: Any) -> Bool { set.contains(NSDictionary.key(object)) }
  open func index(of object: Any) -> Int { array.firstIndex { areEqual($0, object) } ?? NSNotFound }
  public func makeIterator() -> IndexingIterator<[Any]> { array.makeIterator() }
  @objc dynamic open override func isEqual(_ object: Any?) -> Bool { (object as? NSOrderedSet).map { areEqual($0.array, array) } ?? false }
  @objc dynamic open override var hash: Int { count }
}

open class NSMutableOrderedSet: NSOrderedSet {
  open func insert(_ object: Any, at index: Int) { if set.insert(NSDictionary.key(object)).inserted { array.insert(object, at: index) } }
  open func add(_ object: Any) { insert(object, at: count) }
  open func addObjects(from other: [Any]) { other.forEach(add) }
  open func removeObject(at index: Int) { set.remove(NSDictionary.key(array.remove(at: index))) }
  open func remove(_ object: Any) { if contains(object) { removeObject(at: index(of: object)) } }
  open func removeAllObjects() { (array, set) = ([], []) }
}
