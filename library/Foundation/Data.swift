// Bytes, and their conversion to and from text.

/// A slice keeps the indices that it had in the whole.
public struct Data: RandomAccessCollection, MutableCollection, RangeReplaceableCollection, Hashable, CustomStringConvertible {
  public typealias Element = UInt8
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = Data
  public typealias Iterator = IndexingIterator<Data>

  var bytes: ArraySlice<UInt8>

  init(slice: ArraySlice<UInt8>) { bytes = slice }
  public init() { bytes = ArraySlice<UInt8>() }
  public init<S: Sequence>(_ elements: S) where S.Element == UInt8 { bytes = ArraySlice<UInt8>(elements) }
  public init(count: Int) { self.init(repeatElement(0, count: count)) }
  public init(bytes: UnsafeRawPointer, count: Int) { self.init(UnsafeRawBufferPointer(start: bytes, count: count)) }

  public init(capacity: Int) {
    self.init()
    bytes.reserveCapacity(capacity)
  }

  public var startIndex: Int { bytes.startIndex }
  public var endIndex: Int { bytes.endIndex }
  public var description: String { "\(count) bytes" }

  public subscript(index: Int) -> UInt8 {
    get { bytes[index] }
    set { bytes[index] = newValue }
  }

  public subscript(bounds: Range<Int>) -> Data {
    get { Data(slice: bytes[bounds]) }
    set { bytes[bounds] = newValue.bytes }
  }

  public mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C) where C.Element == UInt8 {
    bytes.replaceSubrange(subrange, with: newElements)
  }

  public mutating func append(_ byte: UInt8) { bytes.append(byte) }
  public mutating func append(_ other: Data) { bytes.append(contentsOf: other.bytes) }
  public func subdata(in range: Range<Int>) -> Data { Data(bytes[range]) }

  public func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R { try bytes.withUnsafeBytes(body) }

  public mutating func withUnsafeMutableBytes<R>(_ body: (UnsafeMutableRawBufferPointer) throws -> R) rethrows -> R {
    try bytes.withUnsafeMutableBytes(body)
  }
}

extension String {
  public enum Encoding {
    case ascii, utf8, isoLatin1, utf16BigEndian, utf16LittleEndian
  }

  public init?(data: Data, encoding: Encoding) { self.init(bytes: data, encoding: encoding) }

  public init?<S: Sequence>(bytes source: S, encoding: Encoding) where S.Element == UInt8 {
    let bytes = Array<UInt8>(source)
    switch encoding {
    case .ascii: self.init(validating: bytes, as: Unicode.ASCII.self)
    case .utf8: self.init(validating: bytes, as: UTF8.self)
    case .isoLatin1: self.init(decoding: bytes.map({ UInt16($0) }), as: UTF16.self)
    case .utf16BigEndian, .utf16LittleEndian:
      let high = encoding == Encoding.utf16BigEndian ? 0 : 1
      var units = Array<UInt16>()
      for pair in 0..<bytes.count / 2 { units.append(UInt16(bytes[2 * pair + high]) << 8 | UInt16(bytes[2 * pair + 1 - high])) }
      self.init(validating: units, as: UTF16.self)
    }
  }
}

extension StringProtocol {
  public func data(using encoding: String.Encoding) -> Data? {
    if encoding == String.Encoding.utf8 { return Data(utf8) }
    var result = Data()
    for unit in utf16 {
      let low = UInt8(truncatingIfNeeded: unit)
      let high = UInt8(unit >> 8)
      if encoding == String.Encoding.utf16BigEndian { result.append(high) }
      result.append(low)
      if encoding == String.Encoding.utf16LittleEndian { result.append(high) }
      if (encoding == String.Encoding.ascii && unit > 0x7F) || (encoding == String.Encoding.isoLatin1 && high > 0) { return nil }
    }
    return result
  }
}
