// The shortest script of removals and insertions, by Myers's algorithm in linear space.
//
// A point is an offset in the old sequence and one in the new. A removal moves right, an insertion down, and a match
// along a diagonal. Two searches spread from opposite corners until they meet; each half is then solved by itself.
// The order of the search breaks ties between equally short scripts, and is chosen to agree with swiftc's results.

struct _EditScript {
  struct Point {
    var x: Int
    var y: Int
  }

  /// Offsets, in order.
  var removals: [Int] = []
  var insertions: [Int] = []

  /// By diagonal plus `centre`: the greatest `x` that the forward search has reached, and the least `y` of the other.
  var furthest: [Int]
  var earliest: [Int]
  let centre: Int

  init(oldCount: Int, newCount: Int) {
    centre = (oldCount + newCount) / 2 + 2
    furthest = Array<Int>(repeating: 0, count: centre * 2 + 1)
    earliest = furthest
  }

  mutating func compare(_ first: Point, _ last: Point, _ matches: (Int, Int) -> Bool) {
    let start = first.slidForwards(to: last, matches)
    let end = last.slidBackwards(to: start, matches)
    if start.x == end.x || start.y == end.y {
      removals.append(contentsOf: start.x..<end.x)
      insertions.append(contentsOf: start.y..<end.y)
      return
    }
    let (before, edit, after) = middle(start, end, matches)
    compare(start, before, matches)
    if after.x - before.x > after.y - before.y { removals.append(edit.x) } else { insertions.append(edit.y) }
    compare(after, end, matches)
  }

  /// The stretch on which the searches meet: one edit, and the matches beside it.
  mutating func middle(_ start: Point, _ end: Point, _ matches: (Int, Int) -> Bool) -> (before: Point, edit: Point, after: Point) {
    let skew = (end.x - start.x) - (end.y - start.y)
    let shift = start.x - start.y
    furthest[centre + 1] = start.x
    earliest[centre + 1] = end.y
    var edits = 0
    while true {
      for diagonal in stride(from: edits, through: -edits, by: -2) {
        let slot = centre + diagonal
        let inserts = diagonal == -edits || (diagonal != edits && furthest[slot - 1] < furthest[slot + 1])
        let x = inserts ? furthest[slot + 1] : furthest[slot - 1] + 1
        let y = x - shift - diagonal
        let reached = Point(x: x, y: y).slidForwards(to: end, matches)
        furthest[slot] = reached.x
        if skew & 1 == 1 && abs(diagonal - skew) < edits && reached.y >= earliest[slot - skew] {
          let before = inserts ? Point(x: x, y: y - 1) : Point(x: x - 1, y: y)
          return (before: before, edit: before, after: reached)
        }
      }
      for diagonal in stride(from: edits, through: -edits, by: -2) {
        let slot = centre + diagonal
        let removes = diagonal == -edits || (diagonal != edits && earliest[slot - 1] > earliest[slot + 1])
        let y = removes ? earliest[slot + 1] : earliest[slot - 1] - 1
        let edit = Point(x: y + shift + diagonal + skew, y: y)
        let reached = edit.slidBackwards(to: start, matches)
        earliest[slot] = reached.y
        if skew & 1 == 0 && abs(diagonal + skew) <= edits && reached.x <= furthest[slot + skew] {
          return (before: reached, edit: edit, after: removes ? Point(x: edit.x + 1, y: y) : Point(x: edit.x, y: y + 1))
        }
      }
      edits += 1
    }
  }
}

extension _EditScript.Point {
  @inline(__always)
  func slidForwards(to end: Self, _ matches: (Int, Int) -> Bool) -> Self {
    var point = self
    while point.x < end.x && point.y < end.y && matches(point.x, point.y) { point = Self(x: point.x &+ 1, y: point.y &+ 1) }
    return point
  }

  @inline(__always)
  func slidBackwards(to start: Self, _ matches: (Int, Int) -> Bool) -> Self {
    var point = self
    while point.x > start.x && point.y > start.y && matches(point.x &- 1, point.y &- 1) { point = Self(x: point.x &- 1, y: point.y &- 1) }
    return point
  }
}
