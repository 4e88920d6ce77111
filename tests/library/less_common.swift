// Range sets, half precision, vectors, buffer slices, transcoding, durations and differences.
var letters = Array("abracadabra")
let vowels = letters.indices(of: "a")
var spans = RangeSet([8..<10, 1..<3, 2..<5])
spans.remove(contentsOf: 2..<3)
print(vowels.ranges.count, spans, spans.contains(2), spans.union(vowels), spans.intersection(vowels), spans.symmetricDifference(vowels))
print(String(letters[spans]), String(letters[spans].reversed()), String(letters.removingSubranges(vowels)), spans.isSubset(of: RangeSet(0..<11)))
print(letters.moveSubranges(vowels, to: 4), String(letters))
letters.removeSubranges(spans)
print(String(letters))

let halves: [Float16] = [0.1, 1 / 3, 65504, 2049, 6e-8, -1.5, .pi, 1000.5, .ulpOfOne, .leastNormalMagnitude, 0.00006]
print(halves, halves.map(\.bitPattern), halves.map(\.nextUp), halves.map(\.ulp), halves.reduce(0, +), Float16(70000.0 as Double))
print(Float16("2.5") as Any, Int(halves[2]), Double(halves[0]), Float16(2).squareRoot(), halves[5].exponent, halves[0] < halves[1])

var vector = SIMD3<Double>(1, 2, 3) * 2 + SIMD3(repeating: 0.5)
vector.y -= 1
let counts = SIMD8<Int32>(1, 2, 3, 4, 5, 6, 7, 8) &* 3 &- 1
print(vector, (vector * vector).sum(), -vector, counts, counts.wrappedSum(), counts.evenHalf, SIMD4(vector, 9).highHalf)
print(counts.replacing(with: 0, where: counts .> 10), any(counts .== 5), all(vector .< 6), pointwiseMin(vector, [9, 0, 9]), SIMD3<Int>(vector))

let buffer = UnsafeMutableBufferPointer<String>.allocate(capacity: 5)
buffer[..<2].initialize(repeating: "a string too long to be small")
print(buffer[2...].initialize(fromContentsOf: ["x", "y", "z"]), Array(buffer.extracting(1..<4)))
buffer[...].deinitialize()
buffer.deallocate()
print([1, 2, 0, 0, 3] as [UInt8], ([1, 2, 0, 0, 3] as [UInt8]).withUnsafeBytes { $0[1...].loadUnaligned(as: UInt32.self) })

var units: [UInt16] = []
print(transcode([0x61, 0xF0, 0x9F, 0x98, 0x80, 0xFF].makeIterator(), from: UTF8.self, to: UTF16.self, stoppingOnError: false) { units.append($0) }, units)
print("é😀".withCString(encodedAs: UTF16.self) { String(decodingCString: $0, as: UTF16.self) })
let wide = String(repeating: "a😀é語", count: 9)
print([44, 3, 2, 20, 21, 0, 45].map { String.Index(utf16Offset: $0, in: wide).utf16Offset(in: wide) }, wide.utf16.count, Array(wide.utf16.suffix(4)))

print(Duration.seconds(1.5) + .milliseconds(250), (Duration.microseconds(7) * 3).components, Duration.seconds(3) / .seconds(2))
print(ContinuousClock().measure {} < .seconds(60))
for (old, new) in [("kitten", "sitting"), ("", "ab"), ("abcabba", "cbabac"), ("same", "same")] {
  let changes = new.difference(from: old)
  print(changes.removals.count, changes.insertions.count, old.applying(changes) == new, changes.inferringMoves().count)
}
