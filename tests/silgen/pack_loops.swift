// Loops over packs are ordinary loops: they nest, yield, initialise and consume.
func grid<each T: Equatable>(_ values: repeat each T) {
  for row in repeat each values {
    for column in repeat [each values] { print(row, column, row == row, type(of: column)) }
  }
}
grid(1, "x")
grid()

func joined<each S: Sequence, each E>(_ lists: repeat each S, last: repeat each E) where repeat (each S).Element == each E {
  for (list, item) in repeat (each lists, each last) {
    for other in repeat each last {
      func show<Tag>(_ tag: Tag) { print(tag, Array(list) + [item], other) }
      show(other is Int)
    }
  }
}
joined([1], [true], last: 2, false)

func delayed<each T>(_ values: repeat (each T)?) -> [() -> String] {
  var steps: [() -> String] = []
  for case let value? in repeat each values { steps.append { "\(value): \(type(of: value))" } }
  return steps
}
print(delayed(1, nil as Bool?, "z").map { $0() })

struct Tally<each T> {
  var count: Int
  let values: (repeat each T)
  init(_ values: repeat each T) {
    count = 0
    for _ in repeat each values { count += 1 }
    self.values = (repeat each values)
  }
  var countIfText: Int {
    get { count }
    _modify {
      for value in repeat each values {
        guard value is String else { continue }
        defer { print("changed for", value) }
        yield &count
        return
      }
      var ignored = 0
      yield &ignored
    }
  }
}
var tally = Tally(1, "a", "b")
tally.countIfText += 10
print(tally.count)

struct Ticket: ~Copyable { deinit { print("returned") } }
struct Refusal: Error {}
func spend<each T>(_ ticket: consuming Ticket, on values: repeat each T) throws {
  for value in repeat each values {
    if value is Bool { throw Refusal() }
    guard value is String else { continue }
    _ = consume ticket
    return print("spent on", value)
  }
  print("kept")
}
try spend(Ticket(), on: 1, "a", true)
try spend(Ticket(), on: 1)
print((try? spend(Ticket(), on: 1, true)) == nil)

func nest<each T>(_ depth: Int, _ values: repeat each T) {
  if depth > 0 { return nest(depth - 1, repeat [each values]) }
  for value in repeat each values { print(value, type(of: value)) }
}
nest(5, 1, "a")
// RUN: %apus -suppress-warnings -emit-sil %s -o %t.sil && %apus -suppress-warnings -emit-sil %t.sil | diff %t.sil -
// RUN: sed '/"_packNext"/{n;n;s/cond_br %%[0-9]*, \(bb[0-9]*\).*/br \1/}' %t.sil > %t.cut.sil
// RUN: not %apus -suppress-warnings -emit-sil %t.cut.sil 2>&1 | grep "must branch on its block's '_packNext'"
