// An access is still known to be in progress after its task has suspended.
final class Cell { var value = 0 }
func bump(_ value: inout Int, meanwhile: () async -> Void) async {
  await meanwhile()
  value += 1
}
func overlap(_ cell: Cell, _ other: Cell) async {
  await bump(&cell.value) {
    try? await Task.sleep(nanoseconds: 1000)
    other.value += 1
  }
}
let cell = Cell()
await overlap(cell, Cell())
print(cell.value)
await overlap(cell, cell)
