// RUN: %apus -typecheck -verify %s
enum Fault: Error { case small, large }
func risky() throws -> Int { throw Fault.small }
func typed() throws(Fault) -> Int { throw .large }

func marking() throws -> Int {
  let covered = try risky() + risky()
  let bare = risky()  // expected-error {{this call can throw, so it needs 'try'}}
  let needless = try covered + 1  // expected-warning {{no calls to throwing functions}}
  return try bare + needless + "\(risky())".count
}

func handling() -> Int {
  _ = try? risky()
  _ = try! risky()
  _ = try risky()  // expected-error {{nothing catches what this may throw}}
  _ = risky()  // expected-error {{it has no 'try', and the error is not handled}}
  do { return try risky() } catch { print(error) }
  do { return try risky() } catch is Fault {}  // expected-error {{its error may get past every 'catch'}}
  do { print(1) } catch {}  // expected-warning {{'catch' block is unreachable}}
  throw Fault.small  // expected-error {{the enclosing function is not declared 'throws'}}
}

func cleaning() throws {
  defer { _ = try risky() }  // expected-error {{a defer body cannot throw}}
  print(1)
}

func forward(_ body: () throws -> Int) rethrows -> Int {
  do { return try body() } catch Fault.small { throw Fault.large }
}

func forwardMore(_ body: () throws -> Int) rethrows -> Int {
  _ = try forward(body)
  _ = try forward { try body() + 1 }
  return try risky()  // expected-error {{may only throw if its parameter does}}
}

func rethrowing() -> Int {
  _ = forward { 1 }
  _ = [1].map { $0 + 1 }
  return forward(risky)  // expected-error {{it is not marked with 'try'}}
}

func quiet(_ value: @autoclosure () -> Int) {}
func autoclosures(_ flag: Bool) throws -> Bool {
  quiet(try risky())  // expected-error {{executed in a non-throwing autoclosure}}
  return try flag && risky() > 0
}

func narrow() throws(Fault) -> Int {
  _ = try typed()
  return try risky()  // expected-error {{'any Error' cannot be converted to error type 'Fault'}}
}

struct Holder {
  var early = try risky()  // expected-error {{cannot be thrown out of a property initializer}}
  var checked: Int { get throws { try risky() } }
  func read() throws -> Int { checked }  // expected-error {{property access can throw but is not marked}}
}
