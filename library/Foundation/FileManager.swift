import Glibc

typealias _Path = UnsafePointer<CChar>
@_silgen_name("statx") func _status(_ folder: Int32, _ path: _Path, _ flags: Int32, _ mask: UInt32, _ result: UnsafeMutableRawPointer) -> Int32
@_silgen_name("mkdir") func _makeFolder(_ path: _Path, _ mode: UInt32) -> Int32
@_silgen_name("rename") func _rename(_ from: _Path, _ to: _Path) -> Int32
@_silgen_name("chdir") func _changeFolder(_ path: _Path) -> Int32
@_silgen_name("getcwd") func _currentFolder(_ buffer: Int, _ size: Int) -> UnsafeMutablePointer<CChar>?
@_silgen_name("symlink") func _makeLink(_ target: _Path, _ path: _Path) -> Int32
@_silgen_name("readlink") func _readLink(_ path: _Path, _ buffer: UnsafeMutableRawPointer, _ size: Int) -> Int
@_silgen_name("opendir") func _openFolder(_ path: _Path) -> UnsafeRawPointer?
@_silgen_name("readdir") func _nextEntry(_ folder: UnsafeRawPointer) -> UnsafeRawPointer?
@_silgen_name("closedir") func _closeFolder(_ folder: UnsafeRawPointer) -> Int32

/// `stx_mode`. The record that `statx` fills has one layout on every processor.
func fileMode(_ path: String, followsLinks: Bool = true) -> UInt32? {
  let currentFolder: Int32 = -100, typeAndMode: UInt32 = 3
  var record = [UInt16](repeating: 0, count: 128)
  return _status(currentFolder, path, followsLinks ? 0 : 0x100, typeAndMode, &record) == 0 ? UInt32(record[14]) : nil
}

enum FileKind: UInt32 { case other, folder = 4, link = 10 }

func fileKind(_ path: String, followsLinks: Bool = true) -> FileKind? {
  fileMode(path, followsLinks: followsLinks).map { FileKind(rawValue: $0 >> 12) ?? .other }
}

public struct ObjCBool: ExpressibleByBooleanLiteral {
  public let boolValue: Bool
  public init(_ value: Bool) { boolValue = value }
  public init(booleanLiteral value: Bool) { boolValue = value }
}

public func NSTemporaryDirectory() -> String { FileManager.default.temporaryDirectory.path + "/" }
public func NSHomeDirectory() -> String { FileManager.default.homeDirectoryForCurrentUser.path }

public final class FileManager {
  public static let `default` = FileManager()

  public init() {}

  func folder(named variable: String, or fallback: String) -> URL {
    URL(fileURLWithPath: getenv(variable).map { String(cString: $0) } ?? fallback, isDirectory: true)
  }

  public var temporaryDirectory: URL { folder(named: "TMPDIR", or: "/tmp") }
  public var homeDirectoryForCurrentUser: URL { folder(named: "HOME", or: "/") }

  public var currentDirectoryPath: String {
    guard let path = _currentFolder(0, 0) else { return "" }
    defer { free(path) }
    return String(cString: path)
  }

  @discardableResult public func changeCurrentDirectoryPath(_ path: String) -> Bool { _changeFolder(path) == 0 }

  public func fileExists(atPath path: String, isDirectory: UnsafeMutablePointer<ObjCBool>? = nil) -> Bool {
    guard let kind = fileKind(path) else { return false }
    isDirectory?.pointee = ObjCBool(kind == .folder)
    return true
  }

  public func contents(atPath path: String) -> Data? { try? Data(contentsOf: URL(filePath: path)) }

  @discardableResult
  public func createFile(atPath path: String, contents: Data?) -> Bool { (try? (contents ?? Data()).write(to: URL(filePath: path))) != nil }

  public func contentsOfDirectory(atPath path: String) throws -> [String] {
    guard let folder = _openFolder(path) else { throw CocoaError(path, isWriting: false) }
    defer { _ = _closeFolder(folder) }
    var names: [String] = []
    let nameOffset = 19
    while let entry = _nextEntry(folder) { names.append(String(cString: (entry + nameOffset).assumingMemoryBound(to: CChar.self))) }
    return names.filter { $0 != "." && $0 != ".." }
  }

  public func createDirectory(atPath path: String, withIntermediateDirectories makesParents: Bool) throws {
    if makesParents && fileKind(path) == .folder { return }
    let parent = URL(filePath: path).deletingLastPathComponent().path
    if makesParents && fileKind(parent) == nil { try createDirectory(atPath: parent, withIntermediateDirectories: true) }
    if _makeFolder(path, 0o777) != 0 { throw CocoaError(path, isWriting: true) }
  }

  public func removeItem(atPath path: String) throws {
    if fileKind(path, followsLinks: false) == .folder {
      for name in try contentsOfDirectory(atPath: path) { try removeItem(atPath: path + "/" + name) }
    }
    if remove(path) != 0 { throw CocoaError(path, isWriting: true) }
  }

  public func destinationOfSymbolicLink(atPath path: String) throws -> String {
    var target = [UInt8](repeating: 0, count: 4096)
    let count = _readLink(path, &target, 4096)
    if count < 0 { throw CocoaError(path, isWriting: false) }
    return String(decoding: target[..<count], as: UTF8.self)
  }

  public func createSymbolicLink(atPath path: String, withDestinationPath target: String) throws {
    if _makeLink(target, path) != 0 { throw CocoaError(path, isWriting: true) }
  }

  public func copyItem(atPath source: String, toPath destination: String) throws {
    switch fileKind(source, followsLinks: false) {
    case .link?:
      try createSymbolicLink(atPath: destination, withDestinationPath: destinationOfSymbolicLink(atPath: source))
    case .folder?:
      let names = try contentsOfDirectory(atPath: source)
      try createDirectory(atPath: destination, withIntermediateDirectories: false)
      for name in names { try copyItem(atPath: source + "/" + name, toPath: destination + "/" + name) }
    default:
      let input = try FileHandle(source, .read)
      let output = try FileHandle(destination, .create, permissions: (fileMode(source) ?? 0o600) & 0o777)
      while let piece = try input.read(upToCount: 1 << 20) { try output.write(contentsOf: piece) }
      try output.close()
    }
  }

  public func moveItem(atPath source: String, toPath destination: String) throws {
    if fileKind(destination, followsLinks: false) != nil { throw CocoaError(.fileWriteFileExists) }
    if _rename(source, destination) == 0 { return }
    let crossesDevices: Int32 = 18
    if errno != crossesDevices { throw CocoaError(source, isWriting: true) }
    try copyItem(atPath: source, toPath: destination)
    try removeItem(atPath: source)
  }

  public func contentsOfDirectory(at url: URL, includingPropertiesForKeys keys: [Never]?) throws -> [URL] {
    try contentsOfDirectory(atPath: url.path).map { url.appendingPathComponent($0) }
  }

  public func createDirectory(at url: URL, withIntermediateDirectories makesParents: Bool) throws {
    try createDirectory(atPath: url.path, withIntermediateDirectories: makesParents)
  }

  public func removeItem(at url: URL) throws { try removeItem(atPath: url.path) }
  public func copyItem(at source: URL, to destination: URL) throws { try copyItem(atPath: source.path, toPath: destination.path) }
  public func moveItem(at source: URL, to destination: URL) throws { try moveItem(atPath: source.path, toPath: destination.path) }
}
