// Open files, and reading and writing whole ones.

import Glibc

@_silgen_name("open") func _open(_ path: UnsafePointer<CChar>, _ flags: Int32, _ mode: UInt32) -> Int32
@_silgen_name("lseek") func _seek(_ descriptor: Int32, _ offset: Int, _ origin: Int32) -> Int

public struct CocoaError: LocalizedError, Equatable {
  public enum Code: Int {
    case fileNoSuchFile = 4
    case fileReadUnknown = 256, fileReadNoPermission, fileReadNoSuchFile = 260, fileReadInapplicableStringEncoding
    case fileWriteUnknown = 512, fileWriteNoPermission, fileWriteFileExists = 516, fileWriteInapplicableStringEncoding
    case fileWriteOutOfSpace = 640
  }

  public let code: Code
  public var errorDescription: String?

  public init(_ code: Code) { self.code = code }

  /// From `errno`.
  init(_ path: String, isWriting: Bool) {
    let number = errno
    switch number {
    case 2: code = isWriting ? .fileNoSuchFile : .fileReadNoSuchFile
    case 1, 13: code = isWriting ? .fileWriteNoPermission : .fileReadNoPermission
    case 17: code = .fileWriteFileExists
    case 28: code = .fileWriteOutOfSpace
    default: code = isWriting ? .fileWriteUnknown : .fileReadUnknown
    }
    errorDescription = "\(path): \(String(cString: strerror(number)))"
  }
}

public final class FileHandle {
  enum Mode: Int32 {
    case read = 0, write = 1, update = 2
    /// O_WRONLY | O_CREAT, with O_TRUNC or O_EXCL.
    case replace = 0x241, create = 0xC1
  }

  public static let standardInput = FileHandle(fileDescriptor: 0)
  public static let standardOutput = FileHandle(fileDescriptor: 1)
  public static let standardError = FileHandle(fileDescriptor: 2)

  public private(set) var fileDescriptor: Int32
  let closesOnDeinit: Bool
  var path = ""

  public init(fileDescriptor: Int32, closeOnDealloc: Bool = false) {
    self.fileDescriptor = fileDescriptor
    closesOnDeinit = closeOnDealloc
  }

  convenience init(_ path: String, _ mode: Mode, permissions: UInt32 = 0o666) throws {
    let closeOnExec: Int32 = 0x80000
    let descriptor = _open(path, mode.rawValue | closeOnExec, permissions)
    if descriptor < 0 { throw CocoaError(path, isWriting: mode != .read) }
    self.init(fileDescriptor: descriptor, closeOnDealloc: true)
    self.path = path
  }

  public convenience init(forReadingFrom url: URL) throws { try self.init(url.path, .read) }
  public convenience init(forWritingTo url: URL) throws { try self.init(url.path, .write) }
  public convenience init(forUpdating url: URL) throws { try self.init(url.path, .update) }

  public convenience init?(forReadingAtPath path: String) {
    do { try self.init(path, .read) } catch { return nil }
  }

  public convenience init?(forWritingAtPath path: String) {
    do { try self.init(path, .write) } catch { return nil }
  }

  deinit { if closesOnDeinit { try? close() } }

  /// Repeats `call` while a signal interrupts it, and throws if it fails.
  func checked(isWriting: Bool, _ call: () -> Int) throws -> Int {
    while true {
      let result = call()
      if result >= 0 { return result }
      if errno != 4 { throw CocoaError(path, isWriting: isWriting) }
    }
  }

  func readOnce(_ limit: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: limit) { buffer, count in
      let start = buffer.baseAddress
      count = try checked(isWriting: false) { Glibc.read(fileDescriptor, start, limit) }
    }
  }

  public func read(upToCount limit: Int) throws -> Data? {
    var bytes: [UInt8] = []
    while bytes.count < limit {
      let more = try readOnce(min(limit - bytes.count, 65536))
      if more.isEmpty { break }
      bytes += more
    }
    return bytes.isEmpty ? nil : Data(slice: bytes[...])
  }

  public func write(contentsOf data: some Sequence<UInt8>) throws {
    try Array(data).withUnsafeBytes { bytes in
      var done = 0
      while done < bytes.count { done += try checked(isWriting: true) { Glibc.write(fileDescriptor, bytes.baseAddress! + done, bytes.count - done) } }
    }
  }

  public func close() throws {
    guard fileDescriptor >= 0 else { return }
    defer { fileDescriptor = -1 }
    if Glibc.close(fileDescriptor) != 0 { throw CocoaError(path, isWriting: true) }
  }

  public func readToEnd() throws -> Data? { try read(upToCount: .max) }
  public func offset() throws -> UInt64 { UInt64(try checked(isWriting: false) { _seek(fileDescriptor, 0, 1) }) }
  public func seek(toOffset offset: UInt64) throws { _ = try checked(isWriting: false) { _seek(fileDescriptor, Int(offset), 0) } }
  @discardableResult public func seekToEnd() throws -> UInt64 { UInt64(try checked(isWriting: false) { _seek(fileDescriptor, 0, 2) }) }

  // The older forms stop the program on an error.
  public var availableData: Data { Data(try! readOnce(65536)) }
  public func readDataToEndOfFile() -> Data { try! readToEnd() ?? Data() }
  public func readData(ofLength length: Int) -> Data { try! read(upToCount: length) ?? Data() }
  public func write(_ data: Data) { try! write(contentsOf: data) }
  public func closeFile() { try! close() }
  @discardableResult public func seekToEndOfFile() -> UInt64 { try! seekToEnd() }
}

public final class Pipe {
  public let fileHandleForReading: FileHandle
  public let fileHandleForWriting: FileHandle

  public init() {
    var ends: [Int32] = [-1, -1]
    pipe(&ends)
    fileHandleForReading = FileHandle(fileDescriptor: ends[0], closeOnDealloc: true)
    fileHandleForWriting = FileHandle(fileDescriptor: ends[1], closeOnDealloc: true)
  }
}

extension Data {
  public struct WritingOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static let atomic = WritingOptions(rawValue: 1)
    public static let withoutOverwriting = WritingOptions(rawValue: 2)
  }

  public init(contentsOf url: URL) throws {
    guard url.isFileURL else { throw CocoaError(.fileReadUnknown) }
    self = try FileHandle(url.path, .read).readToEnd() ?? Data()
  }

  public func write(to url: URL, options: WritingOptions = []) throws {
    guard url.isFileURL else { throw CocoaError(.fileWriteUnknown) }
    let isAtomic = options == .atomic, path = isAtomic ? url.path + "." + UUID().uuidString : url.path
    // A replacement is no more open to others than the file that it replaces.
    let file = try FileHandle(path, options.isEmpty ? .replace : .create, permissions: fileMode(url.path).map { $0 & 0o777 } ?? 0o666)
    defer { if isAtomic { unlink(path) } }
    try file.write(contentsOf: self)
    try file.close()
    if isAtomic && _rename(path, url.path) != 0 { throw CocoaError(url.path, isWriting: true) }
  }
}

extension String {
  public init(contentsOf url: URL, encoding: Encoding = .utf8) throws {
    guard let text = String(data: try Data(contentsOf: url), encoding: encoding) else { throw CocoaError(.fileReadInapplicableStringEncoding) }
    self = text
  }

  public init(contentsOfFile path: String, encoding: Encoding = .utf8) throws { try self.init(contentsOf: URL(filePath: path), encoding: encoding) }
}

extension StringProtocol {
  public func write(to url: URL, atomically: Bool, encoding: String.Encoding) throws {
    guard let bytes = data(using: encoding) else { throw CocoaError(.fileWriteInapplicableStringEncoding) }
    try bytes.write(to: url, options: atomically ? .atomic : [])
  }

  public func write(toFile path: String, atomically: Bool, encoding: String.Encoding) throws {
    try write(to: URL(filePath: path), atomically: atomically, encoding: encoding)
  }
}
