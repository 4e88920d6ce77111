// RUN: env APUS_OPT='only=early count-references main hoist-uniqueness' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// The nest is copied whole. It has a test where it stores, and one before each turn.
// CHECK-LABEL: // fill(_:)
// CHECK-DAG: "isUnique"
// CHECK-DAG: "isUnique"
// CHECK-DAG: integer_literal $Builtin.Int64, 77
// CHECK-DAG: integer_literal $Builtin.Int64, 77
// CHECK: end sil function
@inline(never) func fill(_ cells: inout [Int]) {
  for row in 0..<3 {
    for column in 0..<3 { cells[row &* 3 &+ column] = 77 }
  }
}

// The loop shares the array in each turn, so no copy can do without the test.
// CHECK-LABEL: // share(_:_:)
// CHECK: integer_literal $Builtin.Int64, 77
// CHECK-NOT: integer_literal $Builtin.Int64, 77
// CHECK: end sil function
@inline(never) func share(_ cells: inout [Int], _ copy: inout [Int]) {
  for index in 0..<3 {
    cells[index] = 77
    copy = cells
  }
}

// A weak reference can become a second strong one without naming the first.
// CHECK-LABEL: // revive(_:_:)
// CHECK: integer_literal $Builtin.Int64, 77
// CHECK-NOT: integer_literal $Builtin.Int64, 77
// CHECK: end sil function
final class Cell { var value = 0 }
weak var watched: Cell?
@inline(never) func keep() { kept = watched }
var kept: Cell?
@inline(never) func revive(_ cell: inout Cell, _ turns: Int) {
  for _ in 0..<turns {
    if !isKnownUniquelyReferenced(&cell) { cell = Cell() }
    cell.value = 77
    keep()
  }
}
var cells = [0], copy = [0], cell = Cell()
fill(&cells)
share(&cells, &copy)
revive(&cell, 3)
