public struct ClosedRange<Bound: Comparable>: RangeExpression, Equatable {
  public let lowerBound: Bound
  public let upperBound: Bound

  @_transparent
  init(_from lower: Bound, through upper: Bound) {
    lowerBound = lower
    upperBound = upper
  }

  public init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) {
    self.init(_from: bounds.lower, through: bounds.upper)
  }

  @inline(__always) public func contains(_ element: Bound) -> Bool { lowerBound <= element && element <= upperBound }
  public var isEmpty: Bool { false }

  public func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
    Range<Bound>(_from: lowerBound, to: collection.index(after: upperBound))
  }

  public func clamped(to limits: ClosedRange<Bound>) -> ClosedRange<Bound> {
    ClosedRange<Bound>(
      _from: _clamp(lowerBound, limits.lowerBound, limits.upperBound),
      through: _clamp(upperBound, limits.lowerBound, limits.upperBound))
  }

  public func overlaps(_ other: ClosedRange<Bound>) -> Bool {
    lowerBound <= other.upperBound && other.lowerBound <= upperBound
  }

  public func overlaps(_ other: Range<Bound>) -> Bool { other.overlaps(self) }
  public func contains(_ other: ClosedRange<Bound>) -> Bool { lowerBound <= other.lowerBound && other.upperBound <= upperBound }

  public static func == (lhs: ClosedRange<Bound>, rhs: ClosedRange<Bound>) -> Bool {
    lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
  }
}

extension ClosedRange: Hashable where Bound: Hashable {
  public func hash(into hasher: inout Hasher) {
    lowerBound.hash(into: &hasher)
    upperBound.hash(into: &hasher)
  }
}

extension ClosedRange: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { "\(lowerBound)...\(upperBound)" }

  public var debugDescription: String {
    "ClosedRange(\(String(reflecting: lowerBound))...\(String(reflecting: upperBound)))"
  }
}

extension ClosedRange where Bound: Strideable, Bound.Stride: SignedInteger {
  /// The end may lie past the greatest `Bound`.
  public enum Index: Comparable {
    case pastEnd
    case inRange(Bound)

    public static func == (lhs: Index, rhs: Index) -> Bool { lhs._bound == rhs._bound }

    public static func < (lhs: Index, rhs: Index) -> Bool {
      guard let left = lhs._bound else { return false }
      guard let right = rhs._bound else { return true }
      return left < right
    }

    @inline(__always)
    var _bound: Bound? {
      if case .inRange(let bound) = self { return bound }
      return nil
    }
  }
}

extension ClosedRange.Index: Hashable where Bound: Strideable, Bound.Stride: SignedInteger, Bound: Hashable {
  public func hash(into hasher: inout Hasher) { _bound.hash(into: &hasher) }
}

extension ClosedRange: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
  public typealias Element = Bound
  public typealias Indices = DefaultIndices<ClosedRange<Bound>>
  public typealias SubSequence = Slice<ClosedRange<Bound>>
  public typealias Iterator = IndexingIterator<ClosedRange<Bound>>

  public init(_ other: Range<Bound>) {
    _check(!other.isEmpty, "Can't form an empty closed range")
    self.init(_from: other.lowerBound, through: other.upperBound.advanced(by: -1))
  }

  @_transparent
  public func _next(_ position: inout Index, limit: Int) -> Bound? {
    guard case .inRange(let value) = position else { return nil }
    if _isLess(value, upperBound) { position = .inRange(value._successor()) } else { position = .pastEnd }
    return value
  }

  @_transparent public var startIndex: Index { .inRange(lowerBound) }
  public var endIndex: Index { .pastEnd }
  public var count: Int { Int(lowerBound.distance(to: upperBound)) + 1 }

  public func index(after i: Index) -> Index {
    guard let bound = i._bound else { _trap("Incrementing past end index") }
    return bound < upperBound ? Index.inRange(bound._successor()) : Index.pastEnd
  }

  @inline(__always)
  public func index(before i: Index) -> Index {
    guard let bound = i._bound else { return .inRange(upperBound) }
    _check(lowerBound < bound, "Incrementing past start index")
    return .inRange(bound.advanced(by: -1))
  }

  public func index(_ i: Index, offsetBy distance: Int) -> Index {
    if distance == 0 { return i }
    // The last step forwards, and the first one back, may be between the upper bound and the end.
    let start = distance > 0 ? i : index(before: i)
    guard let from = start._bound else { _trap("Advancing past end index") }
    let bound = from.advanced(by: Bound.Stride(distance - distance.signum()))
    _check(bound <= upperBound, "Advancing past end index")
    _check(lowerBound <= bound, "Advancing past start index")
    return distance > 0 ? index(after: .inRange(bound)) : .inRange(bound)
  }

  public func distance(from start: Index, to end: Index) -> Int {
    let between = Int((start._bound ?? upperBound).distance(to: end._bound ?? upperBound))
    return between + end._bound._isNil._asInt - start._bound._isNil._asInt
  }

  public subscript(position: Index) -> Bound {
    guard let bound = position._bound else { _trap("Index out of range") }
    return bound
  }

  public func contains(_ other: Range<Bound>) -> Bool { other.isEmpty || contains(ClosedRange<Bound>(other)) }
  public func firstIndex(of element: Bound) -> Index? { contains(element) ? Index.inRange(element) : nil }
  public func lastIndex(of element: Bound) -> Index? { firstIndex(of: element) }
  public func _customContainsEquatableElement(_ element: Bound) -> Bool? { contains(element) }
  public func _customIndexOfEquatableElement(_ element: Bound) -> Index?? { .some(firstIndex(of: element)) }
}

public typealias CountableClosedRange<Bound: Strideable> = ClosedRange<Bound> where Bound.Stride: SignedInteger
