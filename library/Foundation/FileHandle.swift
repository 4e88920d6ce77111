// Open files, and reading and writing whole ones.

import Glibc

@_silgen_name("pipe2") func makePipe(_ ends: UnsafeMutablePointer<Int32>, _ flags: Int32) -> Int32

public final class FileHandle: _ComparedByIdentity, @unchecked Sendable {
  enum Mode: Int32 {
    case read = 0, write = 1, update = 2
    /// O_WRONLY | O_CREAT, with O_TRUNC, O_EXCL or O_APPEND.
    case replace = 0x241, create = 0xC1, append = 0x441
  }

  public static let standardInput = FileHandle(fileDescriptor: 0)
  public static let standardOutput = FileHandle(fileDescriptor: 1)
  public static let standardError = FileHandle(fileDescriptor: 2)
  public static let nullDevice = changed(try! FileHandle("/dev/null", .update)) { $0.isShared = true }

  public private(set) var fileDescriptor: Int32
  let closesOnDeinit: Bool
  var path = ""
  var isShared = false

  public init(fileDescriptor: Int32, closeOnDealloc: Bool = false) {
    self.fileDescriptor = fileDescriptor
    closesOnDeinit = closeOnDealloc
  }

  convenience init(_ path: String, _ mode: Mode, permissions: UInt32 = 0o666) throws {
    let descriptor = open(path, mode.rawValue | O_CLOEXEC, permissions)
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

  public convenience init?(forUpdatingAtPath path: String) {
    do { try self.init(path, .update) } catch { return nil }
  }

  deinit { if closesOnDeinit { try? close() } }

  /// Repeats `call` while a signal interrupts it, and throws if it fails.
  func checked(isWriting: Bool, _ call: () -> Int) throws -> Int {
    while true {
      let result = call()
      if result >= 0 { return result }
      if errno != EINTR { throw CocoaError(path, isWriting: isWriting) }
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
    guard fileDescriptor >= 0, !isShared else { return }
    defer { fileDescriptor = -1 }
    if Glibc.close(fileDescriptor) != 0 { throw CocoaError(path, isWriting: true) }
  }

  public func readToEnd() throws -> Data? { try read(upToCount: .max) }
  public func offset() throws -> UInt64 { UInt64(try checked(isWriting: false) { lseek(fileDescriptor, 0, SEEK_CUR) }) }
  public func seek(toOffset offset: UInt64) throws { _ = try checked(isWriting: false) { lseek(fileDescriptor, Int(offset), SEEK_SET) } }
  @discardableResult public func seekToEnd() throws -> UInt64 { UInt64(try checked(isWriting: false) { lseek(fileDescriptor, 0, SEEK_END) }) }

  public func truncate(atOffset offset: UInt64) throws {
    _ = try checked(isWriting: true) { Int(ftruncate(fileDescriptor, Int(offset))) }
    try seek(toOffset: offset)
  }

  public func synchronize() throws { _ = try checked(isWriting: true) { Int(fsync(fileDescriptor)) } }

  /// Runs on a thread of its own, whenever there is something to read or the file has ended, until it is set to nil.
  public var readabilityHandler: ((FileHandle) -> Void)? {
    get { FileHandle.watchLock.withLock { handler } }
    set {
      let isFirst = FileHandle.watchLock.withLock {
        defer { (handler, isWatched) = (newValue, isWatched || newValue != nil) }
        return !isWatched && newValue != nil
      }
      if isFirst { Thread.detachNewThread(watch) }
    }
  }

  static let watchLock = NSLock()
  var handler: ((FileHandle) -> Void)?
  var isWatched = false

  func watch() {
    func isWanted() -> Bool {
      isWatched = handler != nil && fileDescriptor >= 0
      return isWatched
    }
    while FileHandle.watchLock.withLock(isWanted) {
      var request = pollfd(fd: fileDescriptor, events: Int16(POLLIN), revents: 0)
      if poll(&request, 1, 100) > 0 && fileDescriptor >= 0 { readabilityHandler?(self) }
    }
  }

  // The older forms stop the program on an error.
  public var availableData: Data { Data(try! readOnce(65536)) }
  public func readDataToEndOfFile() -> Data { try! readToEnd() ?? Data() }
  public func readData(ofLength length: Int) -> Data { try! read(upToCount: length) ?? Data() }
  public func write(_ data: Data) { try! write(contentsOf: data) }
  public func closeFile() { try! close() }
  @discardableResult public func seekToEndOfFile() -> UInt64 { try! seekToEnd() }
  public var offsetInFile: UInt64 { try! offset() }
  public func seek(toFileOffset offset: UInt64) { try! seek(toOffset: offset) }
  public func truncateFile(atOffset offset: UInt64) { try! truncate(atOffset: offset) }
  public func synchronizeFile() { try! synchronize() }
}

public final class Pipe: _ComparedByIdentity, @unchecked Sendable {
  public let fileHandleForReading: FileHandle
  public let fileHandleForWriting: FileHandle

  public init() {
    var ends: [Int32] = [-1, -1]
    precondition(makePipe(&ends, O_CLOEXEC) == 0, "Cannot open a pipe")
    fileHandleForReading = FileHandle(fileDescriptor: ends[0], closeOnDealloc: true)
    fileHandleForWriting = FileHandle(fileDescriptor: ends[1], closeOnDealloc: true)
  }
}

extension Data {
  public struct WritingOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static let atomic = WritingOptions(rawValue: 1)
    public static let atomicWrite = atomic
    public static let withoutOverwriting = WritingOptions(rawValue: 2)
  }

  /// These are hints, and files are always read whole.
  public struct ReadingOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static let mappedIfSafe = ReadingOptions(rawValue: 1), uncached = ReadingOptions(rawValue: 2), alwaysMapped = ReadingOptions(rawValue: 8)
  }

  init(path: String) throws { self = try FileHandle(path, .read).readToEnd() ?? Data() }

  public init(contentsOf url: URL, options: ReadingOptions = []) throws {
    try self.init(path: url.localPath())
  }

  public func write(to url: URL, options: WritingOptions = []) throws {
    try write(path: url.localPath(isWriting: true), options: options)
  }

  func write(path target: String, options: WritingOptions) throws {
    let isAtomic = options == .atomic, path = isAtomic ? target + "." + UUID().uuidString : target
    // A replacement is no more open to others than the file that it replaces.
    let permissions = fileStatus(target).map { $0.st_mode & 0o777 } ?? 0o666
    guard let file = try? FileHandle(path, options.isEmpty ? .replace : .create, permissions: permissions) else { throw CocoaError(target, isWriting: true) }
    defer { if isAtomic { unlink(path) } }
    try file.write(contentsOf: self)
    try file.close()
    if isAtomic && rename(path, target) != 0 { throw CocoaError(target, isWriting: true) }
  }
}

extension String {
  init(file data: Data, _ encoding: Encoding) throws {
    guard let text = String(data: data, encoding: encoding) else { throw CocoaError(.fileReadCorruptFile) }
    self = text
  }

  public init(contentsOf url: URL, encoding: Encoding = .utf8) throws { try self.init(file: Data(contentsOf: url), encoding) }
  public init(contentsOfFile path: String, encoding: Encoding = .utf8) throws { try self.init(file: Data(path: path), encoding) }
  public init(contentsOfFile path: String, usedEncoding: inout Encoding) throws { try self.init(contentsOf: URL(filePath: path), usedEncoding: &usedEncoding) }

  public init(contentsOf url: URL, usedEncoding: inout Encoding) throws {
    let data = try Data(contentsOf: url)
    usedEncoding = data.starts(with: [0xFF, 0xFE]) || data.starts(with: [0xFE, 0xFF]) ? .utf16 : .utf8
    try self.init(file: data, usedEncoding)
  }
}

extension StringProtocol {
  func file(_ encoding: String.Encoding) throws -> Data {
    guard let bytes = data(using: encoding) else { throw CocoaError(.fileWriteInapplicableStringEncoding) }
    return bytes
  }

  public func write(to url: URL, atomically: Bool, encoding: String.Encoding) throws { try file(encoding).write(to: url, options: atomically ? .atomic : []) }
  public func write(toFile path: String, atomically: Bool, encoding: String.Encoding) throws { try file(encoding).write(path: path, options: atomically ? .atomic : []) }
}
