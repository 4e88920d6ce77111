// The sort is stable on every shape of input, and loses nothing when its predicate throws or lies.
var state: UInt64 = 3
func random(below bound: Int) -> Int {
  state = state &* 6364136223846793005 &+ 1442695040888963407
  return Int(state >> 33) % bound
}

let shapes: [(Int) -> Int] = [{ $0 }, { -$0 }, { -$0 / 3 }, { $0 % 17 }, { _ in random(below: 5) }, { _ in random(below: 9999) }]
var checked = 0
for count in Array(0...40) + [100, 1000, 4097, 9001] {
  for shape in shapes {
    let items = (0..<count).map { (key: shape($0), position: $0) }
    let sorted = items.sorted { $0.key < $1.key }
    precondition(sorted.count == count && zip(sorted, sorted.dropFirst()).allSatisfy { $0 < $1 })
    checked += count
  }
}
print(checked)

var comparisons = 0
_ = (0..<5000).sorted { comparisons += 1; return $0 < $1 }
print("ordered input takes one pass:", comparisons < 5000)

struct Stop: Error {}
let names = (0..<300).map { _ in "a name too long to be small \(random(below: 1000))" }
for limit in [0, 10, 700, 1500] {
  var subject = names
  var calls = 0
  do {
    try subject.sort { calls += 1; if calls > limit { throw Stop() }; return $0 < $1 }
  } catch { print("stopped", subject.sorted() == names.sorted()) }
}
print(names.sorted { _, _ in random(below: 2) == 0 }.sorted() == names.sorted())
let many = Array(0..<9000)
print(many.sorted { _, _ in random(below: 2) == 0 }.sorted() == many)
