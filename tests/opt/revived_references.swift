// A loop may make a second strong reference to an object from a weak or an unmanaged one.
final class Box {}
var kept: Box?
weak var watched: Box?
@inline(never) func keep() { kept = watched }

@inline(never) func uniqueTurns(_ box: inout Box, _ turns: Int, share: () -> Void) -> Int {
  var found = 0
  for turn in 0..<turns {
    if isKnownUniquelyReferenced(&box) { found += 1 }
    if turn == 3 { share() }
  }
  return found
}

func run() {
  var first = Box(), second = Box(), third = Box(), other: Box?
  watched = first
  print(uniqueTurns(&first, 10) { keep() })
  weak var near = second
  print(uniqueTurns(&second, 10) { other = near })
  let unmanaged = Unmanaged.passUnretained(third)
  print(uniqueTurns(&third, 10) { other = unmanaged.takeUnretainedValue() }, other === third)
  near = nil
}
run()
