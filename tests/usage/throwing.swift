// RUN: %apus -typecheck -verify %s
enum Fault: Error { case small, large }
func risky() throws -> Int { throw Fault.small }
func typed() throws(Fault) -> Int { throw .large }

func marking() throws -> Int {
  let covered = try risky() + risky()
  // expected-error@+1 {{this call can throw, so it needs 'try'}}
  let bare = risky()
  // expected-warning@+1 {{nothing under this 'try' can throw}}
  let needless = try covered + 1
  return try bare + needless + "\(risky())".count
}

func handling() -> Int {
  _ = try? risky()
  _ = try! risky()
  // expected-error@+1 {{nothing catches what this may throw}}
  _ = try risky()
  // expected-error@+1 {{this call can throw, but it has no 'try', and nothing catches its error}}
  _ = risky()
  do { return try risky() } catch { print(error) }
  // expected-error@+1 {{nothing catches what this may throw; add a 'catch' that takes any error}}
  do { return try risky() } catch is Fault {}
  // expected-warning@+1 {{this 'catch' never runs, since nothing in the 'do' can throw}}
  do { print(1) } catch {}
  // expected-error@+1 {{this function is not marked 'throws', so it must catch what it throws}}
  throw Fault.small
}

func cleaning() throws {
  // expected-error@+1 {{this call can throw, but nothing may be thrown from a defer body}}
  defer { _ = try risky() }
  print(1)
}

func forward(_ body: () throws -> Int) rethrows -> Int {
  do { return try body() } catch Fault.small { throw Fault.large }
}

func forwardMore(_ body: () throws -> Int) rethrows -> Int {
  _ = try forward(body)
  _ = try forward { try body() + 1 }
  _ = try forward { try risky() }  // As in swiftc, a closure that is written here is taken on trust.
  // expected-error@+1 {{this call can throw, but a 'rethrows' function may throw only when one of its closure arguments has}}
  return try risky()
}

func rethrowing() -> Int {
  _ = forward { 1 }
  _ = [1, 2].sorted(by: Bool.random() ? (<) : (>))
  _ = [1].map { $0 + 1 }
  // expected-error@+1 {{this call can throw, but it has no 'try', and nothing catches its error}}
  return forward(risky)
}

func quiet(_ value: @autoclosure () -> Int) {}
func autoclosures(_ flag: Bool) throws -> Bool {
  // expected-error@+1 {{this call can throw, but the autoclosure that it is in cannot}}
  quiet(try risky())
  return try flag && risky() > 0
}

func narrow() throws(Fault) -> Int {
  _ = try typed()
  // expected-error@+1 {{this throws 'any Error', but only 'Fault' may be thrown here}}
  return try risky()
}

struct Holder {
  // expected-error@+1 {{this call can throw, but nothing may be thrown from a property initializer}}
  var early = try risky()
  var checked: Int { get throws { try risky() } }
  // expected-error@+1 {{this property access can throw, so it needs 'try'}}
  func read() throws -> Int { checked }
}

func partlyCaught() {
  // expected-error@+1 {{this error may get past every 'catch'; add one that takes any error}}
  do { throw Fault.small } catch Fault.large {}
}

enum Outage: Error { case total }
func passedOn() throws(Outage) {
  // expected-error@+1 {{'Fault' may get past every 'catch', but only 'Outage' may be thrown here}}
  do { _ = try typed() } catch .large {}
}

func fail() throws { throw Outage.total }
func withDefault(_ body: () throws -> Void = fail) rethrows { try body() }
func withNil(_ body: (() throws -> Void)? = nil) rethrows { try body?() }
func leavingOut() throws {
  withDefault()  // expected-error {{this call can throw, so it needs 'try'}}
  withDefault {}
  withNil()
}
