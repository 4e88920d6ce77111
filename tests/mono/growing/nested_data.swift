// Data types that hold bigger instances of themselves, and numbers that are types.
let one = CommandLine.arguments.count

indirect enum Perfect<T> {
  case leaf(T)
  case node(Perfect<(T, T)>)

  static func make(_ depth: Int, _ next: () -> T) -> Perfect {
    depth == 0 ? .leaf(next()) : .node(.make(depth - 1) { (next(), next()) })
  }
  func map<U>(_ change: (T) -> U) -> Perfect<U> {
    switch self {
    case .leaf(let value): .leaf(change(value))
    case .node(let inner): .node(inner.map { (change($0.0), change($0.1)) })
    }
  }
  var values: [T] {
    switch self {
    case .leaf(let value): [value]
    case .node(let inner): inner.values.flatMap { [$0.0, $0.1] }
    }
  }
}
var counter = 0
let tree = Perfect.make(12 * one) { counter += 1; return counter }
print(tree.values.reduce(0, +), tree.map { "<\($0)>" }.values.suffix(2))
print(Perfect.make(4 * one) { true })

struct Pair<T> { var left: T, right: T }
final class Digits<T> {
  var digit: T?
  var higher: Digits<Pair<T>>?
  weak var owner: AnyObject?

  func push(_ value: T) {
    guard let old = digit else { digit = value; return }
    digit = nil
    if higher == nil { higher = Digits<Pair<T>>() }
    higher!.owner = self
    higher!.push(Pair(left: value, right: old))
  }
  subscript(index: Int) -> T {
    get {
      if let digit, index == 0 { return digit }
      let rest = digit == nil ? index : index - 1
      return rest % 2 == 0 ? higher![rest / 2].left : higher![rest / 2].right
    }
    _modify {
      let rest = digit == nil ? index : index - 1
      if rest < 0 {
        yield &digit!
      } else if rest % 2 == 0 {
        yield &higher![rest / 2].left
      } else {
        yield &higher![rest / 2].right
      }
    }
  }
  deinit { print("deinit", "\(Self.self)".count, owner == nil) }
}
do {
  let list = Digits<Int>()
  for number in 0..<100 * one { list.push(number) }
  list[70] += 1000
  print((0..<100).map { list[$0] }.filter { $0 % 29 == 0 || $0 > 99 })
}

protocol Natural {
  associatedtype Previous: Natural
  static var value: Int { get }
  init()
}
struct Zero: Natural {
  typealias Previous = Zero
  static var value: Int { 0 }
}
struct Next<Previous: Natural>: Natural {
  static var value: Int { Previous.value + 1 }
}
func natural<N: Natural>(_ count: Int, _: N.Type = Zero.self) -> any Natural.Type {
  count == 0 ? N.self : natural(count - 1, Next<N>.self)
}
func countDown<N: Natural>(_: N.Type) -> [Int] { N.self == Zero.self ? [] : [N.value] + countDown(N.Previous.self) }
func sum<A: Natural, B: Natural>(_: A.Type, _: B.Type) -> any Natural.Type {
  A.self == Zero.self ? B.self : sum(A.Previous.self, Next<B>.self)
}
print(natural(1000 * one).value, natural(5 * one), natural(6 * one).init(), countDown(natural(7 * one)))
print(sum(natural(30), natural(12)) == natural(42), natural(3) == Next<Next<Next<Zero>>>.self)
