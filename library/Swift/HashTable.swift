// The keys and values in a `_HashBuffer`, with copy-on-write. Each entry is a key and then its value.
import Builtin

final class _OwningHashBuffer<Key: Hashable, Value>: _HashBuffer {
  deinit {
    var bucket = count == 0 ? bucketCount : occupiedBucket(from: 0)
    while bucket < bucketCount {
      let key = _offset(entries, bytes: bucket &* _HashTable<Key, Value>.stride)
      Builtin.destroy(key, Key.self)
      Builtin.destroy(_offset(key, bytes: _HashTable<Key, Value>.valueOffset), Value.self)
      bucket = occupiedBucket(from: bucket &+ 1)
    }
  }
}

struct _HashTable<Key: Hashable, Value> {
  var buffer: _HashBuffer

  @_transparent init() { buffer = Builtin.reinterpret(Builtin.emptyStorage()) }

  init(capacity: Int) {
    self.init()
    if capacity > 0 { buffer = Self.allocate(bucketCount: _bucketCount(toHold: capacity)) }
  }

  @_transparent init(buffer: _HashBuffer) { self.buffer = buffer }

  @_transparent
  static var valueOffset: Int { (MemoryLayout<Key>.size &+ MemoryLayout<Value>.alignment &- 1) & -MemoryLayout<Value>.alignment }

  @_transparent
  static var stride: Int {
    let mask = (MemoryLayout<Key>.alignment &- 1) | (MemoryLayout<Value>.alignment &- 1)
    return (valueOffset &+ MemoryLayout<Value>.size &+ mask) & ~mask
  }

  @_transparent var count: Int { buffer.count }
  @_transparent var capacity: Int { buffer.capacity }
  @_transparent func keyAddress(_ bucket: Int) -> Builtin.RawPointer { _offset(buffer.entries, bytes: bucket &* Self.stride) }
  @_transparent func valueAddress(_ bucket: Int) -> Builtin.RawPointer { _offset(keyAddress(bucket), bytes: Self.valueOffset) }
  @_transparent func key(at bucket: Int) -> Key { Builtin.place(keyAddress(bucket), Key.self) }
  @_transparent func value(at bucket: Int) -> Value { Builtin.place(valueAddress(bucket), Value.self) }

  /// Changes whenever entries move to other buckets, so that an index can tell that it is stale.
  @_transparent var age: Int32 { Int32(_truncatingBits: buffer.seed._lowWord) }

  @inline(__always) var firstGroup: Int { buffer.firstGroup(stride: Self.stride) }

  /// Such tables are equal, even if they hold NaN.
  @_transparent func isSame(as other: _HashTable<Key, Value>) -> Bool { _word(buffer) == _word(other.buffer) }

  func holds(_ bucket: Int, age: Int32) -> Bool { age == self.age && bucket._isBelow(buffer.bucketCount) && buffer.tag(bucket) >= 0x80 }

  // MARK: Searching

  @inline(__always)
  func hash(_ key: Key) -> Int {
    var hasher = Hasher(_state: buffer.seed)
    key.hash(into: &hasher)
    return hasher.finalize()
  }

  /// The bucket that holds `key`, or -1.
  @inline(__always) func find(_ key: Key) -> Int { find(key, hash: hash(key)) }

  @inline(__always)
  func find(_ key: Key, hash: Int) -> Int {
    var probe = _Probe(buffer, hash: hash)
    while let bucket = probe.next(in: buffer) {
      if _fastPath(Builtin.place(keyAddress(bucket), Key.self) == key) { return bucket }
    }
    return -1
  }

  // MARK: Deriving

  @inline(__always)
  func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> _HashTable<Key, T> {
    if count == 0 { return _HashTable<Key, T>() }
    let result = _HashTable<Key, T>(buffer: _HashTable<Key, T>.allocate(bucketCount: buffer.bucketCount))
    result.buffer.reserveBuckets(of: buffer)
    var cursor = _BucketCursor()
    while let bucket = cursor.next(in: buffer) {
      Builtin.initialize(try transform(value(at: bucket)), result.valueAddress(bucket))
      Builtin.initialize(key(at: bucket), result.keyAddress(bucket))
      result.buffer.setTag(bucket, buffer.tag(bucket))
      result.buffer.count &+= 1
    }
    return result
  }

  /// Chooses the buckets first, so that the result is built once at its size.
  @inline(__always)
  func filter(_ keeps: (Int) throws -> Bool) rethrows -> _HashTable<Key, Value> {
    var kept = Array<Int>(_capacity: count)
    var cursor = _BucketCursor()
    while let bucket = cursor.next(in: buffer) {
      if try keeps(bucket) { kept.append(bucket) }
    }
    return kept.count == count ? self : copying(kept)
  }

  func copying(_ buckets: [Int]) -> _HashTable<Key, Value> {
    var result = _HashTable<Key, Value>(capacity: buckets.count)
    for bucket in buckets { _ = result.insertNew(key(at: bucket), value(at: bucket), hash: result.hash(key(at: bucket))) }
    return result
  }

  // MARK: Changing

  @_transparent mutating func isUnique() -> Bool { Bool(_value: Builtin.isUnique(&buffer)) }

  /// Entries keep their buckets.
  @inline(__always)
  mutating func makeUnique() {
    if _slowPath(!isUnique()) { copy() }
  }

  /// Adds a key that is absent. `hash` is its hash in the table as it is now.
  @inline(__always)
  mutating func insertNew(_ key: __owned Key, _ value: __owned Value, hash: Int) -> Int {
    var current = hash
    if _slowPath(buffer.room == 0 || !isUnique()) { current = makeRoom(for: key) }
    let bucket = buffer.claimBucket(hash: current, stride: Self.stride)
    Builtin.initialize(key, keyAddress(bucket))
    Builtin.initialize(value, valueAddress(bucket))
    return bucket
  }

  /// Requires a unique table.
  @inline(__always)
  mutating func remove(at bucket: Int) -> (key: Key, value: Value) {
    let key: Key = Builtin.take(keyAddress(bucket))
    let value: Value = Builtin.take(valueAddress(bucket))
    buffer.releaseBucket(bucket, stride: Self.stride)
    return (key: key, value: value)
  }

  mutating func reserve(_ wanted: Int) {
    if wanted > capacity { rehash(bucketCount: _bucketCount(toHold: wanted)) }
  }

  mutating func removeAll(keepingCapacity: Bool) {
    if count > 0 || !keepingCapacity { self = _HashTable<Key, Value>(capacity: keepingCapacity ? capacity : 0) }
  }

  /// Returns the key's hash afterwards.
  @inline(never)
  mutating func makeRoom(for key: Key) -> Int {
    if buffer.room > 0 { copy() } else { rehash(bucketCount: buffer.grownBucketCount) }
    return hash(key)
  }

  @inline(never)
  static func allocate(bucketCount: Int) -> _HashBuffer {
    let bytes = (bucketCount | 8) + bucketCount * stride + _gapBytes(ofBuckets: bucketCount)
    let fresh: _HashBuffer
    if _both(_isPOD(Key.self), _isPOD(Value.self)) {
      fresh = Builtin.allocWithTail(_HashBuffer.self, bytes._value)
    } else {
      fresh = Builtin.allocWithTail(_OwningHashBuffer<Key, Value>.self, bytes._value)
    }
    fresh.prepare(bucketCount: bucketCount, stride: stride)
    return fresh
  }

  @inline(never)
  mutating func copy() {
    let fresh = Self.allocate(bucketCount: buffer.bucketCount)
    fresh.copyBits(of: buffer, stride: Self.stride)
    if !_both(_isPOD(Key.self), _isPOD(Value.self)) {
      var cursor = _BucketCursor()
      while let bucket = cursor.next(in: buffer) {
        let entry = _offset(fresh.entries, bytes: bucket &* Self.stride)
        Builtin.initialize(key(at: bucket), entry)
        Builtin.initialize(value(at: bucket), _offset(entry, bytes: Self.valueOffset))
      }
    }
    buffer = fresh
  }

  @inline(never)
  mutating func rehash(bucketCount: Int) {
    let fresh = _HashTable<Key, Value>(buffer: Self.allocate(bucketCount: bucketCount))
    if count > 0 {
      if bucketCount == buffer.bucketCount { fresh.buffer.reseed(after: buffer) }
      makeUnique()
      var cursor = _BucketCursor()
      while let source = cursor.next(in: buffer) {
        let entry = keyAddress(source)
        let bucket = fresh.buffer.claimBucket(hash: fresh.hash(Builtin.place(entry, Key.self)), stride: Self.stride)
        Builtin.memcpy(fresh.keyAddress(bucket), entry, Self.stride._value)
      }
      buffer.count = 0
    }
    self = fresh
  }
}
