// Values that can be stepped through, and the sequences that do so.

public protocol Strideable<Stride>: Comparable {
  associatedtype Stride: SignedNumeric, Comparable
  func distance(to other: Self) -> Stride
  func advanced(by n: Stride) -> Self

  /// `advanced(by: 1)`, for a value known not to be the last.
  func _successor() -> Self
  /// The value after `current`, which is `steps` strides from `start`, or nil if the type cannot hold it.
  static func _step(after current: Self, from start: Self, steps: Int, by stride: Stride) -> Self?
}

extension Strideable {
  public static func < (lhs: Self, rhs: Self) -> Bool { Stride.zero < lhs.distance(to: rhs) }
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.distance(to: rhs) == Stride.zero }
  public func _successor() -> Self { advanced(by: 1) }

  public static func _step(after current: Self, from start: Self, steps: Int, by stride: Stride) -> Self? {
    current.advanced(by: stride)
  }
}

extension Strideable where Stride: FloatingPoint {
  /// Multiplies from the start, so that rounding errors do not add up.
  public static func _step(after current: Self, from start: Self, steps: Int, by stride: Stride) -> Self? {
    start.advanced(by: Stride(steps) * stride)
  }
}

/// The state that both kinds of stride share.
struct _StrideCursor<Element: Strideable> {
  let start: Element
  let end: Element
  let stride: Element.Stride
  var current: Element?
  var steps: Int

  @inline(__always)
  init(start: Element, end: Element, stride: Element.Stride) {
    _check(stride != Element.Stride.zero, "Stride size must not be zero")
    self.start = start
    self.end = end
    self.stride = stride
    current = start
    steps = 0
  }

  @inline(__always)
  mutating func next(includingEnd: Bool) -> Element? {
    guard let value = current else { return nil }
    if Element.Stride.zero < stride {
      if includingEnd ? value > end : value >= end { return nil }
    } else {
      if includingEnd ? value < end : value <= end { return nil }
    }
    steps = steps &+ 1
    current = Element._step(after: value, from: start, steps: steps, by: stride)
    return value
  }
}

public struct StrideToIterator<Element: Strideable>: IteratorProtocol {
  var _cursor: _StrideCursor<Element>
  @inline(__always) public mutating func next() -> Element? { _cursor.next(includingEnd: false) }
}

public struct StrideTo<Element: Strideable>: Sequence {
  public typealias Iterator = StrideToIterator<Element>
  let _cursor: _StrideCursor<Element>
  @inline(__always) public func makeIterator() -> StrideToIterator<Element> { StrideToIterator(_cursor: _cursor) }
}

public struct StrideThroughIterator<Element: Strideable>: IteratorProtocol {
  var _cursor: _StrideCursor<Element>
  @inline(__always) public mutating func next() -> Element? { _cursor.next(includingEnd: true) }
}

public struct StrideThrough<Element: Strideable>: Sequence {
  public typealias Iterator = StrideThroughIterator<Element>
  let _cursor: _StrideCursor<Element>

  @inline(__always)
  public func makeIterator() -> StrideThroughIterator<Element> { StrideThroughIterator(_cursor: _cursor) }
}

@inline(__always)
public func stride<T: Strideable>(from start: T, to end: T, by stride: T.Stride) -> StrideTo<T> {
  StrideTo<T>(_cursor: _StrideCursor<T>(start: start, end: end, stride: stride))
}

@inline(__always)
public func stride<T: Strideable>(from start: T, through end: T, by stride: T.Stride) -> StrideThrough<T> {
  StrideThrough<T>(_cursor: _StrideCursor<T>(start: start, end: end, stride: stride))
}
