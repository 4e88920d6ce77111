// Case, lines, padding, normal forms and percent escapes.

extension StringProtocol {
  /// A word starts at each cased letter that does not follow another, ignoring marks and apostrophes.
  public var capitalized: String {
    var result = "", startsWord = true
    for scalar in unicodeScalars {
      let properties = scalar.properties
      result.append(startsWord ? properties.titlecaseMapping : properties.lowercaseMapping)
      if !properties.isCaseIgnorable { startsWord = !properties.isCased }
    }
    return result
  }

  /// Turkish and Azerbaijani pair the dotted i with İ, and the dotless ı with I.
  func pairing(_ old: String, _ new: String, in locale: Locale?) -> String {
    ["tr", "az"].contains(locale?.languageCode) ? replacingOccurrences(of: old, with: new) : whole
  }

  public func lowercased(with locale: Locale?) -> String { pairing("İ", "i", in: locale).pairing("I", "ı", in: locale).lowercased() }
  public func uppercased(with locale: Locale?) -> String { pairing("i", "İ", in: locale).uppercased() }
  public func capitalized(with locale: Locale?) -> String { capitalized }
  public var localizedCapitalized: String { capitalized }
  public var localizedLowercase: String { lowercased() }
  public var localizedUppercase: String { uppercased() }
  public var hash: Int { hashValue }

  /// Lengths are in UTF-16 code units.
  public func padding<T: StringProtocol>(toLength length: Int, withPad pad: T, startingAt padIndex: Int) -> String {
    var units = Array(utf16)
    let filler = Array(pad.utf16)
    for next in 0..<Swift.max(length - units.count, 0) { units.append(filler[(padIndex + next) % filler.count]) }
    return String(decoding: units[0..<length], as: UTF16.self)
  }

  public func appending<T: StringProtocol>(_ other: T) -> String { whole + other.whole }
  public func substring(from index: String.Index) -> String { String(slice(index..<endIndex)) }
  public func substring(to index: String.Index) -> String { String(slice(startIndex..<index)) }
  public func substring(with range: Range<String.Index>) -> String { String(slice(range)) }

  public var decomposedStringWithCanonicalMapping: String { whole._normalized(composes: false) }
  public var precomposedStringWithCanonicalMapping: String { whole._normalized(composes: true) }

  // MARK: Lines

  /// The whole lines that `region` touches, with the last one's ending.
  public func lineRange<R: RangeExpression>(for region: R) -> Range<String.Index> where R.Bound == String.Index {
    let text = slice(), range = region.relative(to: text), last = range.isEmpty ? range.upperBound : text.index(before: range.upperBound)
    let start = text[..<range.lowerBound].lastIndex(where: endsLine).map(text.index(after:)) ?? startIndex
    return start..<(text[last...].firstIndex(where: endsLine).map(text.index(after:)) ?? endIndex)
  }

  public func paragraphRange<R: RangeExpression>(for region: R) -> Range<String.Index> where R.Bound == String.Index { lineRange(for: region) }

  public func getLineStart<R: RangeExpression>(
    _ start: UnsafeMutablePointer<String.Index>, end: UnsafeMutablePointer<String.Index>, contentsEnd: UnsafeMutablePointer<String.Index>, for region: R
  ) where R.Bound == String.Index {
    let lines = slice(lineRange(for: region))
    (start.pointee, end.pointee, contentsEnd.pointee) = (lines.startIndex, lines.endIndex, lines.dropLast(lines.last.map(endsLine) == true ? 1 : 0).endIndex)
  }

  public func rangeOfComposedCharacterSequence(at index: String.Index) -> Range<String.Index> {
    let end = _wholeText.index(after: index)
    return _wholeText.index(before: end)..<end
  }

  public func enumerateLines(invoking body: (_ line: String, _ stop: inout Bool) -> Void) {
    var rest = slice(), stops = false
    while !rest.isEmpty && !stops {
      let line = rest.prefix { !endsLine($0) }
      body(String(line), &stops)
      rest = rest[line.endIndex...].dropFirst()
    }
  }

  /// Passes on each piece, its range, and its range with what follows it.
  public func enumerateSubstrings<R: RangeExpression>(
    in region: R, options: String.EnumerationOptions = [], _ body: (String?, Range<String.Index>, Range<String.Index>, inout Bool) -> Void
  ) where R.Bound == String.Index {
    var rest = slice(region.relative(to: self)), stops = false
    while !rest.isEmpty && !stops {
      let piece = options.contains(.byComposedCharacterSequences) ? rest.prefix(1) : rest.prefix { !endsLine($0) }
      rest = rest[piece.endIndex...].dropFirst(options.contains(.byComposedCharacterSequences) ? 0 : 1)
      body(options.contains(.substringNotRequired) ? nil : String(piece), piece.startIndex..<piece.endIndex, piece.startIndex..<rest.startIndex, &stops)
    }
  }

  // MARK: Percent escapes

  public func addingPercentEncoding(withAllowedCharacters allowed: CharacterSet) -> String? { percentEncoded(whole, allowing: allowed) }

  public var removingPercentEncoding: String? {
    var bytes: [UInt8] = [], rest = Array(utf8)[...]
    while let byte = rest.popFirst() {
      guard let decoded = byte == UInt8(ascii: "%") ? hexByte(rest) : byte else { return nil }
      bytes.append(decoded)
      if byte == UInt8(ascii: "%") { rest.removeFirst(2) }
    }
    return String(validating: bytes, as: UTF8.self)
  }
}

extension String {
  public struct EnumerationOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static var byLines: Self { [] }
    public static var byComposedCharacterSequences: Self { Self(rawValue: 2) }
    public static var substringNotRequired: Self { Self(rawValue: 512) }
  }
}

func endsLine(_ character: Character) -> Bool { character.isNewline && character != "\u{B}" && character != "\u{C}" }

func hexValue(_ byte: UInt8) -> UInt8? { byte &- 0x30 < 10 ? byte - 0x30 : (byte | 0x20) &- 0x61 < 6 ? (byte | 0x20) - 0x57 : nil }

/// The value of the two hexadecimal digits that `bytes` starts with.
func hexByte(_ bytes: ArraySlice<UInt8>) -> UInt8? {
  guard let high = bytes.first.flatMap(hexValue), let low = bytes.dropFirst().first.flatMap(hexValue) else { return nil }
  return high << 4 | low
}

/// With `keepsEscapes`, a `%` that already starts an escape is left alone.
func percentEncoded(_ text: String, allowing allowed: CharacterSet, keepsEscapes: Bool = false) -> String {
  var result = "", rest = Array(text.utf8)[...]
  while let byte = rest.popFirst() {
    let isPlain = byte < 0x80 && (allowed.contains(Unicode.Scalar(byte)) || (keepsEscapes && byte == UInt8(ascii: "%") && hexByte(rest) != nil))
    result += isPlain ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
  }
  return result
}

public func NSLocalizedString(_ key: String, tableName: String? = nil, bundle: Bundle? = nil, value: String = "", comment: String) -> String { value.isEmpty ? key : value }
