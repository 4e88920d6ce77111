// A social graph of sets: work lists, friends of friends, cliques and a topological order.
var seed: UInt64 = 3
func random(_ bound: Int) -> Int {
  seed = seed &* 6364136223846793005 &+ 1442695040888963407
  return Int(seed >> 33) % bound
}

let size = 60_000
var friends = [Set<Int>](repeating: [], count: size)
for person in 0..<size {
  for _ in 0..<4 {
    let other = (person + 1 + random(random(10) == 0 ? size - 1 : 12)) % size
    friends[person].insert(other)
    friends[other].insert(person)
  }
}

// Spreads the lowest label through the graph, in whatever order the work list gives.
var labels = (0..<size).map { $0 % 3 }, work = Set(0..<size)
while let person = work.popFirst() {
  for friend in friends[person] where labels[friend] > labels[person] {
    labels[friend] = labels[person]
    work.insert(friend)
  }
}
print(labels.reduce(0, +))

let suggestions = (0..<size / 4).map { person in
  friends[person].reduce(into: Set<Int>()) { $0.formUnion(friends[$1]) }.subtracting(friends[person]).count
}
print(suggestions.reduce(0, +))

func cliques(_ candidates: Set<Int>, _ excluded: Set<Int>) -> Int {
  if candidates.isEmpty { return excluded.isEmpty ? 1 : 0 }
  var candidates = candidates, excluded = excluded, found = 0
  for person in candidates.sorted() {
    found += cliques(candidates.intersection(friends[person]), excluded.intersection(friends[person]))
    candidates.remove(person)
    excluded.insert(person)
  }
  return found
}
print((0..<size / 4).reduce(0) { sum, person in sum + cliques(friends[person].filter { $0 > person }, friends[person].filter { $0 < person }) })
