// An `inout` parameter may be held by what ends before the call does.
func count(_ total: inout Int) {
  func add() { total += 1 }
  withoutActuallyEscaping(add) { escapable in
    for step in [escapable, escapable] { step() }
  }
}
func doubled(_ value: inout Int) async -> Int {
  async let twice = value * 2
  return await twice
}
struct Counter {
  var total = 4
  mutating func next() async -> Int {
    async let following = total + 1
    return await following
  }
}
var total = 1, counter = Counter()
count(&total)
print(total)
func later() async {
  var value = 21, counter = Counter()
  print(await doubled(&value), await counter.next())
}
await later()
