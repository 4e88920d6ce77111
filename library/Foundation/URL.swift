import Glibc

@_silgen_name("realpath") func _realPath(_ path: UnsafePointer<CChar>, _ result: UnsafeMutablePointer<CChar>?) -> UnsafeMutablePointer<CChar>?

/// Holds its parts as they are written, with their percent escapes.
public struct URL: Hashable, CustomStringConvertible, Codable {
  public private(set) var scheme: String?
  var authority: String?
  var encodedPath: String
  public private(set) var query: String?
  public private(set) var fragment: String?

  public init?(string: String) {
    guard !string.isEmpty else { return nil }
    var rest = Substring(percentEncoded(string, keeping: "%#?[]"))
    func cut(after mark: Character) -> String? {
      guard let index = rest.firstIndex(of: mark) else { return nil }
      defer { rest = rest[..<index] }
      return String(rest[index...].dropFirst())
    }
    fragment = cut(after: "#")
    query = cut(after: "?")
    if let colon = rest.firstIndex(of: ":"), !rest[..<colon].contains("/") {
      scheme = String(rest[..<colon])
      rest = rest[colon...].dropFirst()
    }
    if rest.hasPrefix("//") {
      authority = String(rest.dropFirst(2).prefix { $0 != "/" })
      rest = rest.dropFirst(2 + authority!.count)
    }
    encodedPath = String(rest)
  }

  public init(fileURLWithPath path: String, isDirectory: Bool? = nil, relativeTo base: URL? = nil) {
    scheme = "file"
    authority = ""
    let folder = path.hasPrefix("/") ? "" : (base?.path ?? FileManager.default.currentDirectoryPath) + "/"
    let full = folder == "//" ? "/" + path : folder + path
    encodedPath = percentEncoded(full, keeping: "")
    if !hasDirectoryPath && (isDirectory ?? (fileKind(full) == .folder)) { encodedPath += "/" }
  }

  public init(filePath path: String) { self.init(fileURLWithPath: path, isDirectory: false) }

  public var absoluteString: String {
    let head = (scheme.map { $0 + ":" } ?? "") + (authority.map { "//" + $0 } ?? "")
    return head + encodedPath + (query.map { "?" + $0 } ?? "") + (fragment.map { "#" + $0 } ?? "")
  }

  public var description: String { absoluteString }
  public var absoluteURL: URL { self }
  public var isFileURL: Bool { scheme == "file" }
  public var hasDirectoryPath: Bool { encodedPath.hasSuffix("/") }

  var hostAndPort: [Substring] { authority?.split(separator: "@").last?.split(separator: ":") ?? [] }
  public var host: String? { hostAndPort.first.map { String($0) } }
  public var port: Int? { hostAndPort.count == 2 ? Int(hostAndPort[1]) : nil }

  // MARK: The path

  public var path: String { percentDecoded(hasDirectoryPath && encodedPath != "/" ? String(encodedPath.dropLast()) : encodedPath) }
  public var relativePath: String { path }
  public var pathComponents: [String] { (encodedPath.hasPrefix("/") ? ["/"] : []) + encodedPath.split(separator: "/").map { percentDecoded(String($0)) } }
  public var lastPathComponent: String { pathComponents.last ?? "" }

  public var pathExtension: String {
    let name = lastPathComponent.dropFirst()
    return name.lastIndex(of: ".").map { String(name[$0...].dropFirst()) } ?? ""
  }

  func withPath(_ encoded: String) -> URL {
    var copy = self
    copy.encodedPath = encoded
    return copy
  }

  /// Changes the path without disturbing a slash at its end.
  func withName(_ change: (String) -> String) -> URL {
    hasDirectoryPath ? withPath(change(String(encodedPath.dropLast())) + "/") : withPath(change(encodedPath))
  }

  public func appendingPathComponent(_ name: String, isDirectory: Bool? = nil) -> URL {
    let added = percentEncoded(String(name.drop { $0 == "/" }), keeping: "")
    let url = withPath(encodedPath + (hasDirectoryPath ? "" : "/") + added)
    let needsSlash = !url.hasDirectoryPath && (isDirectory ?? (isFileURL && fileKind(url.path) == .folder))
    return needsSlash ? url.withPath(url.encodedPath + "/") : url
  }

  public func appending(path: some StringProtocol) -> URL { appendingPathComponent(String(path), isDirectory: false) }
  public func appendingPathExtension(_ suffix: String) -> URL { suffix.isEmpty ? self : withName { $0 + "." + percentEncoded(suffix, keeping: "") } }
  public func deletingPathExtension() -> URL { pathExtension.isEmpty ? self : withName { String($0[..<$0.lastIndex(of: ".")!]) } }

  public func deletingLastPathComponent() -> URL {
    guard let slash = encodedPath.dropLast().lastIndex(of: "/") else { return self }
    return withPath(String(encodedPath[...slash]))
  }

  public mutating func appendPathComponent(_ name: String, isDirectory: Bool? = nil) { self = appendingPathComponent(name, isDirectory: isDirectory) }
  public mutating func appendPathExtension(_ suffix: String) { self = appendingPathExtension(suffix) }
  public mutating func deleteLastPathComponent() { self = deletingLastPathComponent() }
  public mutating func deletePathExtension() { self = deletingPathExtension() }

  public var standardized: URL {
    var names: [Substring] = []
    for name in encodedPath.split(separator: "/") where name != "." {
      if name == ".." { _ = names.popLast() } else { names.append(name) }
    }
    return withPath((encodedPath.hasPrefix("/") ? "/" : "") + names.joined(separator: "/") + (hasDirectoryPath && !names.isEmpty ? "/" : ""))
  }

  public var standardizedFileURL: URL { standardized }

  public func resolvingSymlinksInPath() -> URL {
    guard let real = _realPath(path, nil) else { return standardized }
    defer { free(real) }
    return URL(fileURLWithPath: String(cString: real))
  }

  public init(from decoder: any Decoder) throws { self = try decodeText(from: decoder, "URL") { URL(string: $0) } }
  public func encode(to encoder: any Encoder) throws { try absoluteString.encode(to: encoder) }
}

/// Escapes all but what a path may hold as it is, and the characters of `extra`.
func percentEncoded(_ text: String, keeping extra: String) -> String {
  let marks = ("-._~!$&'()*+,;=:@/" + extra).utf8
  var result = ""
  for byte in text.utf8 {
    let isPlain = (0x61...0x7A).contains(byte | 0x20) || (0x30...0x39).contains(byte) || marks.contains(byte)
    result += isPlain ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
  }
  return result
}

func percentDecoded(_ text: String) -> String {
  var bytes: [UInt8] = [], rest = Array(text.utf8)[...]
  while let byte = rest.popFirst() {
    let escaped = byte == 0x25 && rest.count >= 2 ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
    bytes.append(escaped ?? byte)
    if escaped != nil { rest.removeFirst(2) }
  }
  return String(decoding: bytes, as: UTF8.self)
}
