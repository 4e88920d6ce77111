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

  @_transparent subscript(index: Int) -> Int {
    @_transparent get { Builtin.loadRaw(Builtin.offsetElements(words, index._value, Int.self)) }
    @_transparent nonmutating set { Builtin.storeRaw(newValue, Builtin.offsetElements(words, index._value, Int.self)) }
  }

  @_transparent var ownerAddress: Builtin.RawPointer { Builtin.reinterpret(self[-1]) }
  var owner: _Class { Builtin.reinterpret(self[-1]) }
  @_transparent var metaclass: _Cache { Builtin.reinterpret(self[-2]) }
  /// Whether its instances are `NSObject`s, each of which has a cache of its own choosing.
  @_transparent var isOfNSObject: Bool { self[-3] != 0 }
}

/// A class or a metaclass. It is also the receiver of messages to the class.
final class _Class {
  /// What the program holds: a declared class's metadata, and for any other a copy of some.
  let handle: AnyClass
  /// The declared class that its instances are laid out as.
  let declared: AnyClass
  let cache: _Cache
  var name: String
  var superclass: _Class?
  /// Nil in a metaclass.
  var metaclass: _Class?
  var methods: [_Method] = []
  /// The hidden subclass whose setters notify observers, once there is one.
  var notifyingSubclass: _Class?
  var isNotifying = false

  /// Requires the lock.
  init(handle: AnyClass, declared: AnyClass, name: String) {
    self.handle = handle
    self.declared = declared
    self.name = name
    let words = UnsafeMutablePointer<Int>.allocate(capacity: _runtime.cacheSize + 3)
    words.initialize(repeating: 0, count: _runtime.cacheSize + 3)
    cache = Builtin.reinterpret(words + 3)
    allocation = words
    cache[-1] = Builtin.reinterpret(self)
    cache[-3] = declared is NSObject.Type ? 1 : 0
    _runtime.classes[Builtin.reinterpret(handle)] = self
  }

  /// Shows a leak checker that the cache is in use.
  private let allocation: UnsafeMutablePointer<Int>

  /// Makes a class and its metaclass. Requires the lock.
  static func pair(handle: AnyClass, declared: AnyClass, name: String) -> _Class {
    let made = _Class(handle: handle, declared: declared, name: name)
    let metaclass = _Class(handle: _copyMetadata(declared), declared: declared, name: name)
    made.metaclass = metaclass
    made.cache[-2] = Builtin.reinterpret(metaclass.cache)
    return made
  }

  /// Requires the lock.
  func makeSubclass(named name: String) -> _Class {
    let made = _Class.pair(handle: _copyMetadata(declared), declared: declared, name: name)
    made.inherit(from: self)
    return made
  }

  func inherit(from parent: _Class) {
    superclass = parent
    metaclass!.superclass = parent.metaclass
  }

  /// The class that an instance admits to.
  var visible: _Class { isNotifying ? superclass! : self }

  func isSubclass(of other: _Class) -> Bool { self === other || (superclass?.isSubclass(of: other) ?? false) }

  /// Requires the lock, as does the next.
  func ownMethod(_ selector: Selector) -> _Method? { methods.first { $0.selector == selector } }
  func method(_ selector: Selector) -> _Method? { ownMethod(selector) ?? superclass?.method(selector) }

  static func of(_ handle: AnyClass) -> _Class {
    _locked { _runtime.classes[Builtin.reinterpret(handle)] ?? _adopt(handle) }
  }

  static func of(object: AnyObject) -> _Class {
    if let object = object as? NSObject { return object._cache.owner }
    if let receiver = object as? _Class { return receiver.metaclass! }
    return of(type(of: object))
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

@inline(never) func _describedCache(ofMetadata metadata: Builtin.RawPointer) -> _Cache {
  _Class.of(Builtin.reinterpret(metadata)).cache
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

/// Calls `_noteDeclaredClass` with each class of the program that is not generic.
@_builtin func _listDeclaredClasses()
func _noteDeclaredClass(_ handle: AnyClass) { _ = _Class.of(handle) }
