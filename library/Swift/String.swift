// A string's representation, and everything that works on its bytes. They are always valid UTF-8.
//
//   small    up to 15 bytes in place, then zeros; the last byte is 0xE0 (ASCII) or 0xA0, plus the count
//   literal  the count and an ASCII flag; the text's address minus 32, with the top bit set
//   heap     the same first word; a `_Buffer` with 16 spare bytes past its capacity, then a word for the runtime
//
// A small string's ASCII flag is exact. A longer one's may be clear although it is all ASCII.
import Builtin

/// Sixteen bytes in two words, the first byte lowest.
struct _SmallBytes {
  var low: UInt64
  var high: UInt64

  @_transparent
  mutating func prepend(_ byte: UInt64) {
    high = high &<< 8 | low &>> 56
    low = low &<< 8 | byte
  }

  /// Moves every byte `count` places later, for a count below 16.
  @inline(__always)
  func shiftedUp(_ count: Int) -> _SmallBytes {
    let bits = UInt64(_value: (count &* 8)._value)
    if count >= 8 { return _SmallBytes(low: 0, high: low &<< bits) }
    return _SmallBytes(low: low &<< bits, high: high &<< bits | (low &>> 1) &>> (63 &- bits))
  }

  /// Keeps `count` bytes from `start`, both below 16, and puts them first.
  @inline(__always)
  func extracting(_ start: Int, count: Int) -> _SmallBytes {
    let bits = UInt64(_value: (start &* 8)._value)
    let rest = high &>> bits
    let first = start >= 8 ? rest : low &>> bits | (high &<< 1) &<< (63 &- bits)
    let one: UInt64 = 1
    let mask = one &<< UInt64(_value: (count &* 8)._value) &- 1
    return count >= 8 ? _SmallBytes(low: first, high: rest & mask) : _SmallBytes(low: first & mask, high: 0)
  }
}

/// Returns whether the bytes are all ASCII.
@_silgen_name("apus_copy_text") func _copyText(_ target: Builtin.RawPointer, _ source: Builtin.RawPointer, _ count: Int) -> Bool

public struct String {
  var _countAndFlags: Builtin.Int64
  var _object: Builtin.BridgeObject

  @_transparent
  init(_low low: UInt64, high: UInt64) {
    _countAndFlags = low._value
    _object = Builtin.reinterpret(high)
  }

  @_transparent public init() { self = "" }

  /// Requires the bytes past `count` to be zero.
  @inline(__always)
  init(_small bytes: _SmallBytes, count: Int) {
    let tag: UInt64 = (bytes.low | bytes.high) & 0x8080_8080_8080_8080 == 0 ? 0xE0 : 0xA0
    self.init(_low: bytes.low, high: bytes.high | (tag | UInt64(_value: count._value)) &<< 56)
  }

  @_transparent
  init(_ascii byte: UInt8) { self.init(_low: UInt64(_value: Builtin.uresize(byte._value)), high: 0xE100_0000_0000_0000) }

  /// Copies valid UTF-8.
  @inline(__always)
  init(_copying start: Builtin.RawPointer, count: Int, isASCII: Bool) {
    if count <= 15 {
      var bytes = _SmallBytes(low: 0, high: 0)
      Builtin.memcpy(Builtin.addressOf(&bytes), start, count._value)
      self.init(_small: bytes, count: count)
    } else {
      self.init()
      _reallocate(capacity: count)
      Builtin.memcpy(_largeStart, start, count._value)
      _setLargeCount(count, isASCII: isASCII)
    }
  }

  /// Copies bytes, and finds out whether they are ASCII.
  init(_scanning start: Builtin.RawPointer, count: Int) {
    if count <= 15 {
      self.init(_copying: start, count: count, isASCII: false)
    } else {
      self.init()
      _reallocate(capacity: count)
      _setLargeCount(count, isASCII: _copyText(_largeStart, start, count))
    }
  }

  @_transparent var _low: UInt64 { UInt64(_value: _countAndFlags) }
  @_transparent var _high: UInt64 { Builtin.reinterpret(_object) }
  @_transparent var _isSmall: Bool { _high & 0x2000_0000_0000_0000 != 0 }
  @_transparent var _isSmallASCII: Bool { _high >= 0xE000_0000_0000_0000 }
  @_transparent var _smallCount: Int { Int(_value: (_high &>> 56 & 15)._value) }
  @_transparent var _largeCount: Int { Int(_value: (_low & 0xFFFF_FFFF_FFFF)._value) }
  @_transparent var _largeStart: Builtin.RawPointer { Builtin.reinterpret((_high & 0x0FFF_FFFF_FFFF_FFFF) &+ 32) }
  @inline(__always) var _count: Int { _isSmall ? _smallCount : _largeCount }
  @inline(__always) public var _isKnownASCII: Bool { _isSmall ? _isSmallASCII : _low >= 0x8000_0000_0000_0000 }
  @_transparent var _smallBytes: _SmallBytes { _SmallBytes(low: _low, high: _high & 0x00FF_FFFF_FFFF_FFFF) }

  @inline(__always)
  func _byte(at offset: Int) -> UInt8 {
    if _isSmall {
      let word = offset < 8 ? _low : _high
      return UInt8(_value: Builtin.uresize((word &>> UInt64(_value: (offset &* 8)._value))._value))
    }
    return Builtin.loadRaw(_offset(_largeStart, bytes: offset))
  }

  /// Up to 15 bytes. Other storage holds at least 16, so one whole load is always in bounds.
  @inline(__always)
  func _bytes(from start: Int, count: Int) -> _SmallBytes {
    if _isSmall { return _smallBytes.extracting(start, count: count) }
    let first = start &+ count > 16 ? start &+ count &- 16 : 0
    let window: _SmallBytes = Builtin.loadRaw(_offset(_largeStart, bytes: first))
    return window.extracting(start &- first, count: count)
  }

  /// The bytes between two scalar boundaries.
  @inline(__always)
  public func _extract(_ start: Int, _ end: Int) -> String {
    let count = end &- start
    if count <= 15 { return String(_small: _bytes(from: start, count: count), count: count) }
    return _extractLarge(start, count: count)
  }

  func _extractLarge(_ start: Int, count: Int) -> String {
    if count == _largeCount { return self }
    return String(_scanning: _offset(_largeStart, bytes: start), count: count)
  }

  @inline(__always)
  public func _withBytes<R>(_ start: Int, _ end: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> R) rethrows -> R {
    var spill = _smallBytes
    let text = _isSmall ? Builtin.addressOf(&spill) : _largeStart
    _rebindMemory(text)
    return try body(UnsafeBufferPointer<UInt8>(_start: _offset(text, bytes: start), count: end &- start))
  }
}

// MARK: Changing the bytes

extension String {
  /// The bytes that can be written in place, or -1 if the storage is small, a literal or shared.
  @inline(__always)
  mutating func _uniqueCapacity() -> Int {
    if _high >= 0x8000_0000_0000_0000 { return -1 }
    if !Bool(_value: Builtin.isUnique(&_object)) { return -1 }
    let buffer: _Buffer = Builtin.reinterpret(_object)
    return buffer.doubledCapacity &>> 1
  }

  @_transparent
  mutating func _setLargeCount(_ count: Int, isASCII: Bool) {
    _countAndFlags = (count | isASCII._asInt &<< 63)._value
  }

  /// A string's buffer uses its count and its last word for UTF-16 positions that runtime/text/utf16.cpp found.
  @_transparent
  func _forgetUTF16Position() {
    let buffer: _Buffer = Builtin.reinterpret(_object)
    buffer.count = 0
    Builtin.storeRaw(0 as Int, _offset(buffer.start, bytes: buffer.doubledCapacity &>> 1 &+ 16))
  }

  /// Makes the storage a unique buffer that holds `needed` bytes, growing geometrically.
  @inline(__always)
  mutating func _reserve(_ needed: Int) {
    let capacity = _uniqueCapacity()
    if _slowPath(needed > capacity) { _reallocate(capacity: needed > capacity &* 2 ? needed : capacity &* 2) }
  }

  @inline(never)
  mutating func _reallocate(capacity wanted: Int) {
    let capacity = (wanted + 7) & -16 + 8
    let buffer = Builtin.allocWithTail(_Buffer.self, (capacity + 24)._value)
    buffer.doubledCapacity = capacity &* 2
    let count = _count
    let isASCII = _isKnownASCII
    if _isSmall { Builtin.storeRaw(_smallBytes, buffer.start) } else { Builtin.memcpy(buffer.start, _largeStart, count._value) }
    _object = Builtin.reinterpret(buffer)
    _forgetUTF16Position()
    _setLargeCount(count, isASCII: isASCII)
  }

  /// Appends the bytes between two scalar boundaries of `other`.
  mutating func _append(_ other: String, _ start: Int, _ end: Int) {
    let added = end &- start
    if added <= 15 { return _append(other._bytes(from: start, count: added), count: added) }
    let count = _count
    if count == 0 && _isSmall && added == other._largeCount {
      self = other
      return
    }
    _reserve(count &+ added)
    let (target, source) = (_offset(_largeStart, bytes: count), _offset(other._largeStart, bytes: start))
    var isASCII = _isKnownASCII
    if other._isKnownASCII || !isASCII { Builtin.memcpy(target, source, added._value) } else { isASCII = _copyText(target, source, added) }
    _setLargeCount(count &+ added, isASCII: isASCII)
  }

  @inline(__always)
  mutating func _append(_ bytes: _SmallBytes, count added: Int) {
    let count = _count
    let total = count &+ added
    if total <= 15 && _isSmall {
      let tail = bytes.shiftedUp(count)
      self = String(_small: _SmallBytes(low: _low | tail.low, high: _smallBytes.high | tail.high), count: total)
      return
    }
    _reserve(total)
    Builtin.storeRaw(bytes, _offset(_largeStart, bytes: count))
    let isASCII = (bytes.low | bytes.high) & 0x8080_8080_8080_8080 == 0
    _setLargeCount(total, isASCII: _both(_low >= 0x8000_0000_0000_0000, isASCII))
  }

  mutating func _appendASCII(_ byte: UInt8) { _append(_SmallBytes(low: UInt64(byte), high: 0), count: 1) }

  /// Replaces the bytes between two scalar boundaries.
  mutating func _replace(_ start: Int, _ end: Int, with other: String) {
    let count = _count
    _check(_both(start >= 0, end <= count), "String index range is out of bounds")
    let added = other._count
    let total = count &- (end &- start) &+ added
    if total > _uniqueCapacity() {
      let old = self
      self = String()
      if total > 15 { _reallocate(capacity: total > count ? Swift.max(total, count &* 2) : total) }
      _append(old, 0, start)
      _append(other, 0, added)
      _append(old, end, count)
      return
    }
    _forgetUTF16Position()
    let gap = _offset(_largeStart, bytes: start)
    Builtin.memmove(_offset(gap, bytes: added), _offset(_largeStart, bytes: end), (count &- end)._value)
    var spill = other._smallBytes
    Builtin.memcpy(gap, other._isSmall ? Builtin.addressOf(&spill) : other._largeStart, added._value)
    _setLargeCount(total, isASCII: _isKnownASCII && other._isKnownASCII)
  }

  public mutating func append(_ other: String) {
    if other._isSmall { _append(other._smallBytes, count: other._smallCount) } else { _append(other, 0, other._largeCount) }
  }

  @inline(__always) public mutating func append(_ character: Character) { append(character._text) }
  @inline(__always) public mutating func append(contentsOf other: String) { append(other) }
  public mutating func append(contentsOf other: Substring) { _append(other.base, other._startOffset, other._endOffset) }

  public mutating func append<S: Sequence>(contentsOf characters: S) where S.Element == Character {
    if _isSameType(S.self, String.self) { return append(unsafeBitCast(characters, to: String.self)) }
    if _isSameType(S.self, Substring.self) {
      let slice: Substring = unsafeBitCast(characters, to: Substring.self)
      return _append(slice.base, slice._startOffset, slice._endOffset)
    }
    for character in characters { append(character._text) }
  }

  public mutating func reserveCapacity(_ n: Int) {
    if n > 15 && n > _uniqueCapacity() { _reallocate(capacity: Swift.max(n, _count)) }
  }

  public mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
    if keepCapacity && _uniqueCapacity() >= 0 {
      _forgetUTF16Position()
      _setLargeCount(0, isASCII: true)
    } else {
      self = String()
    }
  }

  public static func + (lhs: consuming String, rhs: String) -> String {
    var result = consume lhs
    result.append(rhs)
    return result
  }

  @_transparent public static func += (lhs: inout String, rhs: String) { lhs.append(rhs) }
}

// MARK: Literals

extension String: ExpressibleByStringInterpolation, _ExpressibleByBuiltinStringLiteral {
  public typealias StringLiteralType = String
  public typealias ExtendedGraphemeClusterLiteralType = String
  public typealias UnicodeScalarLiteralType = String
  public typealias StringInterpolation = DefaultStringInterpolation

  @_transparent public init(stringLiteral value: String) { self = value }
  @_transparent public init(stringInterpolation: DefaultStringInterpolation) { self = stringInterpolation._text }
  public init(_builtinUnicodeScalarLiteral value: Builtin.Int32) { self.init(Unicode.Scalar(_value: UInt32(_value: value))) }

  @inline(__always)
  public init(
    _builtinExtendedGraphemeClusterLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64,
    isASCII: Builtin.Int1
  ) {
    self.init(_builtinStringLiteral: start, utf8CodeUnitCount: utf8CodeUnitCount, isASCII: isASCII)
  }

  @inline(__always)
  public init(_builtinStringLiteral start: Builtin.RawPointer, utf8CodeUnitCount: Builtin.Int64, isASCII: Builtin.Int1) {
    self.init(_copying: start, count: Int(_value: utf8CodeUnitCount), isASCII: Bool(_value: isASCII))
  }
}
