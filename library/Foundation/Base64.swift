let base64Digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

/// Each byte's value as a digit, or 64.
let base64Values = (UInt8(0)...255).map { base64Digits.firstIndex(of: $0) ?? 64 }

extension Data {
  public struct Base64EncodingOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static var lineLength64Characters: Self { Self(rawValue: 1) }
    public static var lineLength76Characters: Self { Self(rawValue: 2) }
    public static var endLineWithCarriageReturn: Self { Self(rawValue: 16) }
    public static var endLineWithLineFeed: Self { Self(rawValue: 32) }
    public static var base64URLAlphabet: Self { Self(rawValue: 64) }
    public static var omitPaddingCharacter: Self { Self(rawValue: 128) }
  }

  public struct Base64DecodingOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static var ignoreUnknownCharacters: Self { Self(rawValue: 1) }
  }

  public func base64EncodedString(options: Base64EncodingOptions = []) -> String { String(decoding: base64EncodedData(options: options).bytes, as: UTF8.self) }

  public func base64EncodedData(options: Base64EncodingOptions = []) -> Data {
    let lineBytes = options.contains(.lineLength64Characters) ? 48 : options.contains(.lineLength76Characters) ? 57 : Int.max
    let digits = options.contains(.base64URLAlphabet) ? Array(base64Digits[..<62] + "-_".utf8) : base64Digits, pads = !options.contains(.omitPaddingCharacter)
    let hasReturn = options.contains(.endLineWithCarriageReturn), hasFeed = options.contains(.endLineWithLineFeed)
    let ending: [UInt8] = hasReturn == hasFeed ? [13, 10] : hasReturn ? [13] : [10]
    let text = [UInt8](unsafeUninitializedCapacity: count / 3 * 4 + 4 + count / lineBytes * 2) { text, length in
      withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
        var end = 0, lineStart = 0
        for start in stride(from: 0, to: bytes.count, by: 3) {
          if start - lineStart == lineBytes { (end, lineStart) = (text[end...].initialize(fromContentsOf: ending), start) }
          let present = Swift.min(bytes.count - start, 3)
          let group = Int(bytes[start]) << 16 | (present > 1 ? Int(bytes[start + 1]) << 8 : 0) | (present > 2 ? Int(bytes[start + 2]) : 0)
          for place in 0..<4 { text[end + place] = place <= present ? digits[group &>> (18 - 6 * place) & 63] : UInt8(ascii: "=") }
          end += pads ? 4 : present + 1
        }
        length = end
      }
    }
    return Data(slice: text[...])
  }

  public init?(base64Encoded text: String, options: Base64DecodingOptions = []) { self.init(base64Encoded: Data(text.utf8), options: options) }

  public init?(base64Encoded encoded: Data, options: Base64DecodingOptions = []) {
    let values = base64Values, pad = UInt8(ascii: "=")
    let text = options.isEmpty ? encoded.bytes : encoded.bytes.filter { values[Int($0)] < 64 || $0 == pad }[...], digits = text.prefix { $0 != pad }
    guard text.count % 4 == 0, text.count - digits.count <= 2, text[digits.endIndex...].allSatisfy({ $0 == pad }) else { return nil }
    var result: [UInt8] = [], pending = 0, pendingBits = 0
    result.reserveCapacity(digits.count / 4 * 3 + 2)
    for digit in digits {
      guard values[Int(digit)] < 64 else { return nil }
      pending = pending << 6 & 0xFFFF | values[Int(digit)]
      pendingBits += 6
      if pendingBits < 8 { continue }
      pendingBits -= 8
      result.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
    }
    self.init(slice: result[...])
  }
}
