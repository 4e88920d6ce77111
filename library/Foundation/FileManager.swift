import Glibc

func fileStatus(_ path: String, followsLinks: Bool = true) -> stat? {
  var status = stat()
  return fstatat(AT_FDCWD, path, &status, followsLinks ? 0 : AT_SYMLINK_NOFOLLOW) == 0 ? status : nil
}

/// `S_IFDIR`, `S_IFLNK` and so on.
func fileKind(_ path: String, followsLinks: Bool = true) -> mode_t? { fileStatus(path, followsLinks: followsLinks).map { $0.st_mode & S_IFMT } }

public struct ObjCBool: ExpressibleByBooleanLiteral, CustomStringConvertible {
  public var description: String { boolValue.description }
  public let boolValue: Bool
  public init(_ value: Bool) { boolValue = value }
  public init(booleanLiteral value: Bool) { boolValue = value }
}

public func NSTemporaryDirectory() -> String { FileManager.default.temporaryDirectory.path + "/" }
public func NSHomeDirectory() -> String { getenv("HOME").map { String(cString: $0) } ?? NSHomeDirectoryForUser(NSUserName()) ?? "/" }
public func NSUserName() -> String { getpwuid(geteuid()).map { String(cString: $0.pointee.pw_name) } ?? "" }

public func NSHomeDirectoryForUser(_ name: String?) -> String? {
  guard let name else { return NSHomeDirectory() }
  return getpwnam(name).map { String(cString: $0.pointee.pw_dir) }
}

public func NSFullUserName() -> String { getpwuid(geteuid()).map { String(String(cString: $0.pointee.pw_gecos).prefix { $0 != "," }) } ?? "" }

public func NSSearchPathForDirectoriesInDomains(_ directory: FileManager.SearchPathDirectory, _ domain: FileManager.SearchPathDomainMask, _ expandsTilde: Bool) -> [String] {
  FileManager.default.urls(for: directory, in: domain).map { expandsTilde ? $0.path : NSString(string: $0.path).abbreviatingWithTildeInPath }
}

open class FileManager: _ComparedByIdentity, @unchecked Sendable {
  public static let `default` = FileManager()

  public init() {}

  func folder(named variable: String, or fallback: String) -> URL {
    URL(fileURLWithPath: getenv(variable).map { String(cString: $0) } ?? fallback, isDirectory: true)
  }

  open var temporaryDirectory: URL { folder(named: "TMPDIR", or: "/tmp") }
  open var homeDirectoryForCurrentUser: URL { URL(filePath: NSHomeDirectory(), directoryHint: .isDirectory) }
  open func homeDirectory(forUser name: String) -> URL? { NSHomeDirectoryForUser(name).map { URL(filePath: $0, directoryHint: .isDirectory) } }

  public enum SearchPathDirectory {
    case documentDirectory, desktopDirectory, downloadsDirectory, picturesDirectory, musicDirectory, moviesDirectory, trashDirectory
    case cachesDirectory, applicationSupportDirectory, libraryDirectory, applicationDirectory, itemReplacementDirectory
  }

  public struct SearchPathDomainMask: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static let userDomainMask = Self(rawValue: 1), localDomainMask = Self(rawValue: 2), networkDomainMask = Self(rawValue: 4)
    public static let systemDomainMask = Self(rawValue: 8), allDomainsMask = Self(rawValue: 0xFFFF)
  }

  /// Only the user's domain has folders.
  open func urls(for directory: SearchPathDirectory, in domain: SearchPathDomainMask) -> [URL] {
    let names: [SearchPathDirectory: String] = [
      .documentDirectory: "Documents", .desktopDirectory: "Desktop", .downloadsDirectory: "Downloads", .picturesDirectory: "Pictures", .musicDirectory: "Music",
      .moviesDirectory: "Videos", .trashDirectory: ".Trash", .cachesDirectory: ".cache", .applicationSupportDirectory: ".local/share",
    ]
    guard domain.contains(.userDomainMask), let name = names[directory] else { return [] }
    return [folder(named: directory == .cachesDirectory ? "XDG_CACHE_HOME" : directory == .applicationSupportDirectory ? "XDG_DATA_HOME" : "", or: NSHomeDirectory() + "/" + name)]
  }

  open func url(for directory: SearchPathDirectory, in domain: SearchPathDomainMask, appropriateFor other: URL?, create: Bool) throws -> URL {
    let isFresh = directory == .itemReplacementDirectory
    guard let url = isFresh ? temporaryDirectory.appending(path: UUID().uuidString + "/") : urls(for: directory, in: domain).first else { throw CocoaError(.fileReadUnknown) }
    if create || isFresh { try createDirectory(at: url, withIntermediateDirectories: true, attributes: isFresh ? [.posixPermissions: 0o700] : nil) }
    return url
  }

  open var currentDirectoryPath: String {
    guard let path = getcwd(nil, 0) else { return "" }
    defer { free(path) }
    return String(cString: path)
  }

  @discardableResult open func changeCurrentDirectoryPath(_ path: String) -> Bool { chdir(path) == 0 }

  open func fileExists(atPath path: String, isDirectory: UnsafeMutablePointer<ObjCBool>? = nil) -> Bool {
    guard let kind = fileKind(path) else { return false }
    isDirectory?.pointee = ObjCBool(kind == S_IFDIR)
    return true
  }

  open func isReadableFile(atPath path: String) -> Bool { access(path, R_OK) == 0 }
  open func isWritableFile(atPath path: String) -> Bool { access(path, W_OK) == 0 }
  open func isExecutableFile(atPath path: String) -> Bool { access(path, X_OK) == 0 }
  open func isDeletableFile(atPath path: String) -> Bool { fileKind(path, followsLinks: false) != nil && isWritableFile(atPath: URL(filePath: path).deletingLastPathComponent().path) }
  open func contents(atPath path: String) -> Data? { try? Data(path: path) }

  @discardableResult
  open func createFile(atPath path: String, contents: Data?, attributes: [FileAttributeKey: Any]? = nil) -> Bool {
    do {
      let file = try FileHandle(path, .replace, permissions: attributes?.permissions ?? 0o666)
      // A file that was there must not show its new contents under its old permissions.
      if let mode = attributes?.permissions { chmod(path, mode) }
      try file.write(contentsOf: contents ?? Data())
      try file.close()
      try setAttributes(attributes ?? [:], ofItemAtPath: path)
      return true
    } catch {
      return false
    }
  }

  open func contentsEqual(atPath first: String, andPath second: String) -> Bool {
    guard let kind = fileKind(first, followsLinks: false), kind == fileKind(second, followsLinks: false) else { return false }
    if kind == S_IFLNK { return (try? destinationOfSymbolicLink(atPath: first)) == (try? destinationOfSymbolicLink(atPath: second)) }
    if kind != S_IFDIR { return contents(atPath: first).map { $0 == contents(atPath: second) } ?? false }
    guard let names = try? contentsOfDirectory(atPath: first).sorted(), names == (try? contentsOfDirectory(atPath: second).sorted()) else { return false }
    return names.allSatisfy { contentsEqual(atPath: first + "/" + $0, andPath: second + "/" + $0) }
  }

  open func contentsOfDirectory(atPath path: String) throws -> [String] {
    guard let folder = opendir(path) else { throw CocoaError(path, isWriting: false) }
    defer { closedir(folder) }
    var names: [String] = []
    let nameOffset = 19
    while let entry = readdir(folder) { names.append(String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))) }
    return names.filter { $0 != "." && $0 != ".." }
  }

  open func createDirectory(atPath path: String, withIntermediateDirectories makesParents: Bool, attributes: [FileAttributeKey: Any]? = nil) throws {
    if makesParents && fileKind(path) == S_IFDIR { return }
    if makesParents, let slash = path.dropLast().lastIndex(of: "/"), case let parent = String(path[...slash]), fileKind(parent) == nil { try createDirectory(atPath: parent, withIntermediateDirectories: true) }
    if mkdir(path, attributes?.permissions ?? 0o777) != 0 {
      // Another thread or process may have made it meanwhile.
      let failure = CocoaError(path, isWriting: true)
      if makesParents && fileKind(path) == S_IFDIR { return }
      throw failure
    }
    try setAttributes(attributes ?? [:], ofItemAtPath: path)
  }

  open func removeItem(atPath path: String) throws {
    if remove(path) == 0 { return }
    // Only what the system would remove once empty is emptied. That rules out `.`, and a link named with a last slash.
    guard errno == ENOTEMPTY else { throw CocoaError(path, isWriting: true) }
    for name in try contentsOfDirectory(atPath: path) { try removeItem(atPath: path + "/" + name) }
    if remove(path) != 0 { throw CocoaError(path, isWriting: true) }
  }

  open func destinationOfSymbolicLink(atPath path: String) throws -> String {
    var target = [CChar](repeating: 0, count: 4097)
    let count = readlink(path, &target, 4096)
    if count < 0 { throw CocoaError(path, isWriting: false) }
    return String(cString: target)
  }

  open func createSymbolicLink(atPath path: String, withDestinationPath target: String) throws {
    if symlink(target, path) != 0 { throw CocoaError(path, isWriting: true) }
  }

  open func linkItem(atPath source: String, toPath destination: String) throws {
    if link(source, destination) != 0 { throw CocoaError(destination, isWriting: true) }
  }

  @discardableResult
  public func replaceItemAt(_ original: URL, withItemAt new: URL) throws -> URL? {
    let source = try new.localPath(), target = try original.localPath(), aside = target + "." + UUID().uuidString
    guard fileKind(source, followsLinks: false) != nil else { throw CocoaError(source, isWriting: false) }
    if rename(source, target) == 0 { return original }
    // A folder, or an item from another file system, takes several steps. The original is kept until the last.
    try moveItem(atPath: target, toPath: aside)
    do { try moveItem(atPath: source, toPath: target) } catch {
      rename(aside, target)
      throw error
    }
    try removeItem(atPath: aside)
    return original
  }

  open func copyItem(atPath source: String, toPath destination: String) throws {
    guard let mode = fileStatus(source, followsLinks: false)?.st_mode else { throw CocoaError(source, isWriting: false) }
    // A copy is private until it is whole.
    switch mode & S_IFMT {
    case S_IFLNK:
      return try createSymbolicLink(atPath: destination, withDestinationPath: destinationOfSymbolicLink(atPath: source))
    case S_IFDIR:
      let names = try contentsOfDirectory(atPath: source)
      if mkdir(destination, 0o700) != 0 { throw CocoaError(destination, isWriting: true) }
      for name in names { try copyItem(atPath: source + "/" + name, toPath: destination + "/" + name) }
    default:
      let input = try FileHandle(source, .read)
      let output = try FileHandle(destination, .create, permissions: 0o600)
      while let piece = try input.read(upToCount: 1 << 20) { try output.write(contentsOf: piece) }
      try output.close()
    }
    chmod(destination, mode & 0o777)
  }

  open func moveItem(atPath source: String, toPath destination: String) throws {
    if fileKind(destination, followsLinks: false) != nil { throw CocoaError(.fileWriteFileExists) }
    if rename(source, destination) == 0 { return }
    if errno != EXDEV { throw CocoaError(source, isWriting: true) }
    try copyItem(atPath: source, toPath: destination)
    try removeItem(atPath: source)
  }

  open func contentsOfDirectory(at url: URL, includingPropertiesForKeys keys: [URLResourceKey]?, options: DirectoryEnumerationOptions = []) throws -> [URL] {
    try contentsOfDirectory(atPath: url.localPath()).filter(options.allows).map { url.appendingPathComponent($0) }
  }

  open func createDirectory(at url: URL, withIntermediateDirectories makesParents: Bool, attributes: [FileAttributeKey: Any]? = nil) throws {
    try createDirectory(atPath: url.localPath(isWriting: true), withIntermediateDirectories: makesParents, attributes: attributes)
  }

  open func createSymbolicLink(at url: URL, withDestinationURL target: URL) throws { try createSymbolicLink(atPath: url.localPath(isWriting: true), withDestinationPath: target.path) }
  open func linkItem(at source: URL, to destination: URL) throws { try linkItem(atPath: source.localPath(), toPath: destination.localPath(isWriting: true)) }
  open func displayName(atPath path: String) -> String { NSString(string: path).lastPathComponent }
  open func string(withFileSystemRepresentation text: UnsafePointer<CChar>, length: Int) -> String { String(decoding: UnsafeRawBufferPointer(start: text, count: length), as: UTF8.self) }
  open func removeItem(at url: URL) throws { try removeItem(atPath: url.localPath()) }
  open func copyItem(at source: URL, to destination: URL) throws { try copyItem(atPath: source.localPath(), toPath: destination.localPath(isWriting: true)) }
  open func moveItem(at source: URL, to destination: URL) throws { try moveItem(atPath: source.localPath(), toPath: destination.localPath(isWriting: true)) }
}
