// Blocks that are freed in any order, and reused at other sizes, never overlap.
final class Cell {
  let number: Int
  init(_ number: Int) { self.number = number }
}

func run() {
  var state: UInt64 = 1
  func random(below bound: Int) -> Int {
    state = state &* 6364136223846793005 &+ 1442695040888963407
    return Int(state >> 33) % bound
  }

  var kept: [Cell] = []
  var isIntact = true
  for round in 1...4 {
    var cells = (0..<60_000).map { Cell($0) }
    for index in cells.indices { cells.swapAt(index, random(below: cells.count)) }
    kept += cells.filter { $0.number < 100 }
    isIntact = isIntact && cells.reduce(0) { $0 + $1.number } == 60_000 * 59_999 / 2
    cells = []

    var rows = [[Int]](repeating: [], count: 4000)
    for _ in 0..<10 * round {
      for index in rows.indices { rows[index].append(index) }
    }
    isIntact = isIntact && rows.indices.allSatisfy { index in rows[index].allSatisfy { $0 == index } }
  }
  print(isIntact, kept.reduce(0) { $0 + $1.number })
}
run()
