// Values whose types come from an unusual direction.
enum Mode { case fast, slow }
class Base {}
protocol Named {}
struct Job {
  var work: () -> Void
  var isCancelled = false
}
let numbers = [1, 2, 3], half = 0.5

// A closure's result that only its context can give.
print(Mode.fast == { print("asked"); return .fast }())
print(numbers + { print("asked"); return [] }())

// What swiftc makes of a result without a context, and with one.
print(type(of: numbers.map { n in if n > 1 { return [] }; return [n] }))
print(type(of: numbers.map { if $0 > 1 { half } else { 1 } }))
let total: Double = numbers.map { n in if n > 1 { half } else { 1 } }.reduce(0, +)
print(total)

print({ struct Local { var count = 2 }; return [Local()] }().count)

// Globals that are named in their own values.
let depth = { (n: Int) in n < 1 ? 0 : depth(n - 1) + 1 }
let job = Job(work: { print("running"); print(job.isCancelled) })
print(depth(3))
job.work()

if case 0.5...2.5 = 1 { print("within") }
for _ in [] { print("unreached") }
for case half in [1, 2] { print("unreached") }

func bytes() -> [UInt8] { print("array"); return [] }
func bytes() -> ArraySlice<UInt8> { print("slice"); return [] }
let chunk: ArraySlice<UInt8> = bytes() + [13, 10] + bytes()

func passOn<T>(_ value: T) -> T { value }
numbers.forEach(passOn({ _ in }))
print((Base & Named).self == (Named & Base).self)

protocol Repeating { func twice() -> [Self] }
extension Int: Repeating { func twice() -> [Int] { [self, self] } }
func describe<T: Repeating>(_: T?) { print(T.self) }
let repeating: any Repeating = 1
describe(repeating)
print((any Repeating).twice(repeating)())

let unwrapped: Job! = job
print(unwrapped[keyPath: \Job.isCancelled])
