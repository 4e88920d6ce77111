// Casts of objects and metatypes go by the dynamic class.
protocol Flies { func height() -> Int }
protocol Swims: AnyObject { var depth: Int { get set } }
class Animal { required init() {} }
class Bird: Animal, Flies { func height() -> Int { 10 } }
final class Duck: Bird, Swims {
  var depth = 1
  override func height() -> Int { 3 }
}
final class Fish: Animal, Swims, Hashable {
  var depth = 40
  static func == (a: Fish, b: Fish) -> Bool { a.depth == b.depth }
  func hash(into hasher: inout Hasher) { hasher.combine(depth) }
}
class Cage<Occupant> {}
final class Aviary: Cage<Bird> {}

let kinds: [Animal.Type] = [Animal.self, Bird.self, Duck.self, Fish.self]
for kind in kinds {
  let animal = kind.init()
  let erased: Any = animal
  let object: AnyObject = animal
  print(kind, animal is Bird, erased is Bird, object is Duck, animal is AnyHashable)
  print(" ", (animal as? any Flies)?.height() ?? -1, (erased as? any Swims)?.depth ?? -1, object is any Bird & Swims)
  print(" ", kind is Bird.Type, kind is any Flies.Type, (kind as Any) is any Swims.Type, type(of: erased))
}
let cage: AnyObject = Aviary()
print(cage is Cage<Bird>, cage is Cage<Animal>, cage is Animal)
