// What `String` and `Substring` share: each is a range of the bytes of some string.

public protocol StringProtocol: BidirectionalCollection, Comparable, Hashable, TextOutputStream,
  TextOutputStreamable, LosslessStringConvertible, ExpressibleByStringInterpolation
where Element == Character, Index == String.Index, SubSequence: StringProtocol, StringLiteralType == String,
  StringInterpolation == DefaultStringInterpolation {
  associatedtype UTF8View: Collection where UTF8View.Element == UInt8, UTF8View.Index == String.Index
  associatedtype UTF16View: BidirectionalCollection where UTF16View.Element == UInt16, UTF16View.Index == String.Index
  associatedtype UnicodeScalarView: BidirectionalCollection
  where UnicodeScalarView.Element == Unicode.Scalar, UnicodeScalarView.Index == String.Index

  var utf8: UTF8View { get }
  var utf16: UTF16View { get }
  var unicodeScalars: UnicodeScalarView { get }

  init(_whole text: String)
  var _wholeText: String { get }
  var _startOffset: Int { get }
  var _endOffset: Int { get }
}

extension StringProtocol {
  @_transparent var _substring: Substring { Substring(base: _wholeText, _startOffset: _startOffset, _endOffset: _endOffset) }
  @inline(__always) var _string: String { _wholeText._extract(_startOffset, _endOffset) }

  public func lowercased() -> String { _wholeText._mappingCase(_startOffset, _endOffset, to: _Case.lower) }
  public func uppercased() -> String { _wholeText._mappingCase(_startOffset, _endOffset, to: _Case.upper) }
  public func write<Target: TextOutputStream>(to target: inout Target) { target.write(_string) }

  public init<C: Collection, Encoding: _UnicodeEncoding>(decoding codeUnits: C, as encoding: Encoding.Type)
  where C.Element == Encoding.CodeUnit {
    self.init(_whole: Encoding._decode(codeUnits).text)
  }

  public init(cString: UnsafePointer<CChar>) { self.init(_whole: String(_cString: UnsafeRawPointer(cString))) }

  public init<Encoding: _UnicodeEncoding>(decodingCString start: UnsafePointer<Encoding.CodeUnit>, as encoding: Encoding.Type) {
    self.init(_whole: String.decodeCString(start, as: encoding)!.result)
  }

  public func withCString<Result, Encoding: _UnicodeEncoding>(
    encodedAs encoding: Encoding.Type, _ body: (UnsafePointer<Encoding.CodeUnit>) throws -> Result
  ) rethrows -> Result {
    var units = Array<Encoding.CodeUnit>()
    for scalar in unicodeScalars { units.append(contentsOf: Encoding._encodeOrReplace(scalar)) }
    units.append(Encoding.CodeUnit.zero)
    defer { _fixLifetime(units) }
    return try body(UnsafePointer<Encoding.CodeUnit>(_rawValue: units._start))
  }

  public func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows -> Result {
    let terminated = _string.utf8CString
    defer { _fixLifetime(terminated) }
    return try body(UnsafePointer<CChar>(_rawValue: terminated._firstAddress))
  }
}

extension String: StringProtocol {
  @_transparent public init(_whole text: String) { self = text }
  @_transparent public var _wholeText: String { self }
  @_transparent public var _startOffset: Int { 0 }
  @_transparent public var _endOffset: Int { _count }
  @_transparent public var description: String { self }

  @_transparent public init(_ character: Character) { self = character._text }
  public init(_ substring: Substring) { self = substring._string }
  @_transparent public init(_ text: String) { self = text }
  @_transparent public init<T: LosslessStringConvertible>(_ value: T) { self = value.description }

  /// Settles the choice between the initialisers from a sequence and from a description.
  public init<S: Sequence & LosslessStringConvertible>(_ other: S) where S.Element == Character { self = other.description }

  public init(repeating repeatedValue: String, count: Int) {
    _check(count >= 0, "Negative count not allowed")
    self.init()
    reserveCapacity(repeatedValue._count * count)
    for _ in 0..<count { append(repeatedValue) }
  }

  public init(repeating repeatedValue: Character, count: Int) { self.init(repeating: repeatedValue._text, count: count) }

  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Index>, with newElements: C)
  where C.Element == Character {
    _replace(subrange, with: String(newElements))
  }

  mutating func _replace(_ bounds: Range<Index>, with text: String) {
    _replace(_scalarStart(bounds.lowerBound._offset), _scalarStart(bounds.upperBound._offset), with: text)
  }

  public mutating func removeSubrange(_ bounds: Range<Index>) { _replace(bounds, with: String()) }

  public mutating func insert(_ character: Character, at i: Index) {
    _check(i._offset <= _count, "String index is out of bounds")
    _replace(i..<i, with: character._text)
  }

  /// `min` and `max` on a string value are the sequence's, so these keep the global ones in reach.
  public func max<T: Comparable>(_ x: T, _ y: T) -> T { Swift.max(x, y) }
  public func min<T: Comparable>(_ x: T, _ y: T) -> T { Swift.min(x, y) }
}

public struct Substring: StringProtocol {
  public typealias StringLiteralType = String
  public typealias ExtendedGraphemeClusterLiteralType = String
  public typealias UnicodeScalarLiteralType = String
  public typealias StringInterpolation = DefaultStringInterpolation
  public typealias Index = String.Index
  public typealias Iterator = IndexingIterator<Substring>

  public internal(set) var base: String
  public internal(set) var _startOffset: Int
  public internal(set) var _endOffset: Int
}

extension Substring {
  @_transparent public init(_whole text: String) { self.init(base: text, _startOffset: 0, _endOffset: text._count) }
  @_transparent public var _wholeText: String { base }
  public var description: String { _string }

  public init() { self.init(_whole: String()) }
  public init(_ text: String) { self.init(_whole: text) }
  public init(stringLiteral value: String) { self.init(_whole: value) }

  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Index>, with newElements: C)
  where C.Element == Character {
    _replace(subrange, with: String(newElements))
  }

  mutating func _replace(_ bounds: Range<Index>, with text: String) {
    _check(bounds._isWithin(startIndex, endIndex), "String index range is out of bounds")
    let tail = base._count - _endOffset
    base._replace(bounds, with: text)
    _endOffset = base._count - tail
  }

  public mutating func append(_ character: Character) { _replace(endIndex..<endIndex, with: character._text) }

  /// Leaves the rest of the base behind, which may be far longer than the part.
  public mutating func append<S: Sequence>(contentsOf characters: S) where S.Element == Character {
    if _endOffset &- _startOffset != base._count { self = Substring(_whole: _string) }
    base.append(contentsOf: characters)
    _endOffset = base._count
  }
}

extension Sequence where Element: StringProtocol {
  public func joined(separator: String = "") -> String {
    var result = String()
    var isFirst = true
    for piece in self {
      if !isFirst { result.append(separator) }
      isFirst = false
      result._append(piece._wholeText, piece._startOffset, piece._endOffset)
    }
    return result
  }
}

/// Lets a string match a substring in a `switch`, and the other way round.
extension String {
  public static func ~= (pattern: String, value: Substring) -> Bool { pattern._compare(value) == 0 }
}

extension Substring {
  public static func ~= (pattern: Substring, value: String) -> Bool { pattern._compare(value) == 0 }
}
