// The `bplist00` form: objects that name each other by number, a table of their offsets, and a trailer of 32 bytes.
// An object's first byte has its kind in the high half, and its size or count in the low.

final class BinaryListReader {
  let bytes: [UInt8]
  var offsetSize = 0, referenceSize = 0, objectCount = 0, table = 0
  /// Objects may be shared, so a short file could otherwise stand for an enormous tree.
  var budget: Int
  var scalars: [Int: PropertyList] = [:]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
    budget = 64 * bytes.count
  }

  var fault: CocoaError { PropertyList.corrupt("The binary property list is damaged.") }

  func slice(_ start: Int, _ count: Int, of size: Int = 1) throws -> ArraySlice<UInt8> {
    guard start >= 0, start <= bytes.count, count >= 0, count <= (bytes.count - start) / size else { throw fault }
    return bytes[start..<start + count * size]
  }

  func bits(_ start: Int, _ size: Int) throws -> UInt128 { try slice(start, size).reduce(0) { $0 &<< 8 | UInt128($1) } }
  func number(_ start: Int, _ size: Int) throws -> Int { Int(clamping: try bits(start, size)) }

  func root() throws -> PropertyList {
    let trailer = bytes.count - 32
    (offsetSize, referenceSize) = (try number(trailer + 6, 1), try number(trailer + 7, 1))
    (objectCount, table) = (try number(trailer + 8, 8), try number(trailer + 24, 8))
    guard offsetSize > 0, referenceSize > 0 else { throw fault }
    _ = try slice(table, objectCount, of: offsetSize)
    return try object(number(trailer + 16, 8), depth: 0)
  }

  func object(_ reference: Int, depth: Int) throws -> PropertyList {
    try PropertyList.checkDepth(depth)
    budget -= 1
    guard reference < objectCount, budget >= 0 else { throw fault }
    if let known = scalars[reference] { return known }
    var start = try number(table + reference * offsetSize, offsetSize)
    let marker = try number(start, 1)
    var count = marker & 15
    start += 1
    if marker >= 0x40 && count == 15 {
      let size = 1 << (try number(start, 1) & 3)
      (count, start) = (try number(start + 1, size), start + 1 + size)
    }
    func child(_ index: Int) throws -> PropertyList { try object(number(start + index * referenceSize, referenceSize), depth: depth + 1) }
    func double() throws -> Double { Double(bitPattern: UInt64(try bits(start, 8))) }
    let list = PropertyList()
    switch marker >> 4 {
    case 0 where count == 8 || count == 9: list.kind = .bool(count == 9)
    case 1 where count == 3: list.kind = .integer(Int128(Int64(truncatingIfNeeded: try bits(start, 8))))
    case 1 where count <= 4: list.kind = .integer(Int128(truncatingIfNeeded: try bits(start, 1 << count)))
    case 2: list.kind = .real(count == 2 ? Double(Float(bitPattern: UInt32(try bits(start, 4)))) : try double())
    case 3: list.kind = .date(Date(timeIntervalSinceReferenceDate: try double()))
    case 4: list.kind = .data(Data(try slice(start, count)))
    case 5: list.kind = .string(String(decoding: try slice(start, count), as: UTF8.self))
    case 6:
      guard let text = String(bytes: try slice(start, count, of: 2), encoding: .utf16BigEndian) else { throw fault }
      list.kind = .string(text)
    case 8 where count < 8: list.kind = .reference(try number(start, count + 1))
    case 10:
      _ = try slice(start, count, of: referenceSize)
      (list.kind, list.elements) = (.array, try (0..<count).map(child))
    case 13:
      _ = try slice(start, count, of: 2 * referenceSize)
      for index in 0..<count {
        guard case .string(let key) = try child(index).kind else { throw fault }
        list.members[key] = try child(count + index)
      }
    default: throw fault
    }
    if marker < 0xA0 { scalars[reference] = list }
    return list
  }
}

struct BinaryListWriter {
  var data = Data("bplist00".utf8)

  init(_ root: PropertyList) {
    var objects = [root], children: [[Int]] = [], strings: [[UInt8]: Int] = [:]
    while children.count < objects.count {
      let parent = objects[children.count], members = parent.sortedMembers
      children.append((parent.elements + members.map { PropertyList(.string($0.key)) } + members.map { $0.value }).map { child in
        if case .string(let text) = child.kind {
          if let known = strings[Array(text.utf8)] { return known }
          strings[Array(text.utf8)] = objects.count
        }
        objects.append(child)
        return objects.count - 1
      })
    }
    let referenceSize = 1 << sizeClass(objects.count)
    var offsets: [Int] = []
    for (object, references) in zip(objects, children) {
      offsets.append(data.count)
      append(object)
      for reference in references { append(reference, size: referenceSize) }
    }
    let table = data.count, offsetSize = 1 << sizeClass(table)
    for offset in offsets { append(offset, size: offsetSize) }
    for value in [offsetSize << 8 | referenceSize, objects.count, 0, table] { append(value, size: 8) }
  }

  /// The logarithm of the bytes that it needs.
  func sizeClass(_ value: some BinaryInteger) -> Int { value < 0 ? 3 : value < 1 << 8 ? 0 : value < 1 << 16 ? 1 : value < 1 << 32 ? 2 : value <= Int.max ? 3 : 4 }

  mutating func append(_ value: some BinaryInteger, size: Int) {
    for place in (0..<size).reversed() { data.append(UInt8(truncatingIfNeeded: value >> (8 * place))) }
  }

  mutating func append(integer value: Int128) {
    data.append(0x10 | UInt8(sizeClass(value)))
    append(value, size: 1 << sizeClass(value))
  }

  mutating func append(marker: UInt8, count: Int, _ bytes: Data = Data()) {
    data.append(marker | UInt8(min(count, 15)))
    if count >= 15 { append(integer: Int128(count)) }
    data += bytes
  }

  mutating func append(marker: UInt8, _ value: Double) {
    data.append(marker)
    append(value.bitPattern, size: 8)
  }

  mutating func append(_ list: PropertyList) {
    switch list.kind {
    case .bool(let flag): data.append(flag ? 9 : 8)
    case .integer(let value): append(integer: value)
    case .real(let value): append(marker: 0x23, value)
    case .date(let value): append(marker: 0x33, value.timeIntervalSinceReferenceDate)
    case .data(let value): append(marker: 0x40, count: value.count, value)
    case .string(let text) where text.utf8.allSatisfy({ $0 < 0x80 }): append(marker: 0x50, count: text.utf8.count, Data(text.utf8))
    case .string(let text): append(marker: 0x60, count: text.utf16.count, text.data(using: .utf16BigEndian)!)
    case .reference(let place):
      data.append(0x80 | (1 << sizeClass(place) - 1))
      append(place, size: 1 << sizeClass(place))
    case .array: append(marker: 0xA0, count: list.elements.count)
    case .dictionary: append(marker: 0xD0, count: list.members.count)
    }
  }
}
