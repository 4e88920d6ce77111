import Glibc

/// A document being written. Containers may be filled in any order, so its text is put together only at the end.
final class JSONTree {
  enum Kind { case scalar, array, object }

  struct Node {
    var key = ""
    var kind = Kind.object
    /// A scalar's bytes in `scalars`, or a container's first and last child. The root is no one's child, so 0 is none.
    var first = 0, last = 0
    var next = 0, count = 0
  }

  let formatting: JSONEncoder.OutputFormatting
  var nodes = [Node()]
  var scalars = JSONText()
  /// Each key's child, for objects with too many to search.
  var tables: [Int: [String: Int]] = [:]

  init(formatting: JSONEncoder.OutputFormatting) { self.formatting = formatting }
  deinit { free(scalars.start) }

  func become(_ kind: Kind, at index: Int) {
    if nodes[index].kind == kind { return }
    if nodes[index].count > 32 { tables[index] = nil }
    (nodes[index].kind, nodes[index].first, nodes[index].last, nodes[index].count) = (kind, 0, 0, 0)
  }

  @inline(__always)
  func setScalar(at index: Int, _ write: (inout JSONText) -> Void) {
    become(.scalar, at: index)
    nodes[index].first = scalars.count
    write(&scalars)
    nodes[index].last = scalars.count
  }

  func set(literal: String, at index: Int) { setScalar(at: index) { $0.append(literal) } }
  func set(string: String, at index: Int) { setScalar(at: index) { $0.append(quoting: string, escapesSlashes: !formatting.contains(.withoutEscapingSlashes)) } }

  /// Requires a finite number's description.
  func set(number text: String, at index: Int) {
    setScalar(at: index) {
      $0.append(text)
      if text.utf8.count > 2 && $0.start![$0.count - 2] == UInt8(ascii: ".") && $0.start![$0.count - 1] == UInt8(ascii: "0") { $0.count -= 2 }
    }
  }

  func appendChild(of parent: Int, key: String = "") -> Int {
    let child = nodes.count
    nodes.append(Node(key: key))
    if nodes[parent].count == 0 { nodes[parent].first = child } else { nodes[nodes[parent].last].next = child }
    nodes[parent].last = child
    nodes[parent].count &+= 1
    return child
  }

  func children(of parent: Int) -> [Int] { Array(sequence(first: nodes[parent].first) { self.nodes[$0].next }.prefix(nodes[parent].count)) }

  func child(of parent: Int, key: String) -> Int {
    if nodes[parent].count <= 32 {
      var child = nodes[parent].first
      while child != 0 && nodes[child].key != key { child = nodes[child].next }
      if child != 0 { return child }
      if nodes[parent].count < 32 { return appendChild(of: parent, key: key) }
      tables[parent] = Dictionary(uniqueKeysWithValues: children(of: parent).map { (nodes[$0].key, $0) })
    }
    guard let known = tables[parent]!.updateValue(nodes.count, forKey: key) else { return appendChild(of: parent, key: key) }
    tables[parent]![key] = known
    return known
  }

  // MARK: Printing

  /// Nil if it nests too deeply.
  func data(keyOrder: ((String, String) -> Bool)?) -> Data? {
    var text = JSONText()
    defer { free(text.start) }
    text.reserve(scalars.count + 8 * nodes.count)
    return print(0, depth: 0, keyOrder, to: &text) ? Data(UnsafeBufferPointer(start: text.start, count: text.count)) : nil
  }

  func sortChildren(of parent: Int, by keyOrder: (String, String) -> Bool) {
    let order = children(of: parent).sorted { keyOrder(nodes[$0].key, nodes[$1].key) } + [0]
    nodes[parent].first = order[0]
    for (child, next) in zip(order, order.dropFirst()) { nodes[child].next = next }
  }

  func print(_ index: Int, depth: Int, _ keyOrder: ((String, String) -> Bool)?, to text: inout JSONText) -> Bool {
    if nodes[index].kind == .scalar {
      text.append(scalars.start! + nodes[index].first, count: nodes[index].last &- nodes[index].first)
      return true
    }
    guard depth < maximumNesting else { return false }
    let isObject = nodes[index].kind == .object, isPretty = formatting.contains(.prettyPrinted)
    if isObject, let keyOrder { sortChildren(of: index, by: keyOrder) }
    text.append(byte: isObject ? "{" : "[")
    var child = nodes[index].first
    if child == 0 && isPretty { text.startLine(0) }
    while child != 0 {
      if isPretty { text.startLine(depth + 1) }
      if isObject {
        text.append(quoting: nodes[child].key, escapesSlashes: !formatting.contains(.withoutEscapingSlashes))
        if isPretty { text.append(" : ") } else { text.append(byte: ":") }
      }
      guard print(child, depth: depth + 1, keyOrder, to: &text) else { return false }
      child = nodes[child].next
      if child != 0 { text.append(byte: ",") }
    }
    if isPretty { text.startLine(depth) }
    text.append(byte: isObject ? "}" : "]")
    return true
  }
}

/// Growing bytes, whose owner frees `start`.
struct JSONText {
  var start: UnsafeMutablePointer<UInt8>?
  var count = 0, capacity = 0

  @inline(__always)
  mutating func reserve(_ more: Int) {
    if count &+ more < capacity { return }
    capacity = 2 * (count + more) + 64
    start = realloc(start, capacity).assumingMemoryBound(to: UInt8.self)
  }

  @inline(__always)
  mutating func append(byte: Unicode.Scalar) {
    reserve(1)
    start.unsafelyUnwrapped[count] = UInt8(truncatingIfNeeded: byte.value)
    count &+= 1
  }

  @inline(__always)
  mutating func append(_ bytes: UnsafePointer<UInt8>?, count added: Int) {
    reserve(added)
    memcpy(start.unsafelyUnwrapped + count, bytes, added)
    count &+= added
  }

  mutating func append(_ text: String) { text._withBytes(0, text.utf8.count) { append($0.baseAddress, count: $0.count) } }

  mutating func append(quoting text: String, escapesSlashes: Bool) {
    append(byte: "\"")
    text._withBytes(0, text.utf8.count) { bytes in
      var plainStart = 0
      for position in 0..<bytes.count {
        let byte = bytes[position]
        if byte >= 0x20 && byte != 0x22 && byte != 0x5C && (byte != 0x2F || !escapesSlashes) { continue }
        append(bytes.baseAddress! + plainStart, count: position - plainStart)
        append(escaping: byte)
        plainStart = position + 1
      }
      append(bytes.baseAddress! + plainStart, count: bytes.count &- plainStart)
    }
    append(byte: "\"")
  }

  mutating func append(escaping byte: UInt8) {
    guard let escape = jsonEscapes.first(where: { $0.byte == byte }) else { return append((byte < 16 ? "\\u000" : "\\u00") + String(byte, radix: 16)) }
    append(byte: "\\")
    append(byte: Unicode.Scalar(escape.letter))
  }

  mutating func startLine(_ depth: Int) {
    append(byte: "\n")
    for _ in 0..<2 * depth { append(byte: " ") }
  }
}
