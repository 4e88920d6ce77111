import Glibc
import _TestRunner

public struct SourceLocation: Hashable, Comparable, CustomStringConvertible, ExpressibleByStringLiteral {
  public var fileID: String, _filePath: String, line: Int, column: Int

  public init(fileID: String, filePath: String, line: Int, column: Int) {
    (self.fileID, _filePath, self.line, self.column) = (fileID, filePath, line, column)
  }

  /// The compiler spells `#_sourceLocation` as `line:column:fileID:filePath`.
  public init(stringLiteral text: String) {
    let parts = text.split(separator: ":", maxSplits: 3, omittingEmptySubsequences: false)
    self.init(fileID: String(parts[2]), filePath: String(parts[3]), line: Int(parts[0])!, column: Int(parts[1])!)
  }

  public static func < (a: Self, b: Self) -> Bool { (a.fileID, a.line, a.column) < (b.fileID, b.line, b.column) }
  public var moduleName: String { String(fileID.prefix { $0 != "/" }) }
  public var fileName: String { String(fileID.split(separator: "/").last ?? "") }
  public var description: String { "\(fileName):\(line):\(column)" }
}

public protocol CustomTestStringConvertible {
  var testDescription: String { get }
}

extension String {
  public init<T>(describingForTest value: T) {
    if let custom = value as? any CustomTestStringConvertible {
      self = custom.testDescription
    } else {
      self = value is String || value is Substring || value is Character ? "\"\(value)\"" : "\(value)"
    }
  }
}

extension Optional: CustomTestStringConvertible {
  public var testDescription: String { map { String(describingForTest: $0) } ?? "nil" }
}

/// Ends a test whose issue has been recorded.
public struct ExpectationFailedError: Error {}

public struct Issue: CustomStringConvertible {
  public let description: String
  public var comments: [Comment]
  public var sourceLocation: SourceLocation?
  public var error: (any Error)?

  @discardableResult
  public static func record(_ comment: Comment? = nil, sourceLocation: SourceLocation = #_sourceLocation) -> Issue { report("Issue recorded", comment, sourceLocation) }

  @discardableResult
  public static func record(_ error: any Error, _ comment: Comment? = nil, sourceLocation: SourceLocation = #_sourceLocation) -> Issue {
    report("Caught error: \(error)", comment, sourceLocation, error: error)
  }
}

@discardableResult
func report(_ text: String, _ comment: Comment?, _ location: SourceLocation?, error: (any Error)? = nil) -> Issue {
  let issue = Issue(description: text, comments: comment.map { [$0] } ?? [], sourceLocation: location, error: error)
  let scope = _exclusively { Current.knownIssues }.last { $0.matches(issue) }
  _exclusively { if let scope { scope.wasSeen = true } else { _TestResult.current.pointee.failures += 1 } }
  let verb = scope == nil ? "recorded an issue" : "recorded a known issue", place = location.map { " at \($0)" } ?? ""
  print("\(scope == nil ? "✘" : "━") Test \(Current.title) \(verb)\(Current.arguments)\(place): \(text)" + (comment.map { "\n↳ \($0)" } ?? ""))
  return issue
}

func report(caught error: any Error, _ location: SourceLocation? = nil) {
  if !(error is ExpectationFailedError) { report("Caught error: \(error)", nil, location, error: error) }
}

/// While one is open, the issues that it matches fail nothing.
final class KnownIssues {
  let matches: (Issue) -> Bool
  var wasSeen = false

  init(_ matches: @escaping (Issue) -> Bool) {
    self.matches = matches
    _exclusively { Current.knownIssues.append(self) }
  }

  func close(isIntermittent: Bool, _ comment: Comment?, _ location: SourceLocation) {
    _exclusively { Current.knownIssues.removeAll { $0 === self } }
    if !wasSeen && !isIntermittent { report("Known issue was not recorded", comment, location) }
  }
}

// MARK: The operands of a comparison

/// Keeps a way to describe `value`, until its expectation has been checked.
public func _watch<T>(_ value: T) -> T {
  _exclusively { Current.operands[pthread_self(), default: []].append { String(describingForTest: value) } }
  return value
}

/// Takes back the values for the zero bytes in `source`, and returns a way to put them there.
func takeOperands(for source: String) -> () -> String {
  let count = source.utf8.reduce(0) { $0 + ($1 == 0 ? 1 : 0) }
  let values: [() -> String] = count == 0 ? [] : _exclusively {
    defer { Current.operands[pthread_self()]!.removeLast(count) }
    return Array(Current.operands[pthread_self()]!.suffix(count))
  }
  return { zip(source.split(separator: "\0", omittingEmptySubsequences: false), values + [{ "" }]).map { $0 + $1() }.joined() }
}
