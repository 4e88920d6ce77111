// Overrides and witnesses whose types differ from what they stand for.
class Animal { var name: String { "animal" }; required init() {} }
class Dog: Animal { override var name: String { "dog" } }
struct Failure: Error {}

class Shelter<Key> {
  func adopt(_ key: Key) -> Animal? { nil }
  func count(_ limit: Int) throws -> Int? { throw Failure() }
  func greet(_ dog: Dog) -> String { "base" }
  func wrap<T>(_ value: T) -> [T] { [value] }
  var size: Int { 1 }
  class func make() -> Self { fatalError() }
}
class Kennel: Shelter<String> {
  var room = 2
  override func adopt(_ key: String) -> Dog { Dog() }
  override func count(_ limit: Int?) -> Int { limit ?? 0 }
  override func greet(_ animal: Animal) -> String { animal.name }
  override func wrap<T>(_ value: T) -> [T] { super.wrap(value) + [value] }
  override var size: Int { get { room } set { room = newValue } }
}
final class BigKennel: Kennel { override func count(_ limit: Int?) -> Int { 99 } }
for shelter in [Shelter<String>(), Kennel(), BigKennel()] {
  print(shelter.adopt("k")?.name ?? "none", (try? shelter.count(3)) ?? -1, shelter.greet(Dog()), shelter.wrap(1), shelter.size)
}
let kennel: Kennel = BigKennel()
kennel.size += 3
print(kennel.count(nil), kennel.adopt("x").name, kennel.greet(Animal()), kennel.size)

protocol Source {
  init?(seed: Int)
  static var zero: Self { get }
  static func some(_ value: Int) -> Self
  mutating func next() throws -> Int
  var label: String { get set }
}
enum Choice: Source {
  case zero, some(Int)
  init(seed: Int) { self = .some(seed) }
  func next() -> Int { if case .some(let n) = self { n } else { 0 } }
  var label: String { get { "choice" } nonmutating set { print("ignored", newValue) } }
}
func drain<S: Source>(_: S.Type) throws {
  var all = [S(seed: 4)!, .zero, .some(7)]
  for index in all.indices { all[index].label += "!"; print(try all[index].next()) }
}
try drain(Choice.self)

protocol Named { init(); var name: String { get } }
extension Animal: Named {}
func create<T: Named>(_ kind: T.Type) -> String { kind.init().name }
let kinds: [Animal.Type] = [Animal.self, Dog.self]
print(create(Dog.self), kinds.map { $0.init().name }, (Dog() as any Named).name)
