// The buckets of the open-addressing table behind `Dictionary` and `Set`.
//
// Each bucket has a tag byte: 0 if empty, 1 if its entry was removed, and otherwise 0x80 plus seven bits of the
// hash. A search tests a group of eight tags at once, and stops at the first group with an empty bucket.
// The tags start at byte 56, so the shared empty storage reads as one empty group. The entries follow the tags.
//
// A large table ends with its *gaps*: a bit for each run of 64 buckets, set when a removal leaves the run empty, and then
// its *wide gaps*: a bit for each word of those that is all set. A work list empties the front of a table again and
// again, and these let the search for its first entry skip that.
import Builtin

class _HashBuffer {
  final var count: Int
  /// How many more empty buckets may be filled.
  final var room: Int
  /// No bucket before this one is occupied, which keeps draining a table from the front linear.
  final var lowestGroup: Int
  /// Selects the first bucket of a group from a hash.
  final var groupMask: Int
  /// Differs with the size, so that copying one table into another in order does not pile up, and after a rebuild.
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

  final var capacity: Int { _word(self) == _word(Builtin.emptyStorage()) ? 0 : _capacity(ofBuckets: bucketCount) }

  /// The size for a table that is out of room. One that is mostly removed entries is rebuilt at the same size.
  final var grownBucketCount: Int { count < capacity / 2 ? bucketCount : _bucketCount(toHold: capacity &+ 1) }

  final func prepare(bucketCount: Int, stride: Int) {
    count = 0
    room = _capacity(ofBuckets: bucketCount)
    lowestGroup = 0
    groupMask = bucketCount &- 8
    seed = _foldedProduct(_processHashSeed() ^ UInt64(bucketCount), 0xA076_1D64_78BD_642F)
    let empty: UInt8 = 0
    Builtin.memset(tags, empty._value, bucketCount._value)
    if hasGaps { Builtin.memset(gapWord(ofBucket: 0, stride: stride), empty._value, _gapBytes(ofBuckets: bucketCount)._value) }
  }

  final func reseed(after other: _HashBuffer) { seed = _foldedProduct(other.seed &+ 1, 0xA076_1D64_78BD_642F) }

  /// Requires a buffer of the same size.
  final func copyBits(of other: _HashBuffer, stride: Int) {
    if other.count == 0 { return }
    Builtin.memcpy(tags, other.tags, ((bucketCount | 8) &+ bucketCount &* stride)._value)
    seed = other.seed
    count = other.count
    room = other.room
    lowestGroup = other.lowestGroup
  }

  /// Marks as removed each bucket that is not empty in a buffer of the same size, so that its entries can move in
  /// without being hashed again.
  final func reserveBuckets(of other: _HashBuffer) {
    for first in stride(from: 0, to: bucketCount, by: 8) {
      Builtin.storeRaw((~_zeroBytes(other.group(first)) & 0x8080_8080_8080_8080) &>> 7, _offset(tags, bytes: first))
    }
    seed = other.seed
    room = other.room
  }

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
  final func claimBucket(hash: Int, stride: Int) -> Int {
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
    if hasGaps && _slowPath(gaps(from: bucket, stride: stride) & 1 == 1) { fillGap(at: bucket, stride: stride) }
    return bucket
  }

  /// No search has passed a group that still has an empty bucket, so there the bucket can be empty again.
  @inline(__always)
  final func releaseBucket(_ bucket: Int, stride: Int) {
    let canEmpty = _zeroBytes(group(bucket & -8)) != 0
    setTag(bucket, canEmpty ? 0 : 1)
    room = room &+ canEmpty._asInt
    count = count &- 1
    if hasGaps && _slowPath(group(bucket & -8) & 0x8080_8080_8080_8080 == 0) { noteGap(at: bucket, stride: stride) }
    var budget = 4
    while group(lowestGroup) & 0x8080_8080_8080_8080 == 0 && lowestGroup < groupMask && budget > 0 {
      lowestGroup = lowestGroup &+ 8
      budget = budget &- 1
    }
  }

  // MARK: Gaps

  @_transparent final var hasGaps: Bool { _gapBytes(ofBuckets: bucketCount) > 0 }

  @_transparent
  final func gapWord(ofBucket bucket: Int, stride: Int) -> Builtin.RawPointer {
    _offset(entries, bytes: bucketCount &* stride &+ bucket &>> 12 &* 8)
  }

  @_transparent
  final func wideGapWord(ofBucket bucket: Int, stride: Int) -> Builtin.RawPointer {
    _offset(gapWord(ofBucket: bucketCount, stride: stride), bytes: 8 &+ bucket &>> 18 &* 8)
  }

  /// What is left of a word of gaps, from the bit for `bucket` on.
  @_transparent
  final func gaps(from bucket: Int, stride: Int) -> UInt {
    (Builtin.loadRaw(gapWord(ofBucket: bucket, stride: stride)) as UInt) &>> (bucket &>> 6)
  }

  @inline(never)
  final func fillGap(at bucket: Int, stride: Int) {
    _setBit(bucket &>> 6, of: gapWord(ofBucket: bucket, stride: stride), to: false)
    _setBit(bucket &>> 12, of: wideGapWord(ofBucket: bucket, stride: stride), to: false)
  }

  /// What a work list leaves behind crowds into the last buckets. So a gap costs room, which brings on a new seed.
  @inline(never)
  final func noteGap(at bucket: Int, stride: Int) {
    guard isRunEmpty(from: bucket & -64) else { return }
    if room > 0 { room &-= 1 }
    _setBit(bucket &>> 6, of: gapWord(ofBucket: bucket, stride: stride), to: true)
    if gaps(from: bucket & -4096, stride: stride) == UInt.max {
      _setBit(bucket &>> 12, of: wideGapWord(ofBucket: bucket, stride: stride), to: true)
    }
  }

  @inline(__always)
  final func isRunEmpty(from first: Int) -> Bool {
    var all: UInt64 = 0
    for index in 0..<8 { all |= group(first &+ index &* 8) }
    return all & 0x8080_8080_8080_8080 == 0
  }

  /// A group that no occupied bucket comes before.
  @inline(__always)
  final func firstGroup(stride: Int) -> Int { hasGaps ? pastGaps(stride: stride) : lowestGroup }

  @inline(never)
  final func pastGaps(stride: Int) -> Int {
    if group(lowestGroup) & 0x8080_8080_8080_8080 != 0 { return lowestGroup }
    var first = lowestGroup & -64
    while first < bucketCount {
      let wide = (Builtin.loadRaw(wideGapWord(ofBucket: first, stride: stride)) as UInt) &>> (first &>> 12)
      let narrow = gaps(from: first, stride: stride)
      if wide & 1 == 1 {
        first = first & -4096 &+ (~wide).trailingZeroBitCount &* 4096
      } else if narrow & 1 == 1 {
        first = first &+ (~narrow).trailingZeroBitCount &* 64
      } else if isRunEmpty(from: first) {
        first = first &+ 64
      } else {
        break
      }
    }
    return first
  }
}

/// The position counts modulo 64.
@_transparent
func _setBit(_ position: Int, of address: Builtin.RawPointer, to isSet: Bool) {
  let word: Int = Builtin.loadRaw(address), bit: Int = 1 &<< position
  Builtin.storeRaw(isSet ? word | bit : word & ~bit, address)
}

@_transparent func _tag(of hash: Int) -> UInt8 { UInt8(_truncatingBits: hash._lowWord &>> 56) | 0x80 }

/// The top bit of each byte that is zero.
@_transparent
func _zeroBytes(_ word: UInt64) -> UInt64 {
  let low: UInt64 = 0x7F7F_7F7F_7F7F_7F7F
  return ~((word & low &+ low) | word | low)
}

@_transparent func _gapBytes(ofBuckets bucketCount: Int) -> Int { bucketCount < 1024 ? 0 : bucketCount &>> 9 &+ bucketCount &>> 18 &* 8 &+ 16 }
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

/// Visits the buckets whose tags match a hash, until a group shows that there are no more.
struct _Probe {
  let pattern: UInt64
  var first: Int
  var step: Int
  var group: UInt64
  var matches: UInt64

  @inline(__always)
  init(_ buffer: _HashBuffer, hash: Int) {
    pattern = UInt64(_tag(of: hash)) &* 0x0101_0101_0101_0101
    first = hash & buffer.groupMask
    step = 0
    group = buffer.group(first)
    matches = _zeroBytes(group ^ pattern)
  }

  @inline(__always)
  mutating func next(in buffer: _HashBuffer) -> Int? {
    while matches == 0 {
      if _fastPath(_zeroBytes(group) != 0) { return nil }
      step = step &+ 8
      first = (first &+ step) & buffer.groupMask
      group = buffer.group(first)
      matches = _zeroBytes(group ^ pattern)
    }
    let bucket = first &+ matches.trailingZeroBitCount &>> 3
    matches = matches & (matches &- 1)
    return Int(_value: Builtin.assumeNonNegative(bucket._value))
  }
}
