// A local variable that is read as another type keeps its value, though its address goes nowhere else.
func list(_ bytes: some Sequence) -> String { bytes.map { "\($0)" }.joined(separator: " ") }

let count = CommandLine.arguments.count + 7
let elsewhere = UnsafeMutablePointer<UInt64>.allocate(capacity: 1)

@inline(never) func byte(of word: UInt64, at index: Int, isLocal: Bool) -> UInt8 {
  var local = word
  return withUnsafeMutablePointer(to: &local) { here in
    (isLocal ? here : elsewhere).withMemoryRebound(to: UInt8.self, capacity: 8) { $0[index] }
  }
}
print(byte(of: 0x0807_0605_0403_0201 &* UInt64(count - 7), at: count - 3, isLocal: count > 0))

let fixed: StaticString = "fixé"
print(fixed.description, fixed.withUTF8Buffer { $0.count })
struct Marker: ExpressibleByUnicodeScalarLiteral {
  init(unicodeScalarLiteral value: StaticString) { print(value, value.withUTF8Buffer { list($0) }) }
}
_ = "é" as Marker
