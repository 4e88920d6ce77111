// Reads Unicode's GraphemeBreakTest.txt, and prints each case whose characters differ in either direction.
var cases = 0
while let line = readLine() {
  let content = line.prefix { $0 != "#" }
  var expected: [[UInt32]] = []
  for cluster in content.split(separator: "÷") {
    let scalars = cluster.split(whereSeparator: \.isWhitespace).compactMap { UInt32($0, radix: 16) }
    if !scalars.isEmpty { expected.append(scalars) }
  }
  if expected.isEmpty { continue }
  let text = String(decoding: Array(expected.joined()), as: UTF32.self)
  let forwards = text.map { $0.unicodeScalars.map(\.value) }
  let backwards = text.reversed().map { $0.unicodeScalars.map(\.value) }
  if forwards != expected || Array(backwards.reversed()) != expected || text.count != expected.count { print("wrong:", content) }
  cases += 1
}
print("checked", cases > 500)
