// What the runtime knows of each class. A declared class is described when it is first needed.
import Builtin

public typealias IMP = OpaquePointer
public typealias Method = OpaquePointer

final class _Method {
  let selector: Selector
  let encoding: String
  var implementation: IMP

  init(_ selector: Selector, _ implementation: IMP, _ encoding: String) {
    self.selector = selector
    self.implementation = implementation
    self.encoding = encoding
  }

  var handle: Method { Builtin.reinterpret(self) }
  static func from(_ handle: Method) -> _Method { Builtin.reinterpret(handle) }
}

/// A class's implementations by selector number, null until first sent. Three words come before them.
struct _Cache {
  let words: Builtin.RawPointer

  /// Requires the lock.
  init(count: Int, isOfNSObject: Bool) {
    let allocation = _makeTable(count: count + 2)
    _runtime.oldTables.append(allocation)
    allocation[0] = isOfNSObject ? 1 : 0
    words = (allocation + 3)._rawValue
  }

  @_transparent subscript(index: Int) -> Int {
    @_transparent get { Builtin.loadRaw(Builtin.offsetElements(words, index._value, Int.self)) }
    @_transparent nonmutating set { Builtin.storeRaw(newValue, Builtin.offsetElements(words, index._value, Int.self)) }
  }

  @_transparent var owner: _Class { Builtin.reinterpret(self[-1]) }
  @_transparent var metaclass: _Cache { Builtin.reinterpret(self[-2]) }
  /// Whether its instances are `NSObject`s, each of which has a cache of its own choosing.
  @_transparent var isOfNSObject: Bool { self[-3] != 0 }
}

/// A class or a metaclass. It is also the receiver of messages to the class.
final class _Class: NSObject {
  /// What the program holds: a declared class's metadata, and for any other a copy of some.
  let handle: AnyClass
  /// The declared class that its instances are laid out as.
  let declared: AnyClass
  /// For messages to its instances.
  let cache: _Cache
  var name: String
  var parent: _Class?
  /// Nil in a metaclass.
  var metaclass: _Class?
  var methods: [_Method] = []
  var details: _Details?
  /// The hidden subclass whose setters notify observers, once there is one.
  var notifyingSubclass: _Class?
  var isNotifying = false
  /// Whether an instance that is no `NSObject` has moved to a class made at run time. Such an object still
  /// finds this cache, which therefore stays empty.
  var hasStrays = false

  /// Requires the lock.
  init(handle: AnyClass, declared: AnyClass, name: String) {
    self.handle = handle
    self.declared = declared
    self.name = name
    cache = _Cache(count: _runtime.cacheSize, isOfNSObject: declared is NSObject.Type)
    super.init()
    cache[-1] = Builtin.reinterpret(self)
    _runtime.classes[Builtin.reinterpret(handle)] = self
  }

  /// Makes a class and its metaclass. Requires the lock.
  static func pair(handle: AnyClass, declared: AnyClass, name: String) -> _Class {
    let made = _Class(handle: handle, declared: declared, name: name)
    let metaclass = _Class(handle: _copyMetadata(declared), declared: declared, name: name)
    made.metaclass = metaclass
    made.cache[-2] = Builtin.reinterpret(metaclass.cache)
    made._cache = metaclass.cache
    metaclass._cache = handle == NSObject.self ? metaclass.cache : of(NSObject.self)._cache
    return made
  }

  /// Requires the lock.
  func makeSubclass(named name: String) -> _Class {
    let made = _Class.pair(handle: _copyMetadata(declared), declared: declared, name: name)
    made.inherit(from: self)
    return made
  }

  func inherit(from superclass: _Class) {
    parent = superclass
    metaclass!.parent = superclass.metaclass
  }

  /// The class that an instance admits to.
  var visible: _Class { isNotifying ? parent! : self }

  var visibleParent: _Class? { parent?.declared == _SwiftObject.self ? nil : parent }

  func descends(from other: _Class) -> Bool { self === other || (parent?.descends(from: other) ?? false) }

  /// Requires the lock, as does the next.
  func ownMethod(_ selector: Selector) -> _Method? { methods.first { $0.selector == selector } }
  func method(_ selector: Selector) -> _Method? { ownMethod(selector) ?? parent?.method(selector) }

  /// The metadata of a class starts with zero. Anything else is the receiver of a message to a class, which a C
  /// function has taken for the class itself, or a class that was cast to `AnyObject`.
  static func of(_ handle: AnyClass) -> _Class {
    let address: Builtin.RawPointer = Builtin.reinterpret(handle)
    let first: Int = Builtin.loadRaw(address)
    if first == Builtin.reinterpret(_Class.self as AnyClass) { return Builtin.reinterpret(address) }
    if first != 0 { return of(_contents(ofBox: address) as! AnyClass) }
    return _locked { _runtime.classes[Builtin.reinterpret(handle)] ?? _adopt(handle) }
  }

  static func of(object: AnyObject) -> _Class {
    if let object = object as? NSObject { return object._cache.owner }
    return _locked { _Attachment.of(object)?.madeClass ?? of(type(of: object)) }
  }
}

/// Requires the lock.
func _flushCaches() {
  for each in _runtime.classes.values {
    for index in 0..<_runtime.cacheSize { each.cache[index] = 0 }
  }
}

// MARK: Metadata. compiler/codegen/metadata.cpp lays it out.

let _bytesBeforeMetadata = 32

@_transparent func _typeID(inMetadata metadata: Builtin.RawPointer) -> Int {
  let id: UInt32 = Builtin.loadRaw(Builtin.offsetBytes(metadata, (0 &- _bytesBeforeMetadata)._value))
  return Int(truncatingIfNeeded: id)
}

/// Returns a class that differs from `original` only in its address.
func _copyMetadata(_ original: AnyClass) -> AnyClass {
  let metadata: UnsafeRawPointer = Builtin.reinterpret(original)
  let size = Int(metadata.load(fromByteOffset: 32, as: UInt32.self) - metadata.load(fromByteOffset: 36, as: UInt32.self))
  let copy = UnsafeMutablePointer<Int>.allocate(capacity: (_bytesBeforeMetadata + size) / 8)
  _runtime.oldTables.append(copy)
  UnsafeMutableRawPointer(copy).copyMemory(from: metadata - _bytesBeforeMetadata, byteCount: _bytesBeforeMetadata + size)
  return Builtin.reinterpret(UnsafeRawPointer(copy) + _bytesBeforeMetadata)
}

/// Read without the lock: a count, then the cache of each described class by its type id.
var _cachesByType: UnsafeMutablePointer<Int> = _makeTable(count: 0)

func _makeTable(count: Int) -> UnsafeMutablePointer<Int> {
  let table = UnsafeMutablePointer<Int>.allocate(capacity: count + 1)
  table.initialize(repeating: 0, count: count + 1)
  table[0] = count
  return table
}

@inline(__always) func _cache(ofMetadata metadata: Builtin.RawPointer) -> _Cache {
  let table = _cachesByType
  let id = _typeID(inMetadata: metadata)
  if _fastPath(id < table[0] && table[id &+ 1] != 0) { return Builtin.reinterpret(table[id &+ 1]) }
  return _describedCache(ofMetadata: metadata)
}

/// Describing `_Class` would need an instance of it. This says only that each has a cache of its own.
let _cacheOfClasses = _Cache(count: 0, isOfNSObject: true)

@inline(never) func _describedCache(ofMetadata metadata: Builtin.RawPointer) -> _Cache {
  let handle: AnyClass = Builtin.reinterpret(metadata)
  return handle == _Class.self ? _cacheOfClasses : _Class.of(handle).cache
}

// MARK: Describing

/// Calls the three functions below with what `type` declares.
@_builtin func _describeClass<T>(_ type: T.Type, _ record: _Class)

func _setSuperclass(_ record: _Class, _ superclass: AnyClass) { record.inherit(from: _Class.of(superclass)) }
func _setClassName(_ record: _Class, _ name: String) { record.name = name }

func _addDeclaredMethod(
  _ record: _Class, _ isStatic: Bool, _ selector: Selector, _ code: IMP, _ encoding: String, _ signature: _Signature
) {
  (isStatic ? record.metaclass! : record).methods.append(_Method(selector, code, encoding))
  _runtime.signatures[code] = signature
}

/// Requires the lock.
func _adopt(_ handle: AnyClass) -> _Class {
  let record = _Class.pair(handle: handle, declared: handle, name: _typeName(handle, qualified: true))
  func describe<T: AnyObject>(_ type: T.Type) { _describeClass(type, record) }
  describe(handle)
  if handle == NSObject.self {
    record.metaclass!.parent = record
  } else if record.parent == nil {
    record.metaclass!.parent = _Class.of(NSObject.self).metaclass
    if handle != _SwiftObject.self { record.parent = _Class.of(_SwiftObject.self) }
  }

  let id = _typeID(inMetadata: Builtin.reinterpret(handle))
  let old = _cachesByType
  let table = id < old[0] ? old : _makeTable(count: 2 * id + 1)
  if table != old {
    for index in 0..<old[0] { table[index + 1] = old[index + 1] }
    _runtime.oldTables.append(old)
  }
  _publish()
  table[id + 1] = Builtin.reinterpret(record.cache)
  _publish()
  _cachesByType = table
  return record
}

/// Makes earlier stores visible to other threads before later ones.
@_silgen_name("apus_publish") func _publish()

/// Calls the two functions below with each class of the program that is not generic, and each `@objc` protocol.
@_builtin func _listDeclarations()
func _noteDeclaredClass(_ handle: AnyClass) { _ = _Class.of(handle) }
func _noteDeclaredProtocol(_ protocol: Protocol) { _runtime.protocols[NSStringFromProtocol(`protocol`)] = `protocol` }
