// The types that the language itself leans on, and functions on any value.
import Builtin

public typealias Void = ()
public typealias AnyClass = AnyObject.Type

public enum Never {}

extension Never: Error, Hashable, Comparable, Identifiable {
  public typealias ID = Never
  public var id: Never { self }
  public static func == (lhs: Never, rhs: Never) -> Bool { true }
  public static func < (lhs: Never, rhs: Never) -> Bool { false }
  public func hash(into hasher: inout Hasher) {}
}

@_marker public protocol Sendable {}
@_marker public protocol BitwiseCopyable {}

public protocol Error: Sendable {}

extension Error {
  @_disfavoredOverload public var _domain: String { _typeName(type(of: self)) }

  /// An integer raw value, or the position of an enum's case, or one for any other error.
  public var _code: Int {
    if let raw = (self as? any RawRepresentable)?.rawValue as? any FixedWidthInteger { return Int(bitPattern: raw._lowWord) }
    switch _kind(of: Self.self) {
    case .enumeration: return _storageTag(of: self)
    default: return 1
    }
  }
}

public protocol Identifiable<ID> {
  associatedtype ID: Hashable
  var id: ID { get }
}

extension Identifiable where Self: AnyObject {
  public var id: ObjectIdentifier { ObjectIdentifier(self) }
}

public protocol CaseIterable {
  associatedtype AllCases: Collection = [Self] where AllCases.Element == Self
  static var allCases: AllCases { get }
}

public protocol RawRepresentable<RawValue> {
  associatedtype RawValue
  init?(rawValue: RawValue)
  var rawValue: RawValue { get }
}

extension RawRepresentable where RawValue: Equatable {
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.rawValue == rhs.rawValue }
}

public func != <T: RawRepresentable>(lhs: T, rhs: T) -> Bool where T.RawValue: Equatable {
  !(lhs.rawValue == rhs.rawValue)
}

/// Settles the choice between the operator above and `Equatable`'s.
@_transparent
public func != <T: RawRepresentable & Equatable>(lhs: T, rhs: T) -> Bool where T.RawValue: Equatable {
  !_areEqual(lhs, rhs)
}

extension RawRepresentable where RawValue: Hashable, Self: Hashable {
  public func hash(into hasher: inout Hasher) { rawValue.hash(into: &hasher) }
}

// MARK: Identity

public struct ObjectIdentifier: Hashable, Comparable, CustomDebugStringConvertible {
  let _value: Builtin.RawPointer
  @_transparent var _address: UInt { Builtin.reinterpret(_value) }

  @_transparent public init(_ object: AnyObject) { _value = Builtin.reinterpret(object) }
  @_transparent public init(_ type: Any.Type) { _value = Builtin.reinterpret(type) }

  @_transparent
  public static func == (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool { lhs._address == rhs._address }
  public static func < (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool { lhs._address < rhs._address }
  public func hash(into hasher: inout Hasher) { _address.hash(into: &hasher) }
  public var debugDescription: String { "ObjectIdentifier(\(_describeAddress(_address)))" }
}

extension UInt {
  public init(bitPattern identifier: ObjectIdentifier) { self = identifier._address }
}

extension Int {
  public init(bitPattern identifier: ObjectIdentifier) { self.init(_value: identifier._address._value) }
}

/// The bits of a word-sized value, such as an optional reference or metatype.
@_transparent func _word<T>(_ value: T) -> UInt { Builtin.reinterpret(value) }

@_transparent public func === (lhs: AnyObject?, rhs: AnyObject?) -> Bool { _word(lhs) == _word(rhs) }
@_transparent public func !== (lhs: AnyObject?, rhs: AnyObject?) -> Bool { _word(lhs) != _word(rhs) }
@_transparent public func == (lhs: Any.Type?, rhs: Any.Type?) -> Bool { _word(lhs) == _word(rhs) }
@_transparent public func != (lhs: Any.Type?, rhs: Any.Type?) -> Bool { _word(lhs) != _word(rhs) }

// MARK: Values and lifetimes

public enum MemoryLayout<T> {
  @_transparent public static var size: Int { Int(_value: Builtin.sizeOf(T.self)) }
  @_transparent public static var stride: Int { Int(_value: Builtin.strideOf(T.self)) }
  @_transparent public static var alignment: Int { Int(_value: Builtin.alignOf(T.self)) }
  public static func size(ofValue value: T) -> Int { size }
  public static func stride(ofValue value: T) -> Int { stride }
  public static func alignment(ofValue value: T) -> Int { alignment }
}

@inline(__always)
public func swap<T: ~Copyable>(_ a: inout T, _ b: inout T) {
  let oldA = a
  a = b
  b = oldA
}

public func exchange<T: ~Copyable>(_ item: inout T, with newValue: consuming T) -> T {
  let oldValue = item
  item = newValue
  return oldValue
}

@_transparent
public func unsafeBitCast<T, U>(_ value: T, to type: U.Type) -> U {
  _check(MemoryLayout<T>.size == MemoryLayout<U>.size, "Can't unsafeBitCast between types of different sizes")
  return Builtin.reinterpret(value)
}

public func unsafeDowncast<T: AnyObject>(_ object: AnyObject, to type: T.Type) -> T { Builtin.reinterpret(object) }

@_transparent
public func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T) -> Bool {
  Bool(_value: Builtin.isUnique(&object))
}

@_transparent
public func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T?) -> Bool {
  Bool(_value: Builtin.isUnique(&object))
}

public func withExtendedLifetime<T, Result, E: Error>(_ value: T, _ body: () throws(E) -> Result) throws(E) -> Result {
  defer { Builtin.fixLifetime(value) }
  return try body()
}

public func withExtendedLifetime<T, Result, E: Error>(_ value: T, _ body: (T) throws(E) -> Result) throws(E) -> Result {
  defer { Builtin.fixLifetime(value) }
  return try body(value)
}

public func extendLifetime<T>(_ value: T) { Builtin.fixLifetime(value) }

public func withoutActuallyEscaping<Closure, Result, E: Error>(
  _ closure: Closure, do body: (Closure) throws(E) -> Result
) throws(E) -> Result {
  try body(closure)
}

@_transparent public func _fixLifetime<T>(_ value: T) { Builtin.fixLifetime(value) }
@_transparent public func _fastPath(_ condition: Bool) -> Bool { Bool(_value: Builtin.likely(condition._value)) }
@_transparent public func _slowPath(_ condition: Bool) -> Bool { Bool(_value: Builtin.unlikely(condition._value)) }
@_transparent public func _isPOD<T>(_ type: T.Type) -> Bool { Bool(_value: Builtin.isTrivial(T.self)) }

@_transparent
func _isSameType<T, U>(_ a: T.Type, _ b: U.Type) -> Bool { Bool(_value: Builtin.isSameType(T.self, U.self)) }

// What a loop over a pack is made of. See compiler/sema/body/expansions.cpp.
@_builtin func _packNext<each Element>(_: repeat (each Element).Type) -> Bool  // A call gives only the types.
@_builtin func _packElement<Pack, Element>(_ pack: Pack) -> Element
