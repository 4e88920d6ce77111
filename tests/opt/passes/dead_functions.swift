// RUN: env APUS_OPT='only=early dead-functions' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// A function goes once it has been inlined everywhere. One that only a vtable names stays.
// CHECK-NOT: // Counter.count.modify
// CHECK-DAG: // Timer.tick()
// CHECK-NOT: // Counter.count.modify
class Counter {
  var count = 0
  func tick() { count += 1 }
}
class Timer: Counter {
  override func tick() {}
}
for counter in [Counter(), Timer()] { counter.tick() }
