// Operations, small classes, and the C library's less common corners.
// RUN: %apus -suppress-warnings %s -o %t && %t | diff -u %S/objects.expected -
import CoreFoundation
import Foundation

final class Later: Operation, @unchecked Sendable {
  let lock = NSLock()
  var isOver = false
  override var isAsynchronous: Bool { true }
  override var isFinished: Bool { lock.withLock { isOver } }
  override func start() {
    DispatchQueue.global().async {
      print("later")
      self.willChangeValue(forKey: "isFinished")
      self.lock.withLock { self.isOver = true }
      self.didChangeValue(forKey: "isFinished")
    }
  }
}
let queue = OperationQueue(), later = Later(), steps = ["low", "normal", "high"].map { name in BlockOperation { print(name, OperationQueue.current === queue) } }
(queue.maxConcurrentOperationCount, queue.isSuspended, steps[0].queuePriority, steps[2].queuePriority) = (1, true, .low, .high)
steps[1].addDependency(later)
queue.addOperations(steps + [later], waitUntilFinished: false)
queue.addBarrierBlock { print("barrier") }
queue.addOperation { print("last") }
queue.isSuspended = false
queue.waitUntilAllOperationsAreFinished()

let cache = NSCache<NSString, NSNumber>(), counted = NSCountedSet(array: [1, 1, 2]), ordered = NSMutableOrderedSet(array: ["b", "a", "b"])
cache.totalCostLimit = 5
for (key, cost) in [("a", 2), ("b", 3), ("c", 2)] { cache.setObject(NSNumber(value: cost), forKey: NSString(string: key), cost: cost) }
counted.remove(1)
ordered.add("c")
print(cache.object(forKey: "b")!, counted.count(for: 1), counted.count, ordered.contains("c"), ordered.index(of: "a"))
let whole = Progress(totalUnitCount: 4), part = Progress(totalUnitCount: 10, parent: whole, pendingUnitCount: 2)
part.completedUnitCount = 5
print(whole.fractionCompleted, whole.isFinished, NSUUID().uuidString.count, CFGetTypeID(NSNumber(value: true) as CFTypeRef) == CFBooleanGetTypeID(), CFSwapInt16BigToHost(1))

let bytes = NSMutableData()
bytes.append(Data([1, 2, 1, 2]))
print(bytes.length, Data(referencing: bytes).lastRange(of: [1, 2])!, [UInt8](bytes.subdata(with: NSMakeRange(1, 2))))
var set = IndexSet([1, 2, 7])
set.shift(startingAt: 7, by: -2)
let parts = URLComponents(string: "http://me@host:8/p?q#f")!
print(Array(set), [parts.rangeOfHost, parts.rangeOfPort, parts.rangeOfQuery].map { parts.string![$0!] }, URL(string: "a b", encodingInvalidCharacters: false) == nil)
struct Row { var rank: Int? }
print([Row(rank: 2), Row(), Row(rank: 1)].sorted(using: KeyPathComparator(\.rank, order: .reverse)).map { $0.rank ?? 0 })

var ends: [Int32] = [0, 0], received: UInt32 = 0, found = glob_t(), name = utsname(), address = in_addr()
print(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &ends), send(ends[0], "abcd", 4, Int32(MSG_NOSIGNAL)), recv(ends[1], &received, 4, 0), String(received, radix: 16))
print(glob("/dev/nul[l]", 0, nil, &found), String(cString: found.gl_pathv[0]!), uname(&name), name.sysname.0, inet_pton(AF_INET, "127.0.0.1", &address), ntohl(address.s_addr) == INADDR_LOOPBACK)
print(SHRT_MAX, MemoryLayout<sockaddr_storage>.size, MemoryLayout<addrinfo>.size, MemoryLayout<glob_t>.size, MemoryLayout<statvfs>.size, MemoryLayout<sockaddr_in6>.size)

let lines = "a\r\nb\r\n"
print(lines.replacingOccurrences(of: "\r", with: "").debugDescription, lines.replacingOccurrences(of: "\n", with: "_").debugDescription, lines.contains("\n"), lines.range(of: "\r") != nil)
print(String(format: "%-4s|%4s|%C", ("ab" as NSString).utf8String!, ("cd" as NSString).utf8String!, 0x263A), String(format: "%.2f %d", locale: Locale(identifier: "de_DE"), 1234.5, -1000))
for text in ["[", "[null]", "[true]"] { do { _ = try JSONDecoder().decode([Int].self, from: Data(text.utf8)) } catch { print(error, error.localizedDescription) } }
let parsed = try JSONSerialization.jsonObject(with: Data("[true, 1, 3000000000]".utf8)) as! [NSNumber]
print(parsed.map { type(of: $0) == type(of: NSNumber(value: false)) }, parsed.map { String(cString: $0.objCType) }, parsed[0] === NSNumber(value: true), TimeZone(identifier: "PST") != nil)

print(true as NSObject === kCFBooleanTrue, 2 as NSObject, "x" as NSObject, CFNumberIsFloatType(unsafeBitCast(NSNumber(value: 0.5), to: CFNumber.self)), NSLocale(localeIdentifier: "fr_CA").object(forKey: .countryCode) != nil)
whole.becomeCurrent(withPendingUnitCount: 2)
Progress(totalUnitCount: 4).completedUnitCount = 1
whole.resignCurrent()
DispatchQueue.main.async { CFRunLoopStop(CFRunLoopGetMain()) }
CFRunLoopRun()
let link = URL(string: "c", relativeTo: URL(string: "a://b/"))!
print(whole.fractionCompleted, try PropertyListDecoder().decode([URL].self, from: PropertyListEncoder().encode([link])), String(decoding: try JSONEncoder().encode(link), as: UTF8.self))
