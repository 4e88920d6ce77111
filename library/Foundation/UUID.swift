public typealias uuid_t = (UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8, UInt8)

public struct UUID: Hashable, Comparable, CustomStringConvertible, CustomDebugStringConvertible, CustomReflectable, Codable {
  let bits: UInt128

  /// A random one, of version 4.
  public init() {
    var generator = SystemRandomNumberGenerator()
    self = UUID.random(using: &generator)
  }

  public static func random(using generator: inout some RandomNumberGenerator) -> UUID {
    let high: UInt64 = generator.next() & ~0xF000 | 0x4000, low: UInt64 = generator.next() & ~(3 << 62) | 1 << 63
    return UUID(bits: UInt128(high) << 64 | UInt128(low))
  }

  init(bits: UInt128) { self.bits = bits }

  public init?(uuidString text: String) {
    let groups = text.split(separator: "-", omittingEmptySubsequences: false), digits = groups.joined()
    guard groups.map({ $0.utf8.count }) == [8, 4, 4, 4, 12], !digits.hasPrefix("+"), let value = UInt128(digits, radix: 16) else { return nil }
    bits = value
  }

  public init(uuid: uuid_t) { bits = UInt128(bigEndian: unsafeBitCast(uuid, to: UInt128.self)) }
  public var uuid: uuid_t { unsafeBitCast(bits.bigEndian, to: uuid_t.self) }

  public var uuidString: String {
    var text = ""
    for digit in 0..<32 {
      if digit >= 8 && digit <= 20 && digit % 4 == 0 { text += "-" }
      text += String(UInt8(truncatingIfNeeded: bits >> (124 - 4 * digit)) & 15, radix: 16, uppercase: true)
    }
    return text
  }

  public var description: String { uuidString }
  public var debugDescription: String { uuidString }
  public var customMirror: Mirror { Mirror(self, children: [], displayStyle: .struct) }
  public func hash(into hasher: inout Hasher) { withUnsafeBytes(of: uuid) { hasher.combine(bytes: $0) } }
  public static func < (a: UUID, b: UUID) -> Bool { a.bits < b.bits }

  public init(from decoder: any Decoder) throws { self = try decodeText(from: decoder, "Attempted to decode UUID from invalid UUID string.") { UUID(uuidString: $0) } }
  public func encode(to encoder: any Encoder) throws { try uuidString.encode(to: encoder) }
}

/// Decodes a value that is written as a string.
func decodeText<T>(from decoder: any Decoder, _ complaint: String, _ parse: (String) -> T?) throws -> T {
  if let value = parse(try String(from: decoder)) { return value }
  throw corrupted(decoder, complaint)
}
