// Checksums, Base64, varints, LZW and long multiplication, on arrays of small integers.
let crcTable: [UInt32] = (0..<256).map { (0..<8).reduce(UInt32($0)) { value, _ in value & 1 == 1 ? 0xEDB8_8320 ^ (value >> 1) : value >> 1 } }
func crc(_ bytes: some Sequence<UInt8>) -> UInt32 { ~bytes.reduce(~0) { crcTable[Int(($0 ^ UInt32($1)) & 0xFF)] ^ ($0 >> 8) } }

let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
func base64(_ bytes: [UInt8]) -> String {
  var text = ""
  for start in stride(from: 0, to: bytes.count, by: 3) {
    let chunk = bytes[start..<min(start + 3, bytes.count)]
    let bits = (chunk + [0, 0]).prefix(3).reduce(0) { $0 << 8 | Int($1) }
    for place in 0..<4 { text.append(place <= chunk.count ? digits[bits >> (18 - 6 * place) & 63] : "=") }
  }
  return text
}

func varint(_ number: Int) -> [UInt8] { number < 128 ? [UInt8(number)] : [UInt8(number & 127 | 128)] + varint(number >> 7) }

func compress(_ bytes: [UInt8]) -> [Int] {
  var codes = Dictionary(uniqueKeysWithValues: (0...255).map { ([UInt8($0)], $0) })
  var phrase: [UInt8] = [], output: [Int] = []
  for byte in bytes {
    let longer = phrase + [byte]
    if codes[longer] != nil {
      phrase = longer
    } else {
      output.append(codes[phrase]!)
      codes[longer] = codes.count
      phrase = [byte]
    }
  }
  return output + [codes[phrase]!]
}

func factorial(_ number: Int) -> String {
  var limbs: [UInt32] = [1]
  for factor in 2...number {
    var carry: UInt64 = 0
    for index in limbs.indices {
      let (high, low) = (UInt64(limbs[index]) * UInt64(factor) + carry).quotientAndRemainder(dividingBy: 1_000_000_000)
      (limbs[index], carry) = (UInt32(low), high)
    }
    if carry > 0 { limbs.append(UInt32(carry)) }
  }
  return limbs.reversed().map { String(repeating: "0", count: 9 - String($0).count) + String($0) }.joined()
}

let text = Array((0..<60_000).map { "line \($0 * $0 % 1013): ok\n" }.joined().utf8)
let packed = compress(text).flatMap(varint)
print(text.count, packed.count, String(crc(packed), radix: 16), crc(base64(text).utf8))
print(packed.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined(separator: " ").count)
print(factorial(4000).compactMap(\.wholeNumberValue).reduce(0, +))
