// Calls implementations with arguments of type `Any`, and makes implementations from closures. The compiler
// gives each implementation a signature, instantiated with its real types.
import Builtin

/// The base class stands for the signatures that cannot be called so.
class _Signature {
  init() {}

  func invoke(_ code: IMP, _ receiver: AnyObject, _ selector: Selector, _ arguments: [Any?]) -> Any? {
    fatalError("'\(selector.description)' cannot be performed: it throws, or has an inout or a third parameter")
  }

  /// Whether its one parameter is a number or a `Bool`.
  var takesScalar: Bool { false }

  /// For a setter: one that calls `base`'s, between notices about `key`.
  func notifyingSetter(_ selector: Selector, key: String, base: _Class) -> IMP? { nil }
}

final class _Signature0<Result>: _Signature {
  override func invoke(_ code: IMP, _ receiver: AnyObject, _ selector: Selector, _ arguments: [Any?]) -> Any? {
    let function: @convention(c) (AnyObject, Selector) -> Result = Builtin.reinterpret(code)
    return _boxed(function(receiver, selector))
  }
}

final class _Signature1<First, Result>: _Signature {
  typealias Function = @convention(c) (AnyObject, Selector, First) -> Result

  override func invoke(_ code: IMP, _ receiver: AnyObject, _ selector: Selector, _ arguments: [Any?]) -> Any? {
    let function: Function = Builtin.reinterpret(code)
    return _boxed(function(receiver, selector, _unboxed(arguments, 0, selector)))
  }

  override var takesScalar: Bool { First.self is any _Scalar.Type }

  override func notifyingSetter(_ selector: Selector, key: String, base: _Class) -> IMP? {
    _implementation { (object: NSObject, value: First) -> Result in
      object.willChangeValue(forKey: key)
      defer { object.didChangeValue(forKey: key) }
      let function: Function = Builtin.reinterpret(base.cachedImplementation(selector)!)
      return function(object, selector, value)
    }
  }
}

final class _Signature2<First, Second, Result>: _Signature {
  override func invoke(_ code: IMP, _ receiver: AnyObject, _ selector: Selector, _ arguments: [Any?]) -> Any? {
    let function: @convention(c) (AnyObject, Selector, First, Second) -> Result = Builtin.reinterpret(code)
    return _boxed(function(receiver, selector, _unboxed(arguments, 0, selector), _unboxed(arguments, 1, selector)))
  }
}

func _makeSignature() -> _Signature { _Signature() }
func _makeSignature0<Result>(_: Result.Type) -> _Signature { _Signature0<Result>() }
func _makeSignature1<First, Result>(_: (First, Result).Type) -> _Signature { _Signature1<First, Result>() }

func _makeSignature2<First, Second, Result>(_: (First, Second, Result).Type) -> _Signature {
  _Signature2<First, Second, Result>()
}

/// A plain C function has no signature of its own. It is taken to be like what it overrides or else, as far as
/// its type encoding allows, to deal in objects.
func _signature(of code: IMP, _ selector: Selector, in record: _Class) -> _Signature {
  _locked {
    if let known = _runtime.signatures[code] { return known }
    var ancestor: _Class? = record
    while let current = ancestor {
      if let other = current.ownMethod(selector), let known = _runtime.signatures[other.implementation] { return known }
      ancestor = current.parent
    }
    let encoding = Array((record.method(selector)?.encoding ?? "").utf8)
    guard encoding.dropFirst(3).allSatisfy({ $0 == UInt8(ascii: "@") }) else { return _Signature() }
    func signature<Result>(returning: Result.Type) -> _Signature {
      switch selector._argumentCount {
      case 0: return _Signature0<Result>()
      case 1: return _Signature1<AnyObject?, Result>()
      case 2: return _Signature2<AnyObject?, AnyObject?, Result>()
      default: return _Signature()
      }
    }
    if encoding.first == UInt8(ascii: "@") { return signature(returning: Optional<AnyObject>.self) }
    return signature(returning: Void.self)
  }
}

// MARK: Boxing

protocol _Nullable {
  static var _null: Self { get }
  var _boxedContents: Any? { get }
  static func _converting(_ value: Any) -> Self?
}

extension Optional: _Nullable {
  static var _null: Wrapped? { nil }
  var _boxedContents: Any? { flatMap(_boxed) }
  static func _converting(_ value: Any) -> Wrapped?? { (_converted(value) as Wrapped?).map { .some($0) } }
}

func _boxed<Value>(_ value: Value) -> Any? {
  if Value.self == Void.self { return nil }
  if let raw = (value as? any RawRepresentable)?.rawValue as? any _Scalar { return raw }
  if let optional = value as? any _Nullable { return optional._boxedContents }
  return value
}

/// `value` as a `Target`. Scalars convert as they do in C.
func _converted<Target>(_ value: Any?) -> Target? {
  guard let value, !(value is NSNull) || Target.self == Any.self else {
    return (Target.self as? any _Nullable.Type).map { $0._null as! Target }
  }
  if let exact = value as? Target { return .some(exact) }
  if let optional = Target.self as? any _Nullable.Type { return optional._converting(value).map { $0 as! Target } }
  if let enumeration = Target.self as? any RawRepresentable.Type { return enumeration._converting(value).map { $0 as! Target } }
  guard let scalar = Target.self as? any _Scalar.Type, let number = _Number(value) else { return nil }
  return .some(scalar.init(_number: number) as! Target)
}

extension RawRepresentable {
  static func _converting(_ value: Any) -> Self? { (_converted(value) as RawValue?).flatMap(Self.init(rawValue:)) }
}

func _unboxed<Target>(_ arguments: [Any?], _ index: Int, _ selector: Selector) -> Target {
  guard let value: Target = _converted(index < arguments.count ? arguments[index] : nil) else {
    fatalError("argument \(index + 1) of '\(selector.description)' is not a '\(_typeName(Target.self, qualified: false))'")
  }
  return value
}

// MARK: Blocks

@_silgen_name("apus_makeStub") func _makeStub(_ code: IMP, _ context: Builtin.RawPointer) -> IMP
@_silgen_name("apus_currentStubContext") func _stubContext() -> Builtin.RawPointer

/// Calls `_installBlock`, with code that calls `_currentBlock()` with all its arguments but the selector.
@_builtin func _implementation<Block>(_ block: Block) -> IMP

final class _BlockBox<Block> {
  let block: Block
  init(_ block: Block) { self.block = block }
}

func _currentBlock<Block>() -> Block {
  let box: _BlockBox<Block> = Builtin.reinterpret(_stubContext())
  return box.block
}

public func imp_implementationWithBlock<Block>(_ block: Block) -> IMP {
  func opened<Contents>(_ contents: Contents) -> IMP { _implementation(contents) }
  if Bool(_builtinBooleanLiteral: Builtin.isSameType(Block.self, Any.self)) { return _openExistential(block as Any, do: opened) }
  if Bool(_builtinBooleanLiteral: Builtin.isSameType(Block.self, AnyObject.self)) {
    precondition(type(of: block as AnyObject) == type(of: () as AnyObject), "imp_implementationWithBlock takes a closure")
    return _openExistential(_contents(ofBox: Builtin.reinterpret(block)), do: opened)
  }
  return _implementation(block)
}

/// The block lives on, since another thread may be running it.
@discardableResult public func imp_removeBlock(_ code: IMP) -> Bool { _locked { _runtime.signatures[code] != nil } }

/// Requires the object that a cast to `AnyObject` makes of a value.
func _contents(ofBox box: Builtin.RawPointer) -> Any { Builtin.loadRaw(Builtin.offsetBytes(box, (16 as Int)._value)) }

func _installBlock<Block>(_ block: Block, _ adapter: IMP, _ signature: _Signature) -> IMP {
  let box = _BlockBox(block)
  return _locked {
    _runtime.permanent.append(box)
    let stub = _makeStub(adapter, Builtin.reinterpret(box))
    _runtime.signatures[stub] = signature
    return stub
  }
}
