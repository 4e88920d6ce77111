// Queues, work items, sources and the main queue, with Mutex and Atomic.
import Glibc
import Dispatch
import Synchronization

precondition(DispatchQueue.global(priority: .low) === DispatchQueue.global(qos: .utility))
let serial = DispatchQueue(label: "s"), wide = DispatchQueue(label: "w", attributes: .concurrent)
final class Log: @unchecked Sendable { var lines: [String] = [] }
let log = Log(), total = Mutex(0), hits = Atomic<Int>(0), flag = Atomic(false), small = Atomic<UInt8>(250)
for i in 0..<4 { serial.async { log.lines.append("s\(i)") } }
print(serial.sync { log.lines })
for _ in 0..<100 { wide.async { total.withLock { $0 += 1 } } }
wide.async(flags: .barrier) { print("barrier sees", total.withLock { $0 }) }
wide.sync { print("after barrier") }
DispatchQueue.concurrentPerform(iterations: 10000) { hits.wrappingAdd($0, ordering: .relaxed) }
print(hits.load(ordering: .relaxed), flag.compareExchange(expected: false, desired: true, ordering: .acquiring), flag.logicalXor(true, ordering: .relaxed), small.wrappingAdd(10, ordering: .relaxed), small.max(9, ordering: .relaxed))
let item = DispatchWorkItem { print("item") }, skipped = DispatchWorkItem { print("never") }
skipped.cancel()
serial.async(execute: skipped); serial.async(execute: item); item.wait(); print(skipped.isCancelled, item.isCancelled)
let key = DispatchSpecificKey<String>(), inner = DispatchQueue(label: "inner", target: serial)
serial.setSpecific(key: key, value: "mine")
print(DispatchQueue.getSpecific(key: key) as Any, inner.sync { DispatchQueue.getSpecific(key: key) } as Any)
inner.sync { dispatchPrecondition(condition: .onQueue(serial)) }
dispatchPrecondition(condition: .notOnQueue(serial))
let held = DispatchQueue(label: "held", attributes: .initiallyInactive), group = DispatchGroup()
held.async(group: group) { print("activated") }
print(group.wait(timeout: .now() + .milliseconds(5)))
held.activate(); group.wait()
serial.suspend(); serial.async { print("resumed") }; print("suspended"); serial.resume(); serial.sync {}
struct Oops: Error {}
do { try serial.sync { throw Oops() } } catch { print(error) }
print(DispatchTimeInterval.seconds(1) == .milliseconds(1000), (DispatchTime(uptimeNanoseconds: 5) + .microseconds(2)).uptimeNanoseconds, DispatchQueue.global(qos: .utility).label, DispatchQueue.main.label)
let timer = DispatchSource.makeTimerSource(queue: serial), done = DispatchSemaphore(value: 0)
var ticks = 0
timer.schedule(deadline: .now(), repeating: .milliseconds(2))
timer.setEventHandler { ticks += 1; if ticks == 3 { timer.cancel() } }
timer.setCancelHandler { print("ticks", ticks); done.signal() }
timer.resume(); done.wait()
DispatchQueue.global().async {
  let x = DispatchQueue.main.sync { 41 + 1 }
  DispatchQueue.main.async { print("main", x); dispatchPrecondition(condition: .onQueue(.main))
    Task { @MainActor in print("task"); DispatchQueue.main.asyncAfter(deadline: .now() + 0.01) { print("bye"); exit(0) } } }
}
dispatchMain()
