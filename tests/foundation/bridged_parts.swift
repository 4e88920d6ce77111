// `as` bridges a value inside optionals.
import Foundation

struct Failure: Error {}
let plain: any Error = Failure(), some: (any Error)? = Failure(), none: (any Error)? = nil
if let error = plain as NSError? { print(error.code) }
if let error = some as NSError? { print(error.code) }
print(none as NSError? == nil)

let text: String? = "abc"
print((text as NSString?)?.length as Any)
if let numbers = Set([1]) as Set<Int>? { print(numbers) }
