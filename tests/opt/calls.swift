// RUN: %apus -O -emit-mono-sil -sil-verify-all %s > %t
// RUN: %FileCheck %s --check-prefix=EXACT < %t
// RUN: %FileCheck %s --check-prefix=SWITCH < %t
// RUN: %FileCheck %s --check-prefix=COLD < %t
// RUN: %FileCheck %s --check-prefix=ERASED < %t
// RUN: %FileCheck %s --check-prefix=YIELDS < %t
// RUN: %FileCheck %s --check-prefix=INLINE < %t
// RUN: %FileCheck %s --check-prefix=CLOSURE < %t
// Devirtualisation, inlining and the specialisation of closures.
class Animal {
  func legs() -> Int { 4 }
  func wings() -> Int { 0 }
}
class Bird: Animal {
  override func legs() -> Int { 2 }
  override func wings() -> Int { 2 }
}

// EXACT-LABEL: // exact()
// EXACT-NOT: {{class_method|type_id|alloc_ref}}
// EXACT: integer_literal $Builtin.Int64, 2
// EXACT: end sil function
@inline(never) func exact() -> Int {
  let animal: Animal = Bird()
  return animal.legs()
}

// Two calls share one switch.
// SWITCH-LABEL: // limbs(_:)
// SWITCH-NOT: class_method
// SWITCH: switch_value
// SWITCH-NOT: {{class_method|switch_value}}
// SWITCH: end sil function
@inline(never) func limbs(_ animals: [Animal]) -> Int {
  var total = 0
  for animal in animals { total += animal.legs() + animal.wings() }
  return total
}

// COLD-LABEL: // once(_:)
// COLD: class_method
// COLD: end sil function
@inline(never) func once(_ animal: Animal) -> Int { animal.legs() }

protocol Sized { var size: Int { get set } }
struct Small: Sized { var size = 1 }
struct Large: Sized { var padding = 0.5, size = 9 }

// ERASED-LABEL: // knownPayload()
// ERASED-NOT: {{init_existential|type_id}}
// ERASED: end sil function
@inline(never) func knownPayload() -> Int {
  let sized: any Sized = Large()
  return sized.size
}

// YIELDS-LABEL: // grow(_:)
// YIELDS-NOT: {{ apply}}
// YIELDS: end sil function
@inline(never) func grow(_ sized: inout any Sized) { sized.size += 1 }

func twice(_ value: Int) -> Int { value &* 2 }
@inline(never) func thrice(_ value: Int) -> Int { value &* 3 }
func depth(_ value: Int) -> Int { value < 2 ? value : depth(value - 1) + depth(value - 2) }

// INLINE-LABEL: // mixed(_:)
// INLINE-NOT: twice
// INLINE: function_ref thrice
// INLINE: function_ref depth
// INLINE: end sil function
@inline(never) func mixed(_ value: Int) -> Int { depth(thrice(twice(value))) }

@inline(never) func repeatedly(_ count: Int, _ step: (Int) -> Int) -> Int { count == 0 ? 0 : step(repeatedly(count - 1, step)) }

// CLOSURE-LABEL: // adding(_:)
// CLOSURE-NOT: partial_apply
// CLOSURE: function_ref @{{.*}}repeatedly{{.*}}.closure
// CLOSURE: end sil function
@inline(never) func adding(_ amount: Int) -> Int { repeatedly(5) { $0 + amount } }

var sized: [any Sized] = [Small(), Large()]
for index in sized.indices {
  grow(&sized[index])
  print(exact(), limbs([Animal(), Bird()]), knownPayload(), mixed(index), adding(index))
}
print(once(Bird()))
