// RUN: %apus -typecheck -parse-as-library -verify %s
// Where a declaration's type may hold one that cannot be copied.
struct Handle: ~Copyable {}
struct Pair<Value> {}

func fine(_ one: borrowing Handle?, _ many: UnsafeMutableBufferPointer<Handle>, _ kind: Handle.Type) {}
// expected-error@+1 {{'[Handle]' needs to copy 'Handle', which cannot be copied}}
func list(_ handles: [Handle]) {}
// expected-error@+1 {{'Pair<Handle>' needs to copy 'Handle', which cannot be copied}}
func pair(_ handles: Pair<Handle>) {}
// expected-error@+1 {{'(Handle, Int)' needs to copy 'Handle', which cannot be copied}}
func two() -> (Handle, Int) { fatalError() }
// expected-error@+1 {{a subscript's index has to be copyable}}
struct Table { subscript(handle: Handle) -> Int { 0 } }
// expected-error@+1 {{an enum that cannot be copied cannot be 'indirect'}}
indirect enum Chain: ~Copyable { case link(Chain), end }
// expected-error@+1 {{instance method 'appendInterpolation' requires that 'Handle' conform to 'Copyable'}}
func show(_ handle: borrowing Handle) -> String { "\(handle)" }

struct Ticket: ~Copyable {}
protocol Punchable: ~Copyable {}
func punch<T: Punchable & ~Copyable & Sendable>(_: borrowing T, then: (borrowing T) -> Void) {}
// expected-error@+1 {{'T' is '~Copyable', but only a copyable type can meet its other requirements}}
func compare<T: ~Copyable>(_: borrowing T) where T: Equatable {}
// expected-error@+1 {{'~Copyable' is joined to something that only a copyable type can be}}
func show(_: borrowing any CustomStringConvertible & ~Copyable) {}
// expected-error@+1 {{'Ticket' cannot be copied, so mark this parameter 'borrowing', 'consuming' or 'inout'}}
typealias Inspector = (Ticket) -> Void
