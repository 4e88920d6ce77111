// A buffer that is shared never looks unique, wherever the other reference is kept.
final class Holder {
  var values = [1, 2, 3]
  var snapshots: [[Int]] = []
  func snapshot() { snapshots.append(values) }

  func bump() {
    for index in 0..<3 {
      values[index] += 1
      snapshot()
    }
  }
}

func copiedBeforeLoop() {
  var values = [1, 2, 3]
  let before = values
  for index in 0..<3 { values[index] = 0 }
  print(before, values)
}

func copiedInLoop() {
  var values = [1, 2, 3]
  var previous = values
  var total = 0
  for index in 0..<3 {
    values[index] *= 10
    total += previous[index]
    previous = values
  }
  print(total, previous)
}

func readAcrossWrite(_ values: inout [Int]) -> Int {
  var total = 0
  for index in 0..<3 {
    let old = values
    values[index] = -1
    total += old[index]
  }
  return total
}

func iteratedWhileChanged() {
  var values = [1, 2, 3]
  for value in values {
    values[2] = 100
    values.append(value)
  }
  print(values)
}

func nested() {
  var grid = [[Int]](repeating: [0, 0], count: 2)
  let row = grid[0]
  for i in 0..<2 { for j in 0..<2 { grid[i][j] = i * 2 + j } }
  print(row, grid)
}

func elementOutlivesSlot() {
  var names = ["the first name, which is long \(1)", "the second name, which is long \(2)"]
  let first = names[0]
  names[0] = "short"
  let second = names[1]
  names.removeAll()
  print(first, second)
}

func changedByClosure() {
  var values = [1, 2, 3]
  var seen: [[Int]] = []
  let record = { seen.append(values) }
  for index in 0..<3 {
    values[index] = 9
    record()
  }
  print(seen)
}

final class Storage { var value = 0 }

func uniqueness() {
  var storage = Storage()
  print(isKnownUniquelyReferenced(&storage))
  let other = storage
  print(isKnownUniquelyReferenced(&storage))
  other.value += 1
  print(storage.value, other.value)
}

copiedBeforeLoop()
copiedInLoop()
var shared = [4, 5, 6]
print(readAcrossWrite(&shared), shared)
iteratedWhileChanged()
nested()
elementOutlivesSlot()
changedByClosure()
uniqueness()
let holder = Holder()
holder.bump()
print(holder.snapshots)
