// Heat on a plate, bouncing particles and a regression, on nested arrays and vector structs.
struct Vector {
  var x = 0.0, y = 0.0, z = 0.0

  var length: Double { (x * x + y * y + z * z).squareRoot() }
  static func + (a: Vector, b: Vector) -> Vector { Vector(x: a.x + b.x, y: a.y + b.y, z: a.z + b.z) }
  static func - (a: Vector, b: Vector) -> Vector { Vector(x: a.x - b.x, y: a.y - b.y, z: a.z - b.z) }
  static func * (a: Vector, k: Double) -> Vector { Vector(x: a.x * k, y: a.y * k, z: a.z * k) }
}

struct Particle {
  var position: Vector
  var velocity = Vector()
}

final class Plate {
  let size: Int
  var cells: [[Double]]

  init(size: Int) {
    self.size = size
    cells = Array(repeating: Array(repeating: 0, count: size), count: size)
    for column in 0..<size { cells[0][column] = 100 }
  }

  func relax() {
    var next = cells
    for row in 1..<size - 1 {
      for column in 1..<size - 1 {
        next[row][column] = (cells[row - 1][column] + cells[row + 1][column] + cells[row][column - 1] + cells[row][column + 1]) / 4
      }
    }
    cells = next
  }
}

func step(_ particles: inout [Particle]) {
  for i in particles.indices {
    for j in particles.indices where j != i {
      let gap = particles[j].position - particles[i].position
      particles[i].velocity = particles[i].velocity + gap * (0.001 / (gap.length + 1))
    }
  }
  for i in particles.indices { particles[i].position = particles[i].position + particles[i].velocity }
}

func fit(_ xs: [Double], _ ys: [Double]) -> (slope: Double, offset: Double) {
  var (slope, offset) = (0.0, 0.0)
  for _ in 0..<2000 {
    let errors = zip(xs, ys).map { slope * $0 + offset - $1 }
    slope -= 0.5 * zip(errors, xs).map(*).reduce(0, +) / Double(xs.count)
    offset -= 0.5 * errors.reduce(0, +) / Double(xs.count)
  }
  return (slope, offset)
}

let plate = Plate(size: 200)
for _ in 0..<600 { plate.relax() }
var particles = (0..<200).map { Particle(position: Vector(x: Double($0 % 7), y: Double($0 % 11), z: Double($0 % 13))) }
for _ in 0..<200 { step(&particles) }
let xs = (0..<5000).map { Double($0) / 5000 }
print(plate.cells[20][100], particles[0].position.length, fit(xs, xs.map { 3 * $0 * $0 + 1 }))
