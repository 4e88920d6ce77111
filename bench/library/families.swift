// Times each family of library operations on small and large inputs. Prints a name, the nanoseconds of processor time
// that one call takes in the best of five batches, and a checksum. Arguments, if any, choose families by name.
import Glibc

func measure(_ name: String, sizes: [Int] = [12, 100_000], _ work: (Int) -> Int) {
  guard CommandLine.arguments.count == 1 || CommandLine.arguments.contains(name) else { return }
  for size in sizes {
    var checksum = 0
    func batch(of calls: Int) -> Int {
      let start = clock()
      for _ in 0..<calls { checksum = opaque(work(opaque(size))) }
      return clock() - start
    }
    var calls = 1
    while batch(of: calls) < 2000 { calls *= 2 }
    print("\(name)/\(size)", Double((0..<5).map { _ in batch(of: calls) }.min()!) * 1000 / Double(calls), checksum)
  }
}

let inputs = [12, 2000, 100_000].map { (0..<$0).map { ($0 &* 2_654_435_761 ^ $0 &* $0 &* 40503) >> 7 & 0xFFFFF } }
@inline(never) func scrambled(_ count: Int) -> [Int] { inputs.first { $0.count == count }! }

/// Hides a value from the optimiser, and keeps the work that made it.
@inline(never) func opaque<T>(_ value: T) -> T {
  if inputs.isEmpty { print(value) }
  return value
}

func text(_ count: Int, from sample: String) -> String { String(String(repeating: sample, count: count / sample.count + 1).prefix(count)) }
let plain = Dictionary(uniqueKeysWithValues: [12, 100_000].map { ($0, text($0, from: "the quick brown fox, ")) })
let accented = Dictionary(uniqueKeysWithValues: [12, 100_000].map { ($0, text($0, from: "né 語 u\u{308}ber привет, ")) })

// MARK: Arrays

measure("array-append") { size in
  var values: [Int] = []
  for value in 0..<size { values.append(value) }
  return opaque(values).count
}
measure("array-stack") { size in
  var stack = scrambled(size).map { [$0] }
  var total = 0
  while let top = stack.popLast() { total += top[0] }
  return total
}
measure("array-insert", sizes: [12, 2000]) { size in
  var values: [Int] = []
  for value in 0..<size { values.insert(value, at: value / 2) }
  while values.count > 1 { values.removeFirst() }
  return values[0]
}
measure("array-concatenate") { size in opaque(scrambled(size) + scrambled(size).dropFirst() + [1]).count }
measure("array-equal") { size in scrambled(size) == opaque(scrambled(size).map { $0 }) ? 1 : 0 }
measure("slice-queue") { size in
  var queue = scrambled(size)[...]
  for _ in 0..<size * 2 { queue.append(queue.removeFirst()) }
  return queue.first!
}
measure("map-filter") { size in scrambled(size).map { $0 * 3 }.filter { $0 & 4 == 0 }.reduce(0, +) }
measure("lazy") { size in scrambled(size).lazy.map { $0 * 3 }.filter { $0 & 4 == 0 }.reduce(0, +) }
measure("flat-map") { size in scrambled(size).flatMap { [$0, 1] }.compactMap { $0 > 9 ? $0 : nil }.count }
measure("search") { size in
  let values = scrambled(size)
  return (values.firstIndex(of: -1) ?? 0) + (values.contains(-2) ? 1 : 0) + values.max()! + values.reversed().reduce(0, ^)
}
measure("zip-stride") { size in zip(scrambled(size).enumerated(), stride(from: 0, to: size * 3, by: 3)).reduce(0) { $0 + $1.0.offset ^ $1.1 } }
measure("erased") { size in AnySequence(scrambled(size)).reduce(0, +) + AnyCollection(scrambled(size)).count }
measure("sort") { size in scrambled(size).sorted()[size / 2] }
measure("sort-ordered") { size in Array(0..<size).sorted(by: >)[1] }
measure("sort-strings") { size in scrambled(size).map { "key number \($0)" }.sorted()[size / 2].count }
measure("shuffle") { size in scrambled(size).shuffled().count }

// MARK: Hashing

measure("dictionary-count") { size in
  var counts: [Int: Int] = [:]
  for value in scrambled(size) { counts[value & 0xFFF, default: 0] += 1 }
  return counts.count
}
measure("dictionary-shifted-keys") { size in
  var table: [Int: Int] = [:]
  for value in 0..<size { table[value << 32] = value }
  return (0..<size * 2).reduce(0) { $0 + (table[$1 << 32] ?? 1) }
}
measure("dictionary-copy") { size in
  var copy: [Int: Int] = [:]
  for (key, value) in Dictionary(uniqueKeysWithValues: zip(0..<size, 0...)) { copy[key] = value }
  return copy.count
}
measure("dictionary-strings") { size in Dictionary(grouping: scrambled(size)) { "a rather long key \($0 & 0x3FF)" }.count }
measure("set-algebra") { size in
  let (left, right) = (Set(scrambled(size)), Set(0..<size))
  return left.union(right).count + left.intersection(right).count + left.subtracting(right).count
}
measure("set-drain", sizes: [12, 20_000]) { size in
  var members = Set(0..<size)
  var total = 0
  while let member = members.popFirst() { total += member }
  return total
}
measure("any-hashable") { size in Set(scrambled(size).map { AnyHashable($0) }).count }

// MARK: Text

for (kind, texts) in [("ascii", plain), ("unicode", accented)] {
  measure("\(kind)-characters") { size in texts[size]!.reduce(0) { $0 + ($1 == " " ? 1 : 0) } + texts[size]!.count }
  measure("\(kind)-indices") { size in
    let text = texts[size]!
    return text.indices.reduce(0) { $0 + (text[$1].isLetter ? 1 : 0) }
  }
  measure("\(kind)-views") { size in
    let text = texts[size]!
    return text.utf8.reduce(0) { $0 + Int($1) } + text.utf16.reduce(0) { $0 + Int($1) } + text.unicodeScalars.reduce(0) { $0 + Int($1.value) }
  }
  measure("\(kind)-utf16-offsets") { size in
    let units = texts[size]!.utf16
    return stride(from: 0, to: size, by: 50).reduce(0) { $0 + Int(units[units.index(units.startIndex, offsetBy: $1)]) }
  }
  measure("\(kind)-reverse") { size in String(texts[size]!.reversed()).utf8.count }
  measure("\(kind)-split") { size in texts[size]!.split(separator: " ").joined(separator: "-").utf8.count }
  measure("\(kind)-case") { size in texts[size]!.uppercased().lowercased().utf8.count }
  measure("\(kind)-decode") { size in String(decoding: Array(texts[size]!.utf8), as: UTF8.self).utf8.count }
  measure("\(kind)-compare") { size in
    let copy = texts[size]! + "!"
    return (copy < texts[size]! ? 1 : 0) + (copy.hasPrefix(texts[size]!) ? 1 : 0) + Set([copy]).count
  }
  measure("\(kind)-contains") { size in texts[size]!.contains("brown dog") ? 1 : 0 }
  measure("\(kind)-edit") { size in
    var text = texts[size]!
    var total = 0
    while !text.isEmpty { total += text.removeLast().utf8.count }
    return total
  }
}
measure("interpolation") { size in (0..<size).reduce(0) { $0 + "item \($1) of \(size)".utf8.count } }
measure("integer-text") { size in scrambled(size).reduce(0) { $0 + Int(String($1))! + String($1, radix: 16).utf8.count } }
measure("float-text") { size in scrambled(size).reduce(0) { $0 + Int(Double(String(Double($1) / 7))!) } }
measure("describe") { size in scrambled(size).description.utf8.count }

// MARK: Numbers and the rest

struct Counter: RandomNumberGenerator {
  var state: UInt64 = 1
  mutating func next() -> UInt64 {
    state = state &* 6364136223846793005 &+ 1442695040888963407
    return state
  }
}

measure("ranges") { size in
  var total = 0
  for row in 1...opaque(size) { for column in (0...row & 15).reversed() where (3..<9).contains(column) { total &+= row ^ column } }
  return total + Array(1...size).count + stride(from: 0, through: size, by: 3).map { $0 * 2 }.count
}
measure("wide-integers") { size in
  scrambled(size).reduce(0) { $0 ^ Int(Int128($1) << 50 * 12345 % 1_000_000_007) ^ String(UInt128($1) << 90).utf8.count }
}
measure("conversions") { size in
  scrambled(size).reduce(0) { $0 + Int(Int8(clamping: $1)) + Int((Double($1) / 3).rounded()) + (Int(exactly: Float($1) / 2) ?? 0) + Double($1 + 1).exponent }
}
measure("simd") { size in
  var (position, bits) = (SIMD4<Float>(1, 2, 3, 4), SIMD16<UInt8>(repeating: 1))
  for value in scrambled(size) {
    position = pointwiseMin(position * 0.5 + Float(value & 7), SIMD4(repeating: 9))
    bits = (bits &* 3 &+ UInt8(value & 63)).replacing(with: 1, where: bits .> 200)
  }
  return Int(position.sum()) + Int(bits.wrappedSum())
}
measure("random") { size in
  var random = Counter()
  return (0..<size).reduce(0) { $0 + Int.random(in: 0...$1, using: &random) + Int(Double.random(in: 0..<9, using: &random)) }
}
measure("difference", sizes: [12, 2000]) { size in scrambled(size).map { $0 & 3 }.difference(from: scrambled(size).map { $0 % 50 == 0 ? 4 : $0 & 3 }).count }
measure("range-set") { size in scrambled(size).indices { $0 & 3 > 0 }.ranges.count }
measure("pointers") { size in
  let buffer = UnsafeMutableBufferPointer<Int>.allocate(capacity: size)
  defer { buffer.deallocate() }
  _ = buffer.initialize(fromContentsOf: scrambled(size))
  return UnsafeRawBufferPointer(buffer).reduce(0) { $0 + Int($1) }
}
measure("hasher") { size in Set(scrambled(size).map { [$0 & 0xFF, $0 >> 8 & 7] }).count }
measure("dictionary-transform") { size in
  let table = Dictionary(uniqueKeysWithValues: zip(0..<size, scrambled(size)))
  return table.mapValues { $0 + 1 }.filter { $0.value & 1 == 0 }.merging(table) { $0 + $1 }.values.reduce(0, +)
}
measure("string-build") { size in
  var text = ""
  for value in scrambled(size) { text.append(Character(Unicode.Scalar(UInt8(97 + value % 26)))) }
  return Array(text).count + text.filter { $0 != "e" }.count + String(repeating: "ab", count: size).utf8.count
}
measure("transcode") { size in String(decoding: Array(accented[size]!.utf16), as: UTF16.self).utf8.count }
measure("mirror", sizes: [12, 2000]) { size in scrambled(size).reduce(0) { $0 + Mirror(reflecting: ($1, "a")).children.count + "\(Counter(state: UInt64($1)))".utf8.count } }
