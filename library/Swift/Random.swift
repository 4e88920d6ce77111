// Random values. A seeded generator gives the values that it gives under swiftc.

@_silgen_name("apus_random_word") func _randomWord() -> UInt64

public protocol RandomNumberGenerator {
  mutating func next() -> UInt64
}

extension RandomNumberGenerator {
  @_circular
  public mutating func next<T: FixedWidthInteger & UnsignedInteger>() -> T { _nextBits(T.self) }

  /// Lemire's method: the high half of a product, retried in the few cases that would bias it.
  public mutating func next<T: FixedWidthInteger & UnsignedInteger>(upperBound: T) -> T {
    _check(!_areEqual(upperBound, T.zero), "upperBound cannot be zero.")
    var product = _nextBits(T.self).multipliedFullWidth(by: upperBound)
    if _isLess(product.low, upperBound.magnitude) {
      let threshold = T.Magnitude(truncatingIfNeeded: (T.zero &- upperBound) % upperBound)
      while _isLess(product.low, threshold) { product = _nextBits(T.self).multipliedFullWidth(by: upperBound) }
    }
    return product.high
  }

  @inline(__always)
  mutating func _nextBits<T: FixedWidthInteger>(_ type: T.Type) -> T {
    var result = T.zero
    var filled = 0
    while filled < T.bitWidth {
      let word: UInt64 = next()
      result |= T(truncatingIfNeeded: word)._shiftedLeft(filled)
      filled &+= 64
    }
    return result
  }
}

public struct SystemRandomNumberGenerator: RandomNumberGenerator {
  public init() {}
  public mutating func next() -> UInt64 { _randomWord() }
}

extension FixedWidthInteger {
  public static func random<T: RandomNumberGenerator>(in range: Range<Self>, using generator: inout T) -> Self {
    _check(!range.isEmpty, "Can't get random value with an empty range")
    let span = Magnitude(truncatingIfNeeded: range.upperBound &- range.lowerBound)
    return range.lowerBound &+ Self(truncatingIfNeeded: generator.next(upperBound: span))
  }

  public static func random<T: RandomNumberGenerator>(in range: ClosedRange<Self>, using generator: inout T) -> Self {
    let span = Magnitude(truncatingIfNeeded: range.upperBound &- range.lowerBound)
    if _areEqual(span, Magnitude.max) { return generator._nextBits(Self.self) }
    return range.lowerBound &+ Self(truncatingIfNeeded: generator.next(upperBound: span &+ 1))
  }

  public static func random(in range: Range<Self>) -> Self {
    var generator = SystemRandomNumberGenerator()
    return random(in: range, using: &generator)
  }

  public static func random(in range: ClosedRange<Self>) -> Self {
    var generator = SystemRandomNumberGenerator()
    return random(in: range, using: &generator)
  }
}

extension BinaryFloatingPoint where RawSignificand: FixedWidthInteger {
  /// How many evenly spaced values the unit interval is cut into. It wraps to zero if they fill the type.
  static var _unitSteps: RawSignificand { RawSignificand(1)._shiftedLeft(significandBitCount + 1) }

  static func _interpolate(_ lower: Self, _ upper: Self, step: RawSignificand) -> Self {
    let span = upper - lower
    _check(span.isFinite, "There is no uniform distribution on an infinite range")
    return span * (Self(step) * (ulpOfOne / 2)) + lower
  }

  public static func random<T: RandomNumberGenerator>(in range: Range<Self>, using generator: inout T) -> Self {
    _check(!range.isEmpty, "Can't get random value with an empty range")
    while true {
      let step = generator._nextBits(RawSignificand.self) & (_unitSteps &- 1)
      let value = _interpolate(range.lowerBound, range.upperBound, step: step)
      if _isLess(value, range.upperBound) { return value }
    }
  }

  public static func random<T: RandomNumberGenerator>(in range: ClosedRange<Self>, using generator: inout T) -> Self {
    if _areEqual(_unitSteps, RawSignificand.zero) {
      let step = generator._nextBits(RawSignificand.self)
      let isPastLast = generator._nextBits(UInt8.self) & 1 == 1 && _areEqual(step, RawSignificand.max)
      return isPastLast ? range.upperBound : _interpolate(range.lowerBound, range.upperBound, step: step)
    }
    let step = generator.next(upperBound: _unitSteps &+ 1)
    return _areEqual(step, _unitSteps) ? range.upperBound : _interpolate(range.lowerBound, range.upperBound, step: step)
  }

  public static func random(in range: Range<Self>) -> Self {
    var generator = SystemRandomNumberGenerator()
    return random(in: range, using: &generator)
  }

  public static func random(in range: ClosedRange<Self>) -> Self {
    var generator = SystemRandomNumberGenerator()
    return random(in: range, using: &generator)
  }
}

extension Bool {
  public static func random<T: RandomNumberGenerator>(using generator: inout T) -> Bool {
    generator._nextBits(UInt64.self) & 0x2_0000 == 0
  }

  public static func random() -> Bool { _randomWord() & 1 == 0 }
}

extension Collection {
  public func randomElement<T: RandomNumberGenerator>(using generator: inout T) -> Element? {
    if isEmpty { return nil }
    return .some(self[index(startIndex, offsetBy: Int.random(in: 0..<count, using: &generator))])
  }

  public func randomElement() -> Element? {
    var generator = SystemRandomNumberGenerator()
    return randomElement(using: &generator)
  }
}

extension MutableCollection where Self: RandomAccessCollection {
  public mutating func shuffle<T: RandomNumberGenerator>(using generator: inout T) {
    var position = startIndex
    var remaining = count
    while remaining > 1 {
      swapAt(position, index(position, offsetBy: Int.random(in: 0..<remaining, using: &generator)))
      formIndex(after: &position)
      remaining &-= 1
    }
  }

  public mutating func shuffle() {
    var generator = SystemRandomNumberGenerator()
    shuffle(using: &generator)
  }
}

extension Sequence {
  public func shuffled<T: RandomNumberGenerator>(using generator: inout T) -> [Element] {
    var result = Array<Element>(self)
    result.shuffle(using: &generator)
    return result
  }

  public func shuffled() -> [Element] {
    var generator = SystemRandomNumberGenerator()
    return shuffled(using: &generator)
  }
}
