// For the code that lists the tests, when a test is asynchronous or belongs to an actor.
import _Concurrency

/// Runs `body` on the main actor, and returns when it has.
public func _waitFor(_ body: @escaping @MainActor () async throws -> Void) throws {
  var failure: (any Error)?
  _runUntilDone {
    do { try await body() } catch { failure = error }
  }
  if let failure { throw failure }
}

public func _keepAsync<T>(_ value: T) async throws -> T { value }
