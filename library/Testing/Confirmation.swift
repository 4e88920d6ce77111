import _TestRunner

/// Counts the times that something happens.
public struct Confirmation: Sendable {
  final class Counter: @unchecked Sendable { var value = 0 }

  let counter = Counter()

  public func confirm(count: Int = 1) { _exclusively { counter.value += count } }
  public func callAsFunction(count: Int = 1) { confirm(count: count) }
}

public func confirmation<R>(
  _ comment: Comment? = nil, expectedCount: some RangeExpression<Int>, sourceLocation: SourceLocation = #_sourceLocation, _ body: (Confirmation) async throws -> R
) async rethrows -> R {
  let confirmation = Confirmation()
  defer {
    let count = _exclusively { confirmation.counter.value }, range = expectedCount.relative(to: 0..<Int.max)
    let wanted = range.count == 1 ? _counted(range.lowerBound, "time") : "\(expectedCount) time(s)"
    if !range.contains(count) { report("Confirmation was confirmed \(_counted(count, "time")), but expected to be confirmed " + wanted, comment, sourceLocation) }
  }
  return try await body(confirmation)
}

public func confirmation<R>(
  _ comment: Comment? = nil, expectedCount: Int = 1, sourceLocation: SourceLocation = #_sourceLocation, _ body: (Confirmation) async throws -> R
) async rethrows -> R {
  try await confirmation(comment, expectedCount: expectedCount...expectedCount, sourceLocation: sourceLocation, body)
}
