// Values attached to any object. In a program that attaches some, each deallocator calls `_objectDied`.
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

/// By the owner's address. What leaves it is released only once the lock is free, since that runs `deinit`.
var _associations: [UnsafeRawPointer: [_Association]] = [:]

func _address(of owner: Any) -> UnsafeRawPointer { Builtin.reinterpret(_receiver(owner)) }

public func objc_setAssociatedObject(_ owner: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy) {
  let address = _address(of: owner)
  var new = _Association(key: key, strong: value)
  if policy == .OBJC_ASSOCIATION_ASSIGN, let value, type(of: value) is AnyClass {
    new = _Association(key: key, assigned: value as AnyObject)
  }
  let old = _locked {
    let old = _associations[address] ?? []
    _associations[address] = old.filter { $0.key != key } + (value == nil ? [] : [new])
    return old
  }
  _fixLifetime(old)
}

public func objc_getAssociatedObject(_ owner: Any, _ key: UnsafeRawPointer) -> Any? {
  let address = _address(of: owner)
  guard let found = _locked({ _associations[address]?.first { $0.key == key } }) else { return nil }
  if let object = found.assigned { return object }
  return found.strong
}

public func objc_removeAssociatedObjects(_ owner: Any) { _objectDied(_address(of: owner)) }

func _objectDied(_ address: UnsafeRawPointer) { _fixLifetime(_locked { _associations.removeValue(forKey: address) }) }
