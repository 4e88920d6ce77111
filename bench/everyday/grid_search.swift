// Shortest paths and a game of life, on dictionaries and sets of points.
struct Point: Hashable {
  var x: Int
  var y: Int

  var neighbours: [Point] { [Point(x: x + 1, y: y), Point(x: x - 1, y: y), Point(x: x, y: y + 1), Point(x: x, y: y - 1)] }
}

func distances(from start: Point, walls: Set<Point>, size: Int) -> [Point: Int] {
  var found = [start: 0]
  var queue = [start]
  while !queue.isEmpty {
    let point = queue.removeFirst()
    for next in point.neighbours where (0..<size).contains(next.x) && (0..<size).contains(next.y) {
      if walls.contains(next) || found[next] != nil { continue }
      found[next] = found[point]! + 1
      queue.append(next)
    }
  }
  return found
}

func evolve(_ cells: Set<Point>) -> Set<Point> {
  var counts: [Point: Int] = [:]
  for cell in cells {
    for dx in -1...1 {
      for dy in -1...1 where dx != 0 || dy != 0 { counts[Point(x: cell.x + dx, y: cell.y + dy), default: 0] += 1 }
    }
  }
  return Set(counts.filter { $0.value == 3 || ($0.value == 2 && cells.contains($0.key)) }.keys)
}

var walls = Set((0..<6000).map { Point(x: $0 * $0 % 149, y: $0 * 37 % 151) })
var total = 0
for _ in 0..<40 {
  walls = evolve(walls)
  total += distances(from: Point(x: 75, y: 75), walls: walls, size: 150).values.reduce(0, +)
}
print(total, walls.count)
