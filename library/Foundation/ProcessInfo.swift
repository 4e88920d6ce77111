import Dispatch
import Glibc

public final class ProcessInfo: _ComparedByIdentity, @unchecked Sendable {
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

  public func isOperatingSystemAtLeast(_ wanted: OperatingSystemVersion) -> Bool {
    let ours = operatingSystemVersion
    return (ours.majorVersion, ours.minorVersion, ours.patchVersion) >= (wanted.majorVersion, wanted.minorVersion, wanted.patchVersion)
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

  public init(majorVersion: Int = 0, minorVersion: Int = 0, patchVersion: Int = 0) {
    (self.majorVersion, self.minorVersion, self.patchVersion) = (majorVersion, minorVersion, patchVersion)
  }
}
