// Reads Unicode's NormalizationTest.txt. Equivalent columns must be equal and hash alike, and the order of two
// strings must be that of their NFC scalars.
func scalars(_ field: Substring) -> [UInt32] { field.split(separator: " ").map { UInt32($0, radix: 16)! } }

var cases = 0
while let line = readLine() {
  guard line.first?.isHexDigit == true else { continue }
  let columns = line.split(separator: ";").prefix(5).map(scalars)
  let texts = columns.map { String(decoding: $0, as: UTF32.self) }
  let agree = [(0, 1), (1, 2), (3, 4)].allSatisfy { texts[$0] == texts[$1] && texts[$0].hashValue == texts[$1].hashValue }
  let isOrdered = (texts[0] < texts[4]) == columns[1].lexicographicallyPrecedes(columns[3])
  if !agree || !isOrdered || (texts[2] == texts[4]) != (columns[1] == columns[3]) { print("wrong:", line) }
  cases += 1
}
print("checked", cases > 18000)
