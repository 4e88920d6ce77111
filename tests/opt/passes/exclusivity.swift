// RUN: env APUS_OPT='only=early exclusivity' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

var quiet = 0, busy = 0
func add(_ value: inout Int) { value += busy }

// CHECK-LABEL: // change()
// CHECK-NOT: begin_access {{.*}}#quiet
// CHECK: begin_access {{.*}}#busy
// CHECK-LABEL: // add(_:)
// CHECK: check_access
func change() {
  add(&quiet)
  add(&busy)
}
change()
