/// A parsed document: a flat list of values that point into its bytes. Text is decoded only when it is asked for.
final class JSONDocument {
  enum Kind { case null, `true`, `false`, number, plainString, escapedString, array, object }

  struct Node {
    var kind: Kind
    /// For a scalar, its bytes. For a container, `start` is its count of elements or pairs, and `end` the node after it.
    var start: Int, end: Int
  }

  struct Malformed: Error { let reason: String }

  static var maximumDepth: Int { 512 }

  let bytes: [UInt8]
  var nodes: [Node] = []
  var position = 0

  init(_ data: Data) throws {
    bytes = Array(data.starts(with: [0xEF, 0xBB, 0xBF]) ? data.bytes.dropFirst(3) : data.bytes)
    try readValue(depth: 0)
    if skipSpace() != 0 || position < bytes.count { throw unexpected() }
  }

  /// The node that follows the whole of the one at `index`.
  func after(_ index: Int) -> Int { nodes[index].kind == .array || nodes[index].kind == .object ? nodes[index].end : index + 1 }

  // MARK: Reading

  var current: UInt8 { position < bytes.count ? bytes[position] : 0 }

  func unexpected() -> Malformed {
    Malformed(reason: position < bytes.count ? "Unexpected character at offset \(position)." : "Unexpected end of file")
  }

  func skipSpace() -> UInt8 {
    while current == 0x20 || current == 0x0A || current == 0x0D || current == 0x09 { position += 1 }
    return current
  }

  func skip(_ mark: Unicode.Scalar) -> Bool {
    guard current == UInt8(ascii: mark) else { return false }
    position += 1
    return true
  }

  func skipDigits() throws {
    let start = position
    while current &- 0x30 < 10 { position += 1 }
    if position == start { throw unexpected() }
  }

  func readWord(_ word: String, _ kind: Kind) throws {
    guard bytes[position...].starts(with: word.utf8) else { throw unexpected() }
    position += word.utf8.count
    nodes.append(Node(kind: kind, start: 0, end: 0))
  }

  func readString() throws {
    guard skipSpace() == UInt8(ascii: "\"") else { throw unexpected() }
    position += 1
    var node = Node(kind: .plainString, start: position, end: 0)
    while current != UInt8(ascii: "\"") {
      if current < 0x20 { throw unexpected() }
      if skip("\\") { node.kind = .escapedString }
      position += 1
    }
    node.end = position
    position += 1
    nodes.append(node)
  }

  func readContainer(_ kind: Kind, closedBy closer: Unicode.Scalar, depth: Int) throws {
    if depth >= JSONDocument.maximumDepth { throw Malformed(reason: "Too many nested arrays or dictionaries.") }
    let index = nodes.count
    nodes.append(Node(kind: kind, start: 0, end: 0))
    position += 1
    while skipSpace() != UInt8(ascii: closer) {
      if kind == .object {
        try readString()
        guard skipSpace() != 0 && skip(":") else { throw unexpected() }
      }
      try readValue(depth: depth + 1)
      nodes[index].start += 1
      guard skipSpace() == UInt8(ascii: closer) || skip(",") else { throw unexpected() }
    }
    position += 1
    nodes[index].end = nodes.count
  }

  func readValue(depth: Int) throws {
    switch Unicode.Scalar(skipSpace()) {
    case "{": try readContainer(.object, closedBy: "}", depth: depth)
    case "[": try readContainer(.array, closedBy: "]", depth: depth)
    case "\"": try readString()
    case "t": try readWord("true", .true)
    case "f": try readWord("false", .false)
    case "n": try readWord("null", .null)
    default:
      let start = position
      _ = skip("-")
      if !skip("0") { try skipDigits() }
      if skip(".") { try skipDigits() }
      if skip("e") || skip("E") {
        _ = skip("+") || skip("-")
        try skipDigits()
      }
      nodes.append(Node(kind: .number, start: start, end: position))
    }
  }

  // MARK: Text

  /// The text of a number or string, or nil if its escapes or its UTF-8 are invalid.
  func text(_ index: Int) -> String? {
    var rest = bytes[nodes[index].start..<nodes[index].end]
    guard nodes[index].kind == .escapedString else { return String(validating: rest, as: UTF8.self) }
    func codeUnit() -> UInt32? {
      guard rest.count >= 4, rest.first! >= 0x30 else { return nil }
      defer { rest.removeFirst(4) }
      return UInt32(String(decoding: rest.prefix(4), as: UTF8.self), radix: 16)
    }
    var plain: [UInt8] = []
    while let byte = rest.popFirst() {
      guard byte == UInt8(ascii: "\\") else {
        plain.append(byte)
        continue
      }
      let letter = rest.removeFirst()
      if let escape = jsonEscapes.first(where: { $0.letter == letter }) {
        plain.append(escape.byte)
        continue
      }
      guard letter == UInt8(ascii: "u"), var value = codeUnit() else { return nil }
      if value >> 10 == 0x36 {
        guard rest.popFirst() == UInt8(ascii: "\\"), rest.popFirst() == UInt8(ascii: "u"), let low = codeUnit(), low >> 10 == 0x37 else { return nil }
        value = 0x10000 + (value & 0x3FF) << 10 + low & 0x3FF
      }
      guard let scalar = Unicode.Scalar(value) else { return nil }
      plain += String(scalar).utf8
    }
    return String(validating: plain, as: UTF8.self)
  }
}

let jsonEscapes: [(letter: UInt8, byte: UInt8)] = Array(zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".utf8))

/// Where a coder is. It is a list from the inside out, so that going a level deeper copies nothing.
indirect enum JSONPath {
  case root
  case key(any CodingKey, JSONPath)
  case index(Int, JSONPath)

  var keys: [any CodingKey] {
    switch self {
    case .root: return []
    case .key(let key, let outer): return outer.keys + [key]
    case .index(let index, let outer): return outer.keys + [JSONKey(intValue: index)]
    }
  }
}

struct JSONKey: CodingKey {
  let stringValue: String
  var intValue: Int?

  init(stringValue: String) { self.stringValue = stringValue }

  init(intValue: Int) {
    stringValue = "Index \(intValue)"
    self.intValue = intValue
  }
}

/// A dictionary's keys are data, so key strategies leave them alone.
protocol StringKeyed {}
extension Dictionary: StringKeyed where Key == String {}
