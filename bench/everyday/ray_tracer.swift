// Traces rays through a scene of existential shapes, and blurs the picture.
import Glibc

struct Vector {
  var x, y, z: Double
  static func + (a: Vector, b: Vector) -> Vector { Vector(x: a.x + b.x, y: a.y + b.y, z: a.z + b.z) }
  static func - (a: Vector, b: Vector) -> Vector { a + b * -1 }
  static func * (a: Vector, k: Double) -> Vector { Vector(x: a.x * k, y: a.y * k, z: a.z * k) }
  func dot(_ other: Vector) -> Double { x * other.x + y * other.y + z * other.z }
  var unit: Vector { self * (1 / dot(self).squareRoot()) }
}

struct Ray { let origin, direction: Vector }
final class Material {
  let shade, shine: Double
  init(shade: Double, shine: Double) { (self.shade, self.shine) = (shade, shine) }
}
struct Hit { let distance: Double, normal: Vector, material: Material }
protocol Shape { func hit(_ ray: Ray) -> Hit? }

struct Sphere: Shape {
  let centre: Vector, radius: Double, material: Material
  func hit(_ ray: Ray) -> Hit? {
    let offset = ray.origin - centre, half = offset.dot(ray.direction)
    let square = half * half - offset.dot(offset) + radius * radius
    guard square > 0, case let distance = -half - square.squareRoot(), distance > 1e-6 else { return nil }
    return Hit(distance: distance, normal: (offset + ray.direction * distance).unit, material: material)
  }
}

struct Floor: Shape {
  let material: Material
  func hit(_ ray: Ray) -> Hit? {
    let distance = -ray.origin.y / ray.direction.y
    return distance > 1e-6 ? Hit(distance: distance, normal: Vector(x: 0, y: 1, z: 0), material: material) : nil
  }
}

struct Group: Shape {
  let shapes: [any Shape]
  func hit(_ ray: Ray) -> Hit? { shapes.compactMap { $0.hit(ray) }.min { $0.distance < $1.distance } }
}

func brightness(_ ray: Ray, in scene: any Shape, bounces: Int) -> Double {
  guard let hit = scene.hit(ray) else { return 0.6 }
  let point = ray.origin + ray.direction * hit.distance, sun = Vector(x: 1, y: 2, z: -1).unit
  let lit = scene.hit(Ray(origin: point, direction: sun)) == nil ? max(0, hit.normal.dot(sun)) * hit.material.shade : 0
  let mirrored = Ray(origin: point, direction: ray.direction - hit.normal * (2 * ray.direction.dot(hit.normal)))
  return bounces == 0 ? lit : lit + hit.material.shine * brightness(mirrored, in: scene, bounces: bounces - 1)
}

let balls: [any Shape] = (0..<20).map {
  Sphere(centre: Vector(x: Double($0 % 5) - 2, y: 0.4, z: Double($0 / 5) + 3), radius: 0.4, material: Material(shade: 0.5, shine: 0.4))
}
let scene = Group(shapes: balls + [Floor(material: Material(shade: 0.7, shine: 0.1))])
let side = 500
var picture: [[UInt8]] = (0..<side).map { row in
  (0..<side).map { column in
    let direction = Vector(x: Double(column) / Double(side) - 0.5, y: 0.2 - Double(row) / Double(side), z: 1).unit
    return UInt8(clamping: Int(255 * brightness(Ray(origin: Vector(x: 0, y: 1.5, z: 0), direction: direction), in: scene, bounces: 3)))
  }
}
for _ in 0..<10 {
  let sharp = picture
  for row in 1..<side - 1 {
    for column in 1..<side - 1 {
      var sum = 0
      for down in -1...1 { for across in -1...1 { sum += Int(sharp[row + down][column + across]) } }
      picture[row][column] = UInt8(sum / 9)
    }
  }
}
print(picture.joined().map(Int.init).reduce(0, +))
