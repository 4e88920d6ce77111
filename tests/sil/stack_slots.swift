// A variable's slot is made, borrowed from, emptied and freed, in that order.
// RUN: %apus -emit-silgen %s | sed '/^sil_module/,$d' | %FileCheck %s
func length() -> Int {
  var text = "a"
  text += "b"
  return text.count
}
// CHECK: [[SLOT:%[0-9]+]] = alloc_stack {{.*}}$String
// CHECK: load_borrow
// CHECK: destroy_addr [[SLOT]]
// CHECK: dealloc_stack [[SLOT]]
