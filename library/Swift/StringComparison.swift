// Comparing and hashing text. Canonically equivalent strings are equal; the order is that of their NFC scalars.
import Builtin

@_silgen_name("apus_text_compare")
func _compareText(
  _ low: UInt64, _ high: UInt64, _ start: Int, _ end: Int,
  _ otherLow: UInt64, _ otherHigh: UInt64, _ otherStart: Int, _ otherEnd: Int
) -> Int

@_silgen_name("apus_text_digest")
func _digestText(_ low: UInt64, _ high: UInt64, _ start: Int, _ end: Int, _ seed: UInt64, _ second: inout UInt64) -> UInt64

extension String {
  /// Negative, zero or positive, as this range of bytes comes before, with or after the other.
  @inline(__always)
  func _compare(_ start: Int, _ end: Int, _ other: String, _ otherStart: Int, _ otherEnd: Int) -> Int {
    _compareText(_low, _high, start, end, other._low, other._high, otherStart, otherEnd)
  }

  @inline(never)
  func _compareWhole(_ other: String) -> Int {
    // Most ASCII strings differ within their first two words.
    if _both(_isKnownASCII, other._isKnownASCII) {
      let (mine, theirs) = (_firstBytes, other._firstBytes)
      if mine.low != theirs.low { return mine.low.byteSwapped < theirs.low.byteSwapped ? -1 : 1 }
      if mine.high != theirs.high { return mine.high.byteSwapped < theirs.high.byteSwapped ? -1 : 1 }
    }
    return _compare(0, _count, other, 0, other._count)
  }

  /// Sixteen bytes, with zeros past the end.
  @inline(__always)
  var _firstBytes: _SmallBytes {
    if _isSmall { return _smallBytes }
    let bytes: _SmallBytes = Builtin.loadRaw(_largeStart)
    return _fastPath(_largeCount >= 16) ? bytes : bytes.extracting(0, count: _largeCount)
  }

  @inline(__always)
  public static func == (lhs: String, rhs: String) -> Bool {
    if _both(lhs._low == rhs._low, lhs._high == rhs._high) { return true }
    if _fastPath(lhs._high & rhs._high >= 0xE000_0000_0000_0000) { return false }
    return lhs._compareWhole(rhs) == 0
  }

  /// Big-endian words order small ASCII strings, and the count in the last byte breaks ties.
  @inline(__always)
  public static func < (lhs: String, rhs: String) -> Bool {
    if _slowPath(lhs._high & rhs._high < 0xE000_0000_0000_0000) { return lhs._compareWhole(rhs) < 0 }
    if lhs._low != rhs._low { return lhs._low.byteSwapped < rhs._low.byteSwapped }
    return lhs._high.byteSwapped < rhs._high.byteSwapped
  }

  @inline(__always)
  public func hash(into hasher: inout Hasher) {
    if _isSmallASCII {
      hasher._mix(_low)
      hasher._mix(_high)
    } else {
      _hash(0, _count, into: &hasher)
    }
  }

  /// The digest of text that normalises to a small ASCII string is that string's two words.
  func _hash(_ start: Int, _ end: Int, into hasher: inout Hasher) {
    var second: UInt64 = 0
    hasher._mix(_digestText(_low, _high, start, end, hasher._state, &second))
    hasher._mix(second)
  }
}

@_silgen_name("apus_text_normalise")
func _normalise(_ low: UInt64, _ high: UInt64, _ composes: Int, _ scalars: UnsafeMutablePointer<UInt32>) -> Int

extension String {
  /// Normalization Form C, or D. Neither has more scalars than twice the text's bytes.
  public func _normalized(composes: Bool) -> String {
    if _isKnownASCII { return self }
    let scalars = UnsafeMutablePointer<UInt32>.allocate(capacity: _count * 2)
    defer { scalars.deallocate() }
    return String(decoding: UnsafeBufferPointer<UInt32>(start: scalars, count: _normalise(_low, _high, composes._asInt, scalars)), as: UTF32.self)
  }
}

extension Substring {
  public static func == (lhs: Substring, rhs: Substring) -> Bool { lhs._compare(rhs) == 0 }
  public static func < (lhs: Substring, rhs: Substring) -> Bool { lhs._compare(rhs) < 0 }
  public func hash(into hasher: inout Hasher) { base._hash(_startOffset, _endOffset, into: &hasher) }
}

extension StringProtocol {
  @inline(__always)
  func _compare<Other: StringProtocol>(_ other: Other) -> Int {
    _wholeText._compare(_startOffset, _endOffset, other._wholeText, other._startOffset, other._endOffset)
  }

  public static func == <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) == 0 }
  public static func != <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) != 0 }
  public static func < <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) < 0 }
  public static func <= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) <= 0 }
  public static func > <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) > 0 }
  public static func >= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) >= 0 }

  // These settle the choice between the mixed operators above and those of `Comparable` and `Equatable`.
  @_transparent public static func != (lhs: Self, rhs: Self) -> Bool { !_areEqual(lhs, rhs) }
  @_transparent public static func <= (lhs: Self, rhs: Self) -> Bool { !_isLess(rhs, lhs) }
  @_transparent public static func >= (lhs: Self, rhs: Self) -> Bool { !_isLess(lhs, rhs) }
  @_transparent public static func > (lhs: Self, rhs: Self) -> Bool { _isLess(rhs, lhs) }

  public func hasPrefix<Prefix: StringProtocol>(_ prefix: Prefix) -> Bool {
    _substring._hasPrefix(prefix._substring)
  }

  public func hasSuffix<Suffix: StringProtocol>(_ suffix: Suffix) -> Bool {
    _substring._hasSuffix(suffix._substring)
  }
}

// These give `text.hasPrefix` a type where it is not called.
extension String {
  public func hasPrefix(_ prefix: String) -> Bool { _substring._hasPrefix(prefix._substring) }
  public func hasSuffix(_ suffix: String) -> Bool { _substring._hasSuffix(suffix._substring) }
}

// Affixes match whole characters. Bytes decide unless the first difference involves more than ASCII.
extension Substring {
  /// Whether whole characters between two offsets equal `other`. It is a shortcut, and may miss other spellings.
  func _holds(_ other: Substring, from start: Int, to end: Int) -> Bool {
    base._isCharacterBoundary(start, _startOffset, _endOffset) && base._isCharacterBoundary(end, _startOffset, _endOffset)
      && base._compare(start, end, other.base, other._startOffset, other._endOffset) == 0
  }

  func _hasPrefix(_ prefix: Substring) -> Bool {
    let length = prefix._endOffset &- prefix._startOffset
    if length > 15 && _holds(prefix, from: _startOffset, to: _startOffset &+ length) { return true }
    var mine = _startOffset
    var theirs = prefix._startOffset
    while theirs < prefix._endOffset {
      if mine == _endOffset { return false }
      let byte = base._byte(at: mine)
      let expected = prefix.base._byte(at: theirs)
      if byte | expected >= 0x80 { return starts(with: prefix) }
      if byte != expected { return false }
      mine &+= 1
      theirs &+= 1
    }
    return mine == _startOffset || base._characterEnd(mine &- 1, _endOffset) == mine
  }

  func _hasSuffix(_ suffix: Substring) -> Bool {
    let length = suffix._endOffset &- suffix._startOffset
    if length > 15 && _holds(suffix, from: _endOffset &- length, to: _endOffset) { return true }
    var mine = _endOffset
    var theirs = suffix._endOffset
    while theirs > suffix._startOffset {
      if mine == _startOffset { return false }
      mine &-= 1
      theirs &-= 1
      let byte = base._byte(at: mine)
      let expected = suffix.base._byte(at: theirs)
      if byte | expected >= 0x80 { return _endsWithCharacters(of: suffix) }
      if byte != expected { return false }
    }
    return mine == _endOffset || base._characterStart(mine &+ 1, _startOffset) == mine
  }

  func _endsWithCharacters(of suffix: Substring) -> Bool {
    let mine: ReversedCollection<Substring> = reversed()
    let theirs: ReversedCollection<Substring> = suffix.reversed()
    return mine.starts(with: theirs)
  }
}
