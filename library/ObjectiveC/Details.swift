// A class's protocols, properties and instance variables. They are listed only in a program that asks.
import Builtin

/// `P.self`, for an `@objc` protocol `P`.
public typealias Protocol = Any.Type
public typealias Ivar = OpaquePointer
public typealias objc_property_t = OpaquePointer

/// A property, or an instance variable.
final class _Member {
  let name: String
  let encoding: String
  let offset: Int

  init(_ name: String, _ encoding: String, _ offset: Int) {
    self.name = name
    self.encoding = encoding
    self.offset = offset
  }

  var handle: OpaquePointer { Builtin.reinterpret(self) }
  static func from(_ handle: OpaquePointer) -> _Member { Builtin.reinterpret(handle) }
}

final class _Details {
  var protocols: [Protocol] = []
  var properties: [_Member] = []
  var variables: [_Member] = []

  /// The first of these that `find` gives for a class and its superclasses.
  static func search<Found>(from handle: AnyClass?, _ find: (_Details) -> Found?) -> Found? {
    _locked {
      var level = handle.map { _Class.of($0) }
      while let record = level {
        if let found = find(of(record)) { return found }
        level = record.parent
      }
      return nil
    }
  }

  /// Requires the lock.
  static func of(_ record: _Class) -> _Details {
    if let known = record.details { return known }
    let details = _Details()
    func describe<T: AnyObject>(_ type: T.Type) { _describeDetails(type, details) }
    if record.handle == record.declared { describe(record.declared) }
    record.details = details
    return details
  }
}

/// Calls the three functions below with what `type` declares.
@_builtin func _describeDetails<T>(_ type: T.Type, _ details: _Details)

func _addProtocol(_ details: _Details, _ adopted: Protocol) { details.protocols.append(adopted) }

func _addProperty(_ details: _Details, _ name: String, _ attributes: String) {
  details.properties.append(_Member(name, attributes, 0))
}

func _addVariable(_ details: _Details, _ name: String, _ encoding: String, _ offset: Int) {
  details.variables.append(_Member(name, encoding, offset))
}

// MARK: Protocols

public func NSStringFromProtocol(_ named: Protocol) -> String { _typeName(named, qualified: true) }
public func protocol_getName(_ named: Protocol) -> UnsafePointer<CChar> { _locked { _runtime.cString(NSStringFromProtocol(named)) } }
public func protocol_isEqual(_ lhs: Protocol?, _ rhs: Protocol?) -> Bool { lhs == rhs }
public func objc_getProtocol(_ name: UnsafePointer<CChar>) -> Protocol? { NSProtocolFromString(String(cString: name)) }

public func NSProtocolFromString(_ name: String) -> Protocol? {
  _locked {
    _listDeclarations()
    return _runtime.protocols[name]
  }
}

/// As on Darwin, it does not look in superclasses.
public func class_conformsToProtocol(_ handle: AnyClass?, _ wanted: Protocol?) -> Bool {
  _locked { handle.map { _Details.of(_Class.of($0)).protocols.contains { $0 == wanted } } ?? false }
}

@discardableResult public func class_addProtocol(_ handle: AnyClass?, _ adopted: Protocol) -> Bool {
  _locked {
    guard let handle, !class_conformsToProtocol(handle, adopted) else { return false }
    _addProtocol(_Details.of(_Class.of(handle)), adopted)
    return true
  }
}

func _conforms(_ handle: AnyClass, to wanted: Protocol) -> Bool {
  _Details.search(from: handle) { $0.protocols.first { $0 == wanted } } != nil
}

// MARK: Properties and instance variables. The caller frees a list.

public func class_copyPropertyList(_ handle: AnyClass?, _ count: UnsafeMutablePointer<UInt32>?) -> UnsafeMutablePointer<objc_property_t>? {
  _copyList(_locked { handle.map { _Details.of(_Class.of($0)).properties } ?? [] }.map { $0.handle }, count)
}

public func class_copyIvarList(_ handle: AnyClass?, _ count: UnsafeMutablePointer<UInt32>?) -> UnsafeMutablePointer<Ivar>? {
  _copyList(_locked { handle.map { _Details.of(_Class.of($0)).variables } ?? [] }.map { $0.handle }, count)
}

public func class_getProperty(_ handle: AnyClass?, _ name: UnsafePointer<CChar>) -> objc_property_t? {
  _Details.search(from: handle) { $0.properties.first { $0.name == String(cString: name) } }?.handle
}

public func class_getInstanceVariable(_ handle: AnyClass?, _ name: UnsafePointer<CChar>) -> Ivar? {
  _Details.search(from: handle) { $0.variables.first { $0.name == String(cString: name) } }?.handle
}

public func property_getName(_ property: objc_property_t) -> UnsafePointer<CChar> {
  _locked { _runtime.cString(_Member.from(property).name) }
}

public func property_getAttributes(_ property: objc_property_t) -> UnsafePointer<CChar>? {
  _locked { _runtime.cString(_Member.from(property).encoding) }
}

public func ivar_getName(_ variable: Ivar) -> UnsafePointer<CChar>? { property_getName(variable) }
public func ivar_getTypeEncoding(_ variable: Ivar) -> UnsafePointer<CChar>? { property_getAttributes(variable) }
public func ivar_getOffset(_ variable: Ivar) -> Int { _Member.from(variable).offset }
