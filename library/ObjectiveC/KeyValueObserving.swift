// An observed object moves to a hidden subclass, whose setters give notice before and after.

public struct NSKeyValueObservingOptions: OptionSet {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static var new: Self { Self(rawValue: 1) }
  public static var old: Self { Self(rawValue: 2) }
  public static var initial: Self { Self(rawValue: 4) }
  public static var prior: Self { Self(rawValue: 8) }
}

public struct NSKeyValueChangeKey: RawRepresentable, Hashable {
  public let rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }

  public static var kindKey: Self { Self(rawValue: "kind") }
  public static var newKey: Self { Self(rawValue: "new") }
  public static var oldKey: Self { Self(rawValue: "old") }
  public static var notificationIsPriorKey: Self { Self(rawValue: "notificationIsPrior") }
}

public enum NSKeyValueChange: UInt { case setting = 1, insertion, removal, replacement }

public struct NSKeyValueObservedChange<Value> {
  public let kind = NSKeyValueChange.setting
  public let oldValue: Value?
  public let newValue: Value?
  public let isPrior: Bool
}

/// One observer of one key path. It watches a key of each object on the way, and the keys that those depend on.
final class _Observance {
  typealias Change = [NSKeyValueChangeKey: Any]

  struct Watched {
    weak var object: NSObject?
  }

  weak var root: NSObject?
  let path: String
  let options: NSKeyValueObservingOptions
  let notify: (NSObject, Change) -> Void
  /// How `removeObserver` knows it.
  var observer: ObjectIdentifier?
  var context: UnsafeMutableRawPointer?
  var watched: [Watched] = []
  var isActive = true

  init(_ root: NSObject, _ path: String, _ options: NSKeyValueObservingOptions, notify: @escaping (NSObject, Change) -> Void) {
    self.root = root
    self.path = path
    self.options = options
    self.notify = notify
  }

  func start() {
    guard let root else { return }
    watch(root, path)
    if options.contains(.initial) { notify(root, change(old: nil, new: value(if: .new))) }
  }

  func stop() {
    isActive = false
    unwatch()
  }

  func watch(_ object: NSObject, _ path: String) {
    let (key, rest) = _splitKeyPath(path)
    if _Observers.of(object).add(self, key) {
      _locked { watched.append(Watched(object: object)) }
      object._interceptSetter(forKey: key)
      for other in type(of: object).keyPathsForValuesAffectingValue(forKey: key) { watch(object, other) }
    }
    if let rest, let next = object.value(forKey: key) as? NSObject { watch(next, rest) }
  }

  func unwatch() {
    var objects: [Watched] = []
    _locked { swap(&objects, &watched) }
    for each in objects { each.object?._stopNotifying(self) }
  }

  func value(if option: NSKeyValueObservingOptions) -> Any? {
    guard options.contains(option), let root else { return nil }
    return root.value(forKeyPath: path) ?? NSNull()
  }

  func change(old: Any?, new: Any?) -> Change {
    var change: Change = [.kindKey: NSKeyValueChange.setting.rawValue]
    change[.oldKey] = old
    change[.newKey] = new
    return change
  }

  /// Returns the old value, if that is wanted.
  func willChange() -> Any? {
    let old = value(if: .old)
    if options.contains(.prior), isActive, let root {
      var notice = change(old: old, new: nil)
      notice[.notificationIsPriorKey] = true
      notify(root, notice)
    }
    return old
  }

  func didChange(from old: Any?) {
    guard isActive, let root else { return }
    // An object on the way may have been replaced.
    if _locked({ watched.count > 1 }) || _splitKeyPath(path).rest != nil {
      unwatch()
      watch(root, path)
    }
    notify(root, change(old: old, new: value(if: .new)))
  }
}

/// What watches one object.
final class _Observers {
  /// A `willChangeValue` whose `didChangeValue` has yet to come.
  struct Pending {
    let key: String
    let thread: UnsafeRawPointer
    let oldValues: [(_Observance, Any?)]
  }

  var watchers: [(key: String, observance: _Observance)] = []
  var pending: [Pending] = []

  static func of(_ object: NSObject) -> _Observers {
    _locked {
      if object._observers == nil { object._observers = _Observers() }
      return object._observers!
    }
  }

  /// Returns false if it was there already.
  func add(_ observance: _Observance, _ key: String) -> Bool {
    _locked {
      if watchers.contains(where: { $0.observance === observance && $0.key == key }) { return false }
      watchers.append((key, observance))
      return true
    }
  }

  func willChange(_ key: String) {
    let concerned = _locked { watchers.filter { $0.key == key } }
    let oldValues = concerned.map { ($0.observance, $0.observance.willChange()) }
    _locked { pending.append(Pending(key: key, thread: UnsafeRawPointer(_poolOfThread()), oldValues: oldValues)) }
  }

  func didChange(_ key: String) {
    let thread = UnsafeRawPointer(_poolOfThread())
    let begun = _locked { pending.lastIndex { $0.key == key && $0.thread == thread }.map { pending.remove(at: $0) } }
    for (observance, old) in begun?.oldValues ?? [] { observance.didChange(from: old) }
  }
}

extension NSObject {
  final func _interceptSetter(forKey key: String) {
    guard type(of: self).automaticallyNotifiesObservers(forKey: key) else { return }
    let base = _cache.owner.visible
    let setter = base.setter(forKey: key)
    _locked {
      if base.notifyingSubclass == nil {
        base.notifyingSubclass = base.makeSubclass(named: "NSKVONotifying_" + base.name)
        base.notifyingSubclass!.isNotifying = true
      }
      let hidden = base.notifyingSubclass!
      if let setter, hidden.ownMethod(setter) == nil, let method = base.method(setter),
        let code = _signature(of: method.implementation, setter, in: base).notifyingSetter(setter, key: key, base: base)
      {
        _ = hidden.add(setter, code, method.encoding)
      }
      _cache = hidden.cache
    }
  }

  final func _stopNotifying(_ observance: _Observance) {
    _locked {
      _observers?.watchers.removeAll { $0.observance === observance }
      if _observers?.watchers.isEmpty ?? true { _cache = _cache.owner.visible.cache }
    }
  }

  public final func addObserver(
    _ observer: NSObject, forKeyPath path: String, options: NSKeyValueObservingOptions = [], context: UnsafeMutableRawPointer?
  ) {
    let observance = _Observance(self, path, options) { [weak observer] root, change in
      observer?.observeValue(forKeyPath: path, of: root, change: change, context: context)
    }
    observance.observer = ObjectIdentifier(observer)
    observance.context = context
    observance.start()
  }

  public final func removeObserver(_ observer: NSObject, forKeyPath path: String) {
    _removeObserver(observer, path) { _ in true }
  }

  public final func removeObserver(_ observer: NSObject, forKeyPath path: String, context: UnsafeMutableRawPointer?) {
    _removeObserver(observer, path) { $0.context == context }
  }

  final func _removeObserver(_ observer: NSObject, _ path: String, where fits: (_Observance) -> Bool) {
    let all = _locked { _observers?.watchers.map { $0.observance } ?? [] }
    let found = all.last { $0.observer == ObjectIdentifier(observer) && $0.root === self && $0.path == path && fits($0) }
    guard let found else { fatalError("cannot remove an observer of '\(path)' that is not registered") }
    found.stop()
  }
}

// MARK: Observing with closures

public final class NSKeyValueObservation: NSObject {
  let _observance: _Observance

  init(_ observance: _Observance) {
    _observance = observance
    super.init()
  }

  deinit { _observance.stop() }
  public func invalidate() { _observance.stop() }
}

func _keys(of path: AnyKeyPath) -> String {
  let spelling = path.debugDescription.utf8.dropFirst(_typeName(type(of: path).rootType, qualified: false).utf8.count + 2)
  return String(decoding: spelling.filter { $0 != UInt8(ascii: "?") && $0 != UInt8(ascii: "!") }, as: UTF8.self)
}

extension NSObjectProtocol where Self: NSObject {
  public func observe<Value>(
    _ keyPath: KeyPath<Self, Value>, options: NSKeyValueObservingOptions = [],
    changeHandler: @escaping (Self, NSKeyValueObservedChange<Value>) -> Void
  ) -> NSKeyValueObservation {
    let observance = _Observance(self, _keys(of: keyPath), options) { root, change in
      func value(_ key: NSKeyValueChangeKey) -> Value? { change[key].flatMap { _converted($0) } }
      let isPrior = change[.notificationIsPriorKey] != nil
      changeHandler(root as! Self, NSKeyValueObservedChange(oldValue: value(.oldKey), newValue: value(.newKey), isPrior: isPrior))
    }
    observance.start()
    return NSKeyValueObservation(observance)
  }

  public func willChangeValue<Value>(for keyPath: KeyPath<Self, Value>) { willChangeValue(forKey: _keys(of: keyPath)) }
  public func didChangeValue<Value>(for keyPath: KeyPath<Self, Value>) { didChangeValue(forKey: _keys(of: keyPath)) }
}
