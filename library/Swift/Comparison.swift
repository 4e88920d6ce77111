// Equality and ordering.
import Builtin

public protocol Equatable {
  static func == (lhs: Self, rhs: Self) -> Bool
}

extension Equatable {
  @_transparent public static func != (lhs: Self, rhs: Self) -> Bool { !(lhs == rhs) }
}

/// Compares through the conformance, whatever other `==` the caller can see.
@_transparent public func _areEqual<T: Equatable>(_ lhs: T, _ rhs: T) -> Bool { lhs == rhs }

@_transparent public func ~= <T: Equatable>(pattern: T, value: T) -> Bool { pattern == value }

public protocol Comparable: Equatable {
  static func < (lhs: Self, rhs: Self) -> Bool
  static func <= (lhs: Self, rhs: Self) -> Bool
  static func >= (lhs: Self, rhs: Self) -> Bool
  static func > (lhs: Self, rhs: Self) -> Bool
}

extension Comparable {
  @_transparent public static func > (lhs: Self, rhs: Self) -> Bool { rhs < lhs }
  @_transparent public static func <= (lhs: Self, rhs: Self) -> Bool { !(rhs < lhs) }
  @_transparent public static func >= (lhs: Self, rhs: Self) -> Bool { !(lhs < rhs) }
}

/// Orders through the conformance, whatever other `<` the caller can see.
@_transparent public func _isLess<T: Comparable>(_ lhs: T, _ rhs: T) -> Bool { lhs < rhs }

/// The lesser value, or `x` if they are equal.
@inline(__always) public func min<T: Comparable>(_ x: T, _ y: T) -> T { y < x ? y : x }

/// The greater value, or `y` if they are equal.
@inline(__always) public func max<T: Comparable>(_ x: T, _ y: T) -> T { y >= x ? y : x }

@inline(__always)
public func min<T: Comparable>(_ x: T, _ y: T, _ z: T, _ rest: T...) -> T {
  var least = min(min(x, y), z)
  for value in rest { least = min(least, value) }
  return least
}

@inline(__always)
public func max<T: Comparable>(_ x: T, _ y: T, _ z: T, _ rest: T...) -> T {
  var greatest = max(max(x, y), z)
  for value in rest { greatest = max(greatest, value) }
  return greatest
}

/// The position of an enum's case, for derived conformances.
@_transparent public func _enumTag<T>(_ value: T) -> Int { Int(_value: Builtin.enumTag(value)) }
