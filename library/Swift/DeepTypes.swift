// What stands for a type that has grown too deep to specialise for. See compiler/mono/deep/types.h.

import Builtin

struct _DeepValue<Storage, Family, Number> {
  var storage: Storage
}

/// Never allocated: its references are to objects of other classes, any of which may have a `deinit`.
class _DeepObject<Family, Number> {
  deinit {}
}

/// Whether `T` conforms to the one protocol of `Existential`.
@_silgen_name("apus.conforms")
func _conforms<T, Existential>(_ type: T.Type, to existential: Existential.Type) -> Builtin.Int1

/// The specialiser refines this until it knows the outermost constructors of both types.
func _castOnceRefined<Source, Target>(_ value: Source) -> Target? { value as? Target }

/// How many optionals `T` wraps around some other type.
@_silgen_name("apus.optionalDepth")
func _optionalDepth<T>(of type: T.Type) -> Int

func _depthOfOptional<Wrapped>(_ type: Wrapped.Type) -> Int { _optionalDepth(of: type) + 1 }

func _castBetweenDeepOptionals<Source, Target>(_ value: Source?) -> Target?? {
  if _optionalDepth(of: Target.self) > _optionalDepth(of: Source.self) { return _castToOptional(value) }
  return _castBetweenOptionals(value)
}

/// Continues the name of a type, after the name of one of its arguments.
func _extendName(_ start: String, _ argument: String, _ rest: String) -> String { start + argument + rest }
