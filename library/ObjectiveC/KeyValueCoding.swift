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
  if let object = base as? NSObject { return object.value(forKeyPath: path) }
  if let elements = base as? [Any] {
    return path == "@count" ? elements.count : elements.map { _value(of: $0, forKeyPath: path) ?? NSNull() }
  }
  guard let entries = base as? [String: Any] else { fatalError("this value is not key value coding-compliant for \(path)") }
  let (key, rest) = _splitKeyPath(path)
  guard let rest else { return entries[key] }
  return _value(of: entries[key], forKeyPath: rest)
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

  func getter(forKey key: String) -> Selector? {
    let word = _capitalised(key)
    return firstSelector(of: ["get" + word, key, "is" + word, "_" + key, "_is" + word])
  }

  func setter(forKey key: String) -> Selector? {
    let word = _capitalised(key)
    return firstSelector(of: ["set\(word):", "_set\(word):", "set_\(key):", "set_is\(word):", "setIs\(word):"])
  }
}

extension NSObject {
  final func _value(forKey key: String) -> Any? {
    guard let getter = _cache.owner.getter(forKey: key) else { return value(forUndefinedKey: key) }
    return _send(self, getter, [])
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
