// Checks that stop the program.
import Builtin

@_builtin public func _check(_ condition: Bool, _ message: StaticString)
@_builtin public func _trap(_ message: StaticString) -> Never

@_silgen_name("apus_fatal")
func _fatal(
  _ prefix: Builtin.RawPointer, _ prefixCount: Int, _ message: Builtin.RawPointer, _ messageCount: Int,
  _ file: Builtin.RawPointer, _ fileCount: Int, _ line: UInt
) -> Never

@inline(never)
func _fail(_ prefix: StaticString, _ message: String, _ file: StaticString, _ line: UInt) -> Never {
  var spill = message
  let text = message._isSmall ? Builtin.addressOf(&spill) : message._largeStart
  _fatal(prefix._start, prefix._count, text, message._count, file._start, file._count, line)
}

@_transparent
public func fatalError(
  _ message: @autoclosure () -> String = "", file: StaticString = #file, line: UInt = #line
) -> Never {
  _fail("Fatal error", message(), file, line)
}

@_transparent
public func precondition(
  _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = "",
  file: StaticString = #file, line: UInt = #line
) {
  if _slowPath(!condition()) { _fail("Precondition failed", message(), file, line) }
}

@_transparent
public func preconditionFailure(
  _ message: @autoclosure () -> String = "", file: StaticString = #file, line: UInt = #line
) -> Never {
  _fail("Fatal error", message(), file, line)
}

@_transparent
public func assert(
  _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = "",
  file: StaticString = #file, line: UInt = #line
) {
  if Bool(_value: Builtin.isDebug()) {
    if !condition() { _fail("Assertion failed", message(), file, line) }
  }
}

@_transparent
public func assertionFailure(
  _ message: @autoclosure () -> String = "", file: StaticString = #file, line: UInt = #line
) {
  if Bool(_value: Builtin.isDebug()) { _fail("Fatal error", message(), file, line) }
}

// MARK: Called by compiled code

public func _failForcedTry(_ error: any Error, _ file: StaticString, _ line: UInt) -> Never {
  var message: String = "'try!' expression unexpectedly raised an error: "
  _writeDebugDescription(error, to: &message)
  _fail("Fatal error", message, file, line)
}

public func _failUncaughtError(_ error: any Error) -> Never {
  var message: String = "Error raised at top level: "
  _writeDebugDescription(error, to: &message)
  _fail("Fatal error", message, "", 0)
}

public func _failForcedCast<S, T>(_ value: S, _ target: T.Type, _ file: StaticString, _ line: UInt) -> Never {
  var message: String = "Could not cast value of type '"
  message.append(_dynamicTypeName(of: value))
  message.append("' to '")
  message.append(_qualifiedName(of: target))
  message.append("'")
  _fail("Fatal error", message, file, line)
}
