public enum SortOrder: Hashable { case forward, reverse }

public protocol SortComparator<Compared> {
  associatedtype Compared
  var order: SortOrder { get set }
  func compare(_ a: Compared, _ b: Compared) -> ComparisonResult
}

public struct KeyPathComparator<Compared>: SortComparator {
  public var order: SortOrder
  let forward: (Compared, Compared) -> ComparisonResult

  public init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value>, order: SortOrder = .forward) {
    self.order = order
    forward = { ComparisonResult($0[keyPath: keyPath], $1[keyPath: keyPath]) }
  }

  public func compare(_ a: Compared, _ b: Compared) -> ComparisonResult { order == .forward ? forward(a, b) : forward(b, a) }
}

extension Sequence {
  public func sorted<C: SortComparator>(using comparator: C) -> [Element] where C.Compared == Element { sorted(using: [comparator]) }

  /// Each comparator settles what those before it leave equal.
  public func sorted<C: SortComparator>(using comparators: [C]) -> [Element] where C.Compared == Element {
    sorted { a, b in comparators.lazy.map { $0.compare(a, b) }.first { $0 != .orderedSame } == .orderedAscending }
  }
}

extension Array {
  public mutating func sort<C: SortComparator>(using comparator: C) where C.Compared == Element { self = sorted(using: comparator) }
  public mutating func sort<C: SortComparator>(using comparators: [C]) where C.Compared == Element { self = sorted(using: comparators) }
}
