import Dispatch
import Glibc

public final class ProcessInfo {
  public static let processInfo = ProcessInfo()

  public var arguments: [String] { CommandLine.arguments }
  public var processName: String { String(arguments[0].split(separator: "/").last ?? "") }
  public var processIdentifier: Int32 { getpid() }
  public var globallyUniqueString: String { UUID().uuidString }
  public var systemUptime: TimeInterval { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }
  public var processorCount: Int { activeProcessorCount }
  public var activeProcessorCount: Int { sysconf(Int32(_SC_NPROCESSORS_ONLN)) }
  public var physicalMemory: UInt64 { UInt64(sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))) }
  public var userName: String { NSUserName() }

  /// The kernel's.
  public var operatingSystemVersion: OperatingSystemVersion {
    let numbers = operatingSystemVersionString.split { !$0.isNumber }.compactMap { Int($0) } + [0, 0, 0]
    return OperatingSystemVersion(majorVersion: numbers[0], minorVersion: numbers[1], patchVersion: numbers[2])
  }

  public var operatingSystemVersionString: String { "Linux " + ((try? String(contentsOfFile: "/proc/sys/kernel/osrelease")) ?? "").dropLast() }

  public var hostName: String {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, 255)
    return String(cString: name)
  }

  public var environment: [String: String] {
    var variables: [String: String] = [:]
    var entry = environ
    while let text = entry.pointee {
      let parts = String(cString: text).utf8.split(separator: 0x3D, maxSplits: 1, omittingEmptySubsequences: false)
      variables[String(decoding: parts[0], as: UTF8.self)] = parts.count == 2 ? String(decoding: parts[1], as: UTF8.self) : ""
      entry += 1
    }
    return variables
  }
}

public struct OperatingSystemVersion {
  public var majorVersion: Int, minorVersion: Int, patchVersion: Int

  public init(majorVersion: Int, minorVersion: Int, patchVersion: Int) {
    (self.majorVersion, self.minorVersion, self.patchVersion) = (majorVersion, minorVersion, patchVersion)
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
  public var sharedFrameworksPath: String? { bundlePath + "/SharedFrameworks" }
  public var privateFrameworksPath: String? { bundlePath + "/Frameworks" }
  public var bundleIdentifier: String? { nil }
  public var infoDictionary: [String: Any]? { [:] }
  public func object(forInfoDictionaryKey key: String) -> Any? { nil }
  public var executableURL: URL? { bundleURL == Bundle.main.bundleURL ? URL(filePath: "/proc/self/exe").resolvingSymlinksInPath() : nil }
  public var executablePath: String? { executableURL?.path }

  public init?(url: URL) {
    guard FileManager.default.fileExists(atPath: url.path) else { return nil }
    bundleURL = url
  }

  public convenience init?(path: String) { self.init(url: URL(fileURLWithPath: path)) }
  /// The bundle of a target's resources, whose name is given in UTF-8.
  public convenience init(_beside name: [UInt8]) { self.init(path: Bundle.main.bundlePath + "/" + String(decoding: name, as: UTF8.self))! }
  public init(for aClass: AnyClass) { bundleURL = Bundle.main.bundleURL }

  public func url(forResource name: String?, withExtension suffix: String?, subdirectory: String?) -> URL? {
    let suffix = String((suffix ?? "").drop { $0 == "." })
    let url = bundleURL.appendingPathComponent(subdirectory ?? "").appendingPathComponent(name ?? "").appendingPathExtension(suffix)
    return FileManager.default.fileExists(atPath: url.path) ? url : nil
  }

  public func urls(forResourcesWithExtension suffix: String?, subdirectory: String?) -> [URL]? {
    let urls = try? FileManager.default.contentsOfDirectory(at: bundleURL.appendingPathComponent(subdirectory ?? ""), includingPropertiesForKeys: nil)
    return urls?.filter { suffix == nil || $0.pathExtension == suffix }
  }

  public func url(forResource name: String?, withExtension suffix: String?) -> URL? { url(forResource: name, withExtension: suffix, subdirectory: nil) }
  public func path(forResource name: String?, ofType suffix: String?) -> String? { path(forResource: name, ofType: suffix, inDirectory: nil) }

  public func path(forResource name: String?, ofType suffix: String?, inDirectory subdirectory: String?) -> String? {
    url(forResource: name, withExtension: suffix, subdirectory: subdirectory)?.path
  }
}
