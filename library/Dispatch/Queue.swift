// Queues. The main one hands its work to the main actor, and the rest to the pool or to their target.
import _Concurrency

public func dispatchMain() -> Never { _serveMainActor() }

/// For code on the main queue: runs its next item, if one comes by the deadline, and says whether it did.
@discardableResult
public func _serveMainQueue(until deadline: DispatchTime) -> Bool { _runMainActorOnce(deadline.uptimeNanoseconds) }

/// Something that waits for its turn on a queue.
final class Item {
  /// Whether it runs alone, as all do on a serial queue.
  let isExclusive: Bool
  let group: DispatchGroup?
  /// For `sync`, whose own thread does the work: signalled when its turn comes.
  let turn: DispatchSemaphore?
  var work: (() -> Void)?

  init(isExclusive: Bool, group: DispatchGroup? = nil, turn: DispatchSemaphore? = nil, work: (() -> Void)? = nil) {
    self.isExclusive = isExclusive
    self.group = group
    self.turn = turn
    self.work = work
  }

  /// The closure is let go before anyone is told. It may have come through `withoutActuallyEscaping`, with its
  /// context in the frame of a thread that is waiting to hear.
  @inline(never) func run() {
    work!()
    work = nil
  }
}

public class DispatchObject {
  public func activate() {}
  public func suspend() {}
  public func resume() {}
}

public final class DispatchQueue: DispatchObject, Hashable, @unchecked Sendable {
  public struct Attributes: OptionSet {
    public let rawValue: UInt64
    public init(rawValue: UInt64) { self.rawValue = rawValue }
    public static var concurrent: Attributes { Attributes(rawValue: 2) }
    public static var initiallyInactive: Attributes { Attributes(rawValue: 4) }
  }

  public enum AutoreleaseFrequency { case inherit, workItem, never }

  public static let main = DispatchQueue(label: "com.apple.main-thread") { work in
    Task.detached(_startingOn: MainActor.sharedUnownedExecutor) { work() }
  }

  static let globals = ["background", "utility", "default", "user-initiated", "user-interactive"].map {
    DispatchQueue(label: "com.apple.root." + $0 + "-qos") { Pool.shared.submit($0) }
  }

  public static func global(qos: DispatchQoS.QoSClass = .default) -> DispatchQueue { globals[qos.rank] }

  /// The older names of the classes of service.
  public enum GlobalQueuePriority { case high, `default`, low, background }

  public static func global(priority: GlobalQueuePriority) -> DispatchQueue {
    switch priority {
    case .high: global(qos: .userInitiated)
    case .default: global(qos: .default)
    case .low: global(qos: .utility)
    case .background: global(qos: .background)
    }
  }

  public let label: String
  public let qos: DispatchQoS
  let isSerial: Bool
  let target: DispatchQueue?
  /// Set for the main and global queues, which keep no list of their own.
  let submit: ((@escaping () -> Void) -> Void)?
  var isMain: Bool { submit != nil && isSerial }

  let monitor = Monitor()
  var waiting = _Fifo<Item>()
  var running = 0, suspensions = 0
  var isRunningExclusive = false, isInactive = false
  var specifics: [(key: AnyObject, box: AnyObject)] = []

  public init(
    label: String, qos: DispatchQoS = .unspecified, attributes: Attributes = [],
    autoreleaseFrequency: AutoreleaseFrequency = .inherit, target: DispatchQueue? = nil
  ) {
    self.label = label
    self.qos = qos
    self.target = target
    isSerial = !attributes.contains(.concurrent)
    isInactive = attributes.contains(.initiallyInactive)
    submit = nil
  }

  init(label: String, submit: @escaping (@escaping () -> Void) -> Void) {
    self.label = label
    self.submit = submit
    qos = .unspecified
    isSerial = label == "com.apple.main-thread"
    target = nil
  }

  public static func == (lhs: DispatchQueue, rhs: DispatchQueue) -> Bool { lhs === rhs }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

  // MARK: Taking turns

  /// These two require the lock.
  func admits(isExclusive: Bool) -> Bool {
    guard suspensions == 0, !isInactive, running == 0 || !(isExclusive || isRunningExclusive) else { return false }
    running += 1
    isRunningExclusive = isExclusive
    return true
  }

  /// Starts the items whose turn has come, and gives up the lock. If the caller is free to, it runs the first.
  @discardableResult
  func startWaiting(callerIsFree: Bool = false) -> Item? {
    var kept: Item?
    while !waiting.isEmpty && admits(isExclusive: isSerial || waiting.first!.isExclusive) {
      let next = waiting.popFirst()!
      let isLast = next.isExclusive || waiting.isEmpty
      // A thread that is woken here may want the lock at once.
      monitor.unlock()
      if let turn = next.turn {
        turn.signal()
      } else if callerIsFree && kept == nil {
        if isLast { return next }
        kept = next
      } else if let target {
        target.async { self.perform(next) }
      } else {
        Pool.shared.submit { self.perform(next) }
      }
      if isLast { return kept }
      monitor.lock()
    }
    monitor.unlock()
    return kept
  }

  func perform(_ first: Item) {
    var next: Item? = first
    while let item = next {
      whileCurrent { item.run() }
      monitor.lock()
      running -= 1
      next = startWaiting(callerIsFree: target == nil)
      item.group?.leave()
    }
  }

  public override func activate() {
    monitor.lock()
    isInactive = false
    startWaiting()
  }

  public override func suspend() { monitor.withLock { suspensions += 1 } }

  public override func resume() {
    monitor.lock()
    precondition(suspensions > 0 || isInactive, "A queue was resumed more often than it was suspended")
    if suspensions > 0 { suspensions -= 1 } else { isInactive = false }
    startWaiting()
  }

  // MARK: Submitting work

  public func async(
    group: DispatchGroup? = nil, qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [],
    execute work: __owned @escaping @Sendable () -> Void
  ) {
    group?.enter()
    let item = Item(isExclusive: isSerial || flags.contains(.barrier), group: group, work: work)
    if let submit {
      return submit {
        self.whileCurrent { item.run() }
        group?.leave()
      }
    }
    monitor.lock()
    waiting.append(item)
    startWaiting()
  }

  public func asyncAfter(
    deadline: DispatchTime, qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [],
    execute work: @escaping @Sendable () -> Void
  ) {
    _addTimer(deadline.uptimeNanoseconds) { self.async(flags: flags, execute: work) }
  }

  public func asyncAfter(
    wallDeadline: DispatchWallTime, qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [],
    execute work: @escaping @Sendable () -> Void
  ) {
    asyncAfter(deadline: wallDeadline.monotonic, flags: flags, execute: work)
  }

  /// Runs `work` when its turn comes: on the calling thread, unless this is the main queue.
  public func sync<T>(flags: DispatchWorkItemFlags = [], execute work: () throws -> T) rethrows -> T {
    if submit != nil { return isMain ? try waitOnMain(for: work) : try whileCurrent(work) }
    let isExclusive = isSerial || flags.contains(.barrier)
    monitor.lock()
    if waiting.isEmpty && admits(isExclusive: isExclusive) {
      monitor.unlock()
    } else {
      waitForTurn(isExclusive: isExclusive)
    }
    defer {
      monitor.lock()
      running -= 1
      if waiting.isEmpty { monitor.unlock() } else { startWaiting() }
    }
    guard let target else { return try whileCurrent(work) }
    return try target.sync { try whileCurrent(work) }
  }

  /// Gives up the lock.
  @inline(never) func waitForTurn(isExclusive: Bool) {
    precondition(!isExclusive || !isCurrent, "A queue was asked to wait for itself")
    let turn = DispatchSemaphore(value: 0)
    waiting.append(Item(isExclusive: isExclusive, turn: turn))
    startWaiting()
    turn.wait()
  }

  public func asyncAndWait<T>(flags: DispatchWorkItemFlags = [], execute work: () throws -> T) rethrows -> T {
    try sync(flags: flags, execute: work)
  }

  @inline(never) func waitOnMain<T>(for work: () throws -> T) throws -> T {
    precondition(!_isOnMainActor(), "A queue was asked to wait for itself")
    var result: Result<T, any Error>?
    let group = DispatchGroup()
    withoutActuallyEscaping({ result = Result(catching: work) }) { lent in
      async(group: group, execute: lent)
      group.wait()
    }
    return try result!.get()
  }
}
