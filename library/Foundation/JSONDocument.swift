import Glibc

/// A parsed document: a flat list of values that point into its bytes. Text is decoded only when it is asked for.
final class JSONDocument {
  /// A plain string is ASCII without escapes. A plain object has only such keys.
  enum Kind { case null, `true`, `false`, number, plainString, string, array, plainObject, object }

  struct Node {
    var kind: Kind
    /// For a scalar, its bytes. For a container, `start` is its count of elements or pairs, and `end` the node after it.
    var start: Int, end: Int

    var isObject: Bool { kind == .plainObject || kind == .object }
    var isString: Bool { kind == .plainString || kind == .string }
  }

  /// They end in a zero, which stops every scan.
  let bytes: UnsafeMutablePointer<UInt8>
  let nodes: [Node]

  init(_ original: Data) throws {
    let isWide = original.count > 1 && (original.first == 0 || original.first! >= 0xFE || original.dropFirst().first == 0)
    let data = isWide ? JSONDocument.narrowed(original) : original.dropFirst(original.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    var parser = JSONParser(bytes: .allocate(capacity: data.count + 1))
    data.copyBytes(to: parser.bytes, count: data.count)
    parser.bytes[data.count] = 0
    guard parser.readValue(depth: 0), parser.skipSpace() == 0, parser.position == data.count else {
      parser.bytes.deallocate()
      let place = parser.position < data.count ? "Invalid value around character \(parser.position)." : "Unexpected end of file during JSON parse."
      throw malformedJSON(parser.isTooDeep ? "Too many nested arrays or dictionaries around character \(parser.position)." : place)
    }
    bytes = parser.bytes
    nodes = parser.nodes
  }

  deinit { bytes.deallocate() }

  /// UTF-16 or UTF-32 as UTF-8. The zeros around the first character, which is ASCII, tell which it is.
  static func narrowed(_ data: Data) -> Data {
    let head = Array(data.prefix(4)), isBig = head[0] == 0 || head[0] == 0xFE, is32 = head.count == 4 && (isBig ? head[..<2] : head[2...]) == [0, 0]
    let text = String(data: data, encoding: is32 ? (isBig ? .utf32BigEndian : .utf32LittleEndian) : isBig ? .utf16BigEndian : .utf16LittleEndian) ?? ""
    return Data(text.utf8.dropFirst(text.unicodeScalars.first == "\u{FEFF}" ? 3 : 0))
  }

  /// The node that follows the whole of the one at `index`.
  @inline(__always) func after(_ index: Int) -> Int { nodes[index].kind == .array || nodes[index].isObject ? nodes[index].end : index &+ 1 }

  @inline(__always) func span(_ index: Int) -> UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: bytes + nodes[index].start, count: nodes[index].end &- nodes[index].start) }

  /// The node of the first value for `key` in a plain object.
  func value(for key: String, in object: Int) -> Int? {
    key._withBytes(0, key.utf8.count) { wanted in
      var next = object &+ 1
      while next < nodes[object].end {
        let name = span(next)
        if name.count == wanted.count && memcmp(name.baseAddress, wanted.baseAddress, name.count) == 0 { return next &+ 1 }
        next = after(next &+ 1)
      }
      return nil
    }
  }

  // MARK: Numbers

  /// Nil unless it is a whole number that `T` can hold.
  func integer<T: FixedWidthInteger>(_ index: Int) -> T? {
    let text = span(index), isNegative = text[0] == UInt8(ascii: "-")
    var value = 0
    for position in (isNegative ? 1 : 0)..<text.count {
      guard text[position] &- 0x30 < 10, position < 18 else { return isSame(T.self, UInt128.self) ? T(self.text(index)!) : unusualInteger(index).flatMap { T(exactly: $0) } }
      value = value &* 10 &+ Int(text[position] &- 0x30)
    }
    return T(exactly: isNegative ? -value : value)
  }

  func unusualInteger(_ index: Int) -> Int128? { Int128(text(index)!) ?? double(index).flatMap { abs($0) < 0x1p53 ? Int128(exactly: $0) : nil } }

  /// Nil if it is out of range. With few digits, one exact division gives the nearest double.
  func double(_ index: Int) -> Double? {
    let text = span(index), isNegative = text[0] == UInt8(ascii: "-")
    var digits = 0, scale = 0.0
    for position in (isNegative ? 1 : 0)..<text.count {
      guard text.count <= 16, text[position] <= UInt8(ascii: "9") else { return Double(self.text(index)!).flatMap { $0.isFinite ? $0 : nil } }
      if text[position] == UInt8(ascii: ".") { scale = 1 } else { (digits, scale) = (digits &* 10 &+ Int(text[position] &- 0x30), scale * 10) }
    }
    return Double(digits) / max(scale, 1) * (isNegative ? -1 : 1)
  }

  // MARK: Text

  /// The text of a number or string, or nil if its escapes or its UTF-8 are invalid.
  func text(_ index: Int) -> String? { nodes[index].kind == .string ? unescaped(span(index)) : String(decoding: span(index), as: UTF8.self) }

  func unescaped(_ text: UnsafeBufferPointer<UInt8>) -> String? {
    var plain: [UInt8] = [], position = 0
    func codeUnit() -> UInt32? {
      guard position + 6 <= text.count, text[position] == UInt8(ascii: "\\"), text[position + 1] == UInt8(ascii: "u") else { return nil }
      defer { position += 6 }
      return text[position + 2..<position + 6].reduce(0 as UInt32?) { value, byte in value.flatMap { high in hexValue(byte).map { high << 4 | UInt32($0) } } }
    }
    guard text.contains(UInt8(ascii: "\\")) else { return String(validating: text, as: UTF8.self) }
    plain.reserveCapacity(text.count)
    while position < text.count {
      if text[position] != UInt8(ascii: "\\") {
        plain.append(text[position])
        position += 1
      } else if let escape = jsonEscapes.first(where: { $0.letter == text[position + 1] }) {
        plain.append(escape.byte)
        position += 2
      } else {
        guard var value = codeUnit() else { return nil }
        if value >> 10 == 0x36 {
          guard let low = codeUnit(), low >> 10 == 0x37 else { return nil }
          value = 0x10000 + (value & 0x3FF) << 10 + low & 0x3FF
        }
        guard let scalar = Unicode.Scalar(value) else { return nil }
        plain += String(scalar).utf8
      }
    }
    return String(validating: plain, as: UTF8.self)
  }
}

func malformedJSON(_ reason: String) -> CocoaError { CocoaError(.propertyListReadCorrupt, userInfo: [NSDebugDescriptionErrorKey: reason]) }

let jsonEscapes: [(letter: UInt8, byte: UInt8)] = Array(zip("\"\\/nrtbf".utf8, "\"\\/\n\r\t\u{8}\u{C}".utf8))

/// Each `read` returns whether the text was well formed, and stops at the fault if it was not.
struct JSONParser {
  let bytes: UnsafeMutablePointer<UInt8>
  var nodes: [JSONDocument.Node] = []
  var position = 0
  var isTooDeep = false

  @inline(__always)
  mutating func skipSpace() -> UInt8 {
    while bytes[position] <= 0x20 && (bytes[position] == 0x20 || bytes[position] == 0x0A || bytes[position] == 0x0D || bytes[position] == 0x09) { position &+= 1 }
    return bytes[position]
  }

  @inline(__always)
  mutating func skip(_ mark: Unicode.Scalar) -> Bool {
    guard bytes[position] == UInt8(truncatingIfNeeded: mark.value) else { return false }
    position &+= 1
    return true
  }

  @inline(__always)
  mutating func readDigits() -> Bool {
    var end = position
    while bytes[end] &- 0x30 < 10 { end &+= 1 }
    defer { position = end }
    return end > position
  }

  mutating func readNumber() -> Bool {
    let start = position
    _ = skip("-")
    guard skip("0") || readDigits(), !skip(".") || readDigits() else { return false }
    if skip("e") || skip("E") {
      _ = skip("+") || skip("-")
      guard readDigits() else { return false }
    }
    nodes.append(.init(kind: .number, start: start, end: position))
    return true
  }

  mutating func readWord(_ word: StaticString, _ kind: JSONDocument.Kind) -> Bool {
    for offset in 0..<word.utf8CodeUnitCount where !skip(Unicode.Scalar(word.utf8Start[offset])) { return false }
    nodes.append(.init(kind: kind, start: 0, end: 0))
    return true
  }

  mutating func readString() -> Bool {
    guard skip("\"") else { return false }
    var node = JSONDocument.Node(kind: .plainString, start: position, end: position)
    while bytes[node.end] != UInt8(ascii: "\"") {
      let byte = bytes[node.end]
      if byte &- 0x20 >= 0x60 || byte == UInt8(ascii: "\\") {
        node.kind = .string
        if byte == UInt8(ascii: "\\") { node.end &+= 1 }
        position = node.end
        if bytes[node.end] < 0x20 { return false }
      }
      node.end &+= 1
    }
    position = node.end &+ 1
    nodes.append(node)
    return true
  }

  mutating func readContainer(isObject: Bool, depth: Int) -> Bool {
    isTooDeep = depth >= maximumNesting
    if isTooDeep { return false }
    let index = nodes.count, closer = UInt8(ascii: isObject ? "}" : "]")
    var node = JSONDocument.Node(kind: isObject ? .plainObject : .array, start: 0, end: 0)
    nodes.append(node)
    position &+= 1
    while skipSpace() != closer {
      if isObject {
        guard readString(), skipSpace() != 0, skip(":") else { return false }
        if nodes[nodes.count &- 1].kind == .string { node.kind = .object }
      }
      guard readValue(depth: depth &+ 1), skipSpace() == closer || skip(",") else { return false }
      node.start &+= 1
    }
    position &+= 1
    node.end = nodes.count
    nodes[index] = node
    return true
  }

  mutating func readValue(depth: Int) -> Bool {
    switch skipSpace() {
    case UInt8(ascii: "\""): return readString()
    case UInt8(ascii: "{"): return readContainer(isObject: true, depth: depth)
    case UInt8(ascii: "["): return readContainer(isObject: false, depth: depth)
    case UInt8(ascii: "t"): return readWord("true", .true)
    case UInt8(ascii: "f"): return readWord("false", .false)
    case UInt8(ascii: "n"): return readWord("null", .null)
    default: return readNumber()
    }
  }
}
