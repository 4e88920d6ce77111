// Bodies are freed once they are lowered. What a local type is given implicitly is lowered later, and may hold closures.
@propertyWrapper struct Clamped {
  var wrappedValue: Int
  init(wrappedValue: Int, by limit: (Int) -> Int = { min($0, 9) }) { self.wrappedValue = limit(wrappedValue) }
}

func run() {
  struct Settings: Equatable {
    static func == (a: Self, b: Self) -> Bool { a.size == b.size }
    var size: Int = { [1, 2].map { $0 * 2 }.reduce(0, +) }()
    lazy var label: String = { "size \(size)" }()
    @Clamped(by: { $0 + 1 }) var level: Int = { 4 }()
    var watched = 0 { didSet { func show() { print(oldValue) }; show() } }
  }
  class Base {
    let made: Int
    init(make: () -> Int = { (1...3).reduce(0) { $0 + $1 } }) { made = make() }
  }
  final class Derived: Base {}
  func twice(_ step: (Int) -> Int = { $0 * 2 }) -> Int { step(step(1)) }
  var settings = Settings(watched: 1)
  settings[keyPath: \.watched] += 1
  var count = 0 { didSet { print(oldValue) } }
  count += Derived().made
  print(settings.label, settings.level, Settings(size: 1, level: 7).level, count, twice())
}
run()
