var seed: UInt64 = 5
func random(_ bound: Int) -> Int {
  seed = seed &* 6364136223846793005 &+ 1442695040888963407
  return Int(seed >> 33) % bound
}

// Short decimal text has a path of its own for 64 bits, so `Int128` is the model.
let pieces = Array("01234567890123456789012345678909/:+- aé").map(String.init)
var numbers = 0
for _ in 0..<4000 {
  let text = ["", "", "-", "+"][random(4)] + (0..<random(20)).map { _ in pieces[random(random(8) == 0 ? pieces.count : 10)] }.joined()
  let within = ("a long prefix, and " + text + "7").dropFirst(19).dropLast()
  let model = Int128(text)
  precondition(Int(text) == model.flatMap { Int(exactly: $0) } && Int(within) == Int(text))
  precondition(UInt(text) == model.flatMap { UInt(exactly: $0) })
  guard let model else { continue }
  let digits = text.drop { "+-0".contains($0) }
  precondition(String(model) == (model == 0 ? "0" : (model < 0 ? "-" : "") + digits))
  precondition(Int(exactly: model).map { "\($0)" == String(model) } ?? true)
  numbers += 1
}
precondition((0..<10_000).allSatisfy { Int(String($0 * 10_001)) == $0 * 10_001 })
print(numbers, UInt("-0") as Any, "Mixed`az{@AZ[ 9".uppercased(), "a long prefix Mixed`az{@AZ[".dropFirst(14).lowercased())
