// `@Sendable` shows in a type's name, and stops no conversion, witness or override.
protocol Runner {
  var hook: @Sendable () -> Int { get }
  func run(_ work: @escaping @Sendable () -> Int) -> Int
}

class Base: Runner {
  var hook: @Sendable () -> Int = { 1 }
  func run(_ work: @escaping () -> Int) -> Int { work() }
  func each(_ work: (@Sendable () -> Int)?) -> Int { work?() ?? 0 }
}

final class Derived: Base {
  override func each(_ work: (() -> Int)?) -> Int { (work?() ?? 0) + 10 }
}

@Sendable func two() -> Int { 2 }

let runner: any Runner = Base(), base: Base = Derived()
var marked: [@Sendable () -> Int] = [two, runner.hook]
marked.append { 3 }
let plain: [() -> Int] = marked.map { $0 }
print(runner.run(two), base.each(two), plain.map { $0() })
print(type(of: runner.hook), type(of: two), type(of: marked), type(of: plain))
print((@Sendable (Int) async throws -> Void)?.self)
