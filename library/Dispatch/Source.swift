// Sources, which run a handler on a queue when something happens. There are timers, and sums that a program adds to.
import _Concurrency

public protocol DispatchSourceProtocol: AnyObject {
  var _source: DispatchSource { get }
}

public protocol DispatchSourceTimer: DispatchSourceProtocol {}
public protocol DispatchSourceUserDataAdd: DispatchSourceProtocol {}

public final class DispatchSource: DispatchSourceTimer, DispatchSourceUserDataAdd {
  public struct TimerFlags: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static var strict: TimerFlags { TimerFlags(rawValue: 1) }
  }

  let queue: DispatchQueue
  let monitor = Monitor()
  var onEvent: (() -> Void)?, onCancel: (() -> Void)?
  var isActive = false, wasCancelled = false
  var suspensions = 0
  /// Events merge while one is on its way or being handled.
  var isDelivering = false
  var pending: UInt = 0, delivered: UInt = 0
  /// Tells the latest schedule from those that it replaced.
  var generation = 0

  init(queue: DispatchQueue?) { self.queue = queue ?? DispatchQueue.global() }

  public var _source: DispatchSource { self }

  public static func makeTimerSource(flags: TimerFlags = [], queue: DispatchQueue? = nil) -> any DispatchSourceTimer {
    DispatchSource(queue: queue)
  }

  public static func makeUserDataAddSource(queue: DispatchQueue? = nil) -> any DispatchSourceUserDataAdd {
    DispatchSource(queue: queue)
  }

  /// Makes a change under the lock, and then sends what is due to the queue.
  func update(_ change: () -> Void) {
    monitor.lock()
    change()
    let isDue = isActive && suspensions == 0 && !isDelivering && (wasCancelled ? onCancel != nil : pending > 0)
    if isDue { isDelivering = true }
    monitor.unlock()
    if isDue { queue.async { self.deliver() } }
  }

  func deliver() {
    monitor.lock()
    let handler = wasCancelled ? onCancel : onEvent
    if wasCancelled { onCancel = nil }
    delivered = pending
    pending = 0
    monitor.unlock()
    handler?()
    update { isDelivering = false }
  }

  func arm(_ deadline: DispatchTime, every interval: DispatchTimeInterval, generation: Int) {
    _addTimer(deadline.uptimeNanoseconds) { [weak self] in
      guard let self else { return }
      var isLive = false
      self.update {
        isLive = self.generation == generation && !self.wasCancelled
        if isLive { self.pending += 1 }
      }
      if isLive && interval != .never { self.arm(max(deadline + interval, .now()), every: interval, generation: generation) }
    }
  }
}

extension DispatchSourceProtocol {
  public var isCancelled: Bool { _source.monitor.withLock { _source.wasCancelled } }
  public var data: UInt { _source.monitor.withLock { _source.delivered } }

  public func setEventHandler(
    qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], handler: (() -> Void)?
  ) {
    _source.update { _source.onEvent = handler }
  }

  public func setEventHandler(handler: DispatchWorkItem) { setEventHandler { handler.perform() } }

  public func setCancelHandler(
    qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], handler: (() -> Void)?
  ) {
    _source.update { _source.onCancel = handler }
  }

  public func activate() { _source.update { _source.isActive = true } }
  public func suspend() { _source.update { _source.suspensions += 1 } }

  public func resume() {
    _source.update { if _source.suspensions > 0 { _source.suspensions -= 1 } else { _source.isActive = true } }
  }

  public func cancel() {
    _source.update {
      _source.wasCancelled = true
      _source.onEvent = nil
    }
  }
}

extension DispatchSourceTimer {
  public func schedule(
    deadline: DispatchTime, repeating interval: DispatchTimeInterval = .never, leeway: DispatchTimeInterval = .nanoseconds(0)
  ) {
    let generation: Int = _source.monitor.withLock {
      _source.pending = 0
      _source.generation += 1
      return _source.generation
    }
    _source.arm(deadline, every: interval, generation: generation)
  }

  public func schedule(deadline: DispatchTime, repeating interval: Double, leeway: DispatchTimeInterval = .nanoseconds(0)) {
    schedule(deadline: deadline, repeating: DispatchTimeInterval(seconds: interval))
  }

  public func schedule(
    wallDeadline: DispatchWallTime, repeating interval: DispatchTimeInterval = .never,
    leeway: DispatchTimeInterval = .nanoseconds(0)
  ) {
    schedule(deadline: wallDeadline.monotonic, repeating: interval)
  }

  public func schedule(wallDeadline: DispatchWallTime, repeating interval: Double, leeway: DispatchTimeInterval = .nanoseconds(0)) {
    schedule(deadline: wallDeadline.monotonic, repeating: interval)
  }
}

extension DispatchSourceUserDataAdd {
  public func add(data: UInt) { _source.update { _source.pending += data } }
}
