import Dispatch
import Glibc

@_silgen_name("dlsym") func _symbol(_ handle: Int, _ name: UnsafePointer<CChar>) -> UnsafeMutableRawPointer

public final class ProcessInfo {
  public static let processInfo = ProcessInfo()

  public var arguments: [String] { CommandLine.arguments }
  public var processName: String { URL(fileURLWithPath: arguments[0]).lastPathComponent }
  public var processIdentifier: Int32 { getpid() }
  public var globallyUniqueString: String { UUID().uuidString }
  public var systemUptime: TimeInterval { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }
  public var processorCount: Int { activeProcessorCount }
  public var activeProcessorCount: Int { sysconf(Int32(_SC_NPROCESSORS_ONLN)) }

  public var environment: [String: String] {
    var variables: [String: String] = [:]
    guard var entry = _symbol(0, "environ").load(as: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?.self) else { return variables }
    while let text = entry.pointee {
      let parts = String(cString: text).utf8.split(separator: 0x3D, maxSplits: 1, omittingEmptySubsequences: false)
      variables[String(decoding: parts[0], as: UTF8.self)] = parts.count == 2 ? String(decoding: parts[1], as: UTF8.self) : ""
      entry += 1
    }
    return variables
  }
}

/// A folder of resources.
public final class Bundle {
  /// The folder that the program is in.
  public static let main = Bundle(url: URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent())!

  public let bundleURL: URL
  public var bundlePath: String { bundleURL.path }
  public var resourceURL: URL? { bundleURL }
  public var resourcePath: String? { bundlePath }

  public init?(url: URL) {
    guard FileManager.default.fileExists(atPath: url.path) else { return nil }
    bundleURL = url
  }

  public convenience init?(path: String) { self.init(url: URL(fileURLWithPath: path)) }
  public init(for aClass: AnyClass) { bundleURL = Bundle.main.bundleURL }

  public func url(forResource name: String?, withExtension suffix: String?, subdirectory: String? = nil) -> URL? {
    let url = bundleURL.appendingPathComponent(subdirectory ?? "").appendingPathComponent(name ?? "").appendingPathExtension(suffix ?? "")
    return FileManager.default.fileExists(atPath: url.path) ? url : nil
  }

  public func path(forResource name: String?, ofType suffix: String?, inDirectory subdirectory: String? = nil) -> String? {
    url(forResource: name, withExtension: suffix, subdirectory: subdirectory)?.path
  }
}
