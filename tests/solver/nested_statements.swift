// What a closure's statements or a bare operator need may be a literal's type, which is decided late.
enum Fault: Error { case odd }
func run<T>(_ body: () -> T) -> T { body() }
extension Sequence {
  func sorted<Key>(on key: (Element) -> Key, _ precedes: (Key, Key) -> Bool) -> [Element] {
    sorted { precedes(key($0), key($1)) }
  }
}

let results = (0..<2).map { index in Result { if index == 1 { throw Fault.odd }; return index } }
print(results.map { try? $0.get() })
print((0..<3).map { index in run { let next = index + 1; return next } })
print([1, 2].map { Double($0) }.map { value in run { let half = value / 2; return half } })
print((0..<2).enumerated().map { pair in run { let element = pair.element; return element } })
print(["bb", "a", "ccc"].sorted(on: \.count, >), ["bb", "a"].sorted(on: { $0.count }, <))
