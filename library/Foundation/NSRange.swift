public var NSNotFound: Int { .max }

/// In text, it counts UTF-16 code units.
public struct NSRange: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
  public var location: Int
  public var length: Int

  public init(location: Int = 0, length: Int = 0) {
    self.location = location
    self.length = length
  }

  public init<R: RangeExpression>(_ region: R) where R.Bound == Int {
    let range = region.relative(to: 0..<Int.max)
    self.init(location: range.lowerBound, length: range.count)
  }

  public init<R: RangeExpression, S: StringProtocol>(_ region: R, in text: S) where R.Bound == String.Index {
    let range = region.relative(to: text), start = range.lowerBound.utf16Offset(in: text)
    self.init(location: start, length: range.upperBound.utf16Offset(in: text) - start)
  }

  init(found: Range<String.Index>?, in text: String) { self = found.map { NSRange($0, in: text) } ?? NSRange(location: NSNotFound) }

  public var lowerBound: Int { location }
  public var upperBound: Int { location + length }
  public var description: String { "{\(location == NSNotFound ? "NSNotFound" : String(location)), \(length)}" }
  public var debugDescription: String { description }
  public func contains(_ index: Int) -> Bool { location <= index && index < upperBound }
  public func union(_ other: NSRange) -> NSRange { NSRange(min(location, other.location)..<max(upperBound, other.upperBound)) }

  public func intersection(_ other: NSRange) -> NSRange? {
    contains(other.location) || other.contains(location) ? NSRange(max(location, other.location)..<min(upperBound, other.upperBound)) : nil
  }
}

extension NSRange: Codable {
  public init(from decoder: any Decoder) throws {
    var parts = try decoder.unkeyedContainer()
    self.init(location: try parts.decode(Int.self), length: try parts.decode(Int.self))
  }

  public func encode(to encoder: any Encoder) throws { try [location, length].encode(to: encoder) }
}

public typealias NSRangePointer = UnsafeMutablePointer<NSRange>

public func NSStringFromRange(_ range: NSRange) -> String { range.description }
public func NSMakeRange(_ location: Int, _ length: Int) -> NSRange { NSRange(location: location, length: length) }
public func NSMaxRange(_ range: NSRange) -> Int { range.upperBound }
public func NSLocationInRange(_ index: Int, _ range: NSRange) -> Bool { range.contains(index) }
public func NSEqualRanges(_ a: NSRange, _ b: NSRange) -> Bool { a == b }
public func NSUnionRange(_ a: NSRange, _ b: NSRange) -> NSRange { a.union(b) }
public func NSIntersectionRange(_ a: NSRange, _ b: NSRange) -> NSRange { a.intersection(b) ?? NSRange() }

extension Range where Bound == Int {
  public init?(_ range: NSRange) {
    guard range.location != NSNotFound else { return nil }
    self = range.location..<range.upperBound
  }
}

extension Range where Bound == String.Index {
  public init?<S: StringProtocol>(_ range: NSRange, in text: S) {
    guard range.location != NSNotFound, range.location >= 0, range.length >= 0 else { return nil }
    let start = String.Index(utf16Offset: range.location, in: text), end = String.Index(utf16Offset: range.upperBound, in: text)
    guard end <= text.endIndex else { return nil }
    self = start..<end
  }
}

extension String {
  func indices(of range: NSRange) -> Range<Index> {
    guard let found = Range(range, in: self) else { fatalError("The range \(range) is out of bounds") }
    return found
  }
}
