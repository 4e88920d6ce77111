import Glibc

@_silgen_name("pthread_cond_clockwait")
func waitOnClock(_ condition: _Condition, _ mutex: _Mutex, _ clock: Int32, _ deadline: UnsafePointer<timespec>) -> Int32

/// A lock, and a way to wait under it for some state to change.
final class Monitor {
  let mutex = _Mutex.allocate(capacity: 1)
  let condition = _Condition.allocate(capacity: 1)

  init() {
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(condition, nil)
  }

  deinit {
    pthread_cond_destroy(condition)
    pthread_mutex_destroy(mutex)
    condition.deallocate()
    mutex.deallocate()
  }

  func withLock<R>(_ body: () -> R) -> R {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body()
  }

  func wakeOne() { pthread_cond_signal(condition) }
  func wakeAll() { pthread_cond_broadcast(condition) }

  /// Requires the lock. Returns whether `isReady` came true by the deadline.
  func wait(until deadline: DispatchTime = .distantFuture, for isReady: () -> Bool) -> Bool {
    var time = timespec()
    time.tv_sec = Int(deadline.uptimeNanoseconds / 1_000_000_000)
    time.tv_nsec = Int(deadline.uptimeNanoseconds % 1_000_000_000)
    while !isReady() {
      if waitOnClock(condition, mutex, CLOCK_MONOTONIC, &time) != 0 { return isReady() }
    }
    return true
  }
}

public final class DispatchSemaphore {
  let monitor = Monitor()
  var value: Int

  public init(value: Int) { self.value = value }

  @discardableResult
  public func signal() -> Int {
    monitor.withLock {
      value += 1
      monitor.wakeOne()
      return 0
    }
  }

  public func wait() { _ = wait(timeout: .distantFuture) }

  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult {
    monitor.withLock {
      guard monitor.wait(until: timeout, for: { value > 0 }) else { return .timedOut }
      value -= 1
      return .success
    }
  }
}

public final class DispatchGroup {
  let monitor = Monitor()
  var members = 0
  var notifications: [() -> Void] = []

  public init() {}

  public func enter() { monitor.withLock { members += 1 } }

  public func leave() {
    let due: [() -> Void] = monitor.withLock {
      precondition(members > 0, "Unbalanced call to DispatchGroup.leave()")
      members -= 1
      if members > 0 { return [] }
      monitor.wakeAll()
      defer { notifications = [] }
      return notifications
    }
    for notify in due { notify() }
  }

  public func wait() { _ = wait(timeout: .distantFuture) }

  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult {
    monitor.withLock { monitor.wait(until: timeout) { members == 0 } ? .success : .timedOut }
  }

  public func notify(queue: DispatchQueue, execute work: @escaping () -> Void) {
    enter()
    monitor.withLock { notifications.append { queue.async(execute: work) } }
    leave()
  }
}
