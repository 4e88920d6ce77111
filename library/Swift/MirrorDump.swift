// `dump`: a value's mirror, and its children's, as an outline.

@discardableResult
public func dump<T>(_ value: T, name: String? = nil, indent: Int = 0, maxDepth: Int = .max, maxItems: Int = .max) -> T {
  var text = String()
  dump(value, to: &text, name: name, indent: indent, maxDepth: maxDepth, maxItems: maxItems)
  print(text, terminator: "")
  return value
}

@discardableResult
public func dump<T, Target: TextOutputStream>(
  _ value: T, to target: inout Target, name: String? = nil, indent: Int = 0, maxDepth: Int = .max,
  maxItems: Int = .max
) -> T {
  var outline = _Outline(text: "", itemsLeft: maxItems, numbers: [:])
  outline.add(value, name: name, indent: indent, depth: maxDepth)
  target.write(outline.text)
  return value
}

struct _Outline {
  var text: String
  var itemsLeft: Int
  /// For each object and type that has been shown.
  var numbers: [ObjectIdentifier: Int]

  mutating func add(_ value: Any, name: String?, indent: Int, depth: Int) {
    let mirror = Mirror(reflecting: value)
    guard startItem(for: mirror, name: name, indent: indent, depth: depth) else { return }
    var summary = _Summary(mirror: mirror, text: "", identity: nil)
    _visitContents(of: value, with: &summary)
    text.append(summary.text)

    var isRepeat = false
    if let identity = summary.identity {
      let number = numbers[identity] ?? numbers.count
      isRepeat = numbers.updateValue(number, forKey: identity) != nil
      text.append(" #" + number.description)
    }
    text.append("\n")
    if !isRepeat { addChildren(of: mirror, indent: indent, depth: depth) }
  }

  mutating func startItem(for mirror: Mirror, name: String?, indent: Int, depth: Int) -> Bool {
    guard itemsLeft > 0 else { return false }
    itemsLeft -= 1
    text.append(String(repeating: " ", count: indent))
    text.append(mirror._children.isEmpty ? "- " : depth > 0 ? "▿ " : "▹ ")
    if let name { text.append(name + ": ") }
    return true
  }

  mutating func addChildren(of mirror: Mirror, indent: Int, depth: Int) {
    guard depth > 0 else { return }
    if let inherited = mirror.superclassMirror,
      startItem(for: inherited, name: "super", indent: indent + 2, depth: depth - 1)
    {
      text.append(_qualifiedName(of: inherited.subjectType) + "\n")
      addChildren(of: inherited, indent: indent + 2, depth: depth - 1)
    }
    for (index, child) in mirror._children.enumerated() {
      guard itemsLeft > 0 else {
        let rest = mirror._children.count - index
        text.append(String(repeating: " ", count: indent + 4))
        text.append("(\(rest) \(index > 0 ? "more " : "")\(rest == 1 ? "child" : "children"))\n")
        return
      }
      add(child.value, name: child.label, indent: indent + 2, depth: depth - 1)
    }
  }
}

/// Finds what a value's own line says.
struct _Summary: _ValueVisitor {
  let mirror: Mirror
  var text: String
  var identity: ObjectIdentifier?

  mutating func visit<T>(_ value: T, label: String) {
    switch _kind(of: T.self) {
    case .object: identity = (value as? AnyObject).map { ObjectIdentifier($0) }
    case .metatype: identity = (value as? Any.Type).map { ObjectIdentifier($0) }
    default: break
    }
    text = countOfChildren ?? describe(value)
  }

  func describe<T>(_ value: T) -> String {
    if value is any CustomDebugStringConvertible || value is any CustomStringConvertible || value is any TextOutputStreamable {
      return _debugDescribe(value)
    }
    return namesType ? name(caseName: _caseNameIfAny(of: value)) : _debugDescribe(value)
  }

  var namesType: Bool { mirror.displayStyle == .class || mirror.displayStyle == .struct || mirror.displayStyle == .enum }

  func name(caseName: String?) -> String {
    let typeName = _qualifiedName(of: mirror.subjectType)
    guard let caseName, mirror.displayStyle == .enum else { return typeName }
    return typeName + "." + caseName
  }

  var countOfChildren: String? {
    let count = mirror._children.count
    let plural: String = count == 1 ? "" : "s"
    switch mirror.displayStyle {
    case .tuple?: return "(\(count) element\(plural))"
    case .collection?: return "\(count) element\(plural)"
    case .dictionary?: return "\(count) key/value pair\(plural)"
    case .set?: return "\(count) member\(plural)"
    default: return nil
    }
  }
}
