// Semaphores and groups, and the lock that all of Dispatch is built on.

@_silgen_name("apus_lockMonitor") func lockMonitor(_ monitor: Monitor)
@_silgen_name("apus_unlockMonitor") func unlockMonitor(_ monitor: Monitor)
@_silgen_name("apus_wakeMonitor") func wakeMonitor(_ monitor: Monitor, _ count: UInt32)
@_silgen_name("apus_waitOnMonitor") func waitOnMonitor(_ monitor: Monitor, _ deadline: UInt64) -> Bool

/// The runtime's `Monitor`: a lock for short stretches, and a way to wait under it for some state to change.
final class Monitor {
  var runtime: (Int, Int, Int) = (0, 0, 0)

  func lock() { lockMonitor(self) }
  func unlock() { unlockMonitor(self) }

  func withLock<R>(_ body: () -> R) -> R {
    lock()
    defer { unlock() }
    return body()
  }

  /// These two require the lock.
  func wakeOne() { wakeMonitor(self, 1) }
  func wakeAll() { wakeMonitor(self, UInt32.max) }

  /// Requires the lock. Returns false if the deadline came first.
  func wait(until deadline: DispatchTime) -> Bool { waitOnMonitor(self, deadline.rawValue) }

  /// Requires the lock. Returns whether `isReady` came true by the deadline.
  func wait(until deadline: DispatchTime = .distantFuture, for isReady: () -> Bool) -> Bool {
    while !isReady() {
      if !wait(until: deadline) { return isReady() }
    }
    return true
  }
}

public final class DispatchSemaphore: @unchecked Sendable {
  let monitor = Monitor()
  var value: Int
  var waiters = 0

  public init(value: Int) { self.value = value }

  /// Returns zero unless a thread was waiting.
  @discardableResult
  public func signal() -> Int {
    monitor.withLock {
      value += 1
      monitor.wakeOne()
      return waiters >= value ? 1 : 0
    }
  }

  public func wait() { _ = wait(timeout: .distantFuture) }
  public func wait(wallTimeout: DispatchWallTime) -> DispatchTimeoutResult { wait(timeout: wallTimeout.monotonic) }

  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult {
    monitor.withLock {
      waiters += 1
      defer { waiters -= 1 }
      guard monitor.wait(until: timeout, for: { value > 0 }) else { return .timedOut }
      value -= 1
      return .success
    }
  }
}

public final class DispatchGroup: @unchecked Sendable {
  let monitor = Monitor()
  var members = 0
  /// How often it has become empty. A waiter must not miss that, though it is entered again at once.
  var emptyings = 0
  var notifications: [() -> Void] = []

  public init() {}

  public func enter() { monitor.withLock { members += 1 } }

  public func leave() {
    let due: [() -> Void] = monitor.withLock {
      precondition(members > 0, "A group was left more often than it was entered")
      members -= 1
      if members > 0 { return [] }
      emptyings += 1
      monitor.wakeAll()
      defer { notifications = [] }
      return notifications
    }
    for notify in due { notify() }
  }

  public func wait() { _ = wait(timeout: .distantFuture) }
  public func wait(wallTimeout: DispatchWallTime) -> DispatchTimeoutResult { wait(timeout: wallTimeout.monotonic) }

  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult {
    monitor.withLock {
      let before = emptyings
      return monitor.wait(until: timeout) { members == 0 || emptyings != before } ? .success : .timedOut
    }
  }

  public func notify(
    qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], queue: DispatchQueue,
    execute work: @escaping () -> Void
  ) {
    enter()
    monitor.withLock { notifications.append { queue.async(flags: flags, execute: work) } }
    leave()
  }

  public func notify(queue: DispatchQueue, work: DispatchWorkItem) { notify(flags: work.flags, queue: queue) { work.perform() } }
}
