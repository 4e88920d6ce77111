import Glibc

public final class ProcessInfo {
  public static let processInfo = ProcessInfo()

  public var arguments: [String] { CommandLine.arguments }
  public var processName: String { String(arguments[0].split(separator: "/").last ?? "") }
  public var processIdentifier: Int32 { getpid() }
  public var processorCount: Int { sysconf(Int32(_SC_NPROCESSORS_ONLN)) }
  public var activeProcessorCount: Int { processorCount }

  public var systemUptime: TimeInterval {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  public var environment: [String: String] {
    var variables = Dictionary<String, String>()
    var entry = environ
    while let text = entry.pointee {
      if let equals = strchr(text, 61) {
        let name = String(decoding: UnsafeRawBufferPointer(start: text, count: equals - text), as: UTF8.self)
        variables[name] = String(cString: equals + 1)
      }
      entry += 1
    }
    return variables
  }
}
