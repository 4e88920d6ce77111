// Names that Swift has deprecated but still accepts.

extension Sequence {
  @_disfavoredOverload
  public func flatMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] { try compactMap(transform) }
}

extension Collection {
  public func index(where predicate: (Element) throws -> Bool) rethrows -> Index? { try firstIndex(where: predicate) }
}

extension Collection where Element: Equatable {
  public func index(of element: Element) -> Index? { firstIndex(of: element) }
}

extension String.Index {
  public init(encodedOffset offset: Int) { self.init(_offset: offset) }
  public var encodedOffset: Int { _offset }
}

public typealias DictionaryLiteral<Key, Value> = KeyValuePairs<Key, Value>

extension Collection {
  public typealias IndexDistance = Int
}

extension LazySequenceProtocol {
  @_disfavoredOverload
  public func flatMap<T>(_ transform: @escaping (Element) -> T?) -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, T?>>, T> {
    compactMap(transform)
  }
}

extension UnsafeMutablePointer {
  public func assign(repeating repeatedValue: Pointee, count: Int) { update(repeating: repeatedValue, count: count) }
  public func assign(from source: UnsafePointer<Pointee>, count: Int) { update(from: source, count: count) }
  public func moveAssign(from source: UnsafeMutablePointer<Pointee>, count: Int) { moveUpdate(from: source, count: count) }
}

extension UnsafeMutableBufferPointer {
  public func assign(repeating repeatedValue: Element) { update(repeating: repeatedValue) }
}
