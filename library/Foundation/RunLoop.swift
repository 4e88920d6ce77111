import Dispatch
import _Concurrency

/// The main thread's loop serves the main queue. Another thread's only fires its timers.
public final class RunLoop: _ComparedByIdentity, @unchecked Sendable {
  /// Every mode runs everything.
  public struct Mode: RawRepresentable, Hashable {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
    public init(_ rawValue: String) { self.rawValue = rawValue }
    public static var `default`: Mode { Mode("kCFRunLoopDefaultMode") }
    public static var common: Mode { Mode("kCFRunLoopCommonModes") }
  }

  public static let main = RunLoop()
  public static var current: RunLoop { Thread.isMainThread ? main : Thread.current.runLoop }

  let lock = NSLock()
  var timers: [Timer] = []

  public func add(_ timer: Timer, forMode mode: Mode) { lock.withLock { timers.append(timer) } }
  public func perform(inModes modes: [Mode], block: @escaping () -> Void) { perform(block) }
  public func perform(_ block: @escaping () -> Void) { add(Timer(timeInterval: 0, repeats: false) { _ in block() }, forMode: .default) }

  /// Waits for one timer or job. Returns false if there is nothing to wait for.
  @discardableResult
  public func run(mode: Mode, before limit: Date) -> Bool {
    while true {
      let next = lock.withLock { () -> Timer? in
        timers.removeAll { !$0.isValid }
        return timers.min { $0.fireDate < $1.fireDate }
      }
      if next == nil && self !== RunLoop.main { return false }
      if let next, next.fireDate <= Date() {
        while next.timeInterval > 0 && next.fireDate <= Date() { next.fireDate += next.timeInterval }
        next.fire()
        return true
      }
      // Another thread may add a timer meanwhile.
      let pause = max(min(min(next?.fireDate ?? limit, limit).timeIntervalSinceNow, 0.01), 0)
      if self !== RunLoop.main { Thread.sleep(forTimeInterval: pause) } else if _runMainActorOnce((DispatchTime.now() + pause).uptimeNanoseconds) { return true }
      if Date() >= limit { return true }
    }
  }

  public func run(until limit: Date) { while run(mode: .default, before: limit) && Date() < limit {} }
  public func run() { run(until: .distantFuture) }

  var isStopped = false
  public func _stop() { lock.withLock { isStopped = true } }

  /// Whether it has been stopped since this was last asked.
  public func _takeStop() -> Bool {
    lock.withLock {
      defer { isStopped = false }
      return isStopped
    }
  }
}

open class Timer: _ComparedByIdentity, @unchecked Sendable {
  /// Zero for a timer that fires once.
  public let timeInterval: TimeInterval
  open var fireDate: Date
  open var tolerance: TimeInterval = 0
  let lock = NSLock()
  var block: ((Timer) -> Void)?

  public init(fire date: Date, interval: TimeInterval, repeats: Bool, block: @escaping (Timer) -> Void) {
    fireDate = date
    timeInterval = repeats ? max(interval, 0.0001) : 0
    self.block = block
  }

  public convenience init(timeInterval: TimeInterval, repeats: Bool, block: @escaping (Timer) -> Void) {
    self.init(fire: Date() + timeInterval, interval: timeInterval, repeats: repeats, block: block)
  }

  @discardableResult
  open class func scheduledTimer(withTimeInterval interval: TimeInterval, repeats: Bool, block: @escaping (Timer) -> Void) -> Timer {
    let timer = Timer(timeInterval: interval, repeats: repeats, block: block)
    RunLoop.current.add(timer, forMode: .default)
    return timer
  }

  open var isValid: Bool { lock.withLock { block != nil } }
  open func invalidate() { lock.withLock { block = nil } }

  open func fire() {
    lock.withLock { block }?(self)
    if timeInterval == 0 { invalidate() }
  }
}
