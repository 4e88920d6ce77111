// Finding the method for a message. Compiled code calls one of the `_find…` functions, and then what it finds.
import Builtin

struct _Found {
  let code: Builtin.RawPointer
  /// Not the original, if the message is forwarded.
  let receiver: Builtin.RawPointer
}

/// The receiver keeps its type on the way to a miss. One made from bits might be any object in the program, and all
/// would then have to be described.
@_transparent func _find<Object>(_ receiver: Object, _ selector: Selector, in cache: _Cache) -> _Found {
  let code = cache[selector._index]
  if _fastPath(code != 0) { return _Found(code: Builtin.reinterpret(code), receiver: Builtin.reinterpret(receiver)) }
  return _findAfterMiss(receiver as AnyObject, selector, cache)
}

@_transparent func _findInNSObject(_ object: NSObject, _ selector: Selector) -> _Found {
  _find(object, selector, in: object._cache)
}

@inline(__always) func _findInOtherClass<Object>(_ object: Object, _ selector: Selector) -> _Found {
  _find(object, selector, in: _cache(ofMetadata: Builtin.loadRaw(Builtin.reinterpret(object))))
}

@inline(__always) func _findInObject<Object>(_ object: Object, _ selector: Selector) -> _Found {
  let address: Builtin.RawPointer = Builtin.reinterpret(object)
  var cache = _cache(ofMetadata: Builtin.loadRaw(address))
  if cache.isOfNSObject { cache = Builtin.loadRaw(Builtin.offsetBytes(address, (16 as Int)._value)) }
  return _find(object, selector, in: cache)
}

@inline(__always) func _findInClass(_ handle: AnyClass, _ selector: Selector) -> _Found {
  let cache = _cache(ofMetadata: Builtin.reinterpret(handle))
  return _find(cache.owner, selector, in: cache.metaclass)
}

func _findInSuperOfObject<Object>(_ object: Object, _ selector: Selector, _ superclass: AnyClass) -> _Found {
  _find(object, selector, in: _cache(ofMetadata: Builtin.reinterpret(superclass)))
}

func _findInSuperOfClass(_ handle: AnyClass, _ selector: Selector, _ superclass: AnyClass) -> _Found {
  let receiver = _cache(ofMetadata: Builtin.reinterpret(handle)).owner
  return _find(receiver, selector, in: _cache(ofMetadata: Builtin.reinterpret(superclass)).metaclass)
}

/// The `self` of a class method, given the receiver of its message. A program that calls an implementation itself
/// may pass the class, or the class as an object.
func _metatypeOfReceiver<Metatype>(_ receiver: Builtin.RawPointer) -> Metatype {
  let isUsual = Builtin.loadRaw(receiver) as Int == Builtin.reinterpret(_Class.self as AnyClass)
  let record = _fastPath(isUsual) ? Builtin.reinterpret(receiver) : _Class.of(Builtin.reinterpret(receiver))
  return Builtin.reinterpret(record.declared)
}

/// Follows an initialiser that was found through `handle`, which may stand for a class made at run time.
func _finishInstance<Made>(_ made: Made, _ handle: AnyClass) {
  guard let object = made as? NSObject, type(of: object) != handle else { return }
  let record = _Class.of(handle)
  if type(of: object) != record.declared { fatalError("Use of unimplemented initializer 'init()' for class '\(record.name)'") }
  object._cache = record.cache
}

@inline(never) func _findAfterMiss(_ first: AnyObject, _ selector: Selector, _ cache: _Cache) -> _Found {
  let mayHaveStrayed = cache.owner.hasStrays && type(of: first) == cache.owner.handle
  let (receiver, code) = _resolve(first, selector, in: mayHaveStrayed ? _Class.of(object: first) : cache.owner)
  let found = _Found(code: Builtin.reinterpret(code), receiver: Builtin.reinterpret(receiver))
  if receiver !== first { _keepForwardingTarget(receiver) }
  return found
}

extension _Class {
  /// Looks in the method lists, and fills the cache.
  func cachedImplementation(_ selector: Selector) -> IMP? {
    _locked {
      guard let code = method(selector)?.implementation else { return nil }
      if selector._index < _runtime.cacheSize && !hasStrays { cache[selector._index] = Builtin.reinterpret(code) }
      return code
    }
  }

  /// Also gives the class its chance to add the method.
  func implementation(_ selector: Selector) -> IMP? {
    if let code = cachedImplementation(selector) { return code }
    guard let resolver = declared as? NSObject.Type else { return nil }
    _ = metaclass == nil ? resolver.resolveClassMethod(selector) : resolver.resolveInstanceMethod(selector)
    return cachedImplementation(selector)
  }
}

/// Follows resolution and forwarding to something that has the method, or stops the program.
func _resolve(_ first: AnyObject, _ selector: Selector, in start: _Class) -> (receiver: AnyObject, code: IMP) {
  var receiver = first
  var record = start
  while true {
    if let code = record.implementation(selector) { return (receiver, code) }
    guard let object = receiver as? NSObject else { break }
    guard let target = object.forwardingTarget(for: selector).map(_receiver), target !== receiver else {
      object.doesNotRecognizeSelector(selector)
      break
    }
    receiver = target
    record = _Class.of(object: target)
  }
  _failUnrecognized(receiver, selector)
}

func _failUnrecognized(_ receiver: AnyObject, _ selector: Selector) -> Never {
  let record = _Class.of(object: receiver).visible
  let isClass = record.metaclass == nil
  fatalError(
    "\(isClass ? "+" : "-")[\(record.name) \(selector.description)]: unrecognized selector sent to \(isClass ? "class" : "instance")"
  )
}

/// The object that takes messages for `value`, which may be a class.
func _receiver(_ value: Any) -> AnyObject {
  if let handle = value as? AnyClass { return _Class.of(handle) }
  return value as AnyObject
}

func _responds(_ value: Any, _ name: String) -> Bool {
  let receiver = _receiver(value)
  if let object = receiver as? NSObject { return object.responds(to: Selector(name)) }
  return _Class.of(object: receiver).implementation(Selector(name)) != nil
}

/// Sends a message whose types are known only at run time.
func _send(_ first: AnyObject, _ selector: Selector, _ arguments: [Any?]) -> Any? {
  let (receiver, code) = _resolve(first, selector, in: _Class.of(object: first))
  return _signature(of: code, selector, in: _Class.of(object: receiver)).invoke(code, receiver, selector, arguments)
}

// MARK: Autorelease pools

final class _Pool {
  var objects: [AnyObject] = []
}

@_silgen_name("apus_autoreleasePool") func _poolOfThread() -> UnsafeMutablePointer<Unmanaged<_Pool>?>

/// Outside any pool, objects last as long as the program.
func _currentPool() -> _Pool {
  if let pool = _poolOfThread().pointee { return pool.takeUnretainedValue() }
  let pool = _Pool()
  _locked { _runtime.permanent.append(pool) }
  _poolOfThread().pointee = Unmanaged.passUnretained(pool)
  return pool
}

/// The caller holds no reference to it. A loop that forwards to one target must not fill the pool.
func _keepForwardingTarget(_ target: AnyObject) {
  let pool = _currentPool()
  if !pool.objects.suffix(8).contains(where: { $0 === target }) { pool.objects.append(target) }
}

func _autoreleased(_ value: Any?) -> Unmanaged<AnyObject>? {
  guard let value else { return nil }
  let object = value as AnyObject
  _currentPool().objects.append(object)
  return Unmanaged.passUnretained(object)
}

public func autoreleasepool<Result>(invoking body: () throws -> Result) rethrows -> Result {
  let outer = _poolOfThread().pointee
  let pool = _Pool()
  _poolOfThread().pointee = Unmanaged.passUnretained(pool)
  defer {
    while let object = pool.objects.popLast() { _fixLifetime(object) }
    _poolOfThread().pointee = outer
  }
  return try body()
}
