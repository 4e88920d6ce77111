// Key paths. The checker turns each literal into closures that read and write, and a spelling to compare by.

import Builtin

public class AnyKeyPath: _AppendKeyPath, Hashable, CustomDebugStringConvertible {
  /// The steps, such as `.home?.lines[]`. Empty for `\.self`.
  final let _spelling: String
  /// The arguments of all its subscripts.
  final let _indices: [AnyHashable]

  init(_spelling: String, _ indices: [AnyHashable]) {
    self._spelling = _spelling
    _indices = indices
  }

  public class var rootType: Any.Type { Never.self }
  public class var valueType: Any.Type { Never.self }

  func _read(erased root: Any) -> Any? { nil }
  func _appending(erased path: AnyKeyPath) -> AnyKeyPath? { nil }

  public static func == (lhs: AnyKeyPath, rhs: AnyKeyPath) -> Bool {
    type(of: lhs) == type(of: rhs) && lhs._spelling == rhs._spelling && lhs._indices == rhs._indices
  }

  public final func hash(into hasher: inout Hasher) {
    _spelling.hash(into: &hasher)
    _indices.hash(into: &hasher)
  }

  public final var debugDescription: String {
    "\\" + _shortName(of: type(of: self).rootType) + (_spelling.isEmpty ? ".self" : _spelling)
  }
}

public class PartialKeyPath<Root>: AnyKeyPath {
  public override class var rootType: Any.Type { Root.self }

  func _read(partial root: Root) -> Any { root }
  func _prepending<Outer>(_ path: KeyPath<Outer, Root>) -> AnyKeyPath? { nil }

  override func _read(erased root: Any) -> Any? {
    guard let root = root as? Root else { return nil }
    return .some(_read(partial: root))
  }
}

public class KeyPath<Root, Value>: PartialKeyPath<Root> {
  final let _get: (Root) -> Value

  init(_spelling: String, _ indices: [AnyHashable], get: @escaping (Root) -> Value) {
    _get = get
    super.init(_spelling: _spelling, indices)
  }

  public override class var valueType: Any.Type { Value.self }

  override func _read(partial root: Root) -> Any { _get(root) }
  override func _prepending<Outer>(_ path: KeyPath<Outer, Root>) -> AnyKeyPath? { path._appending(self) }

  override func _appending(erased path: AnyKeyPath) -> AnyKeyPath? {
    (path as? PartialKeyPath<Value>)?._prepending(self)
  }

  /// The result is as writable as the two paths really are, whatever their static types.
  final func _appending<Leaf>(_ tail: KeyPath<Value, Leaf>) -> KeyPath<Root, Leaf> {
    let spelling = _spelling + tail._spelling
    let indices = _indices + tail._indices
    let get: (Root) -> Leaf = { root in tail._get(self._get(root)) }
    if let tail = tail as? ReferenceWritableKeyPath<Value, Leaf> {
      let path = _makeReferenceWritableKeyPath(spelling, indices, get) { root, leaf in
        tail._setThrough(self._get(root), leaf)
      }
      guard let locate = tail._locate else {
        path._open = { root in
          var middle = self._get(root)
          let (leaf, close) = tail._opened(in: &middle)
          return (leaf, { _, leaf in close(&middle, leaf) })
        }
        return path
      }
      return _withLocator(path) { root in
        var middle = self._get(root)
        return locate(&middle)
      }
    }
    guard let head = self as? WritableKeyPath<Root, Value>, let tail = tail as? WritableKeyPath<Value, Leaf> else {
      return _makeKeyPath(spelling, indices, get)
    }
    let path: WritableKeyPath<Root, Leaf>
    if let head = head as? ReferenceWritableKeyPath<Root, Value> {
      path = _makeReferenceWritableKeyPath(spelling, indices, get) { root, leaf in tail._set(&root[keyPath: head], leaf) }
    } else {
      path = _makeWritableKeyPath(spelling, indices, get) { root, leaf in tail._set(&root[keyPath: head], leaf) }
    }
    guard let locateHead = head._locate, let locateTail = tail._locate else {
      path._open = { root in
        var (middle, closeHead) = head._opened(in: &root)
        let (leaf, closeTail) = tail._opened(in: &middle)
        return (leaf, { root, leaf in
          closeTail(&middle, leaf)
          closeHead(&root, middle)
        })
      }
      return path
    }
    return _withLocator(path) { root in
      let middle = locateHead(&root)
      let leaf = locateTail(&UnsafeMutablePointer<Value>(_rawValue: middle.address).pointee)
      return _Place(address: leaf.address, owner: middle.owner)
    }
  }
}

public class WritableKeyPath<Root, Value>: KeyPath<Root, Value> {
  final let _set: (inout Root, Value) -> Void
  /// Set if the value is stored, and changing a copy of it could cost more than changing it in place.
  final var _locate: ((inout Root) -> _Place)?
  /// Set if the path was joined. Gives the value and a setter that does not read the steps on the way again.
  final var _open: ((inout Root) -> (Value, (inout Root, Value) -> Void))?

  final func _opened(in root: inout Root) -> (Value, (inout Root, Value) -> Void) { _open?(&root) ?? (_get(root), _set) }

  init(
    _spelling: String, _ indices: [AnyHashable], get: @escaping (Root) -> Value,
    set: @escaping (inout Root, Value) -> Void
  ) {
    _set = set
    super.init(_spelling: _spelling, indices, get: get)
  }
}

public final class ReferenceWritableKeyPath<Root, Value>: WritableKeyPath<Root, Value> {
  let _setThrough: (Root, Value) -> Void

  init(
    _spelling: String, _ indices: [AnyHashable], get: @escaping (Root) -> Value,
    setThrough: @escaping (Root, Value) -> Void
  ) {
    _setThrough = setThrough
    super.init(_spelling: _spelling, indices, get: get, set: { root, value in setThrough(root, value) })
  }
}

/// Gives each class of key path only the overloads of `appending` that are written for it.
public protocol _AppendKeyPath {}

extension _AppendKeyPath {
  public func appending(path: AnyKeyPath) -> AnyKeyPath? where Self == AnyKeyPath { _appending(erased: path) }

  public func appending<Root>(path: AnyKeyPath) -> PartialKeyPath<Root>? where Self == PartialKeyPath<Root> {
    _appending(erased: path) as? PartialKeyPath<Root>
  }

  public func appending<Root, Value, Leaf>(path: KeyPath<Value, Leaf>) -> KeyPath<Root, Leaf>?
  where Self == PartialKeyPath<Root> {
    _appending(erased: path) as? KeyPath<Root, Leaf>
  }

  public func appending<Root, Value, Leaf>(path: KeyPath<Value, Leaf>) -> KeyPath<Root, Leaf>
  where Self: KeyPath<Root, Value> {
    _appending(path)
  }

  public func appending<Root, Value, Leaf>(
    path: ReferenceWritableKeyPath<Value, Leaf>
  ) -> ReferenceWritableKeyPath<Root, Leaf> where Self: KeyPath<Root, Value> {
    unsafeDowncast(_appending(path), to: ReferenceWritableKeyPath<Root, Leaf>.self)
  }

  public func appending<Root, Value, Leaf>(path: WritableKeyPath<Value, Leaf>) -> WritableKeyPath<Root, Leaf>
  where Self == WritableKeyPath<Root, Value> {
    unsafeDowncast(_appending(path), to: WritableKeyPath<Root, Leaf>.self)
  }

  public func appending<Root, Value, Leaf>(path: WritableKeyPath<Value, Leaf>) -> ReferenceWritableKeyPath<Root, Leaf>
  where Self == ReferenceWritableKeyPath<Root, Value> {
    unsafeDowncast(_appending(path), to: ReferenceWritableKeyPath<Root, Leaf>.self)
  }
}

// MARK: Called by compiled code

@inline(__always)
public func _makeKeyPath<Root, Value>(
  _ spelling: String, _ indices: [AnyHashable], _ get: @escaping (Root) -> Value
) -> KeyPath<Root, Value> {
  KeyPath<Root, Value>(_spelling: spelling, indices, get: get)
}

@inline(__always)
public func _makeWritableKeyPath<Root, Value>(
  _ spelling: String, _ indices: [AnyHashable], _ get: @escaping (Root) -> Value,
  _ set: @escaping (inout Root, Value) -> Void
) -> WritableKeyPath<Root, Value> {
  WritableKeyPath<Root, Value>(_spelling: spelling, indices, get: get, set: set)
}

@inline(__always)
public func _makeReferenceWritableKeyPath<Root, Value>(
  _ spelling: String, _ indices: [AnyHashable], _ get: @escaping (Root) -> Value,
  _ set: @escaping (Root, Value) -> Void
) -> ReferenceWritableKeyPath<Root, Value> {
  ReferenceWritableKeyPath<Root, Value>(_spelling: spelling, indices, get: get, setThrough: set)
}

public func _joinKeyPaths<Root, Middle, Leaf>(
  _ head: KeyPath<Root, Middle>, _ tail: KeyPath<Middle, Leaf>
) -> KeyPath<Root, Leaf> { head._appending(tail) }

/// Memory that a key path leads to, with the object that it is in.
public struct _Place {
  let address: Builtin.RawPointer
  let owner: Builtin.NativeObject?
}

@_transparent
public func _placeInValue<Value>(_ value: inout Value) -> _Place { _Place(address: Builtin.addressOf(&value), owner: nil) }

@_transparent
public func _placeInObject<Value, Owner>(_ value: inout Value, _ owner: Owner) -> _Place {
  _Place(address: Builtin.addressOf(&value), owner: .some(Builtin.reinterpret(owner)))
}

@_transparent
public func _withLocator<Root, Value, Path: WritableKeyPath<Root, Value>>(
  _ path: Path, _ locate: @escaping (inout Root) -> _Place
) -> Path {
  if !_isPOD(Value.self) { path._locate = locate }
  return path
}

/// Keeps apart indices that `AnyHashable` takes to be equal, such as `1` and `1.0`.
struct _KeyPathIndex<Index: Hashable>: Hashable {
  let index: Index
}

public func _keyPathIndex<Index: Hashable>(_ index: Index) -> AnyHashable { AnyHashable(_KeyPathIndex(index: index)) }

/// The checker gives every type the subscripts of this protocol, though nothing conforms to it.
@_marker public protocol _KeyPathRoot {}

extension _KeyPathRoot {
  @_disfavoredOverload public subscript(keyPath path: AnyKeyPath) -> Any? { path._read(erased: self) }
  @_disfavoredOverload public subscript(keyPath path: PartialKeyPath<Self>) -> Any { path._read(partial: self) }

  public subscript<Value>(keyPath path: KeyPath<Self, Value>) -> Value {
    @_transparent get { path._get(self) }
  }

  public subscript<Value>(keyPath path: WritableKeyPath<Self, Value>) -> Value {
    @_transparent get { path._get(self) }
    @_transparent set { path._set(&self, newValue) }
    _modify {
      if let open = path._open {
        var (value, close) = open(&self)
        defer { close(&self, value) }
        yield &value
        return
      }
      if _isPOD(Value.self) {
        var value = path._get(self)
        defer { path._set(&self, value) }
        yield &value
        return
      }
      let place = path._locate?(&self)
      var copy: Value? = nil
      if case nil = place { copy = .some(path._get(self)) }
      defer {
        if let copy { path._set(&self, copy) }
        Builtin.fixLifetime(place)
      }
      yield &UnsafeMutablePointer<Value>(_rawValue: place?.address ?? Builtin.addressOf(&copy!)).pointee
    }
  }

  public subscript<Value>(keyPath path: ReferenceWritableKeyPath<Self, Value>) -> Value {
    @_transparent get { path._get(self) }
    @_transparent nonmutating set { path._setThrough(self, newValue) }
    nonmutating _modify {
      if _isPOD(Value.self), case nil = path._open {
        var value = path._get(self)
        defer { path._setThrough(self, value) }
        yield &value
        return
      }
      var root = self
      yield &root[keyPath: path as WritableKeyPath<Self, Value>]
    }
  }
}

// MARK: Offsets

extension MemoryLayout {
  public static func offset(of key: PartialKeyPath<T>) -> Int? { _offset(of: key._spelling, in: T.self) }
}

func _offset<T>(of spelling: String, in type: T.Type) -> Int? {
  if spelling.isEmpty { return 0 }
  var finder = _FieldFinder(spelling: spelling, offset: nil)
  _searchFields(of: type, with: &finder)
  return finder.offset
}

struct _FieldFinder {
  let spelling: String
  var offset: Int?
}

/// Calls `_searchField` for each element of a tuple, or each stored property of a struct that has no observer.
@_silgen_name("apus.searchFields")
func _searchFields<T>(of type: T.Type, with finder: inout _FieldFinder)

func _searchField<Field>(_ type: Field.Type, _ step: String, _ start: Int, _ finder: inout _FieldFinder) {
  guard finder.spelling.hasPrefix(step) else { return }
  if let rest = _offset(of: String(finder.spelling.dropFirst(step.count)), in: type) { finder.offset = start + rest }
}
