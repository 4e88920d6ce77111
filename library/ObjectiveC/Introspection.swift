// The functions that inspect and change classes and methods.
import Builtin

// MARK: Classes

public func NSStringFromClass(_ handle: AnyClass) -> String { _Class.of(handle).name }

public func NSClassFromString(_ name: String) -> AnyClass? {
  _locked {
    _listDeclarations()
    if let made = _runtime.madeClasses[name] { return made.handle }
    return _runtime.classes.values.first { $0.handle == $0.declared && $0.name == name }?.handle
  }
}

public func objc_lookUpClass(_ name: UnsafePointer<CChar>) -> AnyClass? { NSClassFromString(String(cString: name)) }
public func objc_getClass(_ name: UnsafePointer<CChar>) -> Any! { objc_lookUpClass(name) }

public func objc_getMetaClass(_ name: UnsafePointer<CChar>) -> Any! {
  objc_lookUpClass(name).map { _Class.of($0).metaclass!.handle }
}

public func class_getName(_ handle: AnyClass?) -> UnsafePointer<CChar> {
  _locked { _runtime.cString(handle.map(NSStringFromClass) ?? "nil") }
}

public func class_getSuperclass(_ handle: AnyClass?) -> AnyClass? { handle.flatMap { _Class.of($0).visibleParent?.handle } }
public func class_isMetaClass(_ handle: AnyClass?) -> Bool { handle.map { _Class.of($0).metaclass == nil } ?? false }

public func class_getInstanceSize(_ handle: AnyClass?) -> Int {
  guard let handle else { return 0 }
  let metadata: UnsafeRawPointer = Builtin.reinterpret(handle)
  return (Int(metadata.load(fromByteOffset: 24, as: UInt32.self)) + 7) & ~7
}

public func class_respondsToSelector(_ handle: AnyClass?, _ selector: Selector) -> Bool {
  class_getMethodImplementation(handle, selector) != nil
}

public func objc_allocateClassPair(_ superclass: AnyClass?, _ name: UnsafePointer<CChar>, _ extraBytes: Int) -> AnyClass? {
  let name = String(cString: name)
  return _locked {
    guard NSClassFromString(name) == nil else { return nil }
    return _Class.of(superclass ?? NSObject.self).makeSubclass(named: name).handle
  }
}

public func objc_registerClassPair(_ handle: AnyClass) {
  let record = _Class.of(handle)
  _locked { _runtime.madeClasses[record.name] = record }
}

public func objc_disposeClassPair(_ handle: AnyClass) {
  let record = _Class.of(handle)
  _locked { _runtime.madeClasses[record.name] = nil }
}

/// The caller frees the list.
public func objc_copyClassList(_ count: UnsafeMutablePointer<UInt32>?) -> UnsafeMutablePointer<AnyClass>? {
  _locked {
    _listDeclarations()
    let declared = _runtime.classes.values.filter { $0.handle == $0.declared && !$0.name.hasPrefix("Swift.") && !$0.name.hasPrefix("ObjectiveC._") }
    return _copyList((declared + _runtime.madeClasses.values).map { $0.handle }, count)
  }
}

// MARK: Objects

public func object_isClass(_ value: Any?) -> Bool { value.map { _receiver($0) is _Class } ?? false }
public func CFGetRetainCount(_ object: AnyObject) -> Int { Int(_getRetainCount(object)) }

public func object_getClass(_ value: Any?) -> AnyClass? {
  value.map { _Class.of(object: _receiver($0)).handle }
}

public func object_getClassName(_ value: Any?) -> UnsafePointer<CChar> { class_getName(object_getClass(value)) }

@discardableResult public func object_setClass(_ value: Any?, _ handle: AnyClass) -> AnyClass? {
  guard let value else { return nil }
  let object = value as AnyObject
  let old = _Class.of(object: object)
  let new = _Class.of(handle)
  precondition(
    class_getInstanceSize(new.declared) <= class_getInstanceSize(old.declared),
    "object_setClass: the new class's instances are bigger than the object")
  precondition(old.cache.isOfNSObject == new.cache.isOfNSObject, "object_setClass: the classes are unrelated")
  if let object = object as? NSObject {
    object._cache = new.cache
  } else if handle != new.declared || old.handle != old.declared {
    _locked {
      _Attachment.ensured(object)?.madeClass = handle == new.declared ? nil : new
      _Class.of(new.declared).hasStrays = true
      _flushCaches()
    }
  }
  if new.declared != old.declared { _storeClass(object, new.declared) }
  return old.handle
}

/// A program that reaches this is compiled on the understanding that an object's class can change.
@inline(never) func _storeClass(_ object: AnyObject, _ handle: AnyClass) {
  Builtin.storeRaw(handle, Builtin.reinterpret(object))
}

// MARK: Methods

public func class_getInstanceMethod(_ handle: AnyClass?, _ selector: Selector) -> Method? {
  guard let handle, _Class.of(handle).implementation(selector) != nil else { return nil }
  return _locked { _Class.of(handle).method(selector)?.handle }
}

public func class_getClassMethod(_ handle: AnyClass?, _ selector: Selector) -> Method? {
  class_getInstanceMethod(handle.map { _Class.of($0).metaclass?.handle ?? $0 }, selector)
}

public func class_getMethodImplementation(_ handle: AnyClass?, _ selector: Selector) -> IMP? {
  handle.flatMap { _Class.of($0).implementation(selector) }
}

/// The caller frees the list.
public func class_copyMethodList(_ handle: AnyClass?, _ count: UnsafeMutablePointer<UInt32>?) -> UnsafeMutablePointer<Method>? {
  _copyList(_locked { handle.map { _Class.of($0).methods } ?? [] }.map { $0.handle }, count)
}

@_silgen_name("apus_allocateList") func _calloc(_ count: Int, _ size: Int) -> UnsafeMutableRawPointer

/// A list from `malloc` that ends with null, or nil for an empty one.
func _copyList<Element>(_ elements: [Element], _ count: UnsafeMutablePointer<UInt32>?) -> UnsafeMutablePointer<Element>? {
  count?.pointee = UInt32(elements.count)
  guard !elements.isEmpty else { return nil }
  let list = _calloc(elements.count + 1, MemoryLayout<Element>.stride).assumingMemoryBound(to: Element.self)
  for (index, element) in elements.enumerated() { (list + index).initialize(to: element) }
  return list
}

extension _Class {
  func add(_ selector: Selector, _ code: IMP, _ encoding: String) -> Bool {
    _locked {
      guard ownMethod(selector) == nil else { return false }
      methods.append(_Method(selector, code, encoding))
      _flushCaches()
      return true
    }
  }
}

@discardableResult
public func class_addMethod(_ handle: AnyClass?, _ selector: Selector, _ code: IMP, _ encoding: UnsafePointer<CChar>?) -> Bool {
  guard let handle else { return false }
  return _Class.of(handle).add(selector, code, encoding.map { String(cString: $0) } ?? "")
}

@discardableResult
public func class_replaceMethod(_ handle: AnyClass?, _ selector: Selector, _ code: IMP, _ encoding: UnsafePointer<CChar>?) -> IMP? {
  _locked {
    guard let handle, !class_addMethod(handle, selector, code, encoding) else { return nil }
    return method_setImplementation(_Class.of(handle).ownMethod(selector)!.handle, code)
  }
}

public func method_getName(_ method: Method) -> Selector { _Method.from(method).selector }
public func method_getImplementation(_ method: Method) -> IMP { _locked { _Method.from(method).implementation } }
public func method_getNumberOfArguments(_ method: Method) -> UInt32 { UInt32(method_getName(method)._argumentCount + 2) }

public func method_getTypeEncoding(_ method: Method) -> UnsafePointer<CChar>? {
  _locked { _runtime.cString(_Method.from(method).encoding) }
}

@discardableResult public func method_setImplementation(_ method: Method, _ code: IMP) -> IMP {
  _locked {
    let record = _Method.from(method)
    let old = record.implementation
    if _runtime.signatures[code] == nil { _runtime.signatures[code] = _runtime.signatures[old] }
    record.implementation = code
    _flushCaches()
    return old
  }
}

public func method_exchangeImplementations(_ first: Method, _ second: Method) {
  _locked { _ = method_setImplementation(second, method_setImplementation(first, method_getImplementation(second))) }
}
