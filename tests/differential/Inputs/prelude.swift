var checksum = 0, liveObjects = 0, farewells = 0, depth = 0, fuel = 0

func mix(_ a: Int, _ b: Int) -> Int { (a &* 31 &+ b) % 1_000_003 }
func note(_ value: Int) { checksum = mix(checksum, value) }

// Any function may call any other, so each asks first whether the program has run long enough.
func enter() -> Bool {
  if depth == 4 || fuel == 0 { return false }
  depth += 1
  fuel -= 1
  return true
}

func run(_ name: String, _ scenario: () throws -> Int) {
  fuel = 150
  do { note(try scenario()) } catch { note(-1) }
  print(name, checksum, farewells, "live", liveObjects)
}

class Counted {
  private var seal = 0x5EA1
  init() { liveObjects += 1 }
  deinit {
    if seal != 0x5EA1 { print("an object is freed twice") }
    seal = 0
    liveObjects -= 1
  }
}

enum Failure: Error { case plain, coded(Int), holding(Counted) }

final class Box<Value>: Counted {
  var value: Value
  init(_ value: Value) { self.value = value }
}

struct Pair<First, Second> {
  var first: First
  var second: Second
}

enum Either<First, Second> { case first(First), second(Second) }

protocol Holder {
  associatedtype Value
  var value: Value { get set }
}

extension Holder {
  func holding(_ new: Value) -> Self {
    var copy = self
    copy.value = new
    return copy
  }
}

extension Box: Holder {}

/// Copy-on-write by hand.
struct Shared<Value>: Holder {
  private var box: Box<Value>
  init(_ value: Value) { box = Box(value) }
  var value: Value {
    get { box.value }
    set { if isKnownUniquelyReferenced(&box) { box.value = newValue } else { box = Box(newValue) } }
  }
}

func pick<T>(_ condition: Bool, _ a: T, _ b: @autoclosure () -> T) -> T { condition ? a : b() }
func label(_ n: Int) -> String { "n\(n)" }
func join(_ a: String, _ b: String) -> String { a.utf8.count + b.utf8.count > 60 ? b : a + b }
func call<T, U>(_ argument: T, _ function: (T) throws -> U) rethrows -> U { try function(argument) }

func exchange<T>(_ place: inout T, _ value: T) -> T {
  defer { place = value }
  return place
}

extension Array {
  func at(_ index: Int) -> Element? { isEmpty ? nil : self[abs(index % count)] }
  mutating func push(_ element: Element) {
    if count < 5 { append(element) } else { self[1] = element }
  }
}
