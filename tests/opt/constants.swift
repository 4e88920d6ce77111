// RUN: %apus -O -emit-mono-sil -sil-verify-all %s > %t
// RUN: %FileCheck %s --check-prefix=CONSTANT < %t
// RUN: %FileCheck %s --check-prefix=VARIABLE < %t
// RUN: %FileCheck %s --check-prefix=EFFECT < %t
// RUN: %FileCheck %s --check-prefix=OVERFLOW < %t
// RUN: %FileCheck %s --check-prefix=COMMON < %t
// RUN: %FileCheck %s --check-prefix=DEAD < %t
// Constant globals, folding, common values and dead code.
let width = 6
var height = 1
struct Limits {
  var low: Int
  var high: Int
  static let standard = Limits(low: 1, high: 7)
  static let announced: Int = {
    print("computing")
    return 3
  }()
}

// CONSTANT-LABEL: // area()
// CONSTANT-NOT: {{global_addr|once}}
// CONSTANT: integer_literal $Builtin.Int64, 42
// CONSTANT: end sil function
@inline(never) func area() -> Int { width * Limits.standard.high }

// VARIABLE-LABEL: // currentHeight()
// VARIABLE: global_addr
// VARIABLE: end sil function
@inline(never) func currentHeight() -> Int { height }

// EFFECT-LABEL: // announced()
// EFFECT: once
// EFFECT: end sil function
@inline(never) func announced() -> Int { Limits.announced }

func largest() -> Int { .max }

// OVERFLOW-LABEL: // tooLarge()
// OVERFLOW: trap "Arithmetic overflow"
// OVERFLOW: end sil function
@inline(never) func tooLarge() -> Int { largest() + width }

// COMMON-LABEL: // unwrapTwice(_:)
// COMMON: switch_enum
// COMMON-NOT: switch_enum
// COMMON: end sil function
@inline(never) func unwrapTwice(_ value: Int?) -> Int { value! &+ value! }

// DEAD-NOT: // largest()
for round in 0..<2 {
  height += round
  print(area(), currentHeight(), announced(), unwrapTwice(round))
  if CommandLine.arguments.count > 9 { print(tooLarge()) }
}
