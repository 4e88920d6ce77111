// RUN: env APUS_OPT='only=early exclusivity side-effects insert-counts' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

@inline(never) func grown(_ items: consuming [Int]) -> [Int] { items + [1] }
@inline(never) func read(_ pointer: UnsafePointer<Int>) -> Int { pointer.pointee }

// The old array is given to the call, which can then change it in place.
// CHECK-LABEL: // moved(_:)
// CHECK-NOT: copy_value
// CHECK: end sil function
func moved(_ turns: Int) -> [Int] {
  var items = grown([])
  for _ in 0..<turns { items = grown(items) }
  return items
}

// A pointer leads into it until after the call.
// CHECK-LABEL: // pinned()
// CHECK: copy_value
// CHECK: apply
// CHECK: destroy_value
// CHECK: end sil function
func both(_ pointer: UnsafePointer<Int>, _ items: [Int]) -> Int { items.count &+ read(pointer) }
func pinned() -> Int {
  let items = grown([])
  return both(items, grown(items))
}

// Once its element has been read, the copy is not needed, and the array is unique again.
// CHECK-LABEL: // shifted(_:)
// CHECK-NOT: {{copy_value|load \[copy\] .* : \$\*\[Int\]}}
// CHECK: end sil function
func shifted(_ row: inout [Int]) {
  let old = row
  row[1] = old[0]
}

// The pointer went out of sight, so any call that uses raw memory may use it.
// CHECK-LABEL: // stashed()
// CHECK: function_ref readStash
// CHECK-NEXT: {{function_ref|apply}}
// CHECK: destroy_value
// CHECK: end sil function
var stash: UnsafePointer<Int>?
@inline(never) func readStash() -> Int { stash!.pointee }
@_transparent func viaStash(_ pointer: UnsafePointer<Int>) -> Int {
  stash = pointer
  return readStash()
}
func stashed() -> Int {
  let items = grown([])
  return viaStash(items)
}
var row = [1, 2]
_ = (moved(1), pinned(), shifted(&row), stashed())
