// A closure that names `Self` holds the class, and not the object.
class Shape {
  class var sides: Int { 0 }
  let count: Int, corners: [Int]
  var describe: () -> Int = { -1 }
  init(count: Int?) {
    self.count = count ?? Self.sides
    corners = [1].map { $0 + Self.sides }
  }
  func remember() { describe = { Self.sides } }
  func later() -> () -> Int { { [weak self] in self == nil ? Self.sides : -1 } }
  deinit { print("gone") }
}
final class Square: Shape { override class var sides: Int { 4 } }
do {
  let square = Square(count: nil)
  square.remember()
  print(square.count, square.corners, square.describe())
}
print("end")
let later = Square(count: 1).later()
print(later())

class Record { required init() {} }
final class Invoice: Record {}
func load<T: Record>() throws -> T { T() }
func find<T: Record>() -> T? { try? load() }
print(find() as Invoice? as Any)
