// Swift Testing. `apus test` replaces `#expect` and `#require` with the functions here, and turns each `@Test` into a
// call of `_makeTests`.

import _TestRunner

public struct Comment: ExpressibleByStringInterpolation, CustomStringConvertible {
  public var rawValue: String
  public init(rawValue: String) { self.rawValue = rawValue }
  public init(stringLiteral text: String) { rawValue = text }
  public var description: String { rawValue }
}

public struct Tag: Hashable {
  public init() {}
}

public struct Trait {
  var isEnabled: () throws -> Bool = { true }
  var reason: Comment?

  public static func enabled(if condition: @autoclosure @escaping () throws -> Bool, _ comment: Comment? = nil) -> Trait {
    Trait(isEnabled: condition, reason: comment)
  }

  public static func disabled(if condition: @autoclosure @escaping () throws -> Bool, _ comment: Comment? = nil) -> Trait {
    Trait(isEnabled: { try !condition() }, reason: comment)
  }

  public static func disabled(_ comment: Comment? = nil) -> Trait { Trait(isEnabled: { false }, reason: comment) }
  public static func tags(_ tags: Tag...) -> Trait { Trait() }
  public static func bug(_ url: String, _ title: Comment? = nil) -> Trait { Trait() }
  /// Tests always run one at a time.
  public static var serialized: Trait { Trait() }
}

// MARK: Running

enum Current {
  static var name = ""
  static var arguments = ""
  /// The text of each expectation, by file and line.
  static var sources: [String: [Int: String]] = [:]
}

/// Ends a test whose issue has been recorded.
struct ExpectationFailedError: Error {}

public enum Issue {
  public static func record(_ comment: Comment? = nil, file: String = #filePath, line: Int = #line, column: Int = #column) {
    report("Issue recorded", comment, file, line, column)
  }

  public static func record(_ error: any Error, _ comment: Comment? = nil, file: String = #filePath, line: Int = #line, column: Int = #column) {
    report("Caught error: \(error)", comment, file, line, column)
  }
}

func report(_ text: String, _ comment: Comment?, _ file: String, _ line: Int, _ column: Int) {
  _TestResult.current.pointee.failures += 1
  let place = line == 0 ? "" : " at \(file.split(separator: "/").last ?? ""):\(line):\(column)"
  print("✘ Test \(Current.name) recorded an issue\(Current.arguments)\(place): \(text)")
  if let comment { print("↳ \(comment)") }
}

public func _quoted(_ name: String) -> String { "\"" + name + "\"" }

public func _describeExpectations(_ sources: [Int: String], file: String = #filePath) -> [_Test] {
  Current.sources[file] = sources
  return []
}

func reportingErrors(_ body: () throws -> Void) {
  do { try body() } catch is ExpectationFailedError {} catch { report("Caught error: \(error)", nil, "", 0, 0) }
}

func makeTests(_ id: String, _ name: String, _ traits: [Trait], _ body: @escaping () throws -> Void) -> [_Test] {
  let test = _Test(id: id, displayName: name, reporter: Reporter()) {
    Current.name = name
    reportingErrors {
      guard let off = try traits.first(where: { try !$0.isEnabled() }) else { return try body() }
      _TestResult.current.pointee.isSkipped = true
      print("➜ Test \(name) skipped" + (off.reason.map { ": \"\($0)\"" } ?? "."))
    }
  }
  return [test]
}

func runCase(_ arguments: String, _ body: () throws -> Void) {
  Current.arguments = " with arguments " + arguments
  reportingErrors(body)
  Current.arguments = ""
}

public func _makeTests(_ id: String, _ name: String, _ inherited: [Trait], _ traits: Trait..., body: @escaping () throws -> Void) -> [_Test] {
  makeTests(id, name, inherited + traits, body)
}

public func _makeTests<C: Sequence>(
  _ id: String, _ name: String, _ inherited: [Trait], _ traits: Trait..., arguments: @autoclosure @escaping () throws -> C,
  body: @escaping (C.Element) throws -> Void
) -> [_Test] {
  makeTests(id, name, inherited + traits) {
    for argument in try arguments() { runCase("\(argument)") { try body(argument) } }
  }
}

public func _makeTests<A: Collection, B: Collection>(
  _ id: String, _ name: String, _ inherited: [Trait], _ traits: Trait..., arguments first: A, _ second: B,
  body: @escaping (A.Element, B.Element) throws -> Void
) -> [_Test] {
  makeTests(id, name, inherited + traits) {
    for a in first {
      for b in second { runCase("\(a), \(b)") { try body(a, b) } }
    }
  }
}

struct Reporter: _Reporter {
  func runStarted() { print("◇ Test run started.") }
  func suiteStarted(_ suite: String) {}
  func started(_ test: _Test) { print("◇ Test \(test.displayName) started.") }
  func trapped(_ test: _Test, _ how: String) { print("✘ Test \(test.displayName) \(how).") }
  func suiteEnded(_ suite: String, _ results: [_TestResult]) {}

  func ended(_ test: _Test, _ result: _TestResult) {
    if !result.isSkipped { conclude("Test " + test.displayName, [result]) }
  }

  func runEnded(_ results: [_TestResult]) { conclude("Test run with \(results.count) test" + (results.count == 1 ? "" : "s"), results) }

  func conclude(_ subject: String, _ results: [_TestResult]) {
    let issues = results.reduce(0) { $0 + $1.failures }, seconds = _rounded(results.reduce(0) { $0 + $1.seconds })
    if issues == 0 { return print("✔ \(subject) passed after \(seconds) seconds.") }
    print("✘ \(subject) failed after \(seconds) seconds with \(issues) issue\(issues == 1 ? "" : "s").")
  }
}
