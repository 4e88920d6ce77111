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

// MARK: MemoryLayout, by the rules of compiler/types/layout_rules.h for generic types

struct _DeclaredLayout {
  let size: Int, alignment: Int
  /// How many patterns of its bits are no value.
  let extraInhabitants: Int

  func offset(forAlignment alignment: Int) -> Int { (size + alignment - 1) & -alignment }
}

@_silgen_name("apus.declaredLayout")
func _declaredLayout<T>(of type: T.Type) -> _DeclaredLayout

func _following(_ fields: _DeclaredLayout, _ next: _DeclaredLayout) -> _DeclaredLayout {
  _DeclaredLayout(
    size: fields.offset(forAlignment: next.alignment) + next.size, alignment: max(fields.alignment, next.alignment),
    extraInhabitants: max(fields.extraInhabitants, next.extraInhabitants))
}

func _overlaying(_ payloads: _DeclaredLayout, _ next: _DeclaredLayout) -> _DeclaredLayout {
  _DeclaredLayout(
    size: max(payloads.size, next.size), alignment: max(payloads.alignment, next.alignment),
    extraInhabitants: next.extraInhabitants)
}

func _tagging(_ payloads: _DeclaredLayout, _ payloadCases: Int, _ emptyCases: Int) -> _DeclaredLayout {
  let spare = payloadCases == 1 ? payloads.extraInhabitants : 0
  if payloadCases == 1 && emptyCases <= spare {
    return _DeclaredLayout(size: payloads.size, alignment: payloads.alignment, extraInhabitants: spare - emptyCases)
  }
  // The empty cases that are left share tags, and are numbered in the payload's bytes.
  let perTag = 1 << (8 * min(payloads.size, 4))
  let tags = payloadCases + (emptyCases - spare + perTag - 1) / perTag
  let tagSize = tags <= 256 ? 1 : 2
  return _DeclaredLayout(
    size: payloads.size + tagSize, alignment: payloads.alignment,
    extraInhabitants: payloadCases == 1 ? 0 : 1 << (8 * tagSize) - tags)
}

func _sizeOfDeepType<T>(_: MemoryLayout<T>.Type) -> Int { _declaredLayout(of: T.self).size }
func _alignmentOfDeepType<T>(_: MemoryLayout<T>.Type) -> Int { _declaredLayout(of: T.self).alignment }

func _strideOfDeepType<T>(_: MemoryLayout<T>.Type) -> Int {
  let layout = _declaredLayout(of: T.self)
  return max(layout.offset(forAlignment: layout.alignment), 1)
}

func _sizeOfDeepValue<T>(_: T, _ type: MemoryLayout<T>.Type) -> Int { _sizeOfDeepType(type) }
func _alignmentOfDeepValue<T>(_: T, _ type: MemoryLayout<T>.Type) -> Int { _alignmentOfDeepType(type) }
func _strideOfDeepValue<T>(_: T, _ type: MemoryLayout<T>.Type) -> Int { _strideOfDeepType(type) }
