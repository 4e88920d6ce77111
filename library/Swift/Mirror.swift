// The parts of any value, as values of type `Any`.

public protocol CustomReflectable {
  var customMirror: Mirror { get }
}

/// A class whose subclasses show its mirror, and nothing of their own.
public protocol CustomLeafReflectable: CustomReflectable {}

public protocol MirrorPath {}
extension Int: MirrorPath {}
extension String: MirrorPath {}

public struct Mirror: CustomStringConvertible, CustomReflectable {
  public typealias Child = (label: String?, value: Any)
  public typealias Children = AnyCollection<Child>

  public enum DisplayStyle { case `struct`, `class`, `enum`, tuple, optional, collection, dictionary, set }

  public enum AncestorRepresentation {
    case generated
    case customized(() -> Mirror)
    case suppressed
  }

  public let subjectType: Any.Type
  public let displayStyle: DisplayStyle?
  let _children: [Child]
  let _makeSuperclassMirror: (() -> Mirror?)?

  public var children: Children { AnyCollection(_children) }
  public var superclassMirror: Mirror? { _makeSuperclassMirror?() }
  public var description: String { "Mirror for " + _shortName(of: subjectType) }
  public var customMirror: Mirror { Mirror(_type: Mirror.self, nil, [], superclass: nil) }

  init(_type: Any.Type, _ style: DisplayStyle?, _ children: [Child], superclass: (() -> Mirror?)?) {
    subjectType = _type
    displayStyle = style
    _children = children
    _makeSuperclassMirror = superclass
  }

  public init(reflecting subject: Any) {
    var maker = _MirrorMaker(mirror: nil)
    _visitContents(of: subject, with: &maker)
    self = maker.mirror!
  }

  public init<Subject, C: Collection>(
    _ subject: Subject, children: C, displayStyle: DisplayStyle? = nil,
    ancestorRepresentation: AncestorRepresentation = .generated
  ) where C.Element == Child {
    self.init(
      _type: Subject.self, displayStyle, Array(children), superclass: _ancestors(of: subject, ancestorRepresentation))
  }

  public init<Subject, C: Collection>(
    _ subject: Subject, unlabeledChildren: C, displayStyle: DisplayStyle? = nil,
    ancestorRepresentation: AncestorRepresentation = .generated
  ) {
    var children = [Child]()
    for value in unlabeledChildren { children.append((label: nil, value: value)) }
    self.init(_type: Subject.self, displayStyle, children, superclass: _ancestors(of: subject, ancestorRepresentation))
  }

  public init<Subject>(
    _ subject: Subject, children: KeyValuePairs<String, Any>, displayStyle: DisplayStyle? = nil,
    ancestorRepresentation: AncestorRepresentation = .generated
  ) {
    var labelled = [Child]()
    for (label, value) in children { labelled.append((label: label, value: value)) }
    self.init(_type: Subject.self, displayStyle, labelled, superclass: _ancestors(of: subject, ancestorRepresentation))
  }

  public func descendant(_ first: any MirrorPath, _ rest: any MirrorPath...) -> Any? {
    guard var value = _child(at: first) else { return nil }
    for step in rest {
      guard let next = Mirror(reflecting: value)._child(at: step) else { return nil }
      value = next
    }
    return .some(value)
  }

  func _child(at step: any MirrorPath) -> Any? {
    let label = step as? String
    let position = step as? Int
    for (index, child) in _children.enumerated() where index == position || (label != nil && child.label == label) {
      return .some(child.value)
    }
    return nil
  }

  /// What is printed for a value that has this mirror and no description.
  func _text(debug: Bool, caseName: String?) -> String {
    let typeName = _typeName(subjectType, qualified: debug)
    switch displayStyle {
    case .optional?: return _children.isEmpty ? "nil" : _debugDescribe(_children[0].value)
    case .tuple?:
      var writer = _FieldWriter(after: "")
      for (label, value) in _children { writer.visit(value, label: label?.utf8.first == 0x2E ? "" : label ?? "") }
      return writer.finish()
    case .struct?:
      var writer = _FieldWriter(after: typeName)
      for case let (label?, value) in _children { writer.visit(value, label: label) }
      return writer.finish()
    case .enum?:
      var writer = _PayloadWriter(text: caseName.map { _qualify($0, by: debug ? typeName : "") } ?? typeName)
      if !_children.isEmpty { _visitContents(of: _children[0].value, with: &writer) }
      return writer.text
    default: return _qualifiedName(of: subjectType)
    }
  }
}

// MARK: Generated mirrors

func _ancestors<T>(of subject: T, _ representation: Mirror.AncestorRepresentation) -> (() -> Mirror?)? {
  guard case .object = _kind(of: T.self) else { return nil }
  switch representation {
  case .generated: return _superclassMirror(of: subject, custom: nil)
  case .customized(let make):
    if subject is any CustomLeafReflectable { return { make() } }
    return { _superclassMirror(of: subject, custom: make())() }
  case .suppressed: return nil
  }
}

func _superclassMirror<T>(of object: T, custom: Mirror?) -> () -> Mirror? {
  return {
    var maker = _ClassMirrorMaker(custom: custom, mirror: nil)
    _visitSuperclass(of: object, with: &maker)
    return maker.mirror
  }
}

func _storedChildren<T>(of value: T) -> [Mirror.Child] {
  var collector = _ChildCollector(children: [])
  _visitChildren(of: value, with: &collector)
  return collector.children
}

struct _ChildCollector: _ValueVisitor {
  var children: [Mirror.Child]

  @_transparent mutating func visit<T>(_ value: T, label: String) { add(value, label: label) }

  mutating func add(_ value: Any, label: String) {
    children.append((label: label.isEmpty ? "." + children.count.description : label, value: value))
  }
}

struct _MirrorMaker: _ValueVisitor {
  var mirror: Mirror?

  mutating func visit<T>(_ value: T, label: String) {
    if let custom = value as? any CustomReflectable {
      mirror = custom.customMirror
      return
    }
    if case .object = _kind(of: T.self) {
      var maker = _ClassMirrorMaker(custom: nil, mirror: nil)
      _visitContents(of: value, with: &maker)
      mirror = maker.mirror
      return
    }
    var style: Mirror.DisplayStyle? = nil
    switch _kind(of: T.self) {
    case .structure: style = .struct
    case .enumeration: style = .enum
    case .tuple: style = .tuple
    default: break
    }
    mirror = Mirror(_type: T.self, style, _storedChildren(of: value), superclass: nil)
  }
}

/// Shows one class's own properties, or `custom` once it comes to the class that made that.
struct _ClassMirrorMaker: _ValueVisitor {
  var custom: Mirror?
  var mirror: Mirror?

  mutating func visit<T>(_ value: T, label: String) {
    if let custom, custom.subjectType == T.self || !(custom.subjectType is AnyClass) {
      mirror = custom
      return
    }
    mirror = Mirror(_type: T.self, .class, _storedChildren(of: value), superclass: _superclassMirror(of: value, custom: custom))
  }
}

// MARK: The library's own types

/// A type whose stored properties are nobody's business.
protocol _ReflectedWithoutChildren: CustomReflectable {}

extension _ReflectedWithoutChildren {
  public var customMirror: Mirror { Mirror(_type: Self.self, nil, [], superclass: nil) }
}

extension Bool: _ReflectedWithoutChildren {}
extension Int: _ReflectedWithoutChildren {}
extension Int8: _ReflectedWithoutChildren {}
extension Int16: _ReflectedWithoutChildren {}
extension Int32: _ReflectedWithoutChildren {}
extension Int64: _ReflectedWithoutChildren {}
extension UInt: _ReflectedWithoutChildren {}
extension UInt8: _ReflectedWithoutChildren {}
extension UInt16: _ReflectedWithoutChildren {}
extension UInt32: _ReflectedWithoutChildren {}
extension UInt64: _ReflectedWithoutChildren {}
extension Float: _ReflectedWithoutChildren {}
extension Double: _ReflectedWithoutChildren {}
extension String: _ReflectedWithoutChildren {}
extension Substring: _ReflectedWithoutChildren {}
extension StaticString: _ReflectedWithoutChildren {}
extension Character: _ReflectedWithoutChildren {}
extension Unicode.Scalar: _ReflectedWithoutChildren {}

extension Optional: CustomReflectable {
  public var customMirror: Mirror { Mirror(_type: Self.self, .optional, _storedChildren(of: self), superclass: nil) }
}

extension Array: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension ArraySlice: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension ContiguousArray: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension Dictionary: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .dictionary) }
}

extension Set: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .set) }
}

extension Range: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, children: ["lowerBound": lowerBound, "upperBound": upperBound]) }
}

extension ClosedRange: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, children: ["lowerBound": lowerBound, "upperBound": upperBound]) }
}

extension StrideTo: CustomReflectable {
  public var customMirror: Mirror { _cursor._mirror(of: Self.self, endLabel: "to") }
}

extension StrideThrough: CustomReflectable {
  public var customMirror: Mirror { _cursor._mirror(of: Self.self, endLabel: "through") }
}

extension _StrideCursor {
  func _mirror(of type: Any.Type, endLabel: String) -> Mirror {
    Mirror(_type: type, nil, [("from", start), (endLabel, end), ("by", stride)], superclass: nil)
  }
}

extension AnyHashable: CustomReflectable {
  public var customMirror: Mirror { Mirror(self, children: ["value": base]) }
}

extension _LabelledPayload: CustomReflectable {
  var customMirror: Mirror { Mirror(_type: Self.self, .tuple, [(label: label, value: value)], superclass: nil) }
}
