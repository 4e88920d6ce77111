// Finding, splitting at and replacing runs of elements.
import Builtin

@_silgen_name("apus_find_bytes")
func _findBytes(
  _ low: UInt64, _ high: UInt64, _ start: Int, _ end: Int,
  _ otherLow: UInt64, _ otherHigh: UInt64, _ otherStart: Int, _ otherEnd: Int
) -> Int

@_transparent func _isText<T>(_ type: T.Type) -> Bool { _either(_isSameType(T.self, String.self), _isSameType(T.self, Substring.self)) }

/// Requires a `String` or a `Substring`.
@inline(__always)
func _asSubstring<T>(_ text: T) -> Substring {
  if _isSameType(T.self, String.self) { return Substring(_whole: Builtin.reinterpret(text)) }
  return Builtin.reinterpret(text)
}

extension Substring {
  /// Requires a pattern that the text can spell in only one way. Equal bytes then match if they are whole characters.
  func _range(ofASCII pattern: Substring, from start: String.Index) -> Range<String.Index>? {
    var position = start._offset
    while position <= _endOffset {
      let first = _findBytes(
        base._low, base._high, position, _endOffset, pattern.base._low, pattern.base._high, pattern._startOffset, pattern._endOffset)
      if first < 0 { break }
      let end = first &+ pattern._endOffset &- pattern._startOffset
      if base._isCharacterBoundary(first, _startOffset, _endOffset) && base._isCharacterBoundary(end, _startOffset, _endOffset) {
        return Range<String.Index>(_from: String.Index(_offset: first), to: String.Index(_offset: end))
      }
      position = first &+ 1
    }
    return nil
  }
}

extension Collection where Element: Equatable {
  /// Where `pattern` ends if it occurs at `start`.
  func _end<S: Sequence>(of pattern: S, at start: Index) -> Index? where S.Element == Element {
    var position = start
    for expected in pattern {
      guard position != endIndex, self[position] == expected else { return nil }
      formIndex(after: &position)
    }
    return .some(position)
  }

  func _range<C: Collection>(of pattern: C, from start: Index) -> Range<Index>? where C.Element == Element {
    if _isText(Self.self) && _isText(C.self) {
      let text = _asSubstring(self)
      let wanted = _asSubstring(pattern)
      if wanted.base._isKnownASCII && (text.base._isKnownASCII || wanted.allSatisfy({ $0._hasOneSpelling })) {
        return Builtin.reinterpret(text._range(ofASCII: wanted, from: Builtin.reinterpret(start)))
      }
    }
    return _range(ofElements: Array<Element>(pattern), from: start)
  }

  /// Knuth, Morris and Pratt's search, which never goes back.
  func _range(ofElements pattern: [Element], from start: Index) -> Range<Index>? {
    // For each length of a partial match, that of the longest one which it ends with.
    var fallbacks = Array<Int>(repeating: 0, count: pattern.count + 1)
    func extended(_ length: Int, by element: Element) -> Int {
      var length = length
      while pattern[length] != element {
        if length == 0 { return 0 }
        length = fallbacks[length]
      }
      return length &+ 1
    }
    for length in 1..<Swift.max(pattern.count, 1) { fallbacks[length + 1] = extended(fallbacks[length], by: pattern[length]) }

    var (first, position, matched) = (start, start, 0)
    while matched < pattern.count {
      if position == endIndex { return nil }
      let length = extended(matched, by: self[position])
      formIndex(after: &position)
      if length == 0 { first = position } else if length <= matched { formIndex(&first, offsetBy: matched &+ 1 &- length) }
      matched = length
    }
    return Range<Index>(_from: first, to: position)
  }

  /// At most `limit` occurrences that do not overlap. An empty pattern occurs at every position.
  func _ranges<C: Collection>(of pattern: C, limit: Int) -> [Range<Index>] where C.Element == Element {
    var found = Array<Range<Index>>()
    var position = startIndex
    while found.count < limit, let match = _range(of: pattern, from: position) {
      found.append(match)
      if match.isEmpty && match.upperBound == endIndex { break }
      position = match.isEmpty ? index(after: match.upperBound) : match.upperBound
    }
    return found
  }

  public func firstRange<C: Collection>(of other: C) -> Range<Index>? where C.Element == Element {
    _range(of: other, from: startIndex)
  }

  public func ranges<C: Collection>(of other: C) -> [Range<Index>] where C.Element == Element {
    _ranges(of: other, limit: Int.max)
  }

  @_disfavoredOverload
  public func contains<C: Collection>(_ other: C) -> Bool where C.Element == Element { !firstRange(of: other)._isNil }

  @_disfavoredOverload
  public func split<C: Collection>(
    separator: C, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
  ) -> [SubSequence] where C.Element == Element {
    var pieces = Array<SubSequence>()
    var start = startIndex
    for match in isEmpty ? [] : ranges(of: separator) {
      if pieces.count >= maxSplits { break }
      if !omittingEmptySubsequences || start != match.lowerBound { pieces.append(_slice(start, match.lowerBound)) }
      start = match.upperBound
    }
    if !omittingEmptySubsequences || start != endIndex { pieces.append(_slice(start, endIndex)) }
    return pieces
  }

  public func trimmingPrefix<Prefix: Sequence>(_ prefix: Prefix) -> SubSequence where Prefix.Element == Element {
    _slice(_end(of: prefix, at: startIndex) ?? startIndex, endIndex)
  }
}

extension Collection {
  public func trimmingPrefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
    _slice(try _endOfPrefix(while: predicate), endIndex)
  }
}

extension RangeReplaceableCollection {
  public mutating func trimPrefix(while predicate: (Element) throws -> Bool) rethrows {
    removeSubrange(Range<Index>(_from: startIndex, to: try _endOfPrefix(while: predicate)))
  }
}

extension RangeReplaceableCollection where Element: Equatable {
  public mutating func trimPrefix<Prefix: Sequence>(_ prefix: Prefix) where Prefix.Element == Element {
    if let end = _end(of: prefix, at: startIndex) { removeSubrange(Range<Index>(_from: startIndex, to: end)) }
  }

  public func replacing<C: Collection, Replacement: Collection>(
    _ other: C, with replacement: Replacement, subrange: Range<Index>, maxReplacements: Int = Int.max
  ) -> Self where C.Element == Element, Replacement.Element == Element {
    var result = Self()
    var start = startIndex
    for match in self[subrange]._ranges(of: other, limit: maxReplacements) {
      result.append(contentsOf: _slice(start, match.lowerBound))
      result.append(contentsOf: replacement)
      start = match.upperBound
    }
    result.append(contentsOf: _slice(start, endIndex))
    return result
  }

  public func replacing<C: Collection, Replacement: Collection>(
    _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
  ) -> Self where C.Element == Element, Replacement.Element == Element {
    replacing(other, with: replacement, subrange: startIndex..<endIndex, maxReplacements: maxReplacements)
  }

  public mutating func replace<C: Collection, Replacement: Collection>(
    _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
  ) where C.Element == Element, Replacement.Element == Element {
    self = replacing(other, with: replacement, maxReplacements: maxReplacements)
  }
}
