// The steps of `as?` that take a value apart. compiler/mono/casts.cpp chooses one for each pair of types.

// MARK: Optionals

@_transparent
func _castToOptional<Source, Target>(_ value: Source) -> Target?? {
  guard let result = value as? Target else { return .none }
  return .some(.some(result))
}

@_transparent
func _castFromOptional<Source, Target>(_ value: Source?) -> Target? {
  guard let wrapped = value else { return .none }
  return wrapped as? Target
}

@_transparent
func _castBetweenOptionals<Source, Target>(_ value: Source?) -> Target?? {
  guard let wrapped = value else { return .some(.none) }
  return _cast(wrapped, to: Optional<Target>.self)
}

/// Hides an optional target from the checker, which would look inside it.
@_transparent
func _cast<Source, Target>(_ value: Source, to target: Target.Type) -> Target? { value as? Target }

// MARK: AnyHashable

func _castFromAnyHashable<Target>(_ value: AnyHashable) -> Target? { value.base as? Target }

/// It may hold a `nil`, which an optional target has to see.
func _castAnyHashableToOptional<Target>(_ value: AnyHashable) -> Target?? {
  if let result = value as? Target { return .some(.some(result)) }
  return _cast(value.base, to: Optional<Target>.self)
}

@_transparent
func _castToAnyHashable<Source: Hashable>(_ value: Source) -> AnyHashable? { .some(AnyHashable(value)) }

func _castOptionalToAnyHashable<Source: Hashable>(_ value: Source?) -> AnyHashable? {
  guard let wrapped = value else { return .some(AnyHashable(value)) }
  return wrapped as? AnyHashable
}

// MARK: Collections

func _castArray<Source, Target>(_ array: [Source]) -> [Target]? {
  var result = [Target]()
  for element in array {
    guard let converted = element as? Target else { return .none }
    if result.isEmpty { result.reserveCapacity(array.count) }
    result.append(converted)
  }
  return .some(result)
}

func _castSet<Source: Hashable, Target: Hashable>(_ set: Set<Source>) -> Set<Target>? {
  var result = Set<Target>()
  for member in set {
    guard let converted = member as? Target else { return .none }
    _ = result.insert(converted)
  }
  return .some(result)
}

func _castDictionary<Key: Hashable, Value, NewKey: Hashable, NewValue>(
  _ dictionary: [Key: Value]
) -> [NewKey: NewValue]? {
  var result = [NewKey: NewValue]()
  for (key, value) in dictionary {
    guard let newKey = key as? NewKey, let newValue = value as? NewValue else { return .none }
    _ = result.updateValue(newValue, forKey: newKey)
  }
  return .some(result)
}

// MARK: Bridging. These are tried when a pair of types has no other cast.

/// A class that can be cast to values, as `NSNumber` can to `Int`.
public protocol _CastsToValues: AnyObject {
  func _cast<Target>(to type: Target.Type) -> Target?
}

/// A class that values and unrelated objects can be cast to, as errors can to `NSError`.
public protocol _CastsFromValues: AnyObject {
  static func _cast<Source>(from value: Source) -> Self?
}

@_transparent
func _castToValue<Source: _CastsToValues, Target>(_ object: Source) -> Target? { object._cast(to: Target.self) }

@_transparent
func _castFromValue<Source, Target: _CastsFromValues>(_ value: Source) -> Target? { Target._cast(from: value) }

// MARK: AnyObject

/// Holds a value that has to pass for an object. Casts look inside it.
final class __SwiftValue: CustomStringConvertible {
  let value: Any

  init(_ value: Any) { self.value = value }

  var description: String { _describe(value) }
}

@_transparent
func _castToAnyObject<Source>(_ value: Source) -> AnyObject? { .some(__SwiftValue(value)) }

func _castOptionalToAnyObject<Source>(_ value: Source?) -> AnyObject? {
  guard let wrapped = value else { return _castToAnyObject(value) }
  return wrapped as? AnyObject
}

func _castFromSwiftValue<Target>(_ box: __SwiftValue) -> Target? { box.value as? Target }

func _castSwiftValueToOptional<Target>(_ box: __SwiftValue) -> Target?? {
  if let result = box as? Target { return .some(.some(result)) }
  return _cast(box.value, to: Optional<Target>.self)
}
