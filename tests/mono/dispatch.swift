// Generic virtual methods, yielding accessors and opened existentials reach every type that can be there.
protocol Counter {
  var counts: [Int] { get set }
  func mapped<T>(_ transform: (Int) throws -> T) rethrows -> [T]
  static var kind: String { get }
}
extension Counter {
  func mapped<T>(_ transform: (Int) throws -> T) rethrows -> [T] { try counts.map(transform) }
  var summary: String { "\(Self.self) \(Self.kind) \(counts)" }
}
struct Small: Counter { var counts = [1]; static let kind = "small" }
struct Large: Counter { var counts = [2], padding = (0, 0, 0, 0); static let kind = "large" }
class Shared: Counter {
  var counts = [3]
  class var kind: String { "shared" }
  func wrap<T>(_ value: T) -> String { "(\(value))" }
}
final class Watched: Shared {
  override var counts: [Int] { didSet { print("now", counts) } }
  override class var kind: String { "watched" }
  override func wrap<T>(_ value: T) -> String { "[\(super.wrap(value))]" }
}
struct Odd: Error {}

var counters: [any Counter] = [Small(), Large(), Shared(), Watched()]
let before = counters
for index in counters.indices { counters[index].counts.append(index) }
for counter in before + counters {
  let halves = try? counter.mapped { (count: Int) -> Int in
    if count % 2 == 1 { throw Odd() }
    return count / 2
  }
  print(counter.summary, type(of: counter).kind, halves ?? [])
}
for object in [Shared(), Watched()] {
  object.counts[0] += 1
  print(object.wrap(1), object.wrap("a"), object.counts)
}
