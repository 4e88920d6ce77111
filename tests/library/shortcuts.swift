// Operations with a quicker path for some inputs agree with the general one.
import Glibc

var seed: UInt64 = 9
func random(_ bound: Int) -> Int {
  seed = seed &* 6364136223846793005 &+ 1442695040888963407
  return Int(seed >> 33) % bound
}

let edges: [Double] = [0, -0.0, 1, -1, 0.5, 360, -720, 0x1p52, 0x1p52 - 0.5, 0x1p23, 1e300, .leastNonzeroMagnitude, .infinity, .nan]
let numbers = edges + (0..<100).map { _ in Double(random(2_000_000) - 1_000_000) / [1, 7, 1000, 1e-7][random(4)] }
for x in numbers {
  for y in numbers {
    let wide = x.truncatingRemainder(dividingBy: y)
    precondition(wide.bitPattern == fmod(x, y).bitPattern || (wide.isNaN && fmod(x, y).isNaN))
    let (narrow, model) = (Float(x).truncatingRemainder(dividingBy: Float(y)), fmodf(Float(x), Float(y)))
    precondition(narrow.bitPattern == model.bitPattern || (narrow.isNaN && model.isNaN))
  }
}

// Text is not cheap to copy, so it is the model.
for count in 0..<70 {
  let values = (0..<count).map { _ in random(10) }, bound = random(11)
  let model = values.map { String($0) }.filter { Int($0)! < bound }.map { Int($0)! }
  var (whole, slice) = (values, ([0] + values).dropFirst())
  whole.removeAll { $0 >= bound }
  slice.removeAll { $0 >= bound }
  precondition(values.filter { $0 < bound } == model && whole == model && Array(slice) == model)
}

struct Stop: Error {}
var interrupted = Array(0..<9)
try? interrupted.removeAll { if $0 == 6 { throw Stop() } else { return $0 % 2 == 0 } }
print(interrupted.sorted(), [1, 3].filter { $0 == 2 }.capacity)
