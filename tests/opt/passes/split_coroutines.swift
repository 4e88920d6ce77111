// RUN: env APUS_OPT='only=early dead-functions split-coroutines' %apus -O -emit-mono-sil -sil-verify-all -module-name main %s | %FileCheck %s

struct Choice {
  var left = 0, right = 0
  var flat: Int {
    get { left }
    _modify { yield &left }
  }
}
final class Link {
  var next: Link?
  var last: Int {
    get { 0 }
    _modify { yield &next!.last }
  }
}

// Only the coroutine that could not be inlined gets a function to resume it.
// CHECK-NOT: {{begin_apply|yield %|flat.*resume}}
// CHECK: sil {{.*}}last{{.*}}.resume.0
// CHECK-NOT: {{begin_apply|yield %|flat.*resume}}
var choice = Choice()
choice.flat += 1
Link().last += 1
