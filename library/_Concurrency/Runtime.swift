// What runtime/tasks offers. docs/internals/concurrency.md gives the design.
//
// The compiler adds no hops to the library. An async function here is called with no actor held, unless it is
// marked `@_unsafeInheritExecutor`, and returns as it was called. One that is so marked stays on its caller's actor,
// which is what an `isolation` argument names, so that goes unused.
import Builtin

/// The runtime's address of a task, a group, a timer or a cancellation handler.
typealias _Handle = OpaquePointer

@_transparent func _handle<T: AnyObject>(of object: T) -> _Handle { Builtin.reinterpret(object) }

@_silgen_name("apus_prepareTask")
func _prepare<Success>(
  _ task: _TaskState<Success>, _ entry: @escaping (_TaskState<Success>) async -> Void, _ priority: UInt8,
  _ inherits: Bool)
@_silgen_name("apus_startTask") func _start(_ task: __owned _TaskObject, _ executor: UnownedSerialExecutor)
@_silgen_name("apus_currentTask") func _currentTask() -> _Handle?
@_silgen_name("apus_priority") func _priority(_ task: _Handle) -> UInt8
@_silgen_name("apus_basePriority") func _basePriority(_ task: _Handle) -> UInt8
@_silgen_name("apus_copyTaskLocals") func _taskLocals() -> _TaskLocalBinding?
@_silgen_name("apus_setTaskLocals") func _setTaskLocals(_ locals: _TaskLocalBinding?)

@_silgen_name("apus_park") func _park() async
@_silgen_name("apus_wake") func _wake(_ task: _Handle)
@_silgen_name("apus_yield") func _yield() async
@_silgen_name("apus_join") func _join(_ task: _TaskObject) async
@_silgen_name("apus_beginSleep") func _beginSleep(_ deadline: UInt64) -> _Handle
@_silgen_name("apus_endSleep") func _endSleep(_ timer: _Handle) -> Bool

@_silgen_name("apus_cancel") func _cancel(_ task: _Handle)
@_silgen_name("apus_isCancelled") func _isCancelled(_ task: _Handle?) -> Bool
@_silgen_name("apus_addCancellationHandler") func _addCancellationHandler(_ action: () -> Void) -> _Handle
@_silgen_name("apus_adoptTask") func _adopt(_ child: _TaskObject) -> _Handle
@_silgen_name("apus_removeCancellationHandler") func _removeCancellationHandler(_ handler: _Handle)

@_silgen_name("apus_makeGroup") func _makeGroup(_ discardsResults: Bool) -> _Handle
@_silgen_name("apus_destroyGroup") func _destroyGroup(_ group: _Handle)
@_silgen_name("apus_cancelGroup") func _cancelGroup(_ group: _Handle)
@_silgen_name("apus_isGroupCancelled") func _isGroupCancelled(_ group: _Handle) -> Bool
@_silgen_name("apus_isGroupEmpty") func _isGroupEmpty(_ group: _Handle) -> Bool
@_silgen_name("apus_addToGroup") func _addToGroup(_ group: _Handle, _ child: _TaskObject)
@_silgen_name("apus_waitForGroup") func _waitForGroup(_ group: _Handle) async
@_silgen_name("apus_takeFromGroup") func _takeFromGroup<Success>(_ group: _Handle) -> _TaskState<Success>?
@_silgen_name("apus_takeFromGroup") func _takeAnyFromGroup(_ group: _Handle) -> _TaskObject?

/// Moves the current task, and returns where it was.
@_silgen_name("apus_hop") @discardableResult
public func _hop(_ executor: UnownedSerialExecutor) async -> UnownedSerialExecutor
@_silgen_name("apus_currentExecutor") func _currentExecutor() -> UnownedSerialExecutor
@_silgen_name("apus_setCustomEnqueue")
func _setCustomEnqueue(_ enqueue: @escaping (AnyObject, _Handle) -> Void)
@_silgen_name("apus_runOnCustomExecutor") func _runOnCustomExecutor(_ task: _Handle)

/// Gives up the main actor, and runs its tasks for ever.
@_silgen_name("apus_serveMainActor") public func _serveMainActor() -> Never
/// For code on the main actor: runs its next task, if one comes by `deadline`, and says whether it did. Deadlines
/// are nanoseconds on the monotonic clock.
@_silgen_name("apus_runMainActorOnce") public func _runMainActorOnce(_ deadline: UInt64) -> Bool
/// `action` runs on the timers' thread, so it must be quick.
@_silgen_name("apus_addTimer") public func _addTimer(_ deadline: UInt64, _ action: @escaping () -> Void)

@_silgen_name("apus_warn") func _warn(_ text: UnsafePointer<CChar>)
