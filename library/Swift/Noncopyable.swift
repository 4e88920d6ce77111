// What the compiler uses for values that cannot be copied.

/// Part of each existential type that says `~Copyable`.
@_marker public protocol _Noncopyable: ~Copyable {}

/// Holds a variable that an escaping closure captures. Unlike a plain box, it runs its value's `deinit`.
final class _Cell<Value: ~Copyable> {
  var value: Value

  init(_ value: consuming Value) { self.value = value }
}

/// Consumes `value` without running its `deinit`, as `discard self` does.
@_builtin public func _discard<Value: ~Copyable>(_ value: consuming Value)

/// A second holder of what `value` refers to, which must end in `_discard` before `value` does.
@_builtin func _alias<Value: ~Copyable>(_ value: borrowing Value) -> Value
