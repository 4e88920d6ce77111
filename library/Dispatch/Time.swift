import Glibc

public enum DispatchTimeInterval {
  case seconds(Int), milliseconds(Int), microseconds(Int), nanoseconds(Int), never

  var inSeconds: Double {
    switch self {
    case .seconds(let count): return Double(count)
    case .milliseconds(let count): return Double(count) / 1e3
    case .microseconds(let count): return Double(count) / 1e6
    case .nanoseconds(let count): return Double(count) / 1e9
    case .never: return .infinity
    }
  }
}

/// A moment on the monotonic clock.
public struct DispatchTime: Comparable {
  public let uptimeNanoseconds: UInt64

  public init(uptimeNanoseconds: UInt64) { self.uptimeNanoseconds = uptimeNanoseconds }

  public static var distantFuture: DispatchTime { DispatchTime(uptimeNanoseconds: .max) }

  public static func now() -> DispatchTime {
    var time = timespec()
    _ = clock_gettime(CLOCK_MONOTONIC, &time)
    return DispatchTime(uptimeNanoseconds: UInt64(time.tv_sec) * 1_000_000_000 + UInt64(time.tv_nsec))
  }

  public static func < (a: DispatchTime, b: DispatchTime) -> Bool { a.uptimeNanoseconds < b.uptimeNanoseconds }

  public static func + (time: DispatchTime, seconds: Double) -> DispatchTime {
    guard seconds < 9e9, time != .distantFuture else { return .distantFuture }
    return DispatchTime(uptimeNanoseconds: UInt64(clamping: Int128(time.uptimeNanoseconds) + Int128(Int(max(seconds, -9e9) * 1e9))))
  }

  public static func - (time: DispatchTime, seconds: Double) -> DispatchTime { time + -seconds }
  public static func + (time: DispatchTime, interval: DispatchTimeInterval) -> DispatchTime { time + interval.inSeconds }
  public static func - (time: DispatchTime, interval: DispatchTimeInterval) -> DispatchTime { time - interval.inSeconds }
}

public enum DispatchTimeoutResult { case success, timedOut }
