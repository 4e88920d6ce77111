import Builtin

public protocol NSObjectProtocol: AnyObject {
  func isEqual(_ object: Any?) -> Bool
  var hash: Int { get }
  var description: String { get }
  func responds(to selector: Selector!) -> Bool
  func isKind(of handle: AnyClass) -> Bool
  func isMember(of handle: AnyClass) -> Bool
  @discardableResult func perform(_ selector: Selector!) -> Unmanaged<AnyObject>!
  @discardableResult func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>!
  @discardableResult func perform(_ selector: Selector!, with first: Any!, with second: Any!) -> Unmanaged<AnyObject>!
}

@objc(NSObject) open class NSObject: NSObjectProtocol, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
  /// The class that takes its messages, which need not be a declared one. `_findInObject` knows its offset.
  final var _cache: _Cache
  final var _observers: _Observers?

  public init() {
    _cache = ObjectiveC._cache(ofMetadata: Builtin.reinterpret(type(of: self)))
  }

  // MARK: Identity

  @objc dynamic open func isEqual(_ object: Any?) -> Bool { (object as? NSObject) === self }
  @objc dynamic open var hash: Int { Builtin.reinterpret(self) }

  @objc dynamic open var description: String {
    "<\(_cache.owner.visible.name): 0x\(String(Builtin.reinterpret(self) as UInt, radix: 16))>"
  }

  open var debugDescription: String { description }
  open class func description() -> String { NSStringFromClass(self) }

  public static func == (lhs: NSObject, rhs: NSObject) -> Bool { lhs.isEqual(rhs) }
  public final func hash(into hasher: inout Hasher) { hasher.combine(hash) }

  // MARK: Classes

  open var superclass: AnyClass? { _cache.owner.visible.superclass?.handle }
  open class func superclass() -> AnyClass? { class_getSuperclass(self) }
  open var classForCoder: AnyClass { _cache.owner.visible.handle }
  open class func classForCoder() -> AnyClass { self }
  open func isKind(of handle: AnyClass) -> Bool { _cache.owner.isSubclass(of: _Class.of(handle)) }
  open func isMember(of handle: AnyClass) -> Bool { _cache.owner.visible.handle == handle }
  open class func isSubclass(of handle: AnyClass) -> Bool { _Class.of(self).isSubclass(of: _Class.of(handle)) }
  public final func conforms<Existential>(to: Existential.Type) -> Bool { self is Existential }

  // MARK: Messages

  @objc(respondsToSelector:) dynamic open func responds(to selector: Selector!) -> Bool {
    selector.flatMap(_cache.owner.implementation) != nil
  }

  open class func responds(to selector: Selector!) -> Bool {
    selector.flatMap(_Class.of(self).metaclass!.implementation) != nil
  }

  open class func instancesRespond(to selector: Selector!) -> Bool { class_respondsToSelector(self, selector) }
  open func method(for selector: Selector!) -> IMP! { _cache.owner.implementation(selector) }
  open class func instanceMethod(for selector: Selector!) -> IMP! { class_getMethodImplementation(self, selector) }

  @discardableResult open func perform(_ selector: Selector!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(self, selector, []))
  }

  @discardableResult open func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(self, selector, [first]))
  }

  @discardableResult open func perform(_ selector: Selector!, with first: Any!, with second: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(self, selector, [first, second]))
  }

  @discardableResult open class func perform(_ selector: Selector!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(_Class.of(self), selector, []))
  }

  @discardableResult open class func perform(_ selector: Selector!, with first: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(_Class.of(self), selector, [first]))
  }

  @discardableResult
  open class func perform(_ selector: Selector!, with first: Any!, with second: Any!) -> Unmanaged<AnyObject>! {
    _autoreleased(_send(_Class.of(self), selector, [first, second]))
  }

  @objc dynamic open class func resolveInstanceMethod(_ selector: Selector!) -> Bool { false }
  @objc dynamic open class func resolveClassMethod(_ selector: Selector!) -> Bool { false }
  @objc(forwardingTargetForSelector:) dynamic open func forwardingTarget(for selector: Selector!) -> Any? { nil }
  @objc dynamic open func doesNotRecognizeSelector(_ selector: Selector!) { _failUnrecognized(self, selector) }

  // MARK: Key-value coding (KeyValueCoding.swift)

  open func value(forKey key: String) -> Any? { _value(forKey: key) }
  open func setValue(_ value: Any?, forKey key: String) { _setValue(value, forKey: key) }

  open func value(forKeyPath path: String) -> Any? {
    let (key, rest) = _splitKeyPath(path)
    let value = value(forKey: key)
    guard let rest else { return value }
    return ObjectiveC._value(of: value, forKeyPath: rest)
  }

  open func setValue(_ value: Any?, forKeyPath path: String) {
    let (key, rest) = _splitKeyPath(path)
    guard let rest else { return setValue(value, forKey: key) }
    (self.value(forKey: key) as? NSObject)?.setValue(value, forKeyPath: rest)
  }

  open func value(forUndefinedKey key: String) -> Any? { _failUndefined(key) }
  open func setValue(_ value: Any?, forUndefinedKey key: String) { _failUndefined(key) }

  open func setNilValueForKey(_ key: String) {
    fatalError("\(_cache.owner.visible.name) could not set nil as the value for the key \(key)")
  }

  open func setValuesForKeys(_ values: [String: Any]) {
    for (key, value) in values { setValue(value is NSNull ? nil : value, forKey: key) }
  }

  open func dictionaryWithValues(forKeys keys: [String]) -> [String: Any] {
    var values: [String: Any] = [:]
    for key in keys { values[key] = value(forKey: key) ?? NSNull() }
    return values
  }

  // MARK: Key-value observing (KeyValueObserving.swift)

  open func willChangeValue(forKey key: String) { _observers?.willChange(key) }
  open func didChangeValue(forKey key: String) { _observers?.didChange(key) }

  @objc(observeValueForKeyPath:ofObject:change:context:) dynamic open func observeValue(
    forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?, context: UnsafeMutableRawPointer?
  ) {
    fatalError("\(_cache.owner.visible.name) observes '\(keyPath ?? "")', but does not override observeValue")
  }

  open class func automaticallyNotifiesObservers(forKey key: String) -> Bool {
    _askClass(self, "automaticallyNotifiesObserversOf", key) as? Bool ?? true
  }

  open class func keyPathsForValuesAffectingValue(forKey key: String) -> Set<String> {
    _askClass(self, "keyPathsForValuesAffecting", key) as? Set<String> ?? []
  }
}

/// Stands for `nil` in a collection.
public final class NSNull: NSObject {
  @objc dynamic public override func isEqual(_ object: Any?) -> Bool { object is NSNull }
  @objc dynamic public override var hash: Int { 0 }
  @objc dynamic public override var description: String { "<null>" }
}
