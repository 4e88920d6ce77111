// Generic code that is given a class's `Self` sees the object's own class.
func fresh<T: Shape>(_: T.Type) -> T { T() }
func name<T>(_: T) -> String { "\(T.self)" }
func configured<T: AnyObject>(_ object: T, _ change: (T) throws -> Void) rethrows -> [T] { try change(object); return [object] }
protocol Made: AnyObject { init() }
extension Made {
  static func blank() -> Self { Self() }
  func sibling() -> Self { Self() }
}
class Shape: Made {
  var size = 0
  required init() {}
  func again() -> Self { fresh(type(of: self)) }
  static func made() -> Self { fresh(Self.self) }
  class func others() -> Self { Self.blank().sibling() }
  func last() -> Self {
    var current: Self = self
    current = sibling()
    return unsafeDowncast(current, to: Self.self)
  }
  func labelled() -> Self { print(name(self)); return self }
  func grown(by step: Int) -> Self { configured(self) { $0.size += step }[0] }
}
class Disc: Shape {}
let shape: Shape = Disc()
print(shape.again(), type(of: shape).made(), Shape().again(), shape.labelled().grown(by: 2).size)

print(type(of: shape).others(), shape.last())

// A `nil` outside the layers that a cast's target has is a failure.
func discs(_ value: Shape???) -> Disc?? { value as? Disc? }
print(discs(nil) as Any, discs(.some(nil)) as Any, discs(.some(.some(nil))) as Any, discs(shape) as Any)

func parameter<T>(of body: (T) -> Int) -> T.Type { T.self }
print(parameter { 7 })

class Blank {
  required init() {}
  class func make() -> Self { .init() }
  static var spare: Self? { .make() }
  class func load() -> Self { return instantiate() }
}
func instantiate<T: Blank>() -> T {
  print(T.self)
  return T()
}
final class Filled: Blank {}
let filled: Blank.Type = Filled.self
print(type(of: filled.make()), type(of: filled.spare!), type(of: filled.load()))
