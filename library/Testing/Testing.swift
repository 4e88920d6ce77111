// Swift Testing. `apus test` turns each `@Test` into a call of `_makeTests`.

import Glibc
import _TestRunner

public struct Test {
  public struct Case {
    public internal(set) static var current: Case?

    public let isParameterized: Bool
  }

  public internal(set) static var current: Test?

  /// The function's.
  public let name: String
  public let displayName: String?
  public let traits: [any Trait]
  public let isParameterized: Bool
  public var isSuite: Bool { false }
  public var comments: [Comment] { traits.flatMap { $0.comments } }
}

enum Current {
  /// How the test is shown, and then its arguments.
  static var title = "«unknown»", arguments = ""
  static var knownIssues: [KnownIssues] = []
  static var operands: [pthread_t: [() -> String]] = [:]
}

public func _quoted(_ name: String) -> String { "\"" + name + "\"" }

public struct _Name {
  let id: String, title: String, parameters: [String]

  public init(_ id: String, _ title: String, _ parameters: [String]) { (self.id, self.title, self.parameters) = (id, title, parameters) }
}

func makeTests(_ name: _Name, _ traits: [any Trait], _ body: @escaping () throws -> Void) -> [_Test] {
  let title = name.title
  var test = _Test(id: name.id, displayName: title, reporter: Reporter()) {
    let function = String(name.id.split { $0 == "/" || $0 == "." }.last!), isParameterized = !name.parameters.isEmpty
    Test.current = Test(name: function, displayName: title == function ? nil : String(title.dropFirst().dropLast()), traits: traits, isParameterized: isParameterized)
    (Test.Case.current, Current.title) = (Test.Case(isParameterized: isParameterized), title)
    defer { (Test.current, Test.Case.current, Current.operands) = (nil, nil, [:]) }
    do {
      if let off = try traits.first(where: { try !$0._isEnabled() }) {
        _TestResult.current.pointee.isSkipped = true
        return print("➜ Test \(title) skipped" + (off.comments.first.map { ": \"\($0)\"" } ?? "."))
      }
      print("◇ Test \(title) started.")
      fflush(stdout)
      alarm(traits.compactMap { ($0 as? TimeLimitTrait)?.limit.seconds }.min() ?? 0)
      defer { alarm(0) }
      try body()
    } catch {
      report(caught: error)
    }
  }
  if let named = traits.compactMap({ $0 as? _SuiteName }).last?.name { test.suiteName = _quoted(named) }
  return [test]
}

/// The first trait is outermost.
func runInScopes(_ body: @escaping () throws -> Void) throws { try Test.current!.traits.reversed().reduce(body) { inner, trait in { try trait._surround(inner) } }() }

func runCase(_ name: _Name, _ arguments: [String], _ body: @escaping () throws -> Void) {
  let listed = _counted(arguments.count, "argument") + " " + zip(name.parameters, arguments).map { $0 + " → " + $1 }.joined(separator: ", ")
  print("◇ Test case passing \(listed) to \(name.title) started.")
  _TestResult.current.pointee.caseCount = (_TestResult.current.pointee.caseCount ?? 0) + 1
  Current.arguments = " with " + listed
  if let error = thrown(performing: { try runInScopes(body) }) { report(caught: error) }
  Current.arguments = ""
}

public func _makeTests(_ name: _Name, _ inherited: [any Trait], _ traits: any Trait..., body: @escaping () throws -> Void) -> [_Test] {
  makeTests(name, inherited + traits) { try runInScopes(body) }
}

public func _makeTests<C: Sequence>(
  _ name: _Name, _ inherited: [any Trait], _ traits: any Trait..., arguments: @autoclosure @escaping () throws -> C,
  body: @escaping (C.Element) throws -> Void
) -> [_Test] {
  makeTests(name, inherited + traits) {
    for argument in try arguments() {
      // A tuple is spread over several parameters.
      let shown = name.parameters.count == 1 ? [String(describingForTest: argument)] : Mirror(reflecting: argument).children.map { String(describingForTest: $0.value) }
      runCase(name, shown) { try body(argument) }
    }
  }
}

public func _makeTests<A: Collection, B: Collection>(
  _ name: _Name, _ inherited: [any Trait], _ traits: any Trait...,
  arguments first: @autoclosure @escaping () throws -> A, _ second: @autoclosure @escaping () throws -> B, body: @escaping (A.Element, B.Element) throws -> Void
) -> [_Test] {
  makeTests(name, inherited + traits) {
    for a in try first() {
      for b in try second() { runCase(name, [String(describingForTest: a), String(describingForTest: b)]) { try body(a, b) } }
    }
  }
}

struct Reporter: _Reporter {
  var turn: Int { 2 }

  func runStarted(isFiltered: Bool) { print("◇ Test run started.") }
  func suiteStarted(_ first: _Test) { if first.isInSuite { print("◇ Suite \(first.suiteName) started.") } }
  /// A test announces itself, once it knows that it is not skipped.
  func started(_ test: _Test) {}
  func trapped(_ test: _Test, _ how: String) { print("✘ Test \(test.displayName) \(how).") }

  func ended(_ test: _Test, _ result: _TestResult) {
    if !result.isSkipped { conclude("Test " + test.displayName + (result.caseCount.map { " with " + _counted($0, "test case") } ?? ""), [result]) }
  }

  func suiteEnded(_ first: _Test, _ results: [_TestResult]) { if first.isInSuite { conclude("Suite " + first.suiteName, results) } }

  func runEnded(suiteCount: Int, _ results: [_TestResult]) {
    conclude("Test run with \(_counted(results.count, "test")) in \(_counted(suiteCount, "suite"))", results)
  }

  func conclude(_ subject: String, _ results: [_TestResult]) {
    let issues = results.reduce(0) { $0 + $1.failures }, seconds = _rounded(results.reduce(0) { $0 + $1.seconds })
    print(issues == 0 ? "✔ \(subject) passed after \(seconds) seconds." : "✘ \(subject) failed after \(seconds) seconds with \(_counted(issues, "issue")).")
  }
}
