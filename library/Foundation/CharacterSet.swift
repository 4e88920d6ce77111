/// A set of Unicode scalars, held as its membership test.
public struct CharacterSet: Hashable, ExpressibleByArrayLiteral {
  public typealias ArrayLiteralElement = Unicode.Scalar

  let test: (Unicode.Scalar) -> Bool

  init(test: @escaping (Unicode.Scalar) -> Bool) { self.test = test }
  init(members: Set<Unicode.Scalar>) { test = { members.contains($0) } }
  init(categories: [Unicode.GeneralCategory]) { test = { categories.contains($0.properties.generalCategory) } }

  public init() { test = { _ in false } }
  public init(arrayLiteral scalars: Unicode.Scalar...) { self.init(members: Set<Unicode.Scalar>(scalars)) }
  public init(charactersIn text: String) { self.init(members: Set<Unicode.Scalar>(text.unicodeScalars)) }
  public init(charactersIn range: ClosedRange<Unicode.Scalar>) { test = { range.contains($0) } }
  public init(charactersIn range: Range<Unicode.Scalar>) { test = { range.contains($0) } }

  /// A bit for each scalar of the first plane; then for each other plane that has members, its number and its bits.
  public var bitmapRepresentation: Data {
    var data = Data()
    for plane in 0...16 {
      var bits = [UInt8](repeating: 0, count: 8192)
      for offset in 0..<65536 where Unicode.Scalar(plane << 16 | offset).map(test) == true { bits[offset >> 3] |= 1 << (offset & 7) }
      if plane == 0 { data += bits } else if bits.contains(where: { $0 != 0 }) { data += [UInt8(plane)] + bits }
    }
    return data
  }

  public static func == (a: CharacterSet, b: CharacterSet) -> Bool { a.bitmapRepresentation == b.bitmapRepresentation }
  public func hash(into hasher: inout Hasher) {
    for byte in UInt8(0)...127 { hasher.combine(test(Unicode.Scalar(byte))) }
  }

  public func contains(_ member: Unicode.Scalar) -> Bool { test(member) }
  public var inverted: CharacterSet { CharacterSet(test: { !self.contains($0) }) }
  public func union(_ other: CharacterSet) -> CharacterSet { CharacterSet(test: { self.contains($0) || other.contains($0) }) }
  public func intersection(_ other: CharacterSet) -> CharacterSet { CharacterSet(test: { self.contains($0) && other.contains($0) }) }
  public func subtracting(_ other: CharacterSet) -> CharacterSet { intersection(other.inverted) }
  public mutating func invert() { self = inverted }
  public mutating func formUnion(_ other: CharacterSet) { self = union(other) }
  public mutating func formIntersection(_ other: CharacterSet) { self = intersection(other) }
  public mutating func subtract(_ other: CharacterSet) { self = subtracting(other) }
  public mutating func insert(charactersIn text: String) { formUnion(CharacterSet(charactersIn: text)) }
  public mutating func remove(charactersIn text: String) { subtract(CharacterSet(charactersIn: text)) }

  public static var newlines: CharacterSet { CharacterSet(test: { Character($0).isNewline }) }
  public static var whitespaces: CharacterSet { whitespacesAndNewlines.subtracting(newlines) }
  public static var whitespacesAndNewlines: CharacterSet { CharacterSet(test: { Character($0).isWhitespace || $0.value == 0x200B }) }
  public static var decimalDigits: CharacterSet { CharacterSet(categories: [.decimalNumber]) }
  public static var lowercaseLetters: CharacterSet { CharacterSet(categories: [.lowercaseLetter]) }
  public static var uppercaseLetters: CharacterSet { CharacterSet(categories: [.uppercaseLetter, .titlecaseLetter]) }
  public static var controlCharacters: CharacterSet { CharacterSet(categories: [.control, .format]) }
  public static var nonBaseCharacters: CharacterSet { CharacterSet(categories: [.nonspacingMark, .spacingMark, .enclosingMark]) }
  public static var punctuationCharacters: CharacterSet { CharacterSet(test: { Character($0).isPunctuation }) }
  public static var symbols: CharacterSet { CharacterSet(test: { Character($0).isSymbol }) }
  public static var alphanumerics: CharacterSet { letters.union(CharacterSet(categories: [.decimalNumber, .letterNumber, .otherNumber])) }

  public static var letters: CharacterSet {
    CharacterSet(categories: [.lowercaseLetter, .uppercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter])
      .union(nonBaseCharacters)
  }
}
