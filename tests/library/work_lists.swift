// Emptying the front of a large table, between other changes, never hides an entry from `startIndex`.
var seed: UInt64 = 1
func random(_ bound: Int) -> Int {
  seed = seed &* 6364136223846793005 &+ 1442695040888963407
  return Int(seed >> 33) % bound
}

for size in [700, 3000, 20_000] {
  var work = Set(0..<size), isListed = [Bool](repeating: true, count: size), copies = [work]
  var popped = 0, added = 0
  while let first = work.first {
    if popped % 97 == 0 { precondition(first == work.first { _ in true }) }
    precondition(work.popFirst() == first && isListed[first])
    isListed[first] = false
    popped += 1
    if popped % 5000 == 0 { copies = [work] }
    guard random(10) < 7, case let other = random(size), work.insert(other).inserted else { continue }
    isListed[other] = true
    added += 1
  }
  print(popped - added, isListed.contains(true), copies.count)
}

// A list that stays the same size is rebuilt now and then, and its copies keep their own order.
var steady = Set(0..<200_000), sum = 0
let before = steady
var table = Dictionary(uniqueKeysWithValues: zip(0..<2000, 0...))
for next in 200_000..<600_000 {
  sum += steady.popFirst()!
  steady.insert(next)
}
for next in 2000..<30_000 {
  _ = table.popFirst()
  table[next] = next
}
var copy = table
copy[-1] = -1
let negated = table.mapValues { -$0 }
print(steady.reduce(sum, +), before.count, table.allSatisfy { copy[$0.key] == $0.value && negated[$0.key] == -$0.value })
