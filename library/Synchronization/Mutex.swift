import _Concurrency

@_staticExclusiveOnly public struct Mutex<Value: ~Copyable>: ~Copyable, @unchecked Sendable {
  final class Storage: _Lockable {
    var value: Value

    init(_ value: consuming Value) {
      self.value = value
      super.init()
    }
  }

  let storage: Storage

  public init(_ initialValue: consuming Value) { storage = Storage(initialValue) }

  public func withLock<Result, E: Error>(_ body: (inout Value) throws(E) -> Result) throws(E) -> Result {
    storage.lock()
    defer { storage.unlock() }
    return try body(&storage.value)
  }

  public func withLockIfAvailable<Result, E: Error>(_ body: (inout Value) throws(E) -> Result) throws(E) -> Result? {
    guard storage.tryLock() else { return nil }
    defer { storage.unlock() }
    return try body(&storage.value)
  }
}
