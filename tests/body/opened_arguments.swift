// An existential that is opened for an argument, in each kind of use.
protocol Part {
  associatedtype Tag
  static var weight: Int { get }
  var tag: Tag { get }
}
struct Bolt: Part {
  static let weight = 1
  var tag: Int { 7 }
}
final class Gear: Part {
  static let weight = 2
  var tag: String { "gear" }
}
let parts: [any Part] = [Bolt(), Gear()]

struct Weighed {
  var weight: Int
  init<P: Part>(exactly _: P, extra: Int = 10) { weight = P.weight + extra }
  init(_ part: any Part) { self.init(exactly: part) }
}
class Light {
  init?<P: Part>(exactly _: P) { if P.weight > 1 { return nil } }
  convenience init?(_ part: any Part) { self.init(exactly: part) }
}
print(parts.map { Weighed($0).weight }, parts.map { Light($0) != nil })

struct Scale {
  subscript<P: Part>(part: P) -> Int {
    get { P.weight }
    set { print(P.self, newValue) }
  }
}
var scale = Scale()
scale[parts[0]] = 5
scale[parts[1]] += 1

enum Fault: Error { case worn }
struct Other: Error {}
func inspect<P: Part>(_ part: P, _: Int = 0) throws(Fault) -> P.Tag { throw .worn }
func fail() throws -> Int { throw Other() }
do { _ = try inspect(parts[0]) } catch { print(error == .worn) }
do { _ = try inspect(parts[0], fail()) } catch { print(error) }

func tag<P: Part>(of part: P) async -> P.Tag { part.tag }
for part in parts {
  async let found = tag(of: part)
  print(await found)
}

func traced(_ number: Int) -> Int {
  print(number, terminator: " ")
  return number
}
func between<P: Part>(_: Int, _ part: P, _: Int) { print(P.self) }
between(traced(0), parts[traced(1)], traced(2))

struct Ticket: ~Copyable { var number = 3 }
extension Part {
  mutating func stamp(_ weight: Int, _ ticket: consuming Ticket) -> Tag {
    print(weight, ticket.number)
    return tag
  }
}
func stampOne() {
  var part = parts[1]
  let ticket = Ticket()
  print(part.stamp(type(of: part).weight, ticket))
}
stampOne()
