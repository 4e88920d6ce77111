import _Concurrency
import _TestRunner

public protocol Trait {
  /// Whether the test runs.
  func _isEnabled() throws -> Bool
  /// Runs one case of a test.
  func _surround(_ body: @escaping () throws -> Void) throws
  var comments: [Comment] { get }
}

extension Trait {
  public func _isEnabled() throws -> Bool { true }
  public func _surround(_ body: @escaping () throws -> Void) throws { try body() }
  public var comments: [Comment] { [] }
}

/// A trait that runs code around each case. On a suite it does that for each test, whether or not it is recursive.
public protocol TestScoping {
  func provideScope(for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void) async throws
}

extension Trait where Self: TestScoping {
  public func _surround(_ body: @escaping () throws -> Void) throws {
    try _waitFor { try await provideScope(for: Test.current!, testCase: Test.Case.current) { try await MainActor.run { try body() } } }
  }
}

public protocol TestTrait: Trait {}
public protocol SuiteTrait: Trait {}

public struct Comment: ExpressibleByStringInterpolation, RawRepresentable, Hashable, Codable, CustomStringConvertible, TestTrait, SuiteTrait {
  public var comments: [Comment] { [self] }
  public var rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }
  public init(stringLiteral text: String) { rawValue = text }
  public var description: String { rawValue }
}

public struct ConditionTrait: TestTrait, SuiteTrait {
  let condition: () throws -> Bool
  let comment: Comment?

  public func _isEnabled() throws -> Bool { try condition() }
  public var comments: [Comment] { comment.map { [$0] } ?? [] }
}

extension Trait where Self == ConditionTrait {
  public static func enabled(if condition: @autoclosure @escaping () throws -> Bool, _ comment: Comment? = nil) -> Self { Self(condition: condition, comment: comment) }
  public static func disabled(if condition: @autoclosure @escaping () throws -> Bool, _ comment: Comment? = nil) -> Self { Self(condition: { try !condition() }, comment: comment) }
  public static func disabled(_ comment: Comment? = nil) -> Self { Self(condition: { false }, comment: comment) }

  public static func enabled(_ comment: Comment? = nil, _ condition: @escaping () async throws -> Bool) -> Self {
    Self(condition: {
      var holds = false
      try _waitFor { holds = try await condition() }
      return holds
    }, comment: comment)
  }

  public static func disabled(_ comment: Comment? = nil, _ condition: @escaping () async throws -> Bool) -> Self { enabled(comment) { try await !condition() } }
}

/// As an attribute, it gives a static property of `Tag` its value.
@propertyWrapper
public struct Tag: Hashable {
  public init() {}
  public var wrappedValue: Tag { self }
}

/// A trait that says something about a test, and changes nothing. Tests always run one at a time.
public struct NoteTrait: TestTrait, SuiteTrait {}

extension Trait where Self == NoteTrait {
  public static func tags(_ tags: Tag...) -> Self { Self() }
  public static func bug(_ url: String, _ title: Comment? = nil) -> Self { Self() }
  public static func bug(_ url: String? = nil, id: some CustomStringConvertible, _ title: Comment? = nil) -> Self { Self() }
  public static var serialized: Self { Self() }
}

/// A test that takes longer is stopped by `SIGALRM`.
public struct TimeLimitTrait: TestTrait, SuiteTrait {
  public struct Duration {
    let seconds: UInt32
    public static func minutes(_ count: Int) -> Duration { Duration(seconds: UInt32(clamping: max(count, 1) * 60)) }
  }

  let limit: Duration
}

extension Trait where Self == TimeLimitTrait {
  public static func timeLimit(_ limit: TimeLimitTrait.Duration) -> Self { Self(limit: limit) }
}

/// Carries the name in a `@Suite` to its tests.
public struct _SuiteName: SuiteTrait {
  let name: String?
  public init(_ name: String?) { self.name = name }
}
