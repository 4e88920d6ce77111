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
func _visitLabelled<T, Visitor: _ValueVisitor, Label>(
  _ value: T, _ caseName: String, _ visitor: inout Visitor, _ label: String, _: Label.Type
) {
  visitor.visit(_LabelledPayload<T, Label>(label: label, value: value), label: caseName)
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

/// The position of a case, if those with payloads come first.
@_silgen_name("apus.storageTag")
func _storageTag<T>(of value: T) -> Int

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

/// The text of a value that has no description of its own, or the description of what an existential holds.
@_transparent
func _reflectedText<T>(_ value: T, debug: Bool) -> String {
  if !_isExistential(T.self), let custom = value as? any CustomReflectable {
    return custom.customMirror._text(debug: debug, caseName: _caseNameIfAny(of: value))
  }
  switch _kind(of: T.self) {
  case .structure: return _fieldsText(of: value, after: debug ? _qualifiedName(of: T.self) : _shortName(of: T.self))
  case .tuple: return _fieldsText(of: value, after: "")
  case .enumeration: return _caseText(of: value, after: debug ? _qualifiedName(of: T.self) : "")
  case .object: return _qualifiedName(of: type(of: value))
  case .metatype: return debug ? _qualifiedName(of: value) : _shortName(of: value)
  case .function: return "(Function)"
  case .builtin: return "(Opaque Value)"
  case .existential:
    if debug {
      var describer = _DebugDescriber(text: "")
      _visitContents(of: value, with: &describer)
      return describer.text
    }
    var describer = _PlainDescriber(text: "")
    _visitContents(of: value, with: &describer)
    return describer.text
  }
}

@_transparent
func _caseNameIfAny<T>(of value: T) -> String? {
  guard case .enumeration = _kind(of: T.self) else { return nil }
  return _caseName(of: value)
}

struct _PlainDescriber: _ValueVisitor {
  var text: String

  @_transparent mutating func visit<T>(_ value: T, label: String) { text = _describe(value) }
}

struct _DebugDescriber: _ValueVisitor {
  var text: String

  @_transparent mutating func visit<T>(_ value: T, label: String) { text = _debugDescribe(value) }
}

func _fieldsText<T>(of value: T, after name: String) -> String {
  var writer = _FieldWriter(after: name)
  _visitChildren(of: value, with: &writer)
  return writer.finish()
}

/// Writes a list in parentheses. It does all that it can outside generic code, which is repeated for each type.
struct _FieldWriter: _ValueVisitor {
  var text: String
  var isFirst: Bool

  @inline(never)
  init(after name: String) {
    text = name
    isFirst = true
    text.append("(")
  }

  @_transparent mutating func visit<T>(_ value: T, label: String) { add(_debugDescribe(value), label: label) }

  @inline(never)
  mutating func add(_ field: String, label: String) {
    if !isFirst { text.append(", ") }
    isFirst = false
    if !label.isEmpty {
      text.append(label)
      text.append(": ")
    }
    text.append(field)
  }

  @inline(never)
  mutating func finish() -> String {
    text.append(")")
    return text
  }
}

func _caseText<T>(of value: T, after typeName: String) -> String {
  var writer = _PayloadWriter(text: _qualify(_caseName(of: value), by: typeName))
  _visitChildren(of: value, with: &writer)
  return writer.text
}

@inline(never)
func _qualify(_ name: String, by typeName: String) -> String {
  if typeName.isEmpty { return name }
  var text = typeName
  text.append(".")
  text.append(name)
  return text
}

struct _PayloadWriter: _ValueVisitor {
  var text: String

  mutating func visit<T>(_ value: T, label: String) {
    if case .tuple = _kind(of: T.self) {
      text = _fieldsText(of: value, after: text)
    } else if value is any _AnyLabelledPayload {
      text.append(_debugDescribe(value))
    } else {
      var writer = _FieldWriter(after: text)
      writer.visit(value, label: "")
      text = writer.finish()
    }
  }
}

protocol _AnyLabelledPayload {}

/// Stands for a tuple of one labelled element, which the language has no type for. `Label` is a tuple that starts
/// with the same label, for the type's name.
struct _LabelledPayload<T, Label>: _AnyLabelledPayload, CustomDebugStringConvertible {
  let label: String
  let value: T

  var debugDescription: String {
    var writer = _FieldWriter(after: "")
    writer.visit(value, label: label)
    return writer.finish()
  }
}
