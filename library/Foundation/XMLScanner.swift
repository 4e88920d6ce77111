/// Reads XML 1.0 a piece at a time, for property lists and for `XMLParser`. It skips a document's type, so it knows only
/// the five standard entities and never opens anything that a document names.
public struct _XMLScanner {
  public enum Piece {
    case start(String, attributes: [(name: String, value: String)])
    case end(String)
    case text(String), characterData(String), comment(String), instruction(target: String, String)
  }

  /// The codes are libxml2's, as the toolchain's are.
  public enum Fault: Int, Error {
    case emptyDocument = 4, prematureEnd = 5, invalidCharacter = 9, undeclaredEntity = 26, invalidAttribute = 39, repeatedAttribute = 42
    case nameRequired = 68, unfinishedTag = 73, mismatchedTag = 76
  }

  let bytes: [UInt8]
  var position = 0
  var open: [String] = []
  var hasRoot = false, closesAtOnce = false
  var counted = (position: 0, line: 1, lineStart: 0)

  public init(_ data: Data) throws {
    var head = TextCursor(String(decoding: data.prefix(200).prefix { $0 != UInt8(ascii: ">") }, as: UTF8.self).components(separatedBy: "encoding=").dropFirst().first ?? "")
    _ = head.skip("\"") || head.skip("'")
    let declared = data.starts(with: "<?xml".utf8) ? String.Encoding(ianaName: head.take { $0 != 0x22 && $0 != 0x27 }) : nil
    let isWide = data.starts(with: [0xFF, 0xFE]) || data.starts(with: [0xFE, 0xFF])
    guard let text = String(data: data, encoding: isWide ? .utf16 : declared?.width == 1 ? declared! : .utf8) else { throw Fault.invalidCharacter }
    var bytes: [UInt8] = [], previous: UInt8 = 0
    for byte in text.utf8 {
      if byte != 10 || previous != 13 { bytes.append(byte == 13 ? 10 : byte) }
      previous = byte
    }
    self.bytes = bytes
  }

  /// Where it has got to, counting from 1.
  public mutating func place() -> (line: Int, column: Int) {
    for index in counted.position..<position where bytes[index] == 10 { (counted.line, counted.lineStart) = (counted.line + 1, index + 1) }
    counted.position = position
    return (counted.line, position - counted.lineStart + 1)
  }

  mutating func skip(_ mark: String) -> Bool {
    guard bytes[position...].starts(with: mark.utf8) else { return false }
    position += mark.utf8.count
    return true
  }

  @discardableResult
  mutating func take(while test: (UInt8) -> Bool) -> String {
    let start = position
    while position < bytes.count && test(bytes[position]) { position += 1 }
    return String(decoding: bytes[start..<position], as: UTF8.self)
  }

  mutating func take(before mark: String) throws -> String {
    let start = position
    while !skip(mark) {
      guard position < bytes.count else { throw Fault.prematureEnd }
      position += 1
    }
    return String(decoding: bytes[start..<position - mark.utf8.count], as: UTF8.self)
  }

  mutating func skipSpace() { take { $0 == 0x20 || $0 == 9 || $0 == 10 } }

  mutating func name() throws -> String {
    let name = take { $0 >= 0x80 || ($0 | 0x20) &- 0x61 < 26 || $0 &- 0x30 < 11 || $0 == 0x5F || $0 == 0x2D || $0 == 0x2E }
    guard let first = name.utf8.first, first > 0x39 else { throw Fault.nameRequired }
    return name
  }

  /// What follows an ampersand.
  mutating func entity() throws -> String {
    let name = take { $0 > 0x20 && $0 != 0x3B && $0 != 0x3C && $0 != 0x26 }
    guard skip(";") else { throw Fault.undeclaredEntity }
    if let known = ["lt": "<", "gt": ">", "amp": "&", "quot": "\"", "apos": "'"][name] { return known }
    guard name.hasPrefix("#") else { throw Fault.undeclaredEntity }
    guard let value = name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst()), value > 0, let scalar = Unicode.Scalar(value)
    else { throw Fault.invalidCharacter }
    return String(scalar)
  }

  mutating func attributeValue() throws -> String {
    skipSpace()
    guard skip("=") else { throw Fault.invalidAttribute }
    skipSpace()
    guard skip("\"") || skip("'") else { throw Fault.invalidAttribute }
    let quote = bytes[position - 1]
    var value = ""
    while !skip(String(Unicode.Scalar(quote))) {
      let plain = take { $0 != quote && $0 != 0x26 && $0 != 0x3C && $0 >= 0x20 }
      if !plain.isEmpty { value += plain } else if skip("&") { value += try entity() } else if skip("\n") || skip("\t") { value += " " } else { throw Fault.invalidAttribute }
    }
    return value
  }

  mutating func startTag() throws -> Piece {
    guard !hasRoot || !open.isEmpty else { throw Fault.prematureEnd }
    var attributes: [(name: String, value: String)] = [], seen: Set<String> = []
    open.append(try name())
    hasRoot = true
    while true {
      skipSpace()
      closesAtOnce = skip("/>")
      if closesAtOnce || skip(">") { return .start(open.last!, attributes: attributes) }
      attributes.append((try name(), try attributeValue()))
      guard seen.insert(attributes.last!.name).inserted else { throw Fault.repeatedAttribute }
    }
  }

  /// Nil at the end. An entity is a piece of text by itself.
  public mutating func next() throws -> Piece? {
    if closesAtOnce {
      closesAtOnce = false
      return .end(open.removeLast())
    }
    while open.isEmpty {
      skipSpace()
      if skip("<?xml ") {
        _ = try take(before: "?>")
      } else if skip("<!DOCTYPE") {
        take { $0 != 0x3E && $0 != 0x5B }
        if skip("[") { _ = try take(before: "]") }
        _ = try take(before: ">")
      } else {
        if position == bytes.count && hasRoot { return nil }
        guard bytes[position...].first == 0x3C else { throw hasRoot ? Fault.prematureEnd : Fault.emptyDocument }
        break
      }
    }
    if skip("<!--") { return .comment(try take(before: "-->")) }
    if !open.isEmpty && skip("<![CDATA[") { return .characterData(try take(before: "]]>")) }
    if skip("<?") { return .instruction(target: try name(), String(try take(before: "?>").drop { $0.isWhitespace })) }
    if skip("</") {
      let closed = try name()
      skipSpace()
      guard skip(">") else { throw Fault.unfinishedTag }
      guard closed == open.popLast() else { throw Fault.mismatchedTag }
      return .end(closed)
    }
    if skip("<") { return try startTag() }
    if skip("&") { return .text(try entity()) }
    let text = take { $0 != 0x3C && $0 != 0x26 && ($0 >= 0x20 || $0 == 9 || $0 == 10) }
    guard !text.isEmpty else { throw position == bytes.count ? Fault.prematureEnd : Fault.invalidCharacter }
    return .text(text)
  }
}
