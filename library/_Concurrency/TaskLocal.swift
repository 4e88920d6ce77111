// Task-local values. A task has a list of bindings, innermost first, whose tail it shares with the task that made it.
import Builtin

class _TaskLocalBinding {
  let key: ObjectIdentifier
  let outer: _TaskLocalBinding?

  init(key: ObjectIdentifier) {
    self.key = key
    outer = _taskLocals()
  }
}

@propertyWrapper
public final class TaskLocal<Value: Sendable>: Sendable, CustomStringConvertible {
  final class Binding: _TaskLocalBinding {
    let value: Value

    init(key: ObjectIdentifier, value: Value) {
      self.value = value
      super.init(key: key)
    }
  }

  let defaultValue: Value

  public init(wrappedValue defaultValue: Value) { self.defaultValue = defaultValue }

  public var wrappedValue: Value { get() }
  public var projectedValue: TaskLocal<Value> { self }
  public var description: String { "TaskLocal<\(Value.self)>(defaultValue: \(defaultValue))" }

  public func get() -> Value {
    var next = _taskLocals()
    while let binding = next {
      if binding.key == ObjectIdentifier(self) { return (Builtin.reinterpret(binding) as Binding).value }
      next = binding.outer
    }
    return defaultValue
  }

  /// Returns the bindings to restore.
  func bind(_ value: Value) -> _TaskLocalBinding? {
    let binding = Binding(key: ObjectIdentifier(self), value: value)
    _setTaskLocals(binding)
    return binding.outer
  }

  @discardableResult
  public func withValue<R>(
    _ value: Value, operation: () throws -> R, file: String = #fileID, line: UInt = #line
  ) rethrows -> R {
    let outer = bind(value)
    defer { _setTaskLocals(outer) }
    return try operation()
  }

  @discardableResult @_unsafeInheritExecutor
  public func withValue<R>(
    _ value: Value, operation: () async throws -> R, isolation: (any Actor)? = nil, file: String = #fileID,
    line: UInt = #line
  ) async rethrows -> R {
    let outer = bind(value)
    defer { _setTaskLocals(outer) }
    return try await operation()
  }
}
