// Fine points of lowering: what is not read, written back or dispatched, what is allowed, and in which order parts end.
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

func same(_ first: UnsafePointer<Int>, _ second: UnsafeRawPointer) { print(first.pointee, UnsafeRawPointer(first) == second) }
func point() {
  var number = 1, list = [2]
  var watched = 3 { didSet { print("written back") } }
  same(&number, &number)
  same(&list, &list)
  same(&watched, &number)
}
point()

func sign(of number: Int) -> String {
  guard number != 0 else { precondition(false) }
  return number < 0 ? "-" : "+"
}
func extended(_ text: borrowing String) -> String { text + "!" }
func unset() {
  let later: Int
  print(type(of: later))
  later = 1
  let plain = later
  _ = consume plain
  print(plain, sign(of: later), extended("hi"))
}
unset()

@propertyWrapper struct Kept { var wrappedValue: Int }
class Dial {
  @Kept var setting = 1
  init() { setting = 2 }
  convenience init(twice: ()) {
    self.init()
    self.init()
  }
}
final class LoudDial: Dial { override var setting: Int { didSet { print("set to", setting) } } }
LoudDial(twice: ()).setting += 1

class Vehicle {
  required init() { print("a vehicle") }
  class func wheels() -> Int { 4 }
}
class Bicycle: Vehicle {
  required init() { print("a bicycle") }
  override class func wheels() -> Int { 2 }
}
print((Bicycle.self as Vehicle.Type).wheels(), type(of: (Bicycle.self as Vehicle.Type).init()))

final class Sheet {}
enum Tray {
  case empty, full(Sheet)
  mutating func takeIsUnique() -> Bool {
    switch self {
    case .empty: return false
    case .full(var sheet):
      self = .empty
      return isKnownUniquelyReferenced(&sheet)
    }
  }
}
var tray = Tray.full(Sheet())
print(tray.takeIsUnique())

struct Lease: ~Copyable {
  let number: Int
  var keptNumber: Int {
    consuming get {
      let kept = number
      discard self
      return kept
    }
  }
  var lastNumber: Int { consuming get { number } }
  deinit { print("end of lease", number) }
}
func endLeases() {
  struct Folder: ~Copyable {
    var lease: Lease?
    var contents: Lease? { consuming get { lease } }
  }
  let kept = Lease(number: 1)
  print(kept.keptNumber)
  let lease = Lease(number: 2)
  print(lease.lastNumber)
  let folder = Folder(lease: Lease(number: 3))
  let contents = folder.contents
  print(contents == nil)
}
endLeases()

func jam(_ value: inout Int) throws {
  value += 1
  throw Jam()
}
func interrupt() {
  var gears = 0 { didSet { print("gears:", gears) } }
  try? jam(&gears)
}
interrupt()

// A method named like a derived property does not stand for it.
struct Bucket: Hashable {
  var number = 1
  func hashValue(scale: Int) -> Int { number * scale }
}
print(Set([Bucket(), Bucket()]).count)

// A consuming parameter that is handed on ends in the callee.
final class Parcel { deinit { print("parcel ends") } }
func receive(_ parcel: consuming Parcel) {}
func forward(_ parcel: consuming Parcel) {
  receive(parcel)
  print("forwarded")
}
forward(Parcel())
