// Which queues the calling thread is working for, and the values that are attached to them.
import Builtin
import _Concurrency

/// Says that a thread is working for a queue, within its work for those further out.
struct Shift {
  unowned(unsafe) let queue: DispatchQueue
  let outer: UnsafePointer<Shift>?
}

@_silgen_name("apus_dispatchSlot") func innermostShift() -> UnsafeMutablePointer<UnsafePointer<Shift>?>

public final class DispatchSpecificKey<T> {
  final class Box {
    let value: T
    init(_ value: T) { self.value = value }
  }

  public init() {}
}

extension DispatchQueue {
  func whileCurrent<T>(_ work: () throws -> T) rethrows -> T {
    let slot = innermostShift(), outer = slot.pointee
    return try withUnsafePointer(to: Shift(queue: self, outer: outer)) { shift in
      slot.pointee = shift
      defer {
        slot.pointee = outer
        _fixLifetime(self)
      }
      return try work()
    }
  }

  /// The innermost queue of this thread's, or target of one, that passes `test`.
  static func current(where test: (DispatchQueue) -> Bool) -> DispatchQueue? {
    var next = innermostShift().pointee
    while let shift = next?.pointee {
      var queue: DispatchQueue? = shift.queue
      while let each = queue {
        if test(each) { return each }
        queue = each.target
      }
      next = shift.outer
    }
    return nil
  }

  var isCurrent: Bool { isMain ? _isOnMainActor() : DispatchQueue.current { $0 === self } != nil }

  public func setSpecific<T>(key: DispatchSpecificKey<T>, value: T?) {
    monitor.withLock {
      specifics.removeAll { $0.key === key }
      if let value { specifics.append((key, DispatchSpecificKey<T>.Box(value))) }
    }
  }

  public func getSpecific<T>(key: DispatchSpecificKey<T>) -> T? {
    guard let entry = monitor.withLock({ specifics.first { $0.key === key } }) else { return nil }
    return unsafeDowncast(entry.box, to: DispatchSpecificKey<T>.Box.self).value
  }

  public static func getSpecific<T>(key: DispatchSpecificKey<T>) -> T? {
    let queue = current { $0.getSpecific(key: key) != nil } ?? (_isOnMainActor() ? main : nil)
    return queue?.getSpecific(key: key)
  }
}

public enum DispatchPredicate {
  case onQueue(DispatchQueue), onQueueAsBarrier(DispatchQueue), notOnQueue(DispatchQueue)
}

public func dispatchPrecondition(condition: @autoclosure () -> DispatchPredicate) {
  switch condition() {
  case .onQueue(let queue): precondition(queue.isCurrent, "This code must run on the queue " + queue.label)
  case .notOnQueue(let queue): precondition(!queue.isCurrent, "This code must not run on the queue " + queue.label)
  case .onQueueAsBarrier(let queue):
    let isAlone = queue.isSerial || queue.monitor.withLock { queue.isRunningExclusive }
    precondition(queue.isCurrent && isAlone, "This code must run alone on the queue " + queue.label)
  }
}
