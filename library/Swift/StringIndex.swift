// Positions in text, and how to step between scalars and between characters.

@_silgen_name("apus_grapheme_end") func _graphemeEnd(_ low: UInt64, _ high: UInt64, _ start: Int, _ limit: Int) -> Int
@_silgen_name("apus_grapheme_start") func _graphemeStart(_ low: UInt64, _ high: UInt64, _ end: Int, _ limit: Int) -> Int
@_silgen_name("apus_count_graphemes") func _countGraphemes(_ low: UInt64, _ high: UInt64, _ start: Int, _ end: Int) -> Int

@_silgen_name("apus_utf16_offset") func _utf16OffsetOfByte(_ low: UInt64, _ high: UInt64, _ offset: Int) -> Int
@_silgen_name("apus_utf16_index") func _indexOfUTF16Offset(_ low: UInt64, _ high: UInt64, _ units: Int) -> Int

extension String {
  public struct Index: Hashable, Comparable {
    /// `_bits`, then a bit that is set if a character is known to start here.
    let _packed: Int

    @_transparent init(_bits: Int) { _packed = _bits &<< 1 }
    @_transparent public init(_offset: Int) { _packed = _offset &<< 2 }
    @_transparent init(_characterOffset offset: Int) { _packed = offset &<< 2 | 1 }

    /// Twice the offset in bytes, plus one for the second half of a UTF-16 surrogate pair.
    @_transparent var _bits: Int { _packed &>> 1 }
    @_transparent public var _offset: Int { _packed &>> 2 }
    @_transparent var _isTrailingSurrogate: Bool { _packed & 2 != 0 }
    @_transparent var _startsCharacter: Bool { _packed & 1 != 0 }

    @_transparent public static func == (lhs: Index, rhs: Index) -> Bool { lhs._bits == rhs._bits }
    @_transparent public static func < (lhs: Index, rhs: Index) -> Bool { lhs._bits < rhs._bits }
    public func hash(into hasher: inout Hasher) { _bits.hash(into: &hasher) }
  }

  /// Where the character that starts at `start` ends. No scalar below U+0300, whose first byte is 0xCC, joins
  /// the one before it, except a line feed.
  @inline(__always)
  func _characterEnd(_ start: Int, _ limit: Int) -> Int {
    let next = start &+ 1
    let byte = _byte(at: start)
    if _fastPath(_both(byte < 0x80, byte != 13) && (next == limit || _byte(at: next) < 0xCC)) { return next }
    return _graphemeEnd(_low, _high, start, limit)
  }

  /// Where the character that ends at `end` starts.
  @inline(__always)
  func _characterStart(_ end: Int, _ limit: Int) -> Int {
    let last = end &- 1
    if last == limit { return last }
    let before = _byte(at: last &- 1)
    if _fastPath(_both(_byte(at: last) | before < 0x80, before != 13)) { return last }
    return _graphemeStart(_low, _high, end, limit)
  }

  @inline(__always)
  func _character(_ start: Int, _ end: Int) -> Character {
    Character(_text: _fastPath(end &- start == 1) ? String(_ascii: _byte(at: start)) : _longCharacter(start, end))
  }

  @inline(never) func _longCharacter(_ start: Int, _ end: Int) -> String { _extract(start, end) }

  /// Rounds an index down to the start of its character, in the text between two offsets.
  @inline(__always)
  func _characterStart(containing index: Index, _ start: Int, _ end: Int) -> Int {
    _fastPath(index._startsCharacter) ? index._offset : _roundedToCharacter(index._offset, start, end)
  }

  @inline(never)
  func _roundedToCharacter(_ offset: Int, _ start: Int, _ end: Int) -> Int {
    offset <= start || offset >= end ? offset : _characterStart(_scalarEnd(_scalarStart(offset)), start)
  }

  /// Rounds an offset down to the start of its scalar.
  @inline(__always)
  func _scalarStart(_ offset: Int) -> Int {
    var start = offset
    while start < _count && _byte(at: start) & 0xC0 == 0x80 { start &-= 1 }
    return start
  }

  @inline(__always)
  func _scalarEnd(_ start: Int) -> Int {
    let byte = _byte(at: start)
    return start &+ (byte < 0x80 ? 1 : (~byte).leadingZeroBitCount)
  }

  @inline(__always)
  func _scalar(at start: Int) -> Unicode.Scalar { _decodeScalar(at: start).scalar }

  @inline(__always)
  func _decodeScalar(at start: Int) -> (scalar: Unicode.Scalar, end: Int) {
    let lead = UInt32(_byte(at: start))
    if lead < 0x80 { return (Unicode.Scalar(_value: lead), start &+ 1) }
    var value = (lead & 0x3F) &<< 6 | UInt32(_byte(at: start &+ 1) & 0x3F)
    if lead < 0xE0 { return (Unicode.Scalar(_value: value), start &+ 2) }
    value = value &<< 6 | UInt32(_byte(at: start &+ 2) & 0x3F)
    if lead < 0xF0 { return (Unicode.Scalar(_value: value & 0xFFFF), start &+ 3) }
    return (Unicode.Scalar(_value: (value &<< 6 | UInt32(_byte(at: start &+ 3) & 0x3F)) & 0x1F_FFFF), start &+ 4)
  }

  func _utf16Offset(of index: Index) -> Int {
    if _isKnownASCII || index._bits == 0 { return index._offset }
    return _utf16OffsetOfByte(_low, _high, _scalarStart(index._offset)) &+ index._isTrailingSurrogate._asInt
  }

  /// Going too far gives an index out of bounds on that side.
  func _index(_ index: Index, offsetByUTF16 distance: Int) -> Index {
    if _isKnownASCII || distance.magnitude > 32 {
      let units = _utf16Offset(of: index) + distance
      if _isKnownASCII || units <= 0 { return Index(_offset: _clamp(units, -1, _count &+ 1)) }
      return Index(_bits: _indexOfUTF16Offset(_low, _high, units))
    }
    // A short move needs no count from the start.
    var offset = _scalarStart(index._offset)
    var rest = distance &+ index._isTrailingSurrogate._asInt
    while rest < 0 {
      if offset == 0 { return Index(_offset: -1) }
      offset = _scalarStart(offset &- 1)
      rest &+= _utf16Width(at: offset)
    }
    while offset < _count && rest >= _utf16Width(at: offset) {
      rest &-= _utf16Width(at: offset)
      offset = _scalarEnd(offset)
    }
    return Index(_bits: offset &* 2 &+ rest)
  }

  @inline(__always) func _utf16Width(at start: Int) -> Int { _byte(at: start) >= 0xF0 ? 2 : 1 }

  func _isCharacterBoundary(_ offset: Int, _ start: Int, _ end: Int) -> Bool {
    if offset <= start || offset >= end { return offset == start || offset == end }
    return _roundedToCharacter(offset, start, end) == offset
  }

  func _isScalarBoundary(_ index: Index) -> Bool {
    !index._isTrailingSurrogate && index._offset <= _count && _scalarStart(index._offset) == index._offset
  }
}

extension String {
  public typealias UnicodeScalarIndex = Index
}

extension String.Index: CustomDebugStringConvertible {
  public var debugDescription: String { _bits == 0 ? "0[any]" : "\(_offset)[utf8]" + (_isTrailingSurrogate ? "+1" : "") }

  public init<S: StringProtocol>(utf16Offset offset: Int, in text: S) {
    let view = text._substring.utf16
    let pastEnd = String.Index(_offset: text._endOffset + 1)
    self = offset < 0 ? pastEnd : view.index(view.startIndex, offsetBy: offset, limitedBy: view.endIndex) ?? pastEnd
  }

  public func utf16Offset<S: StringProtocol>(in text: S) -> Int {
    let view = text._substring.utf16
    return view.distance(from: view.startIndex, to: self)
  }

  public init?<S: StringProtocol>(_ position: String.Index, within target: S) {
    let text = target._wholeText
    guard !position._isTrailingSurrogate, text._isCharacterBoundary(position._offset, target._startOffset, target._endOffset)
    else { return nil }
    self = position
  }

  public init?(_ position: String.Index, within target: String.UnicodeScalarView) {
    guard target._text._isScalarBoundary(position) else { return nil }
    self = position
  }

  public init?(_ position: String.Index, within target: String.UTF8View) {
    if position._isTrailingSurrogate { return nil }
    self = position
  }

  public init?(_ position: String.Index, within target: String.UTF16View) {
    guard position._isTrailingSurrogate || target._text._isScalarBoundary(position) else { return nil }
    self = position
  }

  public func samePosition(in characters: String) -> String.Index? { String.Index(self, within: characters) }
  public func samePosition(in scalars: String.UnicodeScalarView) -> String.Index? { String.Index(self, within: scalars) }
  public func samePosition(in utf8: String.UTF8View) -> String.Index? { String.Index(self, within: utf8) }
  public func samePosition(in utf16: String.UTF16View) -> String.Index? { String.Index(self, within: utf16) }
}
