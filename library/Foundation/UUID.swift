public struct UUID: Hashable, Comparable, CustomStringConvertible, CustomDebugStringConvertible {
  let bits: UInt128

  /// Random, but for the bits that say version 4 and variant 1.
  public init() {
    let fixed: UInt128 = 0xF000_C000 << 48
    bits = UInt128.random(in: 0...UInt128.max) & ~fixed | 0x4000_8000 << 48
  }

  public init?(uuidString text: String) {
    let groups = text.split(separator: "-", omittingEmptySubsequences: false)
    guard groups.map({ $0.utf8.count }) == [8, 4, 4, 4, 12], text.first != "+",
      let value = UInt128(groups.joined(separator: ""), radix: 16)
    else { return nil }
    bits = value
  }

  public var uuidString: String {
    var text = String()
    for position in 0..<32 {
      if position >= 8 && position <= 20 && position % 4 == 0 { text.append("-") }
      text.append(String(bits >> (124 - 4 * position) & 15, radix: 16, uppercase: true))
    }
    return text
  }

  public var description: String { uuidString }
  public var debugDescription: String { uuidString }
  public static func < (lhs: UUID, rhs: UUID) -> Bool { lhs.bits < rhs.bits }
}
