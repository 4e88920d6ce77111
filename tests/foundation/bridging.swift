// Casts between values and Foundation's classes.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/bridging.expected -
import Foundation

enum Failure: Int, Error { case late = 7 }
let path = "/a/b.txt", count = 3
print((path as NSString).lastPathComponent, (count as NSNumber).doubleValue, NSString(string: path) as String, ([1, 2] as NSArray).count, (Decimal(5) as NSDecimalNumber).intValue)
print((["k": [1, 2]] as NSDictionary) == (["k": [1, 2]] as NSDictionary), (Failure.late as NSError).code)

let values: [Any] = [1, 2.5, "x", NSNumber(value: 300), NSString(string: "y"), [1]]
print(values.map { $0 is NSNumber }, values.map { $0 as? Int8 ?? -1 }, values.map { $0 as? Double ?? -1 }, values.map { $0 as? String ?? "-" }, values.map { $0 is NSArray })

func fail(_ error: any Error) throws { throw error }
for error in [Failure.late, NSError(domain: "D", code: 2), CocoaError(.fileNoSuchFile)] as [any Error] {
  do { try fail(error) } catch let object as NSError { print(object.domain, object.code) } catch { print((error as NSError).domain, (error as NSError).code, error as? NSError == nil) }
}
print((NSArray(array: [NSObject()]) as [AnyObject]).count, (NSString(string: "a") as Any) is Substring)
