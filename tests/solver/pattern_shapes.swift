// A pattern chooses between overloads that differ in their result.
enum Side { case left, right }
func parts() -> (Int, Int) { (1, 2) }
func parts() -> (Int, Int, Int) { (3, 4, 5) }
func parts() -> Int { 6 }
func found() -> (Int, Int)? { (7, 8) }
func found() -> Int { 9 }
func side() -> Side { .left }
func side() -> Int { 0 }

func check() {
  let (first, second) = parts()
  let (_, (third, _, fifth)) = (0, parts())
  print(first, second, third, fifth)
  if case let (1, other) = parts() { print(other) }
  if case let (seventh, eighth)? = found() { print(seventh, eighth) }
  if case Side.left = side() { print("left") }
  let assumed: (Int, Int)! = (10, 11)
  let (tenth, eleventh) = assumed
  print(tenth, eleventh)
}
check()
