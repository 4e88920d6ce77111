import Glibc

/// A slice keeps the indices that it had in the whole.
public struct Data: RandomAccessCollection, MutableCollection, RangeReplaceableCollection, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
  public typealias Element = UInt8
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = Data
  public typealias Iterator = IndexingIterator<Data>

  var bytes: ArraySlice<UInt8>

  init(slice: ArraySlice<UInt8>) { bytes = slice }
  public init() { bytes = ArraySlice<UInt8>() }
  public init<S: Sequence>(_ elements: S) where S.Element == UInt8 { bytes = ArraySlice<UInt8>(elements) }
  public init(count: Int) { self.init(repeating: 0, count: count) }
  public init(repeating byte: UInt8, count: Int) { bytes = [UInt8](repeating: byte, count: count)[...] }
  public init<S: Sequence>(bytes elements: S) where S.Element == UInt8 { self.init(elements) }
  public init<T>(buffer: UnsafeBufferPointer<T>) { self.init(UnsafeRawBufferPointer(buffer)) }
  public init<T>(buffer: UnsafeMutableBufferPointer<T>) { self.init(UnsafeRawBufferPointer(buffer)) }
  public init(bytes: UnsafeRawPointer, count: Int) { self.init(UnsafeRawBufferPointer(start: bytes, count: count)) }

  public enum Deallocator { case none, free, unmap, custom((UnsafeMutableRawPointer, Int) -> Void) }

  /// It does copy them, and lets them go at once.
  public init(bytesNoCopy start: UnsafeMutableRawPointer, count: Int, deallocator: Deallocator) {
    self.init(bytes: start, count: count)
    switch deallocator {
    case .none: break
    case .free: free(start)
    case .unmap: munmap(start, count)
    case .custom(let release): release(start, count)
    }
  }

  public init(capacity: Int) {
    self.init()
    bytes.reserveCapacity(capacity)
  }

  public var startIndex: Int { bytes.startIndex }
  public var endIndex: Int { bytes.endIndex }
  public var description: String { "\(count) bytes" }
  public var debugDescription: String { description }

  /// Raising it adds zeros.
  public var count: Int {
    get { bytes.count }
    set { if newValue < count { bytes.removeLast(count - newValue) } else { bytes += repeatElement(0, count: newValue - count) } }
  }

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

  public mutating func replaceSubrange(_ subrange: Range<Int>, with start: UnsafeRawPointer, count: Int) {
    replaceSubrange(subrange, with: UnsafeRawBufferPointer(start: start, count: count))
  }

  public mutating func append(_ byte: UInt8) { bytes.append(byte) }
  public mutating func append(_ other: Data) { bytes.append(contentsOf: other.bytes) }
  public func subdata(in range: Range<Int>) -> Data { Data(bytes[range]) }

  public func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R { try bytes.withUnsafeBytes(body) }

  public mutating func withUnsafeMutableBytes<R>(_ body: (UnsafeMutableRawBufferPointer) throws -> R) rethrows -> R {
    try bytes.withUnsafeMutableBytes(body)
  }

  /// The older form, which lends a typed pointer.
  @_disfavoredOverload
  public func withUnsafeBytes<R, T>(_ body: (UnsafePointer<T>) throws -> R) rethrows -> R {
    try bytes.withUnsafeBytes { try body($0.baseAddress!.assumingMemoryBound(to: T.self)) }
  }

  @_disfavoredOverload
  public mutating func withUnsafeMutableBytes<R, T>(_ body: (UnsafeMutablePointer<T>) throws -> R) rethrows -> R {
    try bytes.withUnsafeMutableBytes { try body($0.baseAddress!.assumingMemoryBound(to: T.self)) }
  }

  public func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<UInt8>) throws -> R) rethrows -> R? { try bytes.withUnsafeBufferPointer(body) }
  public func _append(to array: inout [UInt8]) { bytes._append(to: &array) }
  public mutating func reserveCapacity(_ capacity: Int) { bytes.reserveCapacity(capacity) }
  public mutating func append<S: Sequence>(contentsOf other: S) where S.Element == UInt8 { bytes.append(contentsOf: other) }
  public mutating func append(_ start: UnsafePointer<UInt8>, count: Int) { append(UnsafeBufferPointer(start: start, count: count)) }
  public mutating func append<T>(_ buffer: UnsafeBufferPointer<T>) { bytes.append(contentsOf: UnsafeRawBufferPointer(buffer)) }
  public func advanced(by amount: Int) -> Data { Data(bytes.dropFirst(amount)) }
  public func copyBytes(to target: UnsafeMutablePointer<UInt8>, count: Int) { copyBytes(to: target, from: startIndex..<startIndex + count) }
  public func copyBytes(to target: UnsafeMutablePointer<UInt8>, from range: Range<Int>) { self[range].copyBytes(to: UnsafeMutableRawBufferPointer(start: target, count: range.count)) }

  /// It grows if the range goes past its end.
  public mutating func resetBytes(in range: Range<Int>) {
    count = Swift.max(count, range.upperBound - startIndex)
    replaceSubrange(range, with: repeatElement(0, count: range.count))
  }

  public struct SearchOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
    public static var backwards: SearchOptions { SearchOptions(rawValue: 1) }
    public static var anchored: SearchOptions { SearchOptions(rawValue: 2) }
  }

  public func range(of wanted: Data, options: SearchOptions = [], in range: Range<Int>? = nil) -> Range<Int>? {
    let searched = bytes[range ?? indices], places = searched.count - wanted.count + 1
    guard !wanted.isEmpty && places > 0 else { return nil }
    for step in 0..<(options.contains(.anchored) ? 1 : places) {
      let start = searched.startIndex + (options.contains(.backwards) ? places - 1 - step : step)
      if bytes[start] == wanted.first && bytes[start...].starts(with: wanted.bytes) { return start..<start + wanted.count }
    }
    return nil
  }
}

extension Data: Codable {
  public init(from decoder: any Decoder) throws { self.init(try [UInt8](from: decoder)) }
  public func encode(to encoder: any Encoder) throws { try Array(self).encode(to: encoder) }
}
