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
