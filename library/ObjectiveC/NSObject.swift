// The root class. A member that is `@objc` but not `dynamic` costs nothing until it is used: it is in the method list
// only if the program spells its selector or looks it up, and a message only if an extension overrides it.
import Builtin

public protocol NSObjectProtocol: AnyObject {
  func isEqual(_ object: Any?) -> Bool
  var hash: Int { get }
  var description: String { get }
  func responds(to selector: Selector!) -> Bool
  func isKind(of handle: AnyClass) -> Bool
  func isMember(of handle: AnyClass) -> Bool
  func conforms(to adopted: Protocol) -> Bool
  var superclass: AnyClass? { get }
  func isProxy() -> Bool
  @discardableResult func perform(_ selector: Selector!) -> Unmanaged<AnyObject>!
  @discardableResult func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>!
  @discardableResult func perform(_ selector: Selector!, with first: Any!, with second: Any!) -> Unmanaged<AnyObject>!
}

@objc(NSObject) open class NSObject: NSObjectProtocol, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
  /// The class that takes its messages, which need not be a declared one. `_findInObject` knows its offset.
  final var _cache: _Cache
  final var _observers: _Observers?

  public init() {
    // Making it an `AnyClass` tells the specialiser that the class may have to be described.
    _cache = ObjectiveC._cache(ofMetadata: Builtin.reinterpret(type(of: self) as AnyClass))
  }

  // MARK: Identity

  @objc dynamic open func isEqual(_ object: Any?) -> Bool { (object as? NSObject) === self }
  @objc dynamic open var hash: Int { Builtin.reinterpret(self) }

  @objc dynamic open var description: String {
    if let record = self as? _Class { return record.name }
    return "<\(_cache.owner.visible.name): 0x\(String(Builtin.reinterpret(self) as UInt, radix: 16))>"
  }

  @objc open var debugDescription: String { description }
  @objc open class func description() -> String { NSStringFromClass(self) }
  @objc open func isProxy() -> Bool { false }

  public static func == (lhs: NSObject, rhs: NSObject) -> Bool { lhs.isEqual(rhs) }
  public final func hash(into hasher: inout Hasher) { hasher.combine(hash) }

  // MARK: Classes

  @objc open var superclass: AnyClass? { _cache.owner.visible.parent?.handle }
  @objc open class func superclass() -> AnyClass? { class_getSuperclass(self) }
  open var classForCoder: AnyClass { _cache.owner.visible.handle }
  open class func classForCoder() -> AnyClass { self }
  @objc(isKindOfClass:) open func isKind(of handle: AnyClass) -> Bool { _cache.owner.descends(from: _Class.of(handle)) }
  @objc(isMemberOfClass:) open func isMember(of handle: AnyClass) -> Bool { _cache.owner.visible.handle == handle }

  @objc(isSubclassOfClass:) open class func isSubclass(of handle: AnyClass) -> Bool {
    _Class.of(self).descends(from: _Class.of(handle))
  }

  @objc(conformsToProtocol:) open func conforms(to adopted: Protocol) -> Bool { _conforms(_cache.owner.handle, to: adopted) }
  @objc(conformsToProtocol:) open class func conforms(to adopted: Protocol) -> Bool { _conforms(self, to: adopted) }

  // MARK: Messages

  @objc(respondsToSelector:) dynamic open func responds(to selector: Selector!) -> Bool {
    selector.flatMap(_cache.owner.implementation) != nil
  }

  @objc(respondsToSelector:) open class func responds(to selector: Selector!) -> Bool {
    selector.flatMap(_Class.of(self).metaclass!.implementation) != nil
  }

  @objc(instancesRespondToSelector:)
  open class func instancesRespond(to selector: Selector!) -> Bool { class_respondsToSelector(self, selector) }
  @objc(methodForSelector:) open func method(for selector: Selector!) -> IMP! { _cache.owner.implementation(selector) }
  open class func instanceMethod(for selector: Selector!) -> IMP! { class_getMethodImplementation(self, selector) }

  @objc(performSelector:) @discardableResult
  open func perform(_ selector: Selector!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(self, selector, []))
  }

  @objc(performSelector:withObject:) @discardableResult
  open func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(self, selector, [first]))
  }

  @objc(performSelector:withObject:withObject:) @discardableResult
  open func perform(_ selector: Selector!, with first: Any!, with second: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(self, selector, [first, second]))
  }

  @objc(performSelector:) @discardableResult
  open class func perform(_ selector: Selector!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(_Class.of(self), selector, []))
  }

  @objc(performSelector:withObject:) @discardableResult
  open class func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(_Class.of(self), selector, [first]))
  }

  @objc(performSelector:withObject:withObject:) @discardableResult
  open class func perform(_ selector: Selector!, with first: Any!, with second: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(_Class.of(self), selector, [first, second]))
  }

  @objc dynamic open class func resolveInstanceMethod(_ selector: Selector!) -> Bool { false }
  @objc dynamic open class func resolveClassMethod(_ selector: Selector!) -> Bool { false }
  @objc(forwardingTargetForSelector:) dynamic open func forwardingTarget(for selector: Selector!) -> Any? { nil }
  @objc(forwardingTargetForSelector:) open class func forwardingTarget(for selector: Selector!) -> Any? { nil }
  @objc dynamic open func doesNotRecognizeSelector(_ selector: Selector!) { _failUnrecognized(self, selector) }

  // MARK: Key-value coding (KeyValueCoding.swift)

  @objc open class var accessInstanceVariablesDirectly: Bool { true }
  open class func value(forKey key: String) -> Any? { _Class.of(self)._value(forKey: key) }
  open class func setValue(_ value: Any?, forKey key: String) { _Class.of(self)._setValue(value, forKey: key) }
  @objc open func value(forKey key: String) -> Any? { _value(forKey: key) }
  @objc open func setValue(_ value: Any?, forKey key: String) { _setValue(value, forKey: key) }

  @objc open func value(forKeyPath path: String) -> Any? {
    let (key, rest) = _splitKeyPath(path)
    let value = value(forKey: key)
    guard let rest else { return value }
    return ObjectiveC._value(of: value, forKeyPath: rest)
  }

  @objc open func setValue(_ value: Any?, forKeyPath path: String) {
    let (key, rest) = _splitKeyPath(path)
    guard let rest else { return setValue(value, forKey: key) }
    (self.value(forKey: key) as? NSObject)?.setValue(value, forKeyPath: rest)
  }

  @objc open func value(forUndefinedKey key: String) -> Any? { _failUndefined(key) }
  @objc open func setValue(_ value: Any?, forUndefinedKey key: String) { _failUndefined(key) }

  @objc open func setNilValueForKey(_ key: String) {
    fatalError("\(_cache.owner.visible.name) could not set nil as the value for the key \(key)")
  }

  @objc(setValuesForKeysWithDictionary:) open func setValuesForKeys(_ values: [String: Any]) {
    for (key, value) in values { setValue(value is NSNull ? nil : value, forKey: key) }
  }

  open func dictionaryWithValues(forKeys keys: [String]) -> [String: Any] {
    var values: [String: Any] = [:]
    for key in keys { values[key] = value(forKey: key) ?? NSNull() }
    return values
  }

  // MARK: Key-value observing (KeyValueObserving.swift)

  @objc open func willChangeValue(forKey key: String) { _observers?.willChange(key) }
  @objc open func didChangeValue(forKey key: String) { _observers?.didChange(key) }

  @objc(observeValueForKeyPath:ofObject:change:context:) dynamic open func observeValue(
    forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?, context: UnsafeMutableRawPointer?
  ) {
    fatalError("\(_cache.owner.visible.name) observes '\(keyPath ?? "")', but does not override observeValue")
  }

  @objc open class func automaticallyNotifiesObservers(forKey key: String) -> Bool {
    _askClass(self, "automaticallyNotifiesObserversOf", key) as? Bool ?? true
  }

  @objc open class func keyPathsForValuesAffectingValue(forKey key: String) -> Set<String> {
    _askClass(self, "keyPathsForValuesAffecting", key) as? Set<String> ?? []
  }
}

/// Gives a class that is no `NSObject` the messages that every object has. `self` is an instance of that class.
final class _SwiftObject {
  @inline(never) var object: AnyObject { Builtin.reinterpret(Builtin.reinterpret(self) as Builtin.RawPointer) }
  var record: _Class { _Class.of(object: object) }

  @objc func isEqual(_ other: Any?) -> Bool { other.map { $0 as AnyObject === object } ?? false }
  @objc var hash: Int { Builtin.reinterpret(self) }
  @objc var description: String { record.name }
  @objc(isKindOfClass:) func isKind(of handle: AnyClass) -> Bool { record.descends(from: _Class.of(handle)) }
  @objc(isMemberOfClass:) func isMember(of handle: AnyClass) -> Bool { record.handle == handle }
  @objc(conformsToProtocol:) func conforms(to adopted: Protocol) -> Bool { _conforms(record.handle, to: adopted) }
  @objc(respondsToSelector:) func responds(to selector: Selector!) -> Bool { selector.flatMap(record.implementation) != nil }

  @objc(performSelector:) func perform(_ selector: Selector!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(object, selector, []))
  }

  @objc(performSelector:withObject:) func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(object, selector, [first]))
  }
}

/// Stands for `nil` in a collection.
public final class NSNull: NSObject {
  @objc dynamic public override func isEqual(_ object: Any?) -> Bool { object is NSNull }
  @objc dynamic public override var hash: Int { 0 }
  @objc dynamic public override var description: String { "<null>" }
}
