// Plays four-in-a-row by minimax, copying a board of optional enums for each move.
enum Player: CaseIterable {
  case red, yellow
  var opponent: Player { self == .red ? .yellow : .red }
}

struct Board: Hashable {
  static let columns = 7, rows = 6
  static let lines: [[(row: Int, column: Int)]] = {
    var lines: [[(row: Int, column: Int)]] = []
    for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
      for row in 0..<rows where row + down * 3 < rows {
        for column in 0..<columns where (0..<columns).contains(column + across * 3) {
          lines.append((0..<4).map { (step: Int) in (row + down * step, column + across * step) })
        }
      }
    }
    return lines
  }()

  var cells = [[Player?]](repeating: [Player?](repeating: nil, count: columns), count: rows)
  var turn = Player.red

  var moves: [Int] { (0..<Board.columns).filter { cells[Board.rows - 1][$0] == nil } }

  func playing(_ column: Int) -> Board {
    var next = self
    next.cells[cells.firstIndex { $0[column] == nil }!][column] = turn
    next.turn = turn.opponent
    return next
  }

  var score: Int {
    Board.lines.reduce(0) { total, line in
      let pieces = line.compactMap { cells[$0.row][$0.column] }
      guard let owner = pieces.first, !pieces.contains(owner.opponent) else { return total }
      return total + [0, 1, 5, 25, 10_000][pieces.count] * (owner == turn ? 1 : -1)
    }
  }
}

var known: [Board: Int] = [:]
func value(of board: Board, depth: Int) -> Int {
  if let value = known[board] { return value }
  let score = board.score
  let result = depth == 0 || abs(score) > 5000 ? score : board.moves.map { -value(of: board.playing($0), depth: depth - 1) }.max() ?? 0
  known[board] = result
  return result
}

var board = Board(), played: [Int] = []
for _ in 0..<20 where abs(board.score) < 5000 {
  known.removeAll()
  let ranked = board.moves.map { (move: $0, value: value(of: board.playing($0), depth: 4)) }
  played.append(ranked.min { $0.value < $1.value }!.move)
  board = board.playing(played.last!)
}
print(played, board.score)
