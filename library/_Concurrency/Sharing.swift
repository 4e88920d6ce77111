// A lock and a queue, which other modules use too.

@_silgen_name("pthread_mutex_lock") @discardableResult func _lock(_ mutex: UnsafeMutableRawPointer) -> Int32
@_silgen_name("pthread_mutex_trylock") func _tryLock(_ mutex: UnsafeMutableRawPointer) -> Int32
@_silgen_name("pthread_mutex_unlock") @discardableResult func _unlock(_ mutex: UnsafeMutableRawPointer) -> Int32

/// An object that begins with a `pthread_mutex_t`.
open class _Lockable {
  var mutex: (Int, Int, Int, Int, Int) = (0, 0, 0, 0, 0)

  public init() {}

  final var address: UnsafeMutableRawPointer { UnsafeMutableRawPointer(_handle(of: self)) + 16 }
  public final func lock() { _lock(address) }
  public final func tryLock() -> Bool { _tryLock(address) == 0 }
  public final func unlock() { _unlock(address) }

  public final func withLock<R>(_ body: () -> R) -> R {
    lock()
    defer { unlock() }
    return body()
  }
}

/// First in, first out. It lets go of each element as that leaves.
public struct _Fifo<Element> {
  /// The elements are `leaving` backwards, then `arriving`.
  var leaving: [Element] = [], arriving: [Element] = []

  public init() {}

  public var count: Int { leaving.count + arriving.count }
  public var isEmpty: Bool { count == 0 }
  public var first: Element? { leaving.last ?? arriving.first }

  public mutating func append(_ element: __owned Element) { arriving.append(element) }

  public mutating func popFirst() -> Element? {
    if leaving.isEmpty {
      swap(&leaving, &arriving)
      leaving.reverse()
    }
    return leaving.popLast()
  }
}
