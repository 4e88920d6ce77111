// The open-addressing table behind `Dictionary` and `Set`.
//
// Each bucket has a tag byte: 0 if empty, 1 if its entry was removed, and otherwise 0x80 plus seven bits of the
// hash. A search tests a group of eight tags at once, and stops at the first group with an empty bucket.
// The tags start at byte 56, so the shared empty storage reads as one empty group. The entries follow the tags.
import Builtin

class _HashBuffer {
  final var count: Int
  /// How many more empty buckets may be filled.
  final var room: Int
  /// No bucket before this one is occupied, which keeps draining a table from the front linear.
  final var lowestGroup: Int
  /// Selects the first bucket of a group from a hash.
  final var groupMask: Int
  /// Differs with the size, so that copying one table into another in order does not pile up.
  final var seed: UInt64

  private init() {
    count = 0
    room = 0
    lowestGroup = 0
    groupMask = 0
    seed = 0
  }

  @_transparent
  final var tags: Builtin.RawPointer {
    let object: Builtin.RawPointer = Builtin.reinterpret(self)
    return _offset(object, bytes: 56)
  }

  @_transparent final var bucketCount: Int { groupMask &+ 8 }
  @_transparent final var entries: Builtin.RawPointer { _offset(tags, bytes: bucketCount | 8) }
  @_transparent final func group(_ first: Int) -> UInt64 { Builtin.loadRaw(_offset(tags, bytes: first)) }
  @_transparent final func tag(_ bucket: Int) -> UInt8 { Builtin.loadRaw(_offset(tags, bytes: bucket)) }
  @_transparent final func setTag(_ bucket: Int, _ tag: UInt8) { Builtin.storeRaw(tag, _offset(tags, bytes: bucket)) }

  /// The first occupied bucket from `start` on, or the bucket count.
  @inline(__always)
  final func occupiedBucket(from start: Int) -> Int {
    var first = start
    while first < bucketCount {
      let skipped = UInt64(_value: (first &* 8)._value)
      let occupied = (group(first & -8) & 0x8080_8080_8080_8080) &>> skipped
      if occupied != 0 { return first &+ occupied.trailingZeroBitCount &>> 3 }
      first = (first | 7) &+ 1
    }
    return bucketCount
  }

  /// Takes the first free bucket for a hash. Requires room.
  @inline(__always)
  final func claimBucket(hash: Int) -> Int {
    var first = hash & groupMask
    var step = 0
    while ~group(first) & 0x8080_8080_8080_8080 == 0 {
      step = step &+ 8
      first = (first &+ step) & groupMask
    }
    let free = ~group(first) & 0x8080_8080_8080_8080
    let bucket = first &+ free.trailingZeroBitCount &>> 3
    room = room &- (tag(bucket) == 0)._asInt
    count = count &+ 1
    lowestGroup = first < lowestGroup ? first : lowestGroup
    setTag(bucket, _tag(of: hash))
    return bucket
  }

  /// No search has passed a group that still has an empty bucket, so there the bucket can be empty again.
  @inline(__always)
  final func releaseBucket(_ bucket: Int) {
    let canEmpty = _zeroBytes(group(bucket & -8)) != 0
    setTag(bucket, canEmpty ? 0 : 1)
    room = room &+ canEmpty._asInt
    count = count &- 1
    var budget = 4
    while group(lowestGroup) & 0x8080_8080_8080_8080 == 0 && lowestGroup < groupMask && budget > 0 {
      lowestGroup = lowestGroup &+ 8
      budget = budget &- 1
    }
  }
}

@_transparent func _tag(of hash: Int) -> UInt8 { UInt8(_truncatingBits: hash._lowWord &>> 56) | 0x80 }

/// The top bit of each byte that is zero.
@_transparent
func _zeroBytes(_ word: UInt64) -> UInt64 {
  let low: UInt64 = 0x7F7F_7F7F_7F7F_7F7F
  return ~((word & low &+ low) | word | low)
}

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
    if capacity > 0 { allocate(bucketCount: _bucketCount(toHold: capacity)) }
  }

  @_transparent
  static var valueOffset: Int { (MemoryLayout<Key>.size &+ MemoryLayout<Value>.alignment &- 1) & -MemoryLayout<Value>.alignment }

  @_transparent
  static var stride: Int {
    let mask = (MemoryLayout<Key>.alignment &- 1) | (MemoryLayout<Value>.alignment &- 1)
    return (valueOffset &+ MemoryLayout<Value>.size &+ mask) & ~mask
  }

  @_transparent var count: Int { buffer.count }
  var capacity: Int { _word(buffer) == _word(Builtin.emptyStorage()) ? 0 : _capacity(ofBuckets: buffer.bucketCount) }
  @_transparent func keyAddress(_ bucket: Int) -> Builtin.RawPointer { _offset(buffer.entries, bytes: bucket &* Self.stride) }
  @_transparent func valueAddress(_ bucket: Int) -> Builtin.RawPointer { _offset(keyAddress(bucket), bytes: Self.valueOffset) }
  @_transparent func key(at bucket: Int) -> Key { Builtin.place(keyAddress(bucket), Key.self) }
  @_transparent func value(at bucket: Int) -> Value { Builtin.place(valueAddress(bucket), Value.self) }

  func checked(_ bucket: Int) -> Int {
    _check(
      bucket._isBelow(buffer.bucketCount) && buffer.tag(bucket) >= 0x80, "Attempting to access elements using an invalid index")
    return bucket
  }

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
    let pattern = UInt64(_tag(of: hash)) &* 0x0101_0101_0101_0101
    var first = hash & buffer.groupMask
    var step = 0
    while true {
      let group = buffer.group(first)
      var matches = _zeroBytes(group ^ pattern)
      while matches != 0 {
        let bucket = first &+ matches.trailingZeroBitCount &>> 3
        if _fastPath(Builtin.place(keyAddress(bucket), Key.self) == key) { return Int(_value: Builtin.assumeNonNegative(bucket._value)) }
        matches = matches & (matches &- 1)
      }
      if _fastPath(_zeroBytes(group) != 0) { return -1 }
      step = step &+ 8
      first = (first &+ step) & buffer.groupMask
    }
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
    let bucket = buffer.claimBucket(hash: current)
    Builtin.initialize(key, keyAddress(bucket))
    Builtin.initialize(value, valueAddress(bucket))
    return bucket
  }

  /// Requires a unique table.
  @inline(__always)
  mutating func remove(at bucket: Int) -> (key: Key, value: Value) {
    let key: Key = Builtin.take(keyAddress(bucket))
    let value: Value = Builtin.take(valueAddress(bucket))
    buffer.releaseBucket(bucket)
    return (key: key, value: value)
  }

  mutating func reserve(_ wanted: Int) {
    if wanted > capacity { rehash(bucketCount: _bucketCount(toHold: wanted)) }
  }

  mutating func removeAll(keepingCapacity: Bool) { self = _HashTable<Key, Value>(capacity: keepingCapacity ? capacity : 0) }

  /// Returns the key's hash afterwards. A table that is mostly removed entries is rebuilt at the same size.
  @inline(never)
  mutating func makeRoom(for key: Key) -> Int {
    if buffer.room > 0 {
      copy()
    } else {
      rehash(bucketCount: count < capacity / 2 ? buffer.bucketCount : _bucketCount(toHold: capacity &+ 1))
    }
    return hash(key)
  }

  mutating func allocate(bucketCount: Int) {
    let bytes = (bucketCount | 8) + bucketCount * Self.stride
    if _isPOD(Key.self) && _isPOD(Value.self) {
      buffer = Builtin.allocWithTail(_HashBuffer.self, bytes._value)
    } else {
      buffer = Builtin.allocWithTail(_OwningHashBuffer<Key, Value>.self, bytes._value)
    }
    _prepare(buffer, bucketCount: bucketCount)
  }

  @inline(never)
  mutating func copy() {
    let old = self
    let bucketCount = old.buffer.bucketCount
    if capacity == 0 { return }
    allocate(bucketCount: bucketCount)
    Builtin.memcpy(buffer.tags, old.buffer.tags, bucketCount._value)
    buffer.count = old.count
    buffer.room = old.buffer.room
    var cursor = _BucketCursor()
    while let bucket = cursor.next(in: old.buffer) {
      Builtin.initialize(old.key(at: bucket), keyAddress(bucket))
      Builtin.initialize(old.value(at: bucket), valueAddress(bucket))
    }
    Builtin.fixLifetime(old)
  }

  @inline(never)
  mutating func rehash(bucketCount: Int) {
    makeUnique()
    let old = self
    allocate(bucketCount: bucketCount)
    if old.count == 0 { return }
    var cursor = _BucketCursor()
    while let source = cursor.next(in: old.buffer) {
      let bucket = buffer.claimBucket(hash: hash(Builtin.place(old.keyAddress(source), Key.self)))
      Builtin.memcpy(keyAddress(bucket), old.keyAddress(source), Self.stride._value)
    }
    old.buffer.count = 0
  }
}

func _prepare(_ buffer: _HashBuffer, bucketCount: Int) {
  buffer.count = 0
  buffer.room = _capacity(ofBuckets: bucketCount)
  buffer.lowestGroup = 0
  buffer.groupMask = bucketCount &- 8
  buffer.seed = _foldedProduct(_processHashSeed() ^ UInt64(bucketCount), 0xA076_1D64_78BD_642F)
  let empty: UInt8 = 0
  Builtin.memset(buffer.tags, empty._value, bucketCount._value)
}

@_transparent func _capacity(ofBuckets bucketCount: Int) -> Int { bucketCount &>> 2 &* 3 }

func _bucketCount(toHold capacity: Int) -> Int {
  var bucketCount = 8
  while _capacity(ofBuckets: bucketCount) < capacity { bucketCount = bucketCount * 2 }
  return bucketCount
}

/// Visits the occupied buckets in order, a group at a time.
struct _BucketCursor {
  var nextGroup: Int = 0
  var occupied: UInt64 = 0

  @inline(__always)
  mutating func next(in buffer: _HashBuffer) -> Int? {
    while occupied == 0 {
      if nextGroup >= buffer.bucketCount { return nil }
      occupied = buffer.group(nextGroup) & 0x8080_8080_8080_8080
      nextGroup = nextGroup &+ 8
    }
    let bucket = nextGroup &- 8 &+ occupied.trailingZeroBitCount &>> 3
    occupied = occupied & (occupied &- 1)
    return bucket
  }
}
