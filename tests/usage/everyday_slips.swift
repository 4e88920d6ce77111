// RUN: %apus -typecheck -parse-as-library -verify %s
// Slips in bodies that type-check.
enum Failure: Error { case early, late }
func fail() throws(Failure) {}
func failAnyhow() throws {}
@discardableResult func count() throws -> Int { 0 }
func handler() -> () -> Void { {} }
func run(_ body: () throws -> Void = { throw Failure.early }) rethrows { try body() }

// expected-error@+1 {{nothing catches what this may throw; add a 'catch' that takes any error}}
func each() { do { try fail() } catch .early {} catch .late {} }
// expected-error@+1 {{this call can throw, but it has no 'try', and nothing catches its error}}
func omitted() { run() }
// expected-error@+1 {{function is unused}}
func dropped() { handler() }
// expected-warning@+1 {{result of call to 'count()' is unused}}
func hidden() { try? count() }
// expected-warning@+1 {{an earlier case already matches every value}}
func shadowed() { do { try failAnyhow() } catch {} catch is Failure {} }

class Screen {
  var title = ""
  var action: () -> Void = {}
  // expected-error@+1 {{write 'self.' before reference to property 'title', to show that the closure captures 'self'}}
  lazy var label: () -> String = { title }
  lazy var length = { title.count }()
  // expected-error@+1 {{nothing catches what this may throw}}
  lazy var risky = try count()
  // expected-warning@+1 {{this setter reads 'size' but never 'newValue', its new value}}
  var size: Int { get { title.count } set { title = "\(size)" } }

  func connect() {
    // expected-warning@+1 {{capture 'self' was never used}}
    action = { [unowned self] in }
    action = { [weak self] in
      guard let self else { return }
      print(title)
      // expected-error@+1 {{write 'self.' before reference to property 'title', to show that the closure captures 'self'}}
      self.action = { print(title) }
    }
  }
}

struct Unique: ~Copyable {
  var name = ""
  // expected-error@+1 {{'discard' would leak this type's properties; each has to be plain data}}
  consuming func drop() { discard self }
  deinit {}
}

func patterns(text: String, flag: Bool, failure: Failure) {
  switch text {
  case "a": break
  // expected-warning@+1 {{an earlier case already matches '"a"'}}
  case "a": break
  default: break
  }
  switch flag {
  case true, false: break
  // expected-warning@+1 {{default will never be executed}}
  default: break
  }
  // expected-warning@+1 {{this pattern binds no names, so 'let' does nothing}}
  if case let .early = failure {}
}

func values(numbers: [Int]) {
  // expected-warning@+1 {{'printed' has the type '[()]', since its initial value gives nothing}}
  let printed = numbers.map { print($0) }
  _ = printed
  // expected-warning@+1 {{immutable value '_unused' is never used; remove it or assign to '_'}}
  let _unused = 1
}

func leaves() {
  return
  // expected-warning@+1 {{this is the value of the 'return' above it; indent it, or put ';' after 'return'}}
  print("value")
}

// expected-error@+1 {{this number is outside the range of 'Int'}}
func huge() -> Int { Int(1e30) }
// expected-error@+1 {{this number is outside the range of 'UInt'}}
func negative() -> UInt { UInt(-1.5) }
func fits() -> Int8 { Int8(127.9) }
// expected-warning@+1 {{'Float' cannot hold this number exactly, so it becomes 16777216}}
func rounded() -> Float { 16_777_217 }
// expected-warning@+1 {{'Float' cannot hold this number exactly, so it becomes inf}}
func infinite() -> Float { 1e50 }

func drain(_ stream: AsyncThrowingStream<Int, any Error>, _ quiet: AsyncStream<Int>) async throws {
  // expected-error@+1 {{this call can throw, so it needs 'try'}}
  for await _ in stream {}
  for try await _ in stream {}
  for await _ in quiet {}
}

public extension Int {
  // expected-warning@+1 {{this extension makes its members 'public' already}}
  public var twice: Int { self * 2 }
}
// expected-warning@+1 {{nothing keeps this object alive, since 'other' does not own it}}
class Orphan { weak var other: Orphan? = Orphan() }

func pass(_ failure: Result<Int, Failure>, _ number: Int) -> Int {
  switch (number, failure) {
  case (0, .success(let value)): fallthrough
  case (_, .success(let value)): return value
  default: break
  }
  switch number {
  case 0: return 1
  default: return 2
  }
  // expected-warning@+1 {{will never be executed}}
  return 3
}
