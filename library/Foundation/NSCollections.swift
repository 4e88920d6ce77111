// Arrays and dictionaries as objects. They hold Swift's own, and compare their elements by value.
import ObjectiveC

public protocol _BridgedToObject {
  associatedtype _Object: NSObject
  func _bridgeToObjectiveC() -> _Object
}

extension NSObject {
  /// `as` converts a value to its class's superclass too.
  @_disfavoredOverload public static func _bridge(_ value: some _BridgedToObject) -> NSObject { value._bridgeToObjectiveC() }
}

extension Array: _BridgedToObject {
  public func _bridgeToObjectiveC() -> NSArray { NSArray(array: self) }
}

extension Dictionary: _BridgedToObject {
  public func _bridgeToObjectiveC() -> NSDictionary { NSDictionary(dictionary: self) }
}

public struct NSZone {}

public protocol NSCopying {
  func copy(with zone: NSZone?) -> Any
}

public protocol NSMutableCopying {
  func mutableCopy(with zone: NSZone?) -> Any
}

extension NSCopying {
  public func copy() -> Any { copy(with: nil) }
}

func areEqual(_ first: Any, _ second: Any) -> Bool {
  if let a = first as? NSObject, type(of: first) is AnyClass { return a.isEqual(second) }
  if let b = second as? NSObject, type(of: second) is AnyClass { return b.isEqual(first) }
  if let a = first as? [Any], let b = second as? [Any] { return a.elementsEqual(b, by: areEqual) }
  if let a = first as? [AnyHashable: Any], let b = second as? [AnyHashable: Any] {
    return a.count == b.count && a.allSatisfy { pair in b[pair.key].map { areEqual(pair.value, $0) } ?? false }
  }
  guard let a = first as? AnyHashable else { return false }
  return a == second as? AnyHashable
}

/// In the style of a property list.
func listed(_ value: Any, indent: String = "") -> String {
  let inner = indent + "    "
  if let array = value as? [Any] { return "(\n" + array.map { inner + listed($0, indent: inner) }.joined(separator: ",\n") + (array.isEmpty ? "" : "\n") + indent + ")" }
  if let table = value as? [AnyHashable: Any] {
    return "{\n" + table.map { "\(inner)\(listed($0.key.base)) = \(listed($0.value, indent: inner));\n" }.sorted().joined() + indent + "}"
  }
  guard let text = value as? String else { return "\(value)" }
  return !text.isEmpty && text.allSatisfy { $0.isLetter || $0.isNumber } ? text : text.debugDescription
}

open class NSArray: NSObject, Sequence, ExpressibleByArrayLiteral, NSCopying, _CastsToValues, _CastsFromValues {
  var elements: [Any]

  public override init() { elements = [] }
  public init(array: [Any]) { elements = array }
  public required init(arrayLiteral elements: Any...) { self.elements = elements }
  public convenience init(objects: Any...) { self.init(array: objects) }
  public convenience init(objects: UnsafePointer<AnyObject>?, count: Int) { self.init(array: Array(UnsafeBufferPointer(start: objects, count: count))) }

  public static func _bridge<Element>(_ array: [Element]) -> NSArray { NSArray(array: array) }
  public static func _cast<Source>(from value: Source) -> Self? { (value as? [Any]).flatMap { NSArray(array: $0) as? Self } }
  public func _cast<Target>(to type: Target.Type) -> Target? { elements as? Target }

  open var count: Int { elements.count }
  open var firstObject: Any? { elements.first }
  open var lastObject: Any? { elements.last }
  open subscript(index: Int) -> Any { elements[index] }
  open func object(at index: Int) -> Any { elements[index] }
  open func index(of object: Any) -> Int { elements.firstIndex { areEqual($0, object) } ?? NSNotFound }
  open func contains(_ object: Any) -> Bool { index(of: object) != NSNotFound }
  open func adding(_ object: Any) -> [Any] { elements + [object] }
  open func addingObjects(from other: [Any]) -> [Any] { elements + other }
  open func subarray(with range: NSRange) -> [Any] { Array(elements[range.location..<range.upperBound]) }
  open func filtered(using predicate: NSPredicate) -> [Any] { elements.filter { predicate.evaluate(with: $0) } }
  open func sortedArray(comparator: (Any, Any) -> ComparisonResult) -> [Any] { elements.sorted { comparator($0, $1) == .orderedAscending } }
  open func objectEnumerator() -> NSEnumerator { NSEnumerator(elements) }
  open func reverseObjectEnumerator() -> NSEnumerator { NSEnumerator(elements.reversed()) }
  open func componentsJoined(by separator: String) -> String { elements.map { "\($0)" }.joined(separator: separator) }
  public func makeIterator() -> IndexingIterator<[Any]> { elements.makeIterator() }
  open func copy(with zone: NSZone? = nil) -> Any { NSArray(array: elements) }
  open func mutableCopy() -> Any { NSMutableArray(array: elements) }
  open func isEqual(to other: [Any]) -> Bool { areEqual(elements, other) }
  @objc dynamic open override func isEqual(_ object: Any?) -> Bool { (object as? NSArray).map { isEqual(to: $0.elements) } ?? false }
  @objc dynamic open override var hash: Int { count }
  @objc dynamic open override var description: String { listed(elements) }
}

extension Array where Element == AnyObject {
  public static func _bridge(_ object: NSArray) -> [AnyObject] { object.elements.map { $0 as AnyObject } }
}

open class NSMutableArray: NSArray {
  public convenience init(capacity: Int) { self.init() }

  open override subscript(index: Int) -> Any {
    get { elements[index] }
    set { elements[index] = newValue }
  }

  open func add(_ object: Any) { elements.append(object) }
  open func addObjects(from other: [Any]) { elements += other }
  open func insert(_ object: Any, at index: Int) { elements.insert(object, at: index) }
  open func remove(_ object: Any) { elements.removeAll { areEqual($0, object) } }
  open func removeObject(at index: Int) { elements.remove(at: index) }
  open func replaceObject(at index: Int, with object: Any) { elements[index] = object }
  open func exchangeObject(at first: Int, withObjectAt second: Int) { elements.swapAt(first, second) }
  open func sort(comparator: (Any, Any) -> ComparisonResult) { elements = sortedArray(comparator: comparator) }
  open func removeLastObject() { _ = elements.popLast() }
  open func removeAllObjects() { elements = [] }
}

open class NSDictionary: NSObject, Sequence, ExpressibleByDictionaryLiteral, NSCopying, _CastsToValues, _CastsFromValues {
  var table: [AnyHashable: Any]

  public override init() { table = [:] }
  public init(dictionary: [AnyHashable: Any]) { table = dictionary }
  public required init(dictionaryLiteral pairs: (Any, Any)...) { table = Dictionary(pairs.map { (NSDictionary.key($0.0), $0.1) }) { $1 } }

  public convenience init(objects: [Any], forKeys keys: [NSObject]) { self.init(dictionary: Dictionary(zip(keys.map(NSDictionary.key), objects)) { $1 }) }

  public convenience init?(contentsOfFile path: String) {
    guard let table = (try? PropertyList.read(Data(path: path)))?.list.object as? [String: Any] else { return nil }
    self.init(dictionary: table)
  }

  /// A string is one key, whether or not it is an object.
  static func key(_ value: Any) -> AnyHashable { (value as? String).map { AnyHashable($0) } ?? value as! AnyHashable }

  public static func _bridge<Key, Value>(_ table: [Key: Value]) -> NSDictionary { NSDictionary(dictionary: table) }
  public static func _cast<Source>(from value: Source) -> Self? { (value as? [AnyHashable: Any]).flatMap { NSDictionary(dictionary: $0) as? Self } }
  public func _cast<Target>(to type: Target.Type) -> Target? { table as? Target }

  open var count: Int { table.count }
  open var allKeys: [Any] { table.keys.map { $0.base } }
  open var allValues: [Any] { Array(table.values) }
  open subscript(key: Any) -> Any? { table[NSDictionary.key(key)] }
  open func keyEnumerator() -> NSEnumerator { NSEnumerator(allKeys) }
  open func objectEnumerator() -> NSEnumerator { NSEnumerator(allValues) }
  open func object(forKey key: Any) -> Any? { self[key] }
  open override func value(forKey key: String) -> Any? { self[key] }
  public func makeIterator() -> IndexingIterator<[(key: Any, value: Any)]> { table.map { (key: $0.key.base, value: $0.value) }.makeIterator() }
  open func copy(with zone: NSZone? = nil) -> Any { NSDictionary(dictionary: table) }
  open func mutableCopy() -> Any { NSMutableDictionary(dictionary: table) }
  open func isEqual(to other: [AnyHashable: Any]) -> Bool { areEqual(table, other) }
  @objc dynamic open override func isEqual(_ object: Any?) -> Bool { (object as? NSDictionary).map { isEqual(to: $0.table) } ?? false }
  @objc dynamic open override var hash: Int { count }
  @objc dynamic open override var description: String { listed(table) }
}

open class NSMutableDictionary: NSDictionary {
  public convenience init(capacity: Int) { self.init() }

  open override subscript(key: Any) -> Any? {
    get { table[NSDictionary.key(key)] }
    set { table[NSDictionary.key(key)] = newValue }
  }

  open func setObject(_ object: Any, forKey key: AnyHashable) { self[key.base] = object }
  open override func setValue(_ value: Any?, forKey key: String) { self[key] = value }
  open func addEntries(from other: [AnyHashable: Any]) { table.merge(other) { $1 } }
  open func removeObject(forKey key: Any) { self[key] = nil }
  open func removeAllObjects() { table = [:] }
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
