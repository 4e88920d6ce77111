// What a type or a generic parameter gets from a superclass.

protocol Copying {
  var same: Self { get }
  func copy() -> Self
  static func make() -> Self
}
class Base {
  required init() {}
  var same: Self { self }
  func copy() -> Self { Self() }
  static func make() -> Self { self.init() }
}
class Derived: Base, Copying {}
func show<T: Copying>(_ value: T) { print(value.same, value.copy(), T.make()) }
show(Derived())

protocol Sized { init(size: Int) }
class Shape {
  init(size: Int, name: String = "") { print("shape", name) }
}
final class Square: Shape, Sized {
  init(size: Int) { super.init(size: size, name: "square") }
}
func build<T: Shape & Sized>(_: T.Type) -> T { T(size: 1) }
_ = build(Square.self)

class Box<T> { typealias Pair = (T, T) }
class IntBox: Box<Int> {}
func content<T, B>(_: B, _ value: T) -> Int where B: Box<T>, B: IntBox { value }
print(content(IntBox(), 3))

protocol Boxed: Box<Int> {}
typealias Both = Box<String> & Sized
let numbers: Boxed.Pair = (1, 2), words: Both.Pair = ("a", "b")
print(numbers, words)

protocol Adopted {}
class Adopter: Adopted {}
protocol Restated: Adopted, Adopter {}
