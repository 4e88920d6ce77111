public struct IndexPath: RandomAccessCollection, MutableCollection, Comparable, Hashable, ExpressibleByArrayLiteral, CustomStringConvertible, Codable {
  var indexes: [Int]

  public init() { indexes = [] }
  public init(index: Int) { indexes = [index] }
  public init(indexes: some Sequence<Int>) { self.indexes = Array(indexes) }
  public init(arrayLiteral indexes: Int...) { self.indexes = indexes }

  public var startIndex: Int { 0 }
  public var endIndex: Int { indexes.count }
  public var description: String { indexes.description }

  public subscript(position: Int) -> Int {
    get { indexes[position] }
    set { indexes[position] = newValue }
  }

  /// A path of its own, which counts from zero.
  public subscript(range: Range<Int>) -> IndexPath {
    get { IndexPath(indexes: indexes[range]) }
    set { indexes.replaceSubrange(range, with: newValue.indexes) }
  }

  public func dropLast() -> IndexPath { IndexPath(indexes: indexes.dropLast()) }
  public func appending(_ index: Int) -> IndexPath { IndexPath(indexes: indexes + [index]) }
  public func appending(_ other: IndexPath) -> IndexPath { IndexPath(indexes: indexes + other.indexes) }
  public mutating func append(_ index: Int) { indexes.append(index) }
  public mutating func append(_ other: IndexPath) { indexes += other.indexes }
  public func appending(_ other: [Int]) -> IndexPath { IndexPath(indexes: indexes + other) }
  public mutating func append(_ other: [Int]) { indexes += other }
  public func compare(_ other: IndexPath) -> ComparisonResult { ComparisonResult(self, other) }
  public static func + (a: IndexPath, b: IndexPath) -> IndexPath { a.appending(b) }
  public static func += (a: inout IndexPath, b: IndexPath) { a.append(b) }
  public static func < (a: IndexPath, b: IndexPath) -> Bool { a.lexicographicallyPrecedes(b) }
}
