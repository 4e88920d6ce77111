// RUN: env APUS_OPT='only=erase-ownership inline-required' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

struct Pair {
  var first = 0
  var alias: Int {
    get { first }
    _modify { yield &first }
  }
}
final class Link {
  var next: Link?
  var own = 0
  var last: Int {
    get { next?.last ?? own }
    _modify { yield &next!.last }
  }
}
func plain() {}

// CHECK-LABEL: // change(_:_:)
// CHECK-NOT: begin_apply
// CHECK: function_ref plain()
// Inlining a coroutine that calls itself would never end.
// CHECK: function_ref Link.last.modify
// CHECK: begin_apply
func change(_ pair: inout Pair, _ link: Link) {
  pair.alias += 1
  plain()
  link.last += 1
}
var pair = Pair()
change(&pair, Link())
