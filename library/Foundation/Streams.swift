// Streams over memory and files. They block, and tell no delegate.
import Glibc

open class Stream: _ComparedByIdentity {
  public enum Status: UInt { case notOpen, opening, open, reading, writing, atEnd, closed, error }

  public struct PropertyKey: RawRepresentable, Hashable {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
    public static var dataWrittenToMemoryStreamKey: Self { Self(rawValue: "kCFStreamPropertyDataWritten") }
  }

  var status = Status.notOpen
  var failure: (any Error)?
  var source: (path: String, mode: FileHandle.Mode)?
  var file: FileHandle?

  public init() {}

  open var streamStatus: Status { status }
  open var streamError: (any Error)? { failure }
  open func property(forKey key: PropertyKey) -> AnyObject? { nil }

  open func open() {
    guard status == .notOpen else { return }
    status = .open
    if let source { _ = attempt { file = try FileHandle(source.path, source.mode) } }
  }

  open func close() {
    if status != .notOpen && status != .error { status = .closed }
    file = nil
  }

  /// Returns whether `body` succeeded.
  func attempt(_ body: () throws -> Void) -> Bool {
    do { try body() } catch { (status, failure) = (.error, (error as? CocoaError)?.underlying ?? error) }
    return status != .error
  }
}

open class InputStream: Stream {
  var rest = Data()

  public init(data: Data) { rest = data }

  public init?(url: URL) {
    guard url.isFileURL else { return nil }
    super.init()
    source = (url.path, .read)
  }

  public convenience init?(fileAtPath path: String) { self.init(url: URL(fileURLWithPath: path)) }

  open var hasBytesAvailable: Bool { status == .open && (file != nil || !rest.isEmpty) }
  open func getBuffer(_ buffer: UnsafeMutablePointer<UnsafeMutablePointer<UInt8>?>, length: UnsafeMutablePointer<Int>) -> Bool { false }

  /// Returns zero at the end, and -1 on an error.
  @discardableResult
  open func read(_ buffer: UnsafeMutablePointer<UInt8>, maxLength limit: Int) -> Int {
    guard status == .open else { return status == .atEnd ? 0 : -1 }
    if let file, !attempt({ rest = Data(try file.readOnce(limit)) }) { return -1 }
    let count = rest.copyBytes(to: UnsafeMutableRawBufferPointer(start: buffer, count: limit))
    rest = rest.dropFirst(count)
    if file == nil ? rest.isEmpty : count == 0 && limit > 0 { status = .atEnd }
    return count
  }
}

open class OutputStream: Stream {
  var written = Data()
  /// What is left of the caller's buffer.
  var room: UnsafeMutableRawBufferPointer?

  public required init(toMemory: ()) {}
  public init(toBuffer buffer: UnsafeMutablePointer<UInt8>, capacity: Int) { room = UnsafeMutableRawBufferPointer(start: buffer, count: capacity) }

  public init?(url: URL, append: Bool) {
    guard url.isFileURL else { return nil }
    super.init()
    source = (url.path, append ? .append : .replace)
  }

  public convenience init?(toFileAtPath path: String, append: Bool) { self.init(url: URL(fileURLWithPath: path), append: append) }
  open class func toMemory() -> Self { self.init(toMemory: ()) }

  open var hasSpaceAvailable: Bool { status == .open && room?.isEmpty != true }
  open override func property(forKey key: PropertyKey) -> AnyObject? { key == .dataWrittenToMemoryStreamKey && source == nil && room == nil ? NSData(data: written) : nil }

  /// Returns -1 on an error.
  @discardableResult
  open func write(_ buffer: UnsafePointer<UInt8>, maxLength count: Int) -> Int {
    guard status == .open else { return status == .atEnd ? 0 : -1 }
    let bytes = UnsafeRawBufferPointer(start: buffer, count: count)
    let isWritten = attempt {
      if let file { return try file.write(contentsOf: bytes) }
      guard let free = room else { return written.append(contentsOf: bytes) }
      guard count <= free.count else { throw POSIXError(.ENOMEM) }
      free.copyMemory(from: bytes)
      room = UnsafeMutableRawBufferPointer(rebasing: free[count...])
    }
    return isWritten ? count : -1
  }
}

extension InputStream {
  /// Opens it, if need be.
  public func _readToEnd() -> Data {
    var data = Data(), buffer = [UInt8](repeating: 0, count: 65536)
    open()
    while case let count = read(&buffer, maxLength: 65536), count > 0 { data += buffer[..<count] }
    return data
  }
}
