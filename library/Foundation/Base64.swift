let base64Digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

extension Data {
  public func base64EncodedString() -> String { String(decoding: base64EncodedData(), as: UTF8.self) }

  public func base64EncodedData() -> Data {
    var text = Data(capacity: count / 3 * 4 + 4), pending = 0, pendingBits = 0
    for byte in self {
      pending = pending << 8 & 0xFFFF | Int(byte)
      pendingBits += 8
      while pendingBits >= 6 {
        pendingBits -= 6
        text.append(base64Digits[pending >> pendingBits & 63])
      }
    }
    if pendingBits > 0 { text.append(base64Digits[pending << (6 - pendingBits) & 63]) }
    while text.count % 4 != 0 { text.append(UInt8(ascii: "=")) }
    return text
  }

  public init?(base64Encoded text: String) { self.init(base64Encoded: Data(text.utf8)) }

  public init?(base64Encoded text: Data) {
    let digits = text.prefix { $0 != UInt8(ascii: "=") }
    guard text.count % 4 == 0, text.count - digits.count <= 2, text[digits.endIndex...].allSatisfy({ $0 == UInt8(ascii: "=") }) else { return nil }
    self.init(capacity: digits.count / 4 * 3 + 2)
    var pending = 0, pendingBits = 0
    for digit in digits {
      guard let value = base64Digits.firstIndex(of: digit) else { return nil }
      pending = pending << 6 & 0xFFFF | value
      pendingBits += 6
      if pendingBits < 8 { continue }
      pendingBits -= 8
      append(UInt8(truncatingIfNeeded: pending >> pendingBits))
    }
  }
}
