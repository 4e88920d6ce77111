// Property lists as trees, and their XML form.

/// A reference, so that a coder's containers can fill it in any order.
final class PropertyList {
  enum Kind { case bool(Bool), integer(Int128), real(Double), string(String), date(Date), data(Data), array, dictionary, reference(Int) }

  var kind: Kind
  var elements: [PropertyList] = []
  var members: [String: PropertyList] = [:]

  init(_ kind: Kind = .dictionary) { self.kind = kind }

  var sortedMembers: [(key: String, value: PropertyList)] { members.sorted { $0.key.utf16.lexicographicallyPrecedes($1.key.utf16) } }

  static func corrupt(_ reason: String) -> CocoaError { CocoaError(.propertyListReadCorrupt, userInfo: [NSDebugDescriptionErrorKey: reason]) }

  static func checkDepth(_ depth: Int) throws {
    if depth > maximumNesting { throw corrupt("Too many nested arrays or dictionaries.") }
  }

  static func read(_ data: Data) throws -> (list: PropertyList, format: PropertyListSerialization.PropertyListFormat) {
    if data.starts(with: "bplist0".utf8) { return (try BinaryListReader(Array(data)).root(), .binary) }
    do {
      var scanner = try _XMLScanner(data)
      guard let list = try read(&scanner, depth: 0) else { throw corrupt("The document has no value.") }
      return (list, .xml)
    } catch is _XMLScanner.Fault {
      throw corrupt("The data is not well-formed XML.")
    }
  }

  func data(_ format: PropertyListSerialization.PropertyListFormat) throws -> Data {
    guard format != .openStep else { throw CocoaError(.propertyListWriteStream) }
    if format == .binary { return BinaryListWriter(self).data }
    var text = """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
      <plist version="1.0">\n
      """
    write(to: &text, indent: "")
    return Data((text + "</plist>\n").utf8)
  }

  // MARK: XML

  static func text(_ scanner: inout _XMLScanner) throws -> String {
    var text = ""
    while let piece = try scanner.next() {
      switch piece {
      case .text(let more), .characterData(let more): text += more
      case .start(let name, _): throw corrupt("Encountered unexpected tag \(name).")
      case .end: return text
      default: break
      }
    }
    return text
  }

  /// Nil at the end of the element around it. A key is read as a string.
  static func read(_ scanner: inout _XMLScanner, depth: Int) throws -> PropertyList? {
    try checkDepth(depth)
    while let piece = try scanner.next() {
      if case .end = piece { return nil }
      guard case .start(let name, _) = piece else { continue }
      if name == "plist" { return try read(&scanner, depth: depth + 1) }
      guard name == "array" || name == "dict" else { return try scalar(name, text(&scanner)) }
      let list = PropertyList(name == "array" ? .array : .dictionary)
      while let next = try read(&scanner, depth: depth + 1) {
        if name == "array" {
          list.elements.append(next)
          continue
        }
        guard case .string(let key) = next.kind, let value = try read(&scanner, depth: depth + 1) else { throw corrupt("A dictionary needs keys and values in turn.") }
        list.members[key] = value
      }
      if case .integer(let place)? = list.members["CF$UID"]?.kind { return PropertyList(.reference(Int(clamping: place))) }
      return list
    }
    return nil
  }

  static func scalar(_ tag: String, _ text: String) throws -> PropertyList {
    let word = text.trimmingCharacters(in: .whitespacesAndNewlines)
    let kind: Kind? = switch tag {
    case "string", "key": .string(text)
    case "true", "false": .bool(tag == "true")
    case "integer": (word.hasPrefix("0x") ? Int128(word.dropFirst(2), radix: 16) : Int128(word)).map { .integer($0) }
    case "real": Double(word).map { .real($0) }
    case "date": Date(internetTime: word).map { .date($0) }
    case "data": Data(base64Encoded: word, options: .ignoreUnknownCharacters).map { .data($0) }
    default: nil
    }
    guard let kind else { throw corrupt("Encountered an invalid <\(tag)>.") }
    return PropertyList(kind)
  }

  func write(to text: inout String, indent: String) {
    func element(_ tag: String, _ content: String, inset: String = "") -> String {
      let escaped = content.unicodeScalars.map { $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : $0 == "&" ? "&amp;" : String($0) }.joined()
      return "\(indent)\(inset)<\(tag)>\(escaped)</\(tag)>\n"
    }
    switch kind {
    case .bool(let flag): text += "\(indent)<\(flag)/>\n"
    case .integer(let value): text += element("integer", String(value))
    case .real(let value): text += element("real", value.isInfinite ? (value > 0 ? "+" : "-") + "infinity" : String(value.description.dropLast(value.description.hasSuffix(".0") ? 2 : 0)))
    case .reference(let place): changed(PropertyList()) { $0.members["CF$UID"] = PropertyList(.integer(Int128(place))) }.write(to: &text, indent: indent)
    case .string(let value): text += element("string", value)
    case .date(let value): text += element("date", timestamp(value.wholeSeconds, separator: "T") + "Z")
    case .data(let value):
      let step = (76 - 8 * min(indent.count, 8)) / 4 * 3, bytes = Data(value)
      let lines = stride(from: 0, to: bytes.count, by: step).map { indent + bytes[$0..<min($0 + step, bytes.count)].base64EncodedString() + "\n" }
      text += element("data", "\n" + lines.joined() + indent)
    case .array, .dictionary:
      let tag = if case .array = kind { "array" } else { "dict" }
      if elements.isEmpty && members.isEmpty { return text += "\(indent)<\(tag)/>\n" }
      text += "\(indent)<\(tag)>\n"
      for each in elements { each.write(to: &text, indent: indent + "\t") }
      for (key, value) in sortedMembers {
        text += element("key", key, inset: "\t")
        value.write(to: &text, indent: indent + "\t")
      }
      text += "\(indent)</\(tag)>\n"
    }
  }

  // MARK: Values of any type

  static func from(_ object: Any, depth: Int = 0) throws -> PropertyList {
    try checkDepth(depth)
    if let text = object as? String { return PropertyList(.string(text)) }
    if let date = object as? Date { return PropertyList(.date(date)) }
    if let data = object as? Data { return PropertyList(.data(data)) }
    if let number = object as? NSNumber {
      if case .integer(let value) = number.value { return PropertyList(.integer(value)) }
      return PropertyList(number._isBoolean ? .bool(number.boolValue) : .real(number.doubleValue))
    }
    let list = PropertyList()
    if let members = object as? [String: Any] {
      list.members = try members.mapValues { try from($0, depth: depth + 1) }
    } else if let elements = object as? [Any] {
      (list.kind, list.elements) = (.array, try elements.map { try from($0, depth: depth + 1) })
    } else {
      throw CocoaError(.propertyListWriteInvalid)
    }
    return list
  }

  var object: Any {
    switch kind {
    case .bool(let value): return value
    case .integer(let value): return NSNumber(.integer(value))
    case .real(let value): return NSNumber(value: value)
    case .string(let value): return value
    case .date(let value): return value
    case .data(let value): return value
    case .reference(let place): return ["CF$UID": place]
    case .array: return elements.map { $0.object }
    case .dictionary: return members.mapValues { $0.object }
    }
  }
}

open class PropertyListSerialization {
  public enum PropertyListFormat: UInt { case openStep = 1, xml = 100, binary = 200 }

  /// Accepted and ignored, since the results are Swift's values.
  public struct MutabilityOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static var mutableContainers: Self { Self(rawValue: 1) }
    public static var mutableContainersAndLeaves: Self { Self(rawValue: 2) }
  }

  public typealias ReadOptions = MutabilityOptions
  public typealias WriteOptions = Int

  open class func propertyList(_ object: Any, isValidFor format: PropertyListFormat) -> Bool { (try? data(fromPropertyList: object, format: format, options: 0)) != nil }
  open class func data(fromPropertyList object: Any, format: PropertyListFormat, options: WriteOptions) throws -> Data { try PropertyList.from(object).data(format) }

  open class func propertyList(from data: Data, options: ReadOptions = [], format: UnsafeMutablePointer<PropertyListFormat>?) throws -> Any {
    let found = try PropertyList.read(data)
    format?.pointee = found.format
    return found.list.object
  }
}
