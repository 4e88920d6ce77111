// Capture lists and other closures in the places where an expression can stand.
func run<T>(_ body: () -> T) -> T { body() }
func keep<T>(_ body: @escaping () -> T) -> T { body() }
final class Node { var weight = 2 }

// MARK: Outside any function

@propertyWrapper struct Computed {
  var wrappedValue: Int
  init(_ make: () -> Int) { wrappedValue = make() }
}
struct Defaults {
  var plain = { [base = 40] in base + 2 }()
  static let shared = [1, 2].map { [factor = 3] in $0 * factor }
  @Computed({ [seed = 7] in seed }) var wrapped: Int
  var lent: Int = withoutActuallyEscaping({ 5 }) { keep($0) }
  func scaled(_ by: Int = withoutActuallyEscaping({ 6 }) { keep($0) }) -> Int { by }
}
let defaults = Defaults()
print(defaults.plain, Defaults.shared, defaults.wrapped, defaults.lent, defaults.scaled())

// MARK: Of the parameters of a closure that is one expression

let nodes = [Node(), Node()]
nodes.forEach { node in run { [weak node] in print(node?.weight ?? 0) } }
print((1...2).map { step in { [step] in step * 2 }() })
[3].forEach { run { [copy = $0] in print(copy) } }

// MARK: Closures with no value to give

func resultType<R>(_: (Int) -> R?) -> R.Type { R.self }
func described(_ body: (Int) -> Any) -> String { "\(body(0))" }
print(resultType { _ in }, resultType { _ in fatalError() }, described { _ in }, [1].compactMap { _ in })

let key: AnyHashable = \Node.weight
print(key == AnyHashable(\Node.weight))
