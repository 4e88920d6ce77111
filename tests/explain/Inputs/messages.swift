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
