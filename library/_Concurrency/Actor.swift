// Actors and executors, and the functions that the compiler calls to move between them.
import Builtin

/// The runtime's `ActorQueue`. Every actor has one.
public final class _ActorQueue {
  var runtime: (Int, Int, Int) = (0, 0, 0)
  public init() {}
}

/// The runtime's `Executor`.
public struct UnownedSerialExecutor: Sendable, Equatable {
  let bits: UInt

  @_transparent init(bits: UInt) { self.bits = bits }

  public init<E: SerialExecutor>(ordinary executor: E) {
    _setCustomEnqueue { executor, task in (executor as! any SerialExecutor).enqueue(ExecutorJob(task: task)) }
    // Being erased here is what lets the cast above find its type.
    let object: AnyObject = executor
    bits = (Builtin.reinterpret(object) as UInt) + 1
  }

  public init<E: SerialExecutor>(complexEquality executor: E) { self.init(ordinary: executor) }
}

public protocol Actor: AnyObject, Sendable {
  nonisolated var $defaultActor: _ActorQueue { get }
  nonisolated var unownedExecutor: UnownedSerialExecutor { get }
}

extension Actor {
  public nonisolated var unownedExecutor: UnownedSerialExecutor {
    UnownedSerialExecutor(bits: Builtin.reinterpret($defaultActor))
  }

  public nonisolated func preconditionIsolated(
    _ message: @autoclosure () -> String = String(), file: StaticString = #fileID, line: UInt = #line
  ) {
    _requireExecutor(unownedExecutor, message, file, line)
  }

  public nonisolated func assertIsolated(
    _ message: @autoclosure () -> String = String(), file: StaticString = #fileID, line: UInt = #line
  ) {
    assert(_currentExecutor() == unownedExecutor, _wrongExecutor(message()), file: file, line: line)
  }

  public nonisolated func assumeIsolated<T>(
    _ operation: (isolated Self) throws -> T, file: StaticString = #fileID, line: UInt = #line
  ) rethrows -> T {
    _requireExecutor(unownedExecutor, { "" }, file, line)
    return try operation(self)
  }
}

func _wrongExecutor(_ message: String) -> String { "This code is not running on the actor that it assumes. " + message }

func _requireExecutor(_ executor: UnownedSerialExecutor, _ message: () -> String, _ file: StaticString, _ line: UInt) {
  if _currentExecutor() != executor { fatalError(_wrongExecutor(message()), file: file, line: line) }
}

public protocol GlobalActor {
  associatedtype ActorType: Actor
  static var shared: ActorType { get }
  static var sharedUnownedExecutor: UnownedSerialExecutor { get }
}

extension GlobalActor {
  public static var sharedUnownedExecutor: UnownedSerialExecutor { shared.unownedExecutor }

  public static func preconditionIsolated(
    _ message: @autoclosure () -> String = String(), file: StaticString = #fileID, line: UInt = #line
  ) {
    _requireExecutor(sharedUnownedExecutor, message, file, line)
  }

  public static func assertIsolated(
    _ message: @autoclosure () -> String = String(), file: StaticString = #fileID, line: UInt = #line
  ) {
    assert(_currentExecutor() == sharedUnownedExecutor, _wrongExecutor(message()), file: file, line: line)
  }
}

@globalActor
public final actor MainActor: GlobalActor {
  public static let shared = MainActor()

  @_transparent public static var sharedUnownedExecutor: UnownedSerialExecutor { UnownedSerialExecutor(bits: 2) }
  public nonisolated var unownedExecutor: UnownedSerialExecutor { MainActor.sharedUnownedExecutor }

  @_unsafeInheritExecutor
  public static func run<T>(resultType: T.Type = T.self, body: @MainActor @Sendable () throws -> T) async rethrows -> T {
    let caller = await _hop(sharedUnownedExecutor)
    defer { await _hop(caller) }
    return try body()
  }

  public static func assumeIsolated<T>(
    _ operation: @MainActor () throws -> T, file: StaticString = #fileID, line: UInt = #line
  ) rethrows -> T {
    _requireExecutor(sharedUnownedExecutor, { "" }, file, line)
    return try operation()
  }
}

/// What `Thread.isMainThread` means.
public func _isOnMainActor() -> Bool { _currentExecutor() == MainActor.sharedUnownedExecutor }

/// For synchronous code on the main actor: runs `body` there as a task, and serves the actor until it ends.
public func _runUntilDone(_ body: @escaping () async -> Void) {
  var isDone = false
  Task(_startingOn: MainActor.sharedUnownedExecutor) {
    await body()
    isDone = true
  }
  while !isDone { _ = _runMainActorOnce(UInt64.max) }
}

// MARK: For the compiler

@_transparent public func _poolExecutor() -> UnownedSerialExecutor { UnownedSerialExecutor(bits: 0) }
@_transparent public func _executorOfActor<A: Actor>(_ actor: A) -> UnownedSerialExecutor { actor.unownedExecutor }

public func _executorOfAnyActor(_ actor: (any Actor)?) -> UnownedSerialExecutor {
  actor?.unownedExecutor ?? _poolExecutor()
}

@_transparent
public func _executorOfGlobalActor<G: GlobalActor>(_ actor: G.Type) -> UnownedSerialExecutor { G.sharedUnownedExecutor }

public func _instanceOfGlobalActor<G: GlobalActor>(_ actor: G.Type) -> (any Actor)? { G.shared }

/// `#isolation`, where there is none.
public func _currentIsolation() -> (any Actor)? { nil }

// MARK: A program's own executors

public protocol Executor: AnyObject, Sendable {
  func enqueue(_ job: consuming ExecutorJob)
  func enqueue(_ job: UnownedJob)
}

extension Executor {
  @_circular
  public func enqueue(_ job: consuming ExecutorJob) { enqueue(UnownedJob(job)) }
  @_circular
  public func enqueue(_ job: UnownedJob) { enqueue(ExecutorJob(job)) }
}

public protocol SerialExecutor: Executor {
  func asUnownedSerialExecutor() -> UnownedSerialExecutor
}

extension SerialExecutor {
  public func asUnownedSerialExecutor() -> UnownedSerialExecutor { UnownedSerialExecutor(ordinary: self) }
}

public struct ExecutorJob: Sendable {
  let task: _Handle

  init(task: _Handle) { self.task = task }
  public init(_ job: UnownedJob) { task = job.task }
  public func runSynchronously(on executor: UnownedSerialExecutor) { _runOnCustomExecutor(task) }
}

public struct UnownedJob: Sendable {
  let task: _Handle

  public init(_ job: ExecutorJob) { task = job.task }
  public func runSynchronously(on executor: UnownedSerialExecutor) { _runOnCustomExecutor(task) }
}
