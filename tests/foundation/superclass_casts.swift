// An object that is only known as an NSObject still casts to its value, from inside `Any`.
// RUN: %apus %s -o %t && %t | grep -x 'Optional(1)'
import Foundation

func show(_ value: Any) { print(value as? Int as Any) }
let object: NSObject = NSNumber(value: 1)
show(object)
