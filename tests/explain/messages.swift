// RUN: %apus explain %s | %FileCheck %s
import Foundation

class Dial: NSObject {
  @objc var quiet = 0
  @objc dynamic var loud = 0
  @objc func fixed() {}
  @objc dynamic func turn() {}
}

class Knob: Dial {
  override func turn() {}
}

let dial: Dial = Knob()
dial.turn()
dial.loud = 1
let tokens = [dial.observe(\.quiet) { _, _ in }, dial.observe(\.loud) { _, _ in }]
let first = class_getInstanceMethod(Dial.self, #selector(Dial.fixed))!
let second = class_getInstanceMethod(Dial.self, #selector(Dial.turn))!
method_exchangeImplementations(first, second)

// CHECK:      Dial.turn() [message]
// CHECK-NEXT:   rule: it is '@objc dynamic'
// CHECK-NEXT:   targets: Dial.turn(), Knob.turn()
// CHECK:        outcome: sends 'setLoud:'
// CHECK-NOT:  surprise
// CHECK:      surprise: 'Dial.quiet' is observed
// CHECK-NEXT:   fix: declare 'quiet' as '@objc dynamic'
// CHECK-NEXT: surprise: 'Dial.fixed()' is swizzled
// CHECK-NEXT:   fix: declare 'fixed' as '@objc dynamic'
// CHECK-NOT:  surprise
