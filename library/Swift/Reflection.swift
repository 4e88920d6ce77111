// What a program can learn about types while it runs, and the printing that follows from it.
//
// There are no tables of fields. The specialiser writes each function named `apus.…` for the types that it is
// called with, so a program holds only the reflection that it can reach.

// MARK: Written by the specialiser

/// compiler/mono/reflection.cpp counts on this order.
enum _TypeKind { case structure, object, enumeration, tuple, function, metatype, existential, builtin }

/// Receives values at their own types.
protocol _ValueVisitor {
  mutating func visit<T>(_ value: T, label: String)
}

@_transparent
func _visit<T, Visitor: _ValueVisitor>(_ value: T, _ label: String, _ visitor: inout Visitor) {
  visitor.visit(value, label: label)
}

/// Visits the payload of a case such as `circle(radius: Int)`.
@_transparent
func _visitLabelled<T, Visitor: _ValueVisitor>(
  _ value: T, _ caseName: String, _ visitor: inout Visitor, _ label: String
) {
  visitor.visit(_LabelledPayload(label: label, value: value), label: caseName)
}

@_silgen_name("apus.kind")
func _kind<T>(of type: T.Type) -> _TypeKind

/// The name of the type that is the value of any kind of metatype.
@_silgen_name("apus.shortName")
func _shortName<Metatype>(of type: Metatype) -> String

@_silgen_name("apus.qualifiedName")
func _qualifiedName<Metatype>(of type: Metatype) -> String

@_silgen_name("apus.caseName")
func _caseName<T>(of value: T) -> String

/// Visits a tuple's elements, the stored properties that `T` itself declares, or a case's payload.
@_silgen_name("apus.visitChildren")
func _visitChildren<T, Visitor: _ValueVisitor>(of value: T, with visitor: inout Visitor)

/// Visits what an existential holds, or an object as an instance of its own class.
@_silgen_name("apus.visitContents")
func _visitContents<T, Visitor: _ValueVisitor>(of value: T, with visitor: inout Visitor)

/// Visits an object as an instance of `T`'s superclass, if there is one.
@_silgen_name("apus.visitSuperclass")
func _visitSuperclass<T, Visitor: _ValueVisitor>(of value: T, with visitor: inout Visitor)

// MARK: Types

@_transparent
func _isExistential<T>(_ type: T.Type) -> Bool {
  switch _kind(of: type) {
  case .existential: return true
  default: return false
  }
}

public func _typeName(_ type: Any.Type, qualified: Bool = true) -> String {
  if qualified { return _qualifiedName(of: type) }
  return _shortName(of: type)
}

/// The qualified name of the type of `value`, or of what it holds.
func _dynamicTypeName<T>(of value: T) -> String {
  guard _isExistential(T.self) else { return _qualifiedName(of: type(of: value)) }
  var namer = _TypeNamer(name: "")
  _visitContents(of: value, with: &namer)
  return namer.name
}

struct _TypeNamer: _ValueVisitor {
  var name: String

  @_transparent mutating func visit<T>(_ value: T, label: String) { name = _dynamicTypeName(of: value) }
}

// MARK: Printing

/// Writes a value that has no description of its own, or describes what an existential holds.
@_transparent
func _writeReflected<T>(_ value: T, to text: inout String, debug: Bool) {
  switch _kind(of: T.self) {
  case .structure:
    if let custom = value as? any CustomReflectable { return custom.customMirror._write(to: &text, debug: debug) }
    text.append(debug ? _qualifiedName(of: T.self) : _shortName(of: T.self))
    _writeFields(of: value, to: &text)
  case .tuple:
    _writeFields(of: value, to: &text)
  case .enumeration:
    if debug {
      text.append(_qualifiedName(of: T.self))
      text.append(".")
    }
    text.append(_caseName(of: value))
    _writeParts(of: value, to: &text, with: _PayloadWriter(text: ""))
  case .object:
    text.append(_qualifiedName(of: type(of: value)))
  case .metatype:
    text.append(debug ? _qualifiedName(of: value) : _shortName(of: value))
  case .function:
    text.append("(Function)")
  case .builtin:
    text.append("(Opaque Value)")
  case .existential:
    if debug {
      _writeContents(of: value, to: &text, with: _DebugWriter(text: ""))
    } else {
      _writeContents(of: value, to: &text, with: _PlainWriter(text: ""))
    }
  }
}

/// A visitor that is lent the text to append to.
protocol _ValueWriter: _ValueVisitor {
  var text: String { get set }
}

func _writeFields<T>(of value: T, to text: inout String) {
  text.append("(")
  _writeParts(of: value, to: &text, with: _FieldWriter(text: "", isFirst: true))
  text.append(")")
}

@_transparent
func _writeParts<T, Writer: _ValueWriter>(of value: T, to text: inout String, with blank: Writer) {
  var writer = blank
  swap(&writer.text, &text)
  _visitChildren(of: value, with: &writer)
  swap(&writer.text, &text)
}

@_transparent
func _writeContents<T, Writer: _ValueWriter>(of value: T, to text: inout String, with blank: Writer) {
  var writer = blank
  swap(&writer.text, &text)
  _visitContents(of: value, with: &writer)
  swap(&writer.text, &text)
}

struct _PlainWriter: _ValueWriter {
  var text: String

  @_transparent mutating func visit<T>(_ value: T, label: String) { _writeDescription(value, to: &text) }
}

struct _DebugWriter: _ValueWriter {
  var text: String

  @_transparent mutating func visit<T>(_ value: T, label: String) { _writeDebugDescription(value, to: &text) }
}

struct _FieldWriter: _ValueWriter {
  var text: String
  var isFirst: Bool

  @_transparent
  mutating func visit<T>(_ value: T, label: String) {
    begin(label)
    _writeDebugDescription(value, to: &text)
  }

  @inline(never)
  mutating func begin(_ label: String) {
    if !isFirst { text.append(", ") }
    isFirst = false
    if label.isEmpty { return }
    text.append(label)
    text.append(": ")
  }
}

struct _PayloadWriter: _ValueWriter {
  var text: String

  mutating func visit<T>(_ value: T, label: String) {
    switch _kind(of: T.self) {
    case .tuple:
      _writeFields(of: value, to: &text)
    default:
      if value is any _AnyLabelledPayload { return _writeDebugDescription(value, to: &text) }
      text.append("(")
      _writeDebugDescription(value, to: &text)
      text.append(")")
    }
  }
}

protocol _AnyLabelledPayload {}

/// Stands for a tuple of one labelled element, which the language has no type for.
struct _LabelledPayload<T>: _AnyLabelledPayload, CustomDebugStringConvertible {
  let label: String
  let value: T

  var debugDescription: String {
    var writer = _FieldWriter(text: "(", isFirst: true)
    writer.visit(value, label: label)
    writer.text.append(")")
    return writer.text
  }
}
