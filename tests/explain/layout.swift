// What `apus layout` draws is what a running program finds.
// RUN: %apus layout %s | %FileCheck %s
// RUN: %apus layout %s --type 'Pair<Int8>?' --type 'any Sized' | %FileCheck %s --check-prefix=NAMED
// RUN: %apus layout %s --type Mixed --json | python3 -m json.tool --compact | %FileCheck %s --check-prefix=JSON
// RUN: not %apus layout %s --type Array 2>&1 | %FileCheck %s --check-prefix=PARTIAL
// RUN: %apus %s -o %t && %t | %FileCheck %s --check-prefix=RUNNING
protocol Sized { var size: Int { get } }

struct Mixed { var flag = true, count = 1, small: Int16 = 2 }
// CHECK:      struct Mixed: size 18, stride 24, alignment 8
// CHECK:       0 |# | flag: Bool
// CHECK-NEXT:  1 | .......| padding
// CHECK-NEXT:  8 |########| count: Int
// CHECK-NEXT: 16 |## | small: Int16
// JSON: "bytes":[{"name":"flag","offset":0,"size":1,"type":"Bool"},{"offset":1,"padding":true,"size":7},
print(MemoryLayout<Mixed>.size, MemoryLayout<Mixed>.offset(of: \.small)!)
// RUNNING: 18 16

enum Switch { case a(Bool), b(Bool), off }
// CHECK:      enum Switch: size 1
// CHECK:      0 |# | payload, with the tag in its spare bits
// CHECK:      b xx|40 Bool
// CHECK-NEXT: off 80
print(String(unsafeBitCast(Switch.b(true), to: UInt8.self), radix: 16), String(unsafeBitCast(Switch.off, to: UInt8.self), radix: 16))
// RUNNING-NEXT: 41 80

class Base: Sized { let tag: Int8 = 0; var size: Int { 1 } }
class Derived: Base { let extra: Int32 = 0; override var size: Int { 2 } }
// CHECK:      class Derived
// CHECK-NEXT: instance: size 24
// CHECK:      20 | ####| extra: Int32
// CHECK:      64 vtable slot 0 Derived.size.getter
// CHECK:      80 offset of extra 20
// CHECK:      0 Derived.size.getter override
// CHECK:      witness table of Base: Sized
// CHECK-NEXT: Sized.size.getter -> Base.size.getter through the vtable
print(unsafeBitCast(Derived.self, to: UnsafeRawPointer.self).load(fromByteOffset: 80, as: Int.self))
// RUNNING-NEXT: 20

struct Pair<T> { var first: T, second: T }
// CHECK:   struct Pair<T>: its bytes depend on its generic arguments
// NAMED:   enum Pair<Int8>?: size 3
// NAMED:   none 00 00 01
// NAMED:   existential any Sized: size 40
// NAMED:   32 |########| witness table for Sized
// PARTIAL: error: this is not a whole type
