// Whole files, and the standard streams.
import Glibc

public struct POSIXError: Error, LocalizedError {
  public let errorCode: Int
  init() { errorCode = Int(errno) }
  public var errorDescription: String? { String(cString: strerror(Int32(errorCode))) }
}

/// Reads and writes a descriptor directly, bypassing the buffer that `print` uses.
public final class FileHandle {
  public let fileDescriptor: Int32

  public init(fileDescriptor: Int32) { self.fileDescriptor = fileDescriptor }

  public static let standardInput = FileHandle(fileDescriptor: STDIN_FILENO)
  public static let standardOutput = FileHandle(fileDescriptor: STDOUT_FILENO)
  public static let standardError = FileHandle(fileDescriptor: STDERR_FILENO)

  /// Returns nil at the end of the file.
  public func read(upToCount count: Int) throws -> Data? {
    var bytes = Array<UInt8>(repeating: 0, count: count)
    while true {
      let received = Glibc.read(fileDescriptor, &bytes, count)
      if received >= 0 { return received == 0 ? nil : Data(bytes[0..<received]) }
      if errno != EINTR { throw POSIXError() }
    }
  }

  public func readToEnd() throws -> Data? {
    var whole = Data()
    while let piece = try read(upToCount: 65536) { whole.append(piece) }
    return whole.isEmpty ? nil : whole
  }

  public func write(contentsOf data: Data) throws {
    var rest = data
    while !rest.isEmpty {
      let sent = rest.withUnsafeBytes { Glibc.write(fileDescriptor, $0.baseAddress, $0.count) }
      if sent < 0 && errno != EINTR { throw POSIXError() }
      rest = rest.dropFirst(max(sent, 0))
    }
  }

  public var availableData: Data { try! read(upToCount: 65536) ?? Data() }
  public func readDataToEndOfFile() -> Data { try! readToEnd() ?? Data() }
  public func write(_ data: Data) { try! write(contentsOf: data) }
}

extension String {
  public init(contentsOfFile path: String, encoding: Encoding = .utf8) throws {
    guard let stream = fopen(path, "r") else { throw POSIXError() }
    defer { fclose(stream) }
    let data = try FileHandle(fileDescriptor: fileno(stream)).readToEnd() ?? Data()
    guard let text = String(data: data, encoding: encoding) else {
      errno = EILSEQ
      throw POSIXError()
    }
    self = text
  }
}
