// RUN: %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

actor Counter {
  var value = 0
  func add(_ amount: Int) { value &+= amount }
}
@MainActor final class Model { var total = 0 }
@inline(never) func work(_ seed: Int) -> Int { seed &* 3 }

// Counting and reading an array can happen on the actor. What follows the loop cannot.
// CHECK-LABEL: // stays(_:_:)
// CHECK-DAG: function_ref @apus_hopLazily
// CHECK-DAG: function_ref @apus_finishHop
// CHECK: end sil function
@inline(never) func stays(_ counter: Counter, _ amounts: [Int]) async {
  for amount in amounts { await counter.add(amount) }
}

// CHECK-LABEL: // touchesOwnState(_:_:)
// CHECK-NOT: apus_hopLazily
// CHECK: end sil function
@MainActor @inline(never) func touchesOwnState(_ counter: Counter, _ model: Model) async {
  for _ in 0..<100 { await counter.add(model.total) }
}

// CHECK-LABEL: // calls(_:)
// CHECK-NOT: apus_hopLazily
// CHECK: end sil function
@inline(never) func calls(_ counter: Counter) async {
  for seed in 0..<100 { await counter.add(work(seed)) }
}

// CHECK-LABEL: // loops(_:)
// CHECK-NOT: apus_hopLazily
// CHECK: end sil function
@inline(never) func loops(_ counter: Counter) async {
  for seed in 0..<100 {
    var hash = seed
    for step in 0..<1_000_000 { hash = hash &* 31 &+ step }
    await counter.add(hash)
  }
}

let counter = Counter()
await stays(counter, [1, 2])
await touchesOwnState(counter, Model())
await calls(counter)
await loops(counter)
