public enum SortOrder: Hashable { case forward, reverse }

public protocol SortComparator<Compared> {
  associatedtype Compared
  var order: SortOrder { get set }
  func compare(_ a: Compared, _ b: Compared) -> ComparisonResult
}

public struct ComparableComparator<Compared: Comparable>: SortComparator {
  public var order: SortOrder

  public init(order: SortOrder = .forward) { self.order = order }
  public func compare(_ a: Compared, _ b: Compared) -> ComparisonResult { order == .forward ? ComparisonResult(a, b) : ComparisonResult(b, a) }
}

public struct KeyPathComparator<Compared>: SortComparator {
  public var order: SortOrder
  public let keyPath: PartialKeyPath<Compared>
  let forward: (Compared, Compared) -> ComparisonResult

  public init<Inner: SortComparator>(_ keyPath: KeyPath<Compared, Inner.Compared>, comparator: Inner, order: SortOrder? = nil) {
    let inner = changed(comparator) { $0.order = .forward }
    (self.order, self.keyPath, forward) = (order ?? comparator.order, keyPath, { inner.compare($0[keyPath: keyPath], $1[keyPath: keyPath]) })
  }

  public init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value>, order: SortOrder = .forward) { self.init(keyPath, comparator: ComparableComparator(order: order)) }

  /// Nil comes first.
  public init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value?>, order: SortOrder = .forward) {
    (self.order, self.keyPath) = (order, keyPath)
    forward = {
      guard let a = $0[keyPath: keyPath], let b = $1[keyPath: keyPath] else { return ComparisonResult($0[keyPath: keyPath] == nil ? 0 : 1, $1[keyPath: keyPath] == nil ? 0 : 1) }
      return ComparisonResult(a, b)
    }
  }

  public func compare(_ a: Compared, _ b: Compared) -> ComparisonResult { order == .forward ? forward(a, b) : forward(b, a) }
}

public typealias SortDescriptor = KeyPathComparator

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
