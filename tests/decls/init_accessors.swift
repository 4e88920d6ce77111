struct Angle {
  var degrees: Double
  var radians: Double {
    @storageRestrictions(initializes: degrees)
    init(initialValue) { degrees = initialValue * 60 }
    get { degrees / 60 }
    set {
      print("set")
      degrees = newValue * 60
    }
  }
}
var angle = Angle(radians: 2)
angle.radians = 3
print(angle.degrees)

struct Logged {
  var log: [String]
  private let first: Int
  private var second: Int
  var pair: (Int, Int) = (7, 8) {
    @storageRestrictions(initializes: first, second)
    init {
      let second = newValue.1 * 2
      self.second = second
      if newValue.0 < 0 {
        first = 0
        return
      }
      first = newValue.0
    }
    get { (first, second) }
  }
  var note: String {
    @storageRestrictions(accesses: log)
    init { log.append("init \(newValue)") }
    get { log.last ?? "" }
    set { log.append("set \(newValue)") }
  }
}
print(Logged(log: [], note: "a").pair, Logged(log: ["x"], pair: (-1, 1), note: "b"))

class Box<Value> {
  private var storage: [Value]
  var value: Value {
    @storageRestrictions(initializes: storage)
    init { storage = [newValue] }
    get { storage[storage.count - 1] }
    set { storage.append(newValue) }
  }
  init(storage: Value, again: Bool) {
    value = storage
    if again { value = storage }
    print(self.storage)
  }
}
_ = Box(storage: "s", again: false)
_ = Box(storage: 1, again: true)

final class Counter {
  var raw: Int
  var count: Int = 4 {
    @storageRestrictions(initializes: raw)
    init { raw = newValue + 1 }
    get { raw - 1 }
  }
}
print(Counter().raw)

// A wrapper is made afresh until `self` is whole, and only then set.
@propertyWrapper struct Noisy {
  var wrappedValue: Int { didSet { print("didSet") } }
  init(wrappedValue: Int) {
    print("make", wrappedValue)
    self.wrappedValue = wrappedValue
  }
}
struct Holder {
  @Noisy var wrapped: Int
  var other: Int
  init() {
    wrapped = 1
    wrapped = 2
    other = 0
    wrapped = 3
  }
}
_ = Holder()

struct Buffer {
  let base = UnsafeMutablePointer<Int>.allocate(capacity: 2)
  subscript(index: Int) -> Int {
    unsafeAddress { UnsafePointer(base + index) }
    nonmutating unsafeMutableAddress {
      precondition(index < 2)
      return base + index
    }
  }
}
let buffer = Buffer()
buffer[1] = 5
buffer[1] += 1
print(buffer[1])
buffer.base.deallocate()
