// Reads and writes properties by name, by sending their accessors' messages.

func _capitalised(_ key: String) -> String {
  var bytes = Array(key.utf8)
  if let first = bytes.first, first >= UInt8(ascii: "a"), first <= UInt8(ascii: "z") { bytes[0] = first - 32 }
  return String(decoding: bytes, as: UTF8.self)
}

func _splitKeyPath(_ path: String) -> (key: String, rest: String?) {
  let bytes = Array(path.utf8)
  guard let dot = bytes.firstIndex(of: UInt8(ascii: ".")) else { return (path, nil) }
  return (String(decoding: bytes[..<dot], as: UTF8.self), String(decoding: bytes[(dot + 1)...], as: UTF8.self))
}

/// An array answers with what each element does, and a dictionary with its entry.
func _value(of base: Any?, forKeyPath path: String) -> Any? {
  guard let base else { return nil }
  if let elements = base as? [Any] {
    if path.utf8.first == UInt8(ascii: "@") { return _apply(path, to: elements) }
    return elements.map { _value(of: $0, forKeyPath: path) ?? NSNull() }
  }
  if let object = base as? NSObject { return object.value(forKeyPath: path) }
  guard let entries = base as? [String: Any] else { fatalError("this value is not key value coding-compliant for \(path)") }
  let (key, rest) = _splitKeyPath(path)
  guard let rest else { return entries[key] }
  return _value(of: entries[key], forKeyPath: rest)
}

/// A collection operator, such as `@sum.price`.
func _apply(_ path: String, to elements: [Any]) -> Any? {
  let (name, rest) = _splitKeyPath(path)
  if name == "@count" { return elements.count._boxedNumber }
  let values = elements.compactMap { rest == "self" ? $0 : _value(of: $0, forKeyPath: rest ?? "") }
  let numbers = values.compactMap { _Number($0)?.real }
  func precedes(_ lhs: Any, _ rhs: Any) -> Bool {
    if let lhs = _Number(lhs), let rhs = _Number(rhs) { return lhs.real < rhs.real }
    return lhs as? String ?? "" < rhs as? String ?? ""
  }
  func isEqual(_ lhs: Any, _ rhs: Any) -> Bool { (lhs as? NSObject)?.isEqual(rhs) ?? !(precedes(lhs, rhs) || precedes(rhs, lhs)) }
  switch name {
  case "@sum": return numbers.reduce(0, +)._boxedNumber
  case "@avg": return numbers.isEmpty ? nil : (numbers.reduce(0, +) / Double(numbers.count))._boxedNumber
  case "@min": return values.min(by: precedes)
  case "@max": return values.max(by: precedes)
  case "@unionOfObjects": return values
  case "@distinctUnionOfObjects":
    var distinct: [Any] = []
    for value in values where !distinct.contains(where: { isEqual($0, value) }) { distinct.append(value) }
    return distinct
  default: fatalError("an array does not have the operator \(name)")
  }
}

/// The result of the class method `prefixKey`, if there is one.
func _askClass(_ handle: AnyClass, _ prefix: String, _ key: String) -> Any? {
  let record = _Class.of(handle)
  let selector = Selector(prefix + _capitalised(key))
  return record.metaclass!.implementation(selector) == nil ? nil : _send(record, selector, [])
}

extension _Class {
  func firstSelector(of names: [String]) -> Selector? {
    for name in names where implementation(Selector(name)) != nil { return Selector(name) }
    return nil
  }

  // Swift reaches an instance variable only through its accessors, so these also try the variables' names.

  var reachesVariables: Bool { (declared as? NSObject.Type)?.accessInstanceVariablesDirectly ?? true }

  func getter(forKey key: String) -> Selector? {
    let word = _capitalised(key)
    return firstSelector(of: ["get" + word, key, "is" + word, "_" + key] + (reachesVariables ? ["_is" + word] : []))
  }

  func setter(forKey key: String) -> Selector? {
    let word = _capitalised(key)
    let variables = reachesVariables ? ["set_\(key):", "set_is\(word):", "setIs\(word):"] : []
    return firstSelector(of: ["set\(word):", "_set\(word):"] + variables)
  }
}

extension NSObject {
  final func _value(forKey key: String) -> Any? {
    guard let getter = _cache.owner.getter(forKey: key) else { return value(forUndefinedKey: key) }
    let value = _send(self, getter, [])
    return (value as? any _Scalar)?._boxedNumber ?? value
  }

  final func _setValue(_ value: Any?, forKey key: String) {
    let record = _cache.owner
    guard let setter = record.setter(forKey: key) else { return setValue(value, forUndefinedKey: key) }
    if value == nil && _signature(of: record.implementation(setter)!, setter, in: record).takesScalar {
      return setNilValueForKey(key)
    }
    _ = _send(self, setter, [value])
  }

  final func _failUndefined(_ key: String) -> Never {
    fatalError("\(_cache.owner.visible.name) is not key value coding-compliant for the key \(key)")
  }
}
