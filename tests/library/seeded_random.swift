// A seeded generator gives the same values as under swiftc.
struct SplitMix: RandomNumberGenerator {
  var state: UInt64
  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let a = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let b = (a ^ a >> 27) &* 0x94D0_49BB_1331_11EB
    return b ^ b >> 31
  }
}

var generator = SplitMix(state: 11)
for _ in 0..<4 {
  print(
    Int.random(in: -5..<1000, using: &generator), UInt8.random(in: 3...200, using: &generator),
    Int16.random(in: .min ... .max, using: &generator), Double.random(in: 0..<10, using: &generator),
    Float.random(in: -1...1, using: &generator), Bool.random(using: &generator))
}
print(Array(1...12).shuffled(using: &generator), "abcdef".randomElement(using: &generator)!)
