// Half-open ranges, and the operators that make every kind of range.

public protocol RangeExpression<Bound> {
  associatedtype Bound: Comparable
  func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound
  func contains(_ element: Bound) -> Bool
}

extension RangeExpression {
  @_transparent public static func ~= (pattern: Self, value: Bound) -> Bool { pattern.contains(value) }
}

extension Comparable {
  @_transparent
  public static func ..< (minimum: Self, maximum: Self) -> Range<Self> {
    _check(minimum <= maximum, "Range requires lowerBound <= upperBound")
    return Range<Self>(_from: minimum, to: maximum)
  }

  @_transparent
  public static func ... (minimum: Self, maximum: Self) -> ClosedRange<Self> {
    _check(minimum <= maximum, "Range requires lowerBound <= upperBound")
    return ClosedRange<Self>(_from: minimum, through: maximum)
  }

  public static prefix func ..< (maximum: Self) -> PartialRangeUpTo<Self> { PartialRangeUpTo<Self>(maximum) }
  public static prefix func ... (maximum: Self) -> PartialRangeThrough<Self> { PartialRangeThrough<Self>(maximum) }
  public static postfix func ... (minimum: Self) -> PartialRangeFrom<Self> { PartialRangeFrom<Self>(minimum) }
}

public struct Range<Bound: Comparable>: RangeExpression, Equatable {
  public let lowerBound: Bound
  public let upperBound: Bound

  @_transparent
  init(_from lower: Bound, to upper: Bound) {
    lowerBound = lower
    upperBound = upper
  }

  public init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) { self.init(_from: bounds.lower, to: bounds.upper) }

  @inline(__always) public func contains(_ element: Bound) -> Bool { lowerBound <= element && element < upperBound }
  @inline(__always) public var isEmpty: Bool { lowerBound == upperBound }

  @inline(__always)
  public func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound { self }

  public func clamped(to limits: Range<Bound>) -> Range<Bound> {
    Range<Bound>(
      _from: _clamp(lowerBound, limits.lowerBound, limits.upperBound),
      to: _clamp(upperBound, limits.lowerBound, limits.upperBound))
  }

  public func overlaps(_ other: Range<Bound>) -> Bool {
    lowerBound < other.upperBound && other.lowerBound < upperBound && !isEmpty && !other.isEmpty
  }

  public func overlaps(_ other: ClosedRange<Bound>) -> Bool {
    lowerBound <= other.upperBound && other.lowerBound < upperBound && !isEmpty
  }

  public func contains(_ other: Range<Bound>) -> Bool { other.isEmpty || other._isWithin(lowerBound, upperBound) }
  public func contains(_ other: ClosedRange<Bound>) -> Bool { lowerBound <= other.lowerBound && other.upperBound < upperBound }

  public static func == (lhs: Range<Bound>, rhs: Range<Bound>) -> Bool {
    lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
  }

  /// Whether this range lies between two bounds.
  @inline(__always)
  func _isWithin(_ start: Bound, _ end: Bound) -> Bool { _both(start <= lowerBound, upperBound <= end) }
}

func _clamp<T: Comparable>(_ value: T, _ lower: T, _ upper: T) -> T {
  if value < lower { return lower }
  return upper < value ? upper : value
}

extension Range: Hashable where Bound: Hashable {
  public func hash(into hasher: inout Hasher) {
    lowerBound.hash(into: &hasher)
    upperBound.hash(into: &hasher)
  }
}

extension Range: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { "\(lowerBound)..<\(upperBound)" }
  public var debugDescription: String { "Range(\(String(reflecting: lowerBound))..<\(String(reflecting: upperBound)))" }
}

extension Range: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
  public typealias Element = Bound
  public typealias Index = Bound
  public typealias Indices = Range<Bound>
  public typealias SubSequence = Range<Bound>
  public typealias Iterator = IndexingIterator<Range<Bound>>

  public init(_ other: ClosedRange<Bound>) { self.init(_from: other.lowerBound, to: other.upperBound.advanced(by: 1)) }

  @_transparent public var startIndex: Bound { lowerBound }
  @_transparent public var endIndex: Bound { upperBound }
  @_transparent public var indices: Range<Bound> { self }
  @inline(__always) public var count: Int { distance(from: lowerBound, to: upperBound) }

  @_transparent
  public func _next(_ position: inout Bound, limit: Int) -> Bound? {
    let current = position
    guard current < upperBound else { return nil }
    position = current._successor()
    return current
  }

  @inline(__always)
  public func index(after i: Bound) -> Bound {
    _check(contains(i), "Index out of bounds")
    return i._successor()
  }

  @inline(__always)
  public func index(before i: Bound) -> Bound {
    _check(_both(lowerBound < i, i <= upperBound), "Index out of bounds")
    return i.advanced(by: -1)
  }

  @inline(__always)
  public func index(_ i: Bound, offsetBy distance: Int) -> Bound {
    let result = i.advanced(by: Bound.Stride(distance))
    _check(_both(lowerBound <= result, result <= upperBound), "Index out of bounds")
    return result
  }

  @inline(__always) public func distance(from start: Bound, to end: Bound) -> Int { Int(start.distance(to: end)) }

  public subscript(position: Bound) -> Bound {
    _check(contains(position), "Index out of range")
    return position
  }

  public subscript(bounds: Range<Bound>) -> Range<Bound> {
    _check(bounds._isWithin(lowerBound, upperBound), "Range out of bounds")
    return bounds
  }

  public func firstIndex(of element: Bound) -> Bound? { contains(element) ? element : nil }
  public func lastIndex(of element: Bound) -> Bound? { firstIndex(of: element) }
  public func _customContainsEquatableElement(_ element: Bound) -> Bool? { contains(element) }
  public func _customIndexOfEquatableElement(_ element: Bound) -> Bound?? { .some(firstIndex(of: element)) }
}

public typealias CountableRange<Bound: Strideable> = Range<Bound> where Bound.Stride: SignedInteger

// MARK: Ranges with one bound

public struct PartialRangeUpTo<Bound: Comparable>: RangeExpression {
  public let upperBound: Bound
  public init(_ upperBound: Bound) { self.upperBound = upperBound }
  public func contains(_ element: Bound) -> Bool { element < upperBound }

  public func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
    collection.startIndex..<upperBound
  }
}

public struct PartialRangeThrough<Bound: Comparable>: RangeExpression {
  public let upperBound: Bound
  public init(_ upperBound: Bound) { self.upperBound = upperBound }
  public func contains(_ element: Bound) -> Bool { element <= upperBound }

  public func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
    collection.startIndex..<collection.index(after: upperBound)
  }
}

public struct PartialRangeFrom<Bound: Comparable>: RangeExpression {
  public let lowerBound: Bound
  public init(_ lowerBound: Bound) { self.lowerBound = lowerBound }
  public func contains(_ element: Bound) -> Bool { lowerBound <= element }

  public func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
    lowerBound..<collection.endIndex
  }
}

extension PartialRangeFrom: Sequence where Bound: Strideable, Bound.Stride: SignedInteger {
  public typealias Element = Bound

  public struct Iterator: IteratorProtocol {
    public typealias Element = Bound
    var _current: Bound

    public mutating func next() -> Bound? {
      let value = _current
      _current = value.advanced(by: 1)
      return value
    }
  }

  public func makeIterator() -> Iterator { Iterator(_current: lowerBound) }
}

public typealias CountablePartialRangeFrom<Bound: Strideable> = PartialRangeFrom<Bound>
where Bound.Stride: SignedInteger

/// Gives the bare `...` in `values[...]` a type: that of the operator function itself.
public enum UnboundedRange_ {
  public static postfix func ... (operand: UnboundedRange_) {}
}

public typealias UnboundedRange = (UnboundedRange_) -> Void
