// Seeded contents in every kind of collection, held against an array and against the laws of its protocols.
var state: UInt64 = 7
func random(below bound: Int) -> Int {
  state = state &* 6364136223846793005 &+ 1442695040888963407
  return Int(state >> 33) % bound
}
var checked = 0

/// Returns every index, the end included.
@discardableResult
func forward<C: Collection>(_ c: C, _ model: [C.Element]) -> [C.Index] where C.Element: Equatable {
  let all = Array(c.indices) + [c.endIndex]
  precondition(Array(c) == model && c.count == model.count && c.isEmpty == model.isEmpty && c.first == model.first)
  precondition(all.count == model.count + 1 && all[0] == c.startIndex && c.underestimatedCount <= model.count)
  for at in model.indices { precondition(c[all[at]] == model[at] && c.index(after: all[at]) == all[at + 1] && all[at] < all[at + 1]) }
  for _ in 0..<4 {
    let low = random(below: all.count), high = low + random(below: all.count - low), limit = low + random(below: all.count - low)
    precondition(c.distance(from: all[low], to: all[high]) == high - low && c.index(all[low], offsetBy: high - low) == all[high])
    precondition(c.index(all[low], offsetBy: high - low, limitedBy: all[limit]) == (high <= limit ? all[high] : nil))
    let slice = c[all[low]..<all[high]]
    precondition(slice.elementsEqual(model[low..<high]) && slice.count == high - low && slice.indices.elementsEqual(all[low..<high]))
  }
  checked += 1
  return all
}

func backward<C: BidirectionalCollection>(_ c: C, _ model: [C.Element]) where C.Element: Equatable {
  let all = forward(c, model)
  precondition(c.last == model.last && c.reversed().elementsEqual(model.reversed()))
  for at in model.indices { precondition(c.index(before: all[at + 1]) == all[at]) }
  let low = random(below: all.count), high = low + random(below: all.count - low), limit = random(below: high + 1)
  precondition(c.distance(from: all[high], to: all[low]) == low - high && c.index(all[high], offsetBy: low - high) == all[low])
  precondition(c.index(all[high], offsetBy: low - high, limitedBy: all[limit]) == (low >= limit ? all[low] : nil))
}

/// Bidirectional only when its base is, so its conformance to `Collection` knows nothing of that.
struct Wrapper<Base: Collection>: Collection {
  let base: Base
  var startIndex: Base.Index { base.startIndex }
  var endIndex: Base.Index { base.endIndex }
  subscript(i: Base.Index) -> Base.Element { base[i] }
  func index(after i: Base.Index) -> Base.Index { base.index(after: i) }
}
extension Wrapper: BidirectionalCollection where Base: BidirectionalCollection {
  func index(before i: Base.Index) -> Base.Index { base.index(before: i) }
}

let alphabet: [Character] = ["a", "Z", "é", "e\u{301}", "語", "👩‍👧", "\r\n", "🇫🇷", "\u{1112}\u{1161}\u{11AB}", "a"]
for round in 0..<150 {
  let model = (0..<round % 30).map { _ in random(below: 20) }
  let cut = random(below: model.count + 1), count = model.count
  func isSmall(_ n: Int) -> Bool { n < 14 }
  backward(model, model)
  backward(ContiguousArray(model), model)
  backward(model[cut...], Array(model.dropFirst(cut)))
  backward(Slice(base: model, bounds: 0..<cut), Array(model.prefix(cut)))
  backward(cut..<count, (0..<count).filter { $0 >= cut })
  backward(cut...count, (0..<count + 1).filter { $0 >= cut })
  backward(model.reversed(), model.indices.map { model[count - 1 - $0] })
  backward(repeatElement(1, count: cut), [Int](repeating: 1, count: cut))
  backward(model.lazy.map { -$0 }, model.map { -$0 })
  backward(model.lazy.filter(isSmall), model.filter(isSmall))
  backward(model.lazy.prefix(while: isSmall), Array(model.prefix(while: isSmall)))
  backward(model.lazy.drop(while: isSmall), Array(model.drop(while: isSmall)))
  backward(model.split(omittingEmptySubsequences: false) { !isSmall($0) }.joined(), model.filter(isSmall))
  backward(Wrapper(base: model), model)
  backward(AnyRandomAccessCollection(model), model)
  backward(model.enumerated().lazy.map { $0.offset }, Array(0..<count))
  precondition(model[model.indices(where: isSmall)].elementsEqual(model.filter(isSmall)))
  model.withUnsafeBufferPointer { backward($0, model) }

  var set = Set(model)
  set.subtract(model.prefix(cut))
  let dictionary = Dictionary(model.map { ($0, 1) }, uniquingKeysWith: +).filter { $0.key != cut }.mapValues { -$0 }
  forward(set, set.map { $0 })
  forward(dictionary.keys, dictionary.map { $0.key })
  forward(dictionary.values, dictionary.map { $0.value })
  for key in 0..<20 {
    precondition(set.contains(key) == (model.contains(key) && !model.prefix(cut).contains(key)))
    precondition(dictionary[key, default: 0] == (key == cut ? 0 : -model.count { $0 == key }))
  }

  // Set algebra, on sets and on range sets, against membership.
  let other = model.map { ($0 * 7 + cut) % 20 }
  let (a, b) = (Set(model), Set(other)), (r, s) = (RangeSet(model.map { $0..<$0 + 1 }), RangeSet(other.map { $0..<$0 + 1 }))
  let results: [(Set<Int>, RangeSet<Int>, (Bool, Bool) -> Bool)] = [
    (a.union(b), r.union(s), { $0 || $1 }), (a.intersection(b), r.intersection(s), { $0 && $1 }),
    (a.subtracting(b), r.subtracting(s), { $0 && !$1 }), (a.symmetricDifference(b), r.symmetricDifference(s), { $0 != $1 }),
  ]
  for (members, ranges, holds) in results {
    let expected = (0..<20).filter { holds(model.contains($0), other.contains($0)) }
    precondition(members.sorted() == expected && Array(ranges.ranges.joined()) == expected)
    precondition(zip(ranges.ranges, ranges.ranges.dropFirst()).allSatisfy { $0.upperBound < $1.lowerBound })
  }

  let characters = model.map { alphabet[$0 % alphabet.count] }, text = String(characters)
  let part = text.dropFirst(cut), rest = characters.dropFirst(cut)
  backward(text, characters)
  backward(part, Array(rest))
  backward(text.utf8, characters.flatMap { $0.utf8 })
  backward(part.utf8, rest.flatMap { $0.utf8 })
  backward(text.utf16, characters.flatMap { $0.utf16 })
  backward(part.utf16, rest.flatMap { $0.utf16 })
  backward(text.unicodeScalars, characters.flatMap { $0.unicodeScalars })
  backward(part.unicodeScalars, rest.flatMap { $0.unicodeScalars })
}
print(checked)
