import Glibc

public struct URL: Hashable, CustomStringConvertible, CustomDebugStringConvertible, Codable {
  var parts: URLComponents
  /// What a relative URL is relative to.
  var base: URLComponents?

  public enum DirectoryHint { case isDirectory, notDirectory, checkFileSystem, inferFromPath }

  init(parts: URLComponents, baseURL: URL? = nil) {
    self.parts = parts
    base = baseURL?.absolute
  }

  public init?(string: String) { self.init(string: string, relativeTo: nil) }

  public init?(string: String, relativeTo base: URL?) {
    guard !string.isEmpty, let parts = URLComponents(string: string) else { return nil }
    self.init(parts: parts, baseURL: parts.scheme == nil ? base : nil)
  }

  public init?(string: String, encodingInvalidCharacters encodes: Bool) {
    guard !string.isEmpty, let parts = URLComponents(string: string, encodingInvalidCharacters: encodes) else { return nil }
    self.init(parts: parts)
  }

  public init?(dataRepresentation data: Data, relativeTo base: URL?, isAbsolute: Bool = false) {
    self.init(string: String(decoding: data, as: UTF8.self), relativeTo: base)
    if isAbsolute { self = absoluteURL }
  }

  public init(fileURLWithFileSystemRepresentation path: UnsafePointer<CChar>, isDirectory: Bool, relativeTo base: URL?) {
    self.init(fileURLWithPath: String(cString: path), isDirectory: isDirectory, relativeTo: base)
  }

  public init(filePath path: String, directoryHint: DirectoryHint = .inferFromPath, relativeTo base: URL? = nil) {
    parts = URLComponents()
    parts.path = path.isEmpty ? "./" : path
    if path.hasPrefix("/") {
      (parts.scheme, parts.percentEncodedHost) = ("file", "")
    } else {
      self.base = (base ?? URL(filePath: "/" + FileManager.default.currentDirectoryPath.dropFirst(), directoryHint: .isDirectory)).absolute
    }
    apply(directoryHint)
  }

  public init(fileURLWithPath path: String) { self.init(filePath: path, directoryHint: .checkFileSystem) }
  public init(fileURLWithPath path: String, relativeTo base: URL?) { self.init(filePath: path, directoryHint: .checkFileSystem, relativeTo: base) }

  public init(fileURLWithPath path: String, isDirectory: Bool, relativeTo base: URL? = nil) {
    self.init(filePath: path, directoryHint: isDirectory ? .isDirectory : .notDirectory, relativeTo: base)
  }

  mutating func apply(_ hint: DirectoryHint) {
    if hint == .notDirectory { parts.percentEncodedPath = withoutLastSlash(parts.percentEncodedPath) }
    guard !parts.percentEncodedPath.hasSuffix("/") else { return }
    if hint == .isDirectory || (hint == .checkFileSystem && isFileURL && fileKind(path) == S_IFDIR) { parts.percentEncodedPath += "/" }
  }

  public static var temporaryDirectory: URL { FileManager.default.temporaryDirectory }
  public static var homeDirectory: URL { FileManager.default.homeDirectoryForCurrentUser }
  public static func currentDirectory() -> URL { URL(filePath: FileManager.default.currentDirectoryPath, directoryHint: .isDirectory) }

  var absolute: URLComponents { base.map(parts.resolved(against:)) ?? parts }
  public var baseURL: URL? { base.map { URL(parts: $0) } }
  public var absoluteURL: URL { URL(parts: absolute) }
  public var absoluteString: String { absolute.description }
  public var dataRepresentation: Data { Data(relativeString.utf8) }
  public var relativeString: String { parts.description }
  public var description: String { relativeString + (base.map { " -- \($0)" } ?? "") }
  public var debugDescription: String { description }

  public var scheme: String? { (base ?? parts).scheme }
  public var isFileURL: Bool { scheme == "file" }
  public var user: String? { absolute.user }
  public var password: String? { absolute.percentEncodedPassword }
  public var host: String? { host(percentEncoded: false) }
  public var port: Int? { absolute.port }
  public var query: String? { absolute.percentEncodedQuery }
  public var fragment: String? { parts.percentEncodedFragment }
  public func user(percentEncoded: Bool = true) -> String? { percentEncoded ? absolute.percentEncodedUser : user }
  public func password(percentEncoded: Bool = true) -> String? { percentEncoded ? password : absolute.password }
  public func query(percentEncoded: Bool = true) -> String? { percentEncoded ? query : absolute.query }
  public func fragment(percentEncoded: Bool = true) -> String? { percentEncoded ? fragment : parts.fragment }

  public func host(percentEncoded: Bool = true) -> String? {
    guard let name = percentEncoded ? absolute.percentEncodedHost : absolute.host, !name.isEmpty else { return nil }
    return name.hasPrefix("[") ? String(name.dropFirst().dropLast()) : name
  }

  public func appending(queryItems items: [URLQueryItem]) -> URL {
    var copy = self
    copy.parts.queryItems = (parts.queryItems ?? []) + items
    return copy
  }

  public mutating func append(queryItems items: [URLQueryItem]) { self = appending(queryItems: items) }

  // MARK: The path

  public var path: String { withoutLastSlash(absolute.path) }
  public func path(percentEncoded: Bool = true) -> String { percentEncoded ? absolute.percentEncodedPath : absolute.path }
  public var relativePath: String { withoutLastSlash(parts.path) }
  public var hasDirectoryPath: Bool { absolute.percentEncodedPath.hasSuffix("/") }
  public var lastPathComponent: String { pathComponents.last ?? "" }
  public var pathExtension: String { extensionOfName(lastPathComponent) }

  public var pathComponents: [String] {
    let path = absolute.percentEncodedPath
    return (path.hasPrefix("/") ? ["/"] : []) + path.split(separator: "/").map { $0.removingPercentEncoding ?? "" }
  }

  func withPath(_ encoded: String) -> URL {
    var copy = self
    copy.parts.percentEncodedPath = encoded
    return copy
  }

  /// Changes the path without disturbing a slash at its end.
  func withName(_ change: (String) -> String) -> URL {
    withPath(change(withoutLastSlash(parts.percentEncodedPath)) + (parts.percentEncodedPath.hasSuffix("/") ? "/" : ""))
  }

  func appending(_ name: String, allowing allowed: CharacterSet, _ hint: DirectoryHint) -> URL {
    let old = parts.percentEncodedPath, added = percentEncoded(name, allowing: allowed).drop { $0 == "/" }
    var url = withPath(old + (old.hasSuffix("/") ? "" : "/") + added)
    url.apply(hint)
    return url
  }

  public func appending(path: some StringProtocol, directoryHint: DirectoryHint = .inferFromPath) -> URL { appending(path.whole, allowing: .urlPathAllowed, directoryHint) }

  public func appending(component: some StringProtocol, directoryHint: DirectoryHint = .inferFromPath) -> URL {
    appending(component.whole, allowing: CharacterSet.urlPathAllowed.subtracting(["/"]), directoryHint)
  }

  public func appending<S: StringProtocol>(components: S..., directoryHint: DirectoryHint = .inferFromPath) -> URL {
    var url = components.reduce(self) { $0.appending(component: $1) }
    url.apply(directoryHint)
    return url
  }

  public func appendingPathComponent(_ name: String) -> URL { appending(path: name, directoryHint: .checkFileSystem) }
  public func appendingPathComponent(_ name: String, isDirectory: Bool) -> URL { appending(path: name, directoryHint: isDirectory ? .isDirectory : .notDirectory) }
  public func appendingPathExtension(_ suffix: String) -> URL { suffix.isEmpty ? self : withName { $0 + "." + percentEncoded(suffix, allowing: .urlPathAllowed) } }
  public func deletingPathExtension() -> URL { pathExtension.isEmpty ? self : withName { String($0[..<($0.lastIndex(of: ".") ?? $0.endIndex)]) } }

  public func deletingLastPathComponent() -> URL {
    let path = parts.percentEncodedPath, slash = path.dropLast().lastIndex(of: "/"), last = path.split(separator: "/").last
    guard let last else { return self }
    if last == ".." { return appending(path: "../") }
    return withPath((slash.map { String(path[...$0]) } ?? (last == "." ? "" : "./")) + (last == "." ? "../" : ""))
  }

  public mutating func append(path: some StringProtocol, directoryHint: DirectoryHint = .inferFromPath) { self = appending(path: path, directoryHint: directoryHint) }
  public mutating func append(component: some StringProtocol, directoryHint: DirectoryHint = .inferFromPath) { self = appending(component: component, directoryHint: directoryHint) }
  public mutating func append<S: StringProtocol>(components: S..., directoryHint: DirectoryHint = .inferFromPath) {
    for component in components { append(component: component) }
    apply(directoryHint)
  }

  public mutating func appendPathComponent(_ name: String) { self = appendingPathComponent(name) }
  public mutating func appendPathComponent(_ name: String, isDirectory: Bool) { self = appendingPathComponent(name, isDirectory: isDirectory) }
  public mutating func appendPathExtension(_ suffix: String) { self = appendingPathExtension(suffix) }
  public mutating func deleteLastPathComponent() { self = deletingLastPathComponent() }
  public mutating func deletePathExtension() { self = deletingPathExtension() }
  public mutating func standardize() { self = standardized }
  public mutating func resolveSymlinksInPath() { self = resolvingSymlinksInPath() }

  public var standardized: URL { withPath(withoutDotSegments(parts.percentEncodedPath)) }

  public var standardizedFileURL: URL {
    guard isFileURL else { return self }
    return absoluteURL.withPath("/" + absolute.percentEncodedPath.split(separator: "/").joined(separator: "/") + (hasDirectoryPath && path != "/" ? "/" : "")).standardized
  }

  public func resolvingSymlinksInPath() -> URL {
    guard isFileURL, let real = realpath(path, nil) else { return standardizedFileURL }
    defer { free(real) }
    return URL(fileURLWithPath: String(cString: real))
  }

  /// The path of a file URL. That of any other must not be taken for one.
  func localPath(isWriting: Bool = false) throws -> String {
    guard isFileURL else { throw CocoaError(isWriting ? .fileWriteUnsupportedScheme : .fileReadUnsupportedScheme) }
    return path
  }

  public func checkResourceIsReachable() throws -> Bool {
    guard fileKind(try localPath()) != nil else { throw CocoaError(path, isWriting: false) }
    return true
  }

  public func withUnsafeFileSystemRepresentation<R>(_ body: (UnsafePointer<CChar>?) throws -> R) rethrows -> R { try path.withCString(body) }

  /// JSON's coders write the absolute text instead.
  enum CodingKeys: Int, CodingKey { case base, relative }

  public init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    let text = try fields.decode(String.self, forKey: .relative), base = try fields.decodeIfPresent(URL.self, forKey: .base)
    guard let url = URL(string: text, relativeTo: base) else { throw corrupted(decoder, "Invalid URL string.") }
    self = url
  }

  public func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: CodingKeys.self)
    try fields.encode(relativeString, forKey: .relative)
    try fields.encodeIfPresent(baseURL, forKey: .base)
  }
}

func withoutLastSlash(_ path: String) -> String { path.hasSuffix("/") && path != "/" ? String(path.dropLast()) : path }
func extensionOfName(_ name: String) -> String { name.dropFirst().lastIndex(of: ".").map { String(name[$0...].dropFirst()) } ?? "" }
