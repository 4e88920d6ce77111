// Places that are not read, captures that are not touched, the order in which parts end, and casts of functions.
struct Gauge {
  var level: Int {
    get { print("level"); return 1 }
    set {}
  }
  subscript(index: Int) -> Int {
    get { print("subscript"); return index }
    set {}
  }
}
func index() -> Int { print("index"); return 0 }
func inspect() {
  var changing = Gauge()
  let fixed = changing
  changing.level
  changing[index()]
  print("then")
  (changing.level, fixed.level)
  _ = changing[0]
}
inspect()

func countdown() {
  var log = [9]
  func record(_ list: inout [Int], from step: Int) {
    if step < 0 { log = [] }
    list.append(step)
    if step > 0 { record(&list, from: step - 1) }
  }
  record(&log, from: 2)
  print(log)
}
countdown()

struct Part: ~Copyable {
  let name: String
  deinit { print("end of", name) }
}
struct Kit: ~Copyable { let first = Part(name: "first"), second = Part(name: "second"), third = Part(name: "third") }
enum Pair: ~Copyable { case both(Part, Part) }
func unpack(_ kit: consuming Kit, _ pair: consuming Pair, _ takesEnds: Bool) {
  if takesEnds {
    _ = consume kit.first
    _ = consume kit.third
  } else {
    _ = consume kit.second
  }
  switch consume pair {
  case .both(let left, _): print(left.name)
  }
}
unpack(Kit(), .both(Part(name: "left"), Part(name: "right")), false)

func matches<T, U>(_ value: T, _: U.Type) -> Bool { value is U }
struct Jam: Error {}
typealias Shared = @Sendable () -> Int
typealias Jamming = () throws(Jam) -> Int
typealias Failing = () throws -> Int
let plain: () -> Int = { 1 }
print(matches(plain, Shared.self), matches(plain, Jamming.self), matches(plain, Failing.self))
