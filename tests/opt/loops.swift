// RUN: %apus -O -emit-mono-sil -sil-verify-all %s > %t
// RUN: %FileCheck %s --check-prefix=PLAIN < %t
// RUN: %FileCheck %s --check-prefix=FAST < %t
// RUN: %FileCheck %s --check-prefix=SHARED < %t
// RUN: %FileCheck %s --check-prefix=SELECT < %t
// RUN: %FileCheck %s --check-prefix=DIVIDE < %t
// Iterators become plain loops, which lose their tests of uniqueness and their unpredictable branches.

// PLAIN-LABEL: // triangle(_:)
// PLAIN-NOT: {{alloc_stack|switch_enum| apply}}
// PLAIN: cond_fail {{.*}}overflow
// PLAIN-NOT: {{alloc_stack|switch_enum| apply}}
// PLAIN: end sil function
@inline(never) func triangle(_ limit: Int) -> Int {
  var total = 0
  for value in 0..<limit { total += value }
  return total
}

// There are two copies of the store, and only one of the test.
// FAST-LABEL: // fill(_:)
// FAST: isUnique
// FAST: store [init]
// FAST-NOT: isUnique
// FAST: store [init]
// FAST-NOT: isUnique
// FAST: end sil function
@inline(never) func fill(_ values: inout [Int]) {
  for index in values.indices { values[index] = index }
}

var snapshot: [Int] = []

// SHARED-LABEL: // fillAndShare(_:)
// SHARED: isUnique
// SHARED: store [init]
// SHARED-NOT: store [init]
// SHARED: end sil function
@inline(never) func fillAndShare(_ values: inout [Int]) {
  for index in values.indices {
    values[index] = index
    snapshot = values
  }
}

// SELECT-LABEL: // countBelow(_:_:)
// SELECT: cond_fail {{.*}}overflow
// SELECT: builtin "select"
// SELECT: end sil function
@inline(never) func countBelow(_ values: [Int], _ limit: Int) -> Int {
  var count = 0
  for value in values where value < limit { count += 1 }
  return count
}

// A division must stay behind its guard.
// DIVIDE-LABEL: // quotients(_:)
// DIVIDE-NOT: builtin "select"
// DIVIDE: end sil function
@inline(never) func quotients(_ values: [UInt]) -> UInt {
  var total: UInt = 0
  for value in values where value != 0 { total &+= 100 / value }
  return total
}

var values = [3, 1, 2]
for round in 0..<2 {
  fill(&values)
  fillAndShare(&values)
  print(triangle(round), countBelow(values, round), quotients([0, 5]))
}
