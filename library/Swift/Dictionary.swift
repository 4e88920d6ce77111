import Builtin

public struct Dictionary<Key: Hashable, Value>: ExpressibleByDictionaryLiteral {
  public typealias Element = (key: Key, value: Value)

  var _table: _HashTable<Key, Value>

  @_transparent public init() { _table = _HashTable<Key, Value>() }
  @_transparent init(_table: _HashTable<Key, Value>) { self._table = _table }
  public init(minimumCapacity: Int) { _table = _HashTable<Key, Value>(capacity: minimumCapacity) }

  public init(dictionaryLiteral elements: (Key, Value)...) {
    self.init(minimumCapacity: elements.count)
    for pair in elements { _check(updateValue(pair.1, forKey: pair.0)._isNil, "Dictionary literal contains duplicate keys") }
  }

  public init<S: Sequence>(uniqueKeysWithValues keysAndValues: S) where S.Element == (Key, Value) {
    self.init(minimumCapacity: keysAndValues.underestimatedCount)
    for pair in keysAndValues {
      if !updateValue(pair.1, forKey: pair.0)._isNil { fatalError("Duplicate values for key: '\(pair.0)'") }
    }
  }

  public init<S: Sequence>(_ keysAndValues: S, uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows
  where S.Element == (Key, Value) {
    self.init()
    for pair in keysAndValues { try _merge(pair.0, pair.1, combine) }
  }

  public init<S: Sequence>(grouping values: S, by keyForValue: (S.Element) throws -> Key) rethrows
  where Value == [S.Element] {
    self.init()
    for value in values { self[try keyForValue(value), default: Array<S.Element>()].append(value) }
  }

  public var capacity: Int { _table.capacity }
  public mutating func reserveCapacity(_ minimumCapacity: Int) { _table.reserve(minimumCapacity) }

  // MARK: By key

  public subscript(key: Key) -> Value? {
    @inline(__always) get {
      let bucket = _table.find(key)
      if bucket < 0 { return nil }
      return .some(_table.value(at: bucket))
    }
    set {
      if let value = newValue { updateValue(value, forKey: key) } else { removeValue(forKey: key) }
    }
    // The value is moved out while it is lent, so that it stays unique.
    _modify {
      let hash = _table.hash(key)
      let bucket = _table.find(key, hash: hash)
      var lent: Value? = nil
      if bucket >= 0 {
        _table.makeUnique()
        let value: Value = Builtin.take(_table.valueAddress(bucket))
        lent = .some(value)
      }
      defer { _putBack(lent, key, bucket, hash: hash) }
      yield &lent
    }
  }

  @inline(__always)
  mutating func _putBack(_ lent: Value?, _ key: Key, _ bucket: Int, hash: Int) {
    if let value = lent {
      if bucket >= 0 { Builtin.initialize(value, _table.valueAddress(bucket)) } else { _ = _table.insertNew(key, value, hash: hash) }
    } else if bucket >= 0 {
      _table.buffer.releaseBucket(bucket, stride: _HashTable<Key, Value>.stride)
      Builtin.destroy(_table.keyAddress(bucket), Key.self)
    }
  }

  public subscript(key: Key, default defaultValue: @autoclosure () -> Value) -> Value {
    @inline(__always) get {
      let bucket = _table.find(key)
      return bucket < 0 ? defaultValue() : _table.value(at: bucket)
    }
    @inline(__always) _modify {
      let hash = _table.hash(key)
      var bucket = _table.find(key, hash: hash)
      if bucket < 0 { bucket = _table.insertNew(key, defaultValue(), hash: hash) } else { _table.makeUnique() }
      yield &Builtin.place(_table.valueAddress(bucket), Value.self)
    }
  }

  @discardableResult
  public mutating func updateValue(_ value: __owned Value, forKey key: Key) -> Value? {
    let hash = _table.hash(key)
    let bucket = _table.find(key, hash: hash)
    if bucket < 0 {
      _ = _table.insertNew(key, value, hash: hash)
      return nil
    }
    _table.makeUnique()
    let old: Value = Builtin.take(_table.valueAddress(bucket))
    Builtin.initialize(value, _table.valueAddress(bucket))
    return .some(old)
  }

  @discardableResult
  public mutating func removeValue(forKey key: Key) -> Value? {
    let bucket = _table.find(key)
    if bucket < 0 { return nil }
    _table.makeUnique()
    return .some(_table.remove(at: bucket).value)
  }

  public mutating func removeAll(keepingCapacity keepCapacity: Bool = false) { _table.removeAll(keepingCapacity: keepCapacity) }

  // MARK: Merging and transforming

  mutating func _merge(_ key: Key, _ value: Value, _ combine: (Value, Value) throws -> Value) rethrows {
    let hash = _table.hash(key)
    let bucket = _table.find(key, hash: hash)
    if bucket < 0 {
      _ = _table.insertNew(key, value, hash: hash)
    } else {
      let combined = try combine(_table.value(at: bucket), value)
      _table.makeUnique()
      UnsafeMutablePointer<Value>(_rawValue: _table.valueAddress(bucket)).pointee = combined
    }
  }

  public mutating func merge<S: Sequence>(_ other: S, uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows
  where S.Element == (Key, Value) {
    for pair in other { try _merge(pair.0, pair.1, combine) }
  }

  public mutating func merge(_ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows {
    for pair in other { try _merge(pair.key, pair.value, combine) }
  }

  public consuming func merging<S: Sequence>(
    _ other: S, uniquingKeysWith combine: (Value, Value) throws -> Value
  ) rethrows -> [Key: Value] where S.Element == (Key, Value) {
    var result = consume self
    try result.merge(other, uniquingKeysWith: combine)
    return result
  }

  public consuming func merging(_ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows -> [Key: Value] {
    var result = consume self
    try result.merge(other, uniquingKeysWith: combine)
    return result
  }

  mutating func _insertNew(_ key: Key, _ value: Value) { _ = _table.insertNew(key, value, hash: _table.hash(key)) }

  public func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> [Key: T] {
    Dictionary<Key, T>(_table: try _table.mapValues(transform))
  }

  public func compactMapValues<T>(_ transform: (Value) throws -> T?) rethrows -> [Key: T] {
    var result = Dictionary<Key, T>()
    for pair in self {
      if let value = try transform(pair.value) { result._insertNew(pair.key, value) }
    }
    return result
  }

  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Key: Value] {
    Dictionary<Key, Value>(_table: try _table.filter { try isIncluded((key: _table.key(at: $0), value: _table.value(at: $0))) })
  }
}

extension Dictionary: Equatable where Value: Equatable {
  public static func == (lhs: [Key: Value], rhs: [Key: Value]) -> Bool {
    if lhs.count != rhs.count { return false }
    if lhs._table.isSame(as: rhs._table) { return true }
    for pair in lhs {
      guard let value = rhs[pair.key], value == pair.value else { return false }
    }
    return true
  }
}

extension Dictionary: Hashable where Value: Hashable {
  /// Adds up the entries' hashes, so that their order does not matter.
  public func hash(into hasher: inout Hasher) {
    var sum = 0
    for pair in self {
      var entry = hasher
      pair.key.hash(into: &entry)
      pair.value.hash(into: &entry)
      sum &+= entry.finalize()
    }
    sum.hash(into: &hasher)
  }
}

extension Dictionary: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { _describePairs(self) }
  public var debugDescription: String { description }
}

public func _convertDictionary<K: Hashable, V, L: Hashable, W>(
  _ source: [K: V], _ convertKey: (K) -> L, _ convertValue: (V) -> W
) -> [L: W] {
  var result = Dictionary<L, W>(minimumCapacity: source.count)
  for pair in source { result.updateValue(convertValue(pair.value), forKey: convertKey(pair.key)) }
  return result
}
