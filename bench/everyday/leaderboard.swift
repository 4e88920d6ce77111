// Ranks players in several orders, with the library's sort and with hand-written ones.
struct Player: Comparable {
  let name: String
  var score: Int
  var time: Double

  static func < (a: Player, b: Player) -> Bool { (b.score, a.time, a.name) < (a.score, b.time, b.name) }
}

func mergeSort<T: Comparable>(_ items: [T]) -> [T] {
  guard items.count > 1 else { return items }
  let left = mergeSort(Array(items[..<(items.count / 2)]))
  let right = mergeSort(Array(items[(items.count / 2)...]))
  var merged: [T] = []
  var (i, j) = (0, 0)
  while i < left.count && j < right.count {
    if right[j] < left[i] {
      merged.append(right[j])
      j += 1
    } else {
      merged.append(left[i])
      i += 1
    }
  }
  return merged + left[i...] + right[j...]
}

func insertionSort(_ values: inout [Int]) {
  for end in 1..<values.count {
    var index = end
    while index > 0 && values[index] < values[index - 1] {
      values.swapAt(index, index - 1)
      index -= 1
    }
  }
}

var players = (0..<20_000).map { Player(name: "player-\($0 * 7919 % 20_011)", score: $0 * 31 % 500, time: Double($0 * 13 % 97)) }
var total = 0
for round in 0..<6 {
  for index in players.indices { players[index].score = (players[index].score * 17 + index) % 500 }
  total += players.sorted()[round].score + mergeSort(players)[round].score
  total += players.sorted { $0.name < $1.name }[round].score
  var scores = players.prefix(3000).map(\.score)
  insertionSort(&scores)
  total += scores[1500]
}
print(total)
