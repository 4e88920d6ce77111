// RUN: %apus -O -emit-mono-sil -sil-verify-all %s > %t
// RUN: %FileCheck %s --check-prefix=FIELDS < %t
// RUN: %FileCheck %s --check-prefix=STACK < %t
// RUN: %FileCheck %s --check-prefix=ESCAPES < %t
// RUN: %FileCheck %s --check-prefix=DEINIT < %t
// RUN: %FileCheck %s --check-prefix=BOX < %t
// RUN: %FileCheck %s --check-prefix=RETURNED < %t
// RUN: %FileCheck %s --check-prefix=LITERAL < %t
// What does not escape leaves the heap.
final class Cell { var value = 0 }
final class Noisy {
  var value = 0
  deinit { print("gone") }
}

// FIELDS-LABEL: // fieldsOnly(_:)
// FIELDS-NOT: alloc_
// FIELDS: end sil function
@inline(never) func fieldsOnly(_ value: Int) -> Int {
  let cell = Cell()
  cell.value += value
  return cell.value
}

@inline(never) func read(_ cell: Cell) -> Int { cell.value }

// STACK-LABEL: // lent()
// STACK: alloc_ref [stack]
// STACK: end sil function
@inline(never) func lent() -> Int { read(Cell()) }

var kept: Cell?
@inline(never) func keep(_ cell: Cell) { kept = cell }

// ESCAPES-LABEL: // given()
// ESCAPES: alloc_ref $Cell
// ESCAPES: end sil function
@inline(never) func given() { keep(Cell()) }

// DEINIT-LABEL: // noisy()
// DEINIT: alloc_ref
// DEINIT: destroy_value
// DEINIT: end sil function
@inline(never) func noisy() -> Int { Noisy().value }

// BOX-LABEL: // counted()
// BOX-NOT: {{alloc_box|partial_apply}}
// BOX: end sil function
@inline(never) func counted() -> Int {
  var count = 0
  let bump = { count += 1 }
  bump()
  bump()
  return count
}

// RETURNED-LABEL: // counter()
// RETURNED: alloc_box
// RETURNED: partial_apply
// RETURNED-NOT: on_stack
// RETURNED: end sil function
@inline(never) func counter() -> () -> Int {
  var count = 0
  return {
    count += 1
    return count
  }
}

// A buffer on the stack needs no release.
// LITERAL-LABEL: // neighbours(_:)
// LITERAL: allocWithTail
// LITERAL-NOT: destroy_value
// LITERAL: end sil function
@inline(never) func neighbours(_ value: Int) -> Int {
  var total = 0
  for each in [value - 1, value + 1] { total += each }
  return total
}

for round in 0..<2 {
  given()
  print(fieldsOnly(round), lent(), noisy(), counted(), counter()(), neighbours(round))
}
