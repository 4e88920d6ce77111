// What can be attached to any object. It hangs from the object's side table, and is released after its `deinit`.
import Builtin

public enum objc_AssociationPolicy: UInt {
  case OBJC_ASSOCIATION_ASSIGN = 0
  case OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1
  case OBJC_ASSOCIATION_COPY_NONATOMIC = 3
  case OBJC_ASSOCIATION_RETAIN = 0o1401
  case OBJC_ASSOCIATION_COPY = 0o1403
}

struct _Association {
  let key: UnsafeRawPointer
  var strong: Any?
  /// Weak rather than dangling, which a correct program cannot tell apart.
  weak var assigned: AnyObject?
}

@_silgen_name("apus_attach") func _attach(_ object: AnyObject, _ attachment: Builtin.RawPointer) -> Bool
@_silgen_name("apus_attachmentOf") func _attachment(of object: AnyObject) -> UnsafeRawPointer?
@_silgen_name("apus_makeMonitor") func _makeMonitor() -> UnsafeMutableRawPointer
@_silgen_name("apus_freeMonitor") func _freeMonitor(_ monitor: UnsafeMutableRawPointer)
@_silgen_name("apus_enterMonitor") func _enterMonitor(_ monitor: UnsafeMutableRawPointer) -> Int32
@_silgen_name("apus_exitMonitor") func _exitMonitor(_ monitor: UnsafeMutableRawPointer) -> Int32

/// Guarded by the lock. What leaves it is released only once the lock is free, since that runs `deinit`.
final class _Attachment {
  var associations: [_Association] = []
  /// The class of an object that is no `NSObject`, if it was made at run time.
  var madeClass: _Class?
  var monitor: UnsafeMutableRawPointer?

  deinit { if let monitor { _freeMonitor(monitor) } }

  static func of(_ object: AnyObject) -> _Attachment? { _attachment(of: object).map { Builtin.reinterpret($0) } }

  /// Nil if the object is being destroyed, and has none.
  static func ensured(_ object: AnyObject) -> _Attachment? {
    if let known = of(object) { return known }
    let made = _Attachment()
    guard _attach(object, Builtin.reinterpret(made)) else { return nil }
    Builtin.retain(made)
    return made
  }
}

public func objc_setAssociatedObject(_ owner: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy) {
  let object = _receiver(owner)
  var new = _Association(key: key, strong: value)
  if policy == .OBJC_ASSOCIATION_ASSIGN, let value, type(of: value) is AnyClass {
    new = _Association(key: key, assigned: value as AnyObject)
  }
  let old: [_Association] = _locked {
    guard let attachment = _Attachment.ensured(object) else { return [] }
    let old = attachment.associations
    attachment.associations = old.filter { $0.key != key } + (value == nil ? [] : [new])
    return old
  }
  _fixLifetime(old)
}

public func objc_getAssociatedObject(_ owner: Any, _ key: UnsafeRawPointer) -> Any? {
  let object = _receiver(owner)
  guard let found = _locked({ _Attachment.of(object)?.associations.first { $0.key == key } }) else { return nil }
  if let assigned = found.assigned { return assigned }
  return found.strong
}

public func objc_removeAssociatedObjects(_ owner: Any) {
  guard let attachment = _Attachment.of(_receiver(owner)) else { return }
  var old: [_Association] = []
  _locked { swap(&old, &attachment.associations) }
}

func _monitor(of owner: Any) -> UnsafeMutableRawPointer? {
  let object = _receiver(owner)
  return _locked {
    guard let attachment = _Attachment.ensured(object) else { return nil }
    if attachment.monitor == nil { attachment.monitor = _makeMonitor() }
    return attachment.monitor
  }
}

@discardableResult public func objc_sync_enter(_ owner: Any) -> Int32 { _monitor(of: owner).map(_enterMonitor) ?? 0 }
@discardableResult public func objc_sync_exit(_ owner: Any) -> Int32 { _monitor(of: owner).map(_exitMonitor) ?? 0 }
