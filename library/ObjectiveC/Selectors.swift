// Selectors, and the state that the whole message runtime shares.
import Builtin

@_silgen_name("apus_lockMessages") func _lock()
@_silgen_name("apus_unlockMessages") func _unlock()

/// Runs `body`, which must not call the program's code, under the runtime's recursive lock.
func _locked<Result>(_ body: () -> Result) -> Result {
  _lock()
  defer { _unlock() }
  return body()
}

/// The selectors of all that the program declares, in the order of their numbers, each followed by a space.
@_builtin func _declaredSelectors() -> String

final class _Runtime {
  var names: [String] = []
  var selectors: [String: Selector] = [:]
  /// Only declared selectors can be sent by compiled code, so only they have places in a cache.
  let cacheSize: Int
  /// By the address of the metadata that stands for each.
  var classes: [UnsafeRawPointer: _Class] = [:]
  var madeClasses: [String: _Class] = [:]
  var protocols: [String: Protocol] = [:]
  var signatures: [IMP: _Signature] = [:]
  var cStrings: [String: UnsafePointer<CChar>] = [:]
  /// What must never be freed, because a thread may be using it without the lock.
  var permanent: [AnyObject] = []
  var oldTables: [UnsafeMutablePointer<Int>] = []

  init() {
    var name = ""
    for scalar in _declaredSelectors().unicodeScalars {
      if scalar != " " {
        name.unicodeScalars.append(scalar)
        continue
      }
      selectors[name] = Selector(_index: names.count)
      names.append(name)
      name = ""
    }
    cacheSize = names.count
  }

  func cString(_ text: String) -> UnsafePointer<CChar> {
    if let known = cStrings[text] { return known }
    let bytes = UnsafeMutablePointer<CChar>.allocate(capacity: text.utf8.count + 1)
    for (index, byte) in text.utf8.enumerated() { bytes[index] = CChar(truncatingIfNeeded: byte) }
    bytes[text.utf8.count] = 0
    cStrings[text] = UnsafePointer(bytes)
    return UnsafePointer(bytes)
  }
}

let _runtime = _Runtime()

public struct Selector: Hashable, ExpressibleByStringLiteral, CustomStringConvertible {
  let _index: Int

  init(_index: Int) { self._index = _index }

  public init(_ name: String) {
    self = _locked {
      if let known = _runtime.selectors[name] { return known }
      let fresh = Selector(_index: _runtime.names.count)
      _runtime.names.append(name)
      _runtime.selectors[name] = fresh
      return fresh
    }
  }

  public init(stringLiteral name: String) { self.init(name) }

  public var description: String { _locked { _runtime.names[_index] } }

  var _argumentCount: Int { description.utf8.reduce(0) { $0 + ($1 == 58 ? 1 : 0) } }
}

public func NSSelectorFromString(_ name: String) -> Selector { Selector(name) }
public func NSStringFromSelector(_ selector: Selector) -> String { selector.description }
public func sel_registerName(_ name: UnsafePointer<CChar>) -> Selector { Selector(String(cString: name)) }
public func sel_getUid(_ name: UnsafePointer<CChar>) -> Selector { sel_registerName(name) }
public func sel_isEqual(_ lhs: Selector, _ rhs: Selector) -> Bool { lhs == rhs }

public func sel_getName(_ selector: Selector) -> UnsafePointer<CChar> {
  _locked { _runtime.cString(selector.description) }
}
