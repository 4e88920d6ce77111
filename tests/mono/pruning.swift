// What cannot run is never made, and what has one target is called directly.
// RUN: %apus -emit-mono-sil %s > %t
// RUN: %FileCheck %s < %t
// RUN: not grep -i 'unreached' %t
protocol Loud { func shout() -> Int }
struct Drum: Loud { func shout() -> Int { 1 } }
struct UnreachedBell: Loud { func shout() -> Int { 2 } }
func unreachedFallback() -> Int { 0 }

class Engine {
  func start() -> Int { 1 }
  func stop() -> Int { 1 }
}
final class Diesel: Engine { override func stop() -> Int { 2 } }
final class UnreachedSteam: Engine { override func start() -> Int { 3 } }

// CHECK-LABEL: {{^}}// volume(of:) <Drum>
// CHECK-NOT: existential
// CHECK: function_ref Drum.shout()
// CHECK-NOT: existential
// CHECK: end sil function
func volume<T>(of value: T) -> Int {
  if let loud = value as? any Loud, MemoryLayout<T>.size == 0 { return loud.shout() }
  return unreachedFallback()
}

// CHECK-LABEL: {{^}}// cycle(_:)
// CHECK: function_ref Engine.start()
// CHECK: class_method {{.*}}#Engine.stop
func cycle(_ engine: Engine) -> Int { engine.start() + engine.stop() }

_ = volume(of: Drum())
_ = cycle(Engine()) + cycle(Diesel())
