// Work that can be cancelled and waited for, and the hints that may come with it.

/// All work is equally urgent here.
public struct DispatchQoS: Equatable, Sendable {
  public enum QoSClass: Sendable {
    case background, utility, `default`, userInitiated, userInteractive, unspecified

    var rank: Int {
      switch self {
      case .background: return 0
      case .utility: return 1
      case .default, .unspecified: return 2
      case .userInitiated: return 3
      case .userInteractive: return 4
      }
    }
  }

  public let qosClass: QoSClass
  public let relativePriority: Int

  public init(qosClass: QoSClass, relativePriority: Int) {
    self.qosClass = qosClass
    self.relativePriority = relativePriority
  }

  public static var background: DispatchQoS { DispatchQoS(qosClass: .background, relativePriority: 0) }
  public static var utility: DispatchQoS { DispatchQoS(qosClass: .utility, relativePriority: 0) }
  public static var `default`: DispatchQoS { DispatchQoS(qosClass: .default, relativePriority: 0) }
  public static var userInitiated: DispatchQoS { DispatchQoS(qosClass: .userInitiated, relativePriority: 0) }
  public static var userInteractive: DispatchQoS { DispatchQoS(qosClass: .userInteractive, relativePriority: 0) }
  public static var unspecified: DispatchQoS { DispatchQoS(qosClass: .unspecified, relativePriority: 0) }
}

public struct DispatchWorkItemFlags: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static var barrier: DispatchWorkItemFlags { DispatchWorkItemFlags(rawValue: 1) }
  public static var detached: DispatchWorkItemFlags { DispatchWorkItemFlags(rawValue: 2) }
  public static var assignCurrentContext: DispatchWorkItemFlags { DispatchWorkItemFlags(rawValue: 4) }
  public static var noQoS: DispatchWorkItemFlags { DispatchWorkItemFlags(rawValue: 8) }
  public static var inheritQoS: DispatchWorkItemFlags { DispatchWorkItemFlags(rawValue: 16) }
  public static var enforceQoS: DispatchWorkItemFlags { DispatchWorkItemFlags(rawValue: 32) }
}

public final class DispatchWorkItem {
  let flags: DispatchWorkItemFlags
  let block: () -> Void
  /// Left when it has first been performed, or skipped.
  let completion = DispatchGroup()
  var wasCancelled = false, wasPerformed = false

  public init(qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], block: @escaping () -> Void) {
    self.flags = flags
    self.block = block
    completion.enter()
  }

  public var isCancelled: Bool { completion.monitor.withLock { wasCancelled } }
  public func cancel() { completion.monitor.withLock { wasCancelled = true } }

  public func perform() {
    if !isCancelled { block() }
    completion.monitor.lock()
    let isFirst = !wasPerformed
    wasPerformed = true
    completion.monitor.unlock()
    if isFirst { completion.leave() }
  }

  public func wait() { completion.wait() }
  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult { completion.wait(timeout: timeout) }
  public func wait(wallTimeout: DispatchWallTime) -> DispatchTimeoutResult { completion.wait(wallTimeout: wallTimeout) }
  public func notify(queue: DispatchQueue, execute: DispatchWorkItem) { completion.notify(queue: queue, work: execute) }

  public func notify(
    qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], queue: DispatchQueue,
    execute: @escaping () -> Void
  ) {
    completion.notify(flags: flags, queue: queue, execute: execute)
  }
}

extension DispatchQueue {
  public func async(execute item: DispatchWorkItem) { async(flags: item.flags) { item.perform() } }
  public func sync(execute item: DispatchWorkItem) { sync(flags: item.flags) { item.perform() } }
  public func asyncAndWait(execute item: DispatchWorkItem) { sync(execute: item) }

  public func async(group: DispatchGroup, execute item: DispatchWorkItem) {
    async(group: group, flags: item.flags) { item.perform() }
  }

  public func asyncAfter(deadline: DispatchTime, execute item: DispatchWorkItem) {
    asyncAfter(deadline: deadline, flags: item.flags) { item.perform() }
  }

  public func asyncAfter(wallDeadline: DispatchWallTime, execute item: DispatchWorkItem) {
    asyncAfter(deadline: wallDeadline.monotonic, execute: item)
  }
}
