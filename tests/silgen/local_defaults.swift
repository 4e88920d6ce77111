// A local function's default values come after the written arguments, and see the variables around it.
func noted(_ value: Int) -> Int {
  print("made", value)
  return value
}
func order() {
  func take(first: Int = noted(1), second: Int, third: Int = noted(3)) {}
  take(second: noted(2))
}
func captures<T>(_ fallback: T, count: inout Int) {
  var step = 1
  func show(_ value: T = fallback, by amount: Int = step * 2, then: () -> Int = { step + 1 }) { print(value, amount, then()) }
  func bump(by amount: Int = count) { count += amount }
  show()
  step = 5
  let later = { show() }
  step = 6
  later()
  bump()
}
struct Walker {
  var pace = 3
  func walk() {
    func go(_ left: Int = pace, path: [Int] = []) -> [Int] { left == 0 ? path : go(left - 1, path: path + [left]) }
    print(go(), [1, 2].map { go($0) })
  }
}
final class Token { deinit { print("released") } }
func risky() throws -> Int { noted(9) }

order()
var count = 4
captures("text", count: &count)
print(count)
Walker().walk()
_ = try (Token(), risky())
