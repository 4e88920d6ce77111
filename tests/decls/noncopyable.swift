// A noncopyable value is destroyed once, where its last owner gives it up.
struct Token: ~Copyable {
  var name: String
  var uses = 0 { didSet { print(name, "used") } }
  var label: String {
    get { name }
    set { name = newValue }
  }
  mutating func renew() { self = Token(name: name + "'") }
  consuming func spend() { print("spending", name) }
  deinit { print("deinit", name, uses) }
}

struct Descriptor: ~Copyable {
  let number: Int
  init(number: Int) { self.number = number }
  init?(checking number: Int) {
    if number < 0 { return nil }
    self.init(number: number)
  }
  init(failing: Bool) throws {
    if failing { throw Failure() }
    number = 9
  }
  consuming func detach() -> Int {
    let result = number
    discard self
    return result
  }
  deinit { print("closing", number) }
}
struct Failure: Error {}

struct Pair: ~Copyable {
  var first: Token
  var second: Token?
}

final class Holder {
  var token = Token(name: "held")
}

protocol Spendable: ~Copyable {
  consuming func spend()
}
extension Token: Spendable {}

func pass<T: ~Copyable>(_ value: consuming T) -> T { value }
func finish<T: Spendable & ~Copyable>(_ value: consuming T) {
  value.spend()
  print("finished")
}

func moves(_ flag: Bool) {
  var a = Token(name: "a")
  a.uses += 1
  a.label = "b"
  a.renew()
  let moved = pass(a)
  if flag { moved.spend() }
  print("end of moves")
}
moves(true)
moves(false)

func containers() {
  var pair = Pair(first: Token(name: "first"), second: Token(name: "second"))
  pair.second = nil
  print("cleared")
  let holder = Holder()
  holder.token.uses += 1
  holder.token = Token(name: "replacement")
  finish(Token(name: "generic"))
  let maybe = Descriptor(checking: 3)
  if let descriptor = maybe { print("detached", descriptor.detach()) }
  _ = try? Descriptor(failing: true)
  _ = try? Descriptor(failing: false)
  withExtendedLifetime(holder) { print("end of containers") }
}
containers()
