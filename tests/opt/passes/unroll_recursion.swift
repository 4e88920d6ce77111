// RUN: env APUS_OPT='only=early unroll-recursion dead-functions' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

// CHECK-LABEL: sil hidden @$s4main4tree
// CHECK-COUNT-4: function_ref @$s4main4tree
// CHECK: end sil function
func tree(_ n: Int) -> Int { n < 2 ? n : tree(n &- 1) &+ tree(n &- 2) }

// CHECK-LABEL: sil hidden @$s4main5chain
// CHECK: function_ref @$s4main5chain
// CHECK-NOT: function_ref @$s4main5chain
// CHECK: end sil function
func chain(_ n: Int) -> Int { n < 2 ? n : chain(n &- 1) }

// CHECK-LABEL: sil hidden [noinline] @$s4main5asked
// CHECK-COUNT-2: function_ref @$s4main5asked
// CHECK-NOT: function_ref @$s4main5asked
// CHECK: end sil function
@inline(never) func asked(_ n: Int) -> Int { n < 2 ? n : asked(n &- 1) &+ asked(n &- 2) }

_ = (tree(5), chain(5), asked(5))
