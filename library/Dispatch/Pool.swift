// The threads that run Dispatch's work. They are apart from those of tasks, since this work may block.
import Glibc
import _Concurrency

@_silgen_name("get_nprocs") func processorCount() -> Int32
/// `body` must never return.
@_silgen_name("apus_startThread") func startThread(_ body: __owned @escaping () -> Void)

/// Takes work in order, and starts another thread whenever all are busy.
final class Pool {
  static let shared = Pool()
  static var mostThreads: Int { 255 }

  let monitor = Monitor()
  var waiting = _Fifo<() -> Void>()
  var threads = 0, idleThreads = 0
  /// Whether a thread is on its way to the work. It will call another if any is left.
  var isSummoning = false

  func submit(_ work: @escaping () -> Void) {
    monitor.lock()
    waiting.append(work)
    summon()
    monitor.unlock()
  }

  /// Requires the lock.
  func summon() {
    if isSummoning || waiting.isEmpty || (idleThreads == 0 && threads == Pool.mostThreads) { return }
    isSummoning = true
    if idleThreads > 0 { return monitor.wakeOne() }
    threads += 1
    startThread { self.serve() }
  }

  func serve() {
    monitor.lock()
    isSummoning = false
    while true {
      while waiting.isEmpty {
        idleThreads += 1
        _ = monitor.wait(until: .distantFuture)
        idleThreads -= 1
        isSummoning = false
      }
      runNext()
      monitor.lock()
    }
  }

  /// Gives up the lock.
  func runNext() {
    let work = waiting.popFirst()!
    summon()
    monitor.unlock()
    work()
  }
}

/// One call of `concurrentPerform`. The caller works too, so it ends even if no helper ever comes.
final class ParallelLoop {
  let monitor = Monitor()
  let count: Int, workers: Int
  var next = 0, busyWorkers = 0
  /// Its context may be on the caller's stack, so only a busy worker may touch it.
  var body: ((Int) -> Void)?

  init(count: Int, body: @escaping (Int) -> Void) {
    self.count = count
    self.body = body
    workers = min(count, Int(processorCount()))
  }

  func work() {
    monitor.lock()
    busyWorkers += 1
    while next < count {
      let batch = next..<next + max(1, (count - next) / (4 * workers))
      next = batch.upperBound
      monitor.unlock()
      perform(batch)
      monitor.lock()
    }
    busyWorkers -= 1
    if busyWorkers == 0 { monitor.wakeAll() }
    monitor.unlock()
  }

  @inline(never) func perform(_ batch: Range<Int>) {
    let body = body!
    for index in batch { body(index) }
  }

  func run() {
    for _ in 1..<workers { Pool.shared.submit { self.work() } }
    work()
    monitor.lock()
    _ = monitor.wait { busyWorkers == 0 }
    body = nil
    monitor.unlock()
  }
}

extension DispatchQueue {
  public static func concurrentPerform(iterations: Int, execute work: @Sendable (Int) -> Void) {
    if iterations > 0 { withoutActuallyEscaping(work) { ParallelLoop(count: iterations, body: $0).run() } }
  }
}
