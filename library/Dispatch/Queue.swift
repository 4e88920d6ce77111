import Glibc

@_silgen_name("get_nprocs") func processorCount() -> Int32

/// A closure that is let go as it returns, before anyone is told. It may have come through
/// `withoutActuallyEscaping`, with its context in the frame of a thread that is waiting to hear.
final class Work {
  var body: (() -> Void)?
  init(_ body: @escaping () -> Void) { self.body = body }

  func run() {
    body!()
    body = nil
  }
}

/// Runs `work` on a new thread, which nothing waits for.
public func _startThread(_ work: @escaping () -> Void) {
  var thread = pthread_t()
  let status = pthread_create(
    &thread, nil,
    { work in
      // The thread detaches itself, since glibc's `pthread_detach` races with the end of another.
      pthread_detach(pthread_self())
      Unmanaged<Work>.fromOpaque(work!).takeRetainedValue().run()
      return nil
    }, Unmanaged.passRetained(Work(work)).toOpaque())
  precondition(status == 0, "cannot start a thread")
}

/// Threads that take work in order. Work may block, so there is another thread whenever all are busy, up to `limit`.
final class Pool {
  static let shared = Pool(limit: 64)
  /// Served only by `dispatchMain`.
  static let main = Pool(limit: 0)

  let monitor = Monitor()
  let limit: Int
  var waiting: ArraySlice<() -> Void> = []
  var threads = 0, idleThreads = 0

  init(limit: Int) { self.limit = limit }

  func submit(_ work: @escaping () -> Void) {
    monitor.withLock {
      waiting.append(work)
      guard waiting.count > idleThreads && threads < limit else { return monitor.wakeOne() }
      threads += 1
      _startThread { self.serve() }
    }
  }

  func serve() -> Never {
    while true {
      monitor.withLock { () -> () -> Void in
        idleThreads += 1
        _ = monitor.wait { !waiting.isEmpty }
        idleThreads -= 1
        return waiting.removeFirst()
      }()
    }
  }
}

/// One thread that starts work when its time comes.
final class Timers {
  static let shared = Timers()

  let monitor = Monitor()
  /// Latest first.
  var pending: [(deadline: DispatchTime, fire: () -> Void)] = []
  var isRunning = false

  func add(_ deadline: DispatchTime, _ fire: @escaping () -> Void) {
    monitor.withLock {
      pending.insert((deadline, fire), at: pending.lastIndex { $0.deadline > deadline }.map { $0 + 1 } ?? 0)
      if !isRunning { _startThread { self.run() } }
      isRunning = true
      monitor.wakeOne()
    }
  }

  func run() {
    while true {
      monitor.withLock { () -> (() -> Void)? in
        let count = pending.count
        let hasNews = monitor.wait(until: pending.last?.deadline ?? .distantFuture) { pending.count != count }
        return hasNews ? nil : pending.popLast()?.fire
      }?()
    }
  }
}

public func dispatchMain() -> Never { Pool.main.serve() }

public struct DispatchQoS {
  public enum QoSClass { case background, utility, `default`, userInitiated, userInteractive, unspecified }

  public static let background = DispatchQoS(), utility = DispatchQoS(), `default` = DispatchQoS()
  public static let userInitiated = DispatchQoS(), userInteractive = DispatchQoS(), unspecified = DispatchQoS()
}

public struct DispatchWorkItemFlags: OptionSet {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }
  public static let barrier = DispatchWorkItemFlags(rawValue: 1)
}

/// Starts its items in order. An exclusive one, as all are on a serial queue, runs alone.
public final class DispatchQueue {
  public struct Attributes: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static let concurrent = Attributes(rawValue: 1)
  }

  public static let main = DispatchQueue(label: "com.apple.main-thread")
  static let shared = DispatchQueue(label: "com.apple.root.default-qos", attributes: .concurrent)

  public let label: String
  let isSerial: Bool
  let monitor = Monitor()
  var waiting: ArraySlice<(isExclusive: Bool, start: () -> Void)> = []
  var running = 0
  var isRunningExclusive = false

  public init(label: String, qos: DispatchQoS = .unspecified, attributes: Attributes = []) {
    self.label = label
    isSerial = !attributes.contains(.concurrent)
  }

  public static func global(qos: DispatchQoS.QoSClass = .default) -> DispatchQueue { shared }

  /// Requires the lock.
  func startWhatCanRun() {
    while let next = waiting.first, running == 0 || !(next.isExclusive || isRunningExclusive) {
      waiting.removeFirst()
      running += 1
      isRunningExclusive = next.isExclusive
      next.start()
    }
  }

  func enqueue(_ flags: DispatchWorkItemFlags, start: @escaping () -> Void) {
    monitor.withLock {
      waiting.append((isSerial || (flags.contains(.barrier) && self !== DispatchQueue.shared), start))
      startWhatCanRun()
    }
  }

  func finishItem() {
    monitor.withLock {
      running -= 1
      startWhatCanRun()
    }
  }

  public func async(group: DispatchGroup? = nil, qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], execute work: @escaping () -> Void) {
    group?.enter()
    let work = Work(work)
    enqueue(flags) {
      (self === DispatchQueue.main ? Pool.main : Pool.shared).submit {
        work.run()
        self.finishItem()
        group?.leave()
      }
    }
  }

  public func asyncAfter(deadline: DispatchTime, qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], execute work: @escaping () -> Void) {
    Timers.shared.add(deadline) { self.async(flags: flags, execute: work) }
  }

  /// Runs `work` on the calling thread, when its turn comes.
  public func sync<T>(flags: DispatchWorkItemFlags = [], execute work: () throws -> T) rethrows -> T {
    let turn = DispatchSemaphore(value: 0)
    enqueue(flags) { turn.signal() }
    turn.wait()
    defer { finishItem() }
    return try work()
  }

  public static func concurrentPerform(iterations: Int, execute work: (Int) -> Void) {
    let workers = min(iterations, Int(processorCount())), monitor = Monitor(), group = DispatchGroup()
    var next = 0
    withoutActuallyEscaping(work) { work in
      let drain = {
        while true {
          let batch: Range<Int> = monitor.withLock {
            let start = next
            next = min(iterations, start + max(1, (iterations - start) / (4 * workers)))
            return start..<next
          }
          if batch.isEmpty { return }
          for index in batch { work(index) }
        }
      }
      guard workers > 0 else { return }
      // Threads of its own, since the pool's may all be waiting for this very call.
      for _ in 1..<workers {
        group.enter()
        let share = Work(drain)
        _startThread {
          share.run()
          group.leave()
        }
      }
      drain()
      group.wait()
    }
  }
}
