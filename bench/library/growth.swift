// Checks documented complexity: times each operation at a usual size and at ten times that, in processor time.
// Linear work grows about 10 times, up to 40 once it outgrows a cache, and quadratic work 100 times.
// Build it with `apus -O` and run it. It fails if anything grows more than 70 times.
import Glibc

var failed = false

func measure(_ name: String, size: Int = 100_000, _ work: (Int) -> Int) {
  let times = [size, size * 10].map { size in
    (0..<3).map { _ in
      let start = clock()
      precondition(work(size) > 0)
      return max(clock() - start, 1)
    }.min()!
  }
  let growth = Double(times[1]) / Double(times[0])
  failed = failed || growth > 70
  print(name, "at", size, "takes", times[0], "µs, and at ten times that", times[1], "µs:", (growth * 10).rounded() / 10, "times")
}

func appending<C: RangeReplaceableCollection>(_ element: C.Element, to _: C.Type) -> (Int) -> Int {
  { size in
    var collection = C()
    for _ in 0..<size / 2 {
      collection.append(element)
      collection += CollectionOfOne(element)
    }
    return collection.count
  }
}
measure("appending to an array", appending(1, to: [Int].self))
measure("appending to a slice", appending(1, to: ArraySlice<Int>.self))
measure("appending to a string", appending("é", to: String.self))
measure("appending to a substring", appending("é", to: Substring.self))
measure("appending to scalars", appending("é", to: String.UnicodeScalarView.self))
measure("appending to an array in a dictionary") { size in
  var groups = [0: [0]]
  for value in 0..<size {
    groups[0]!.append(value)
    groups[1, default: []].append(value)
    groups.values[groups.startIndex].append(value)
  }
  return groups[0]!.count
}

func queueing<C: RangeReplaceableCollection>(_ element: C.Element, in _: C.Type) -> (Int) -> Int where C.SubSequence == C {
  { size in
    var queue = C(repeating: element, count: size)
    for _ in 0..<size * 2 { queue.append(queue.removeFirst()) }
    var drained = 0
    while queue.popFirst() != nil { drained += 1 }
    return drained
  }
}
measure("a slice as a queue", queueing(1, in: ArraySlice<Int>.self))
measure("a substring as a queue", queueing("é", in: Substring.self))
measure("a slice as a stack") { size in
  var stack = Array(0..<size)[...]
  for value in 0..<size {
    stack.removeLast()
    stack.append(value)
  }
  return stack.count
}

measure("copying a dictionary into another") { size in
  var copy: [Int: Int] = [:]
  for (key, value) in Dictionary(uniqueKeysWithValues: zip(0..<size, 0...)) { copy[key] = value }
  return copy.count
}
for (pattern, shift) in [("consecutive keys", 0), ("multiples of 2^16", 16), ("multiples of 2^32", 32), ("multiples of 2^43", 43)] {
  measure(pattern) { size in
    var table: [Int: Int] = [:]
    for value in 0..<size { table[value << shift] = value }
    return (0..<size).count { table[$0 << shift] != nil }
  }
}
measure("whole numbers as floating-point keys") { size in Set((0..<size).lazy.map(Double.init)).count }
measure("draining a set") { size in
  var members = Set(0..<size)
  var drained = 0
  while members.popFirst() != nil { drained += 1 }
  return drained
}
measure("a set as a work list") { size in
  var members = Set(0..<size)
  var drained = 0
  while members.popFirst() != nil {
    drained += 1
    if drained % 2 == 0 { members.insert(-drained) }
  }
  return drained
}

measure("popping the first of a set between insertions") { size in
  var work = Set(0..<size)
  for next in size..<size * 3 { work.insert(next + work.popFirst()!.signum()) }
  return work.count
}
measure("reducing with + and union") { size in
  (0..<size).reduce([]) { $0 + [$1] }.count + (0..<size).reduce(Set<Int>()) { $0.union([$1]) }.count
}
measure("searching for a long run") { size in
  (repeatElement(1, count: size) + [2]).firstRange(of: repeatElement(1, count: size / 4) + [2])!.count
}
measure("appending to each word of a text") { size in
  String(repeating: "word ", count: size).split(separator: " ").map { $0 + "!" }.count
}

let orders: [(String, (Int, Int) -> Int)] = [
  ("ordered", { index, _ in index }), ("reversed", { index, _ in -index }), ("equal", { _, _ in 1 }),
  ("rising and falling", { index, size in min(index, size - index) }), ("saw-toothed", { index, _ in index % 100 }),
]
for (order, value) in orders { measure("sorting \(order) input") { size in (0..<size).map { value($0, size) }.sorted().count } }

for (kind, sample) in [("ASCII", "word "), ("mixed", "é語e\u{301}😀 "), ("flag", "🇫🇷🇩🇪🇮🇹🇯🇵🇧🇷")] {
  func text(_ size: Int) -> String { String(repeating: sample, count: size / 5) }
  measure("walking \(kind) text by index") { size in
    let text = text(size)
    return text.indices.count { text[$0] != " " }
  }
  measure("walking \(kind) text by UTF-16 offset") { size in
    let units = text(size).utf16
    return (0..<size).count { $0 < units.count && units[units.index(units.startIndex, offsetBy: $0)] != 32 }
  }
  // Each flag depends on all those before it.
  if kind != "flag" { measure("walking \(kind) text backwards") { size in text(size).reversed().count { $0 != " " } } }
}

final class Node {
  var next: Node?
  init(next: Node?) { self.next = next }
}
indirect enum List { case end, link(Int, List) }
measure("releasing linked lists") { size in
  var (head, list) = (Node(next: nil), List.end)
  for value in 0..<size { (head, list) = (Node(next: head), .link(value, list)) }
  return head.next == nil ? 0 : MemoryLayout.size(ofValue: list)
}

exit(failed ? 1 : 0)
