// Swift Testing. `apus test` turns each `@Test` into a call of `_makeTests`.

import Glibc
import _TestRunner

public struct Test {
  public internal(set) static var current: Test?

  public let name: String
  public let traits: [any Trait]
}

enum Current {
  static var arguments = ""
  static var knownIssues: [KnownIssues] = []
  static var operands: [pthread_t: [() -> String]] = [:]
}

public func _quoted(_ name: String) -> String { "\"" + name + "\"" }

func makeTests(_ id: String, _ name: String, _ traits: [any Trait], _ body: @escaping () throws -> Void) -> [_Test] {
  var test = _Test(id: id, displayName: name, reporter: Reporter()) {
    Test.current = Test(name: name, traits: traits)
    defer { (Test.current, Current.operands) = (nil, [:]) }
    do {
      if let off = try traits.first(where: { try !$0._isEnabled() }) {
        _TestResult.current.pointee.isSkipped = true
        return print("➜ Test \(name) skipped" + (off.comments.first.map { ": \"\($0)\"" } ?? "."))
      }
      print("◇ Test \(name) started.")
      fflush(stdout)
      alarm(traits.compactMap { ($0 as? TimeLimitTrait)?.limit.seconds }.min() ?? 0)
      defer { alarm(0) }
      try body()
    } catch {
      report(caught: error)
    }
  }
  if let named = traits.compactMap({ $0 as? _SuiteName }).last { test.suiteName = _quoted(named.name) }
  return [test]
}

func runCase(_ arguments: [String], _ body: () throws -> Void) {
  Current.arguments = " with \(_counted(arguments.count, "argument")) " + arguments.joined(separator: ", ")
  if let error = thrown(performing: body) { report(caught: error) }
  Current.arguments = ""
}

public func _makeTests(_ id: String, _ name: String, _ inherited: [any Trait], _ traits: any Trait..., body: @escaping () throws -> Void) -> [_Test] {
  makeTests(id, name, inherited + traits, body)
}

public func _makeTests<C: Sequence>(
  _ id: String, _ name: String, _ inherited: [any Trait], _ traits: any Trait..., arguments: @autoclosure @escaping () throws -> C,
  body: @escaping (C.Element) throws -> Void
) -> [_Test] {
  makeTests(id, name, inherited + traits) {
    for argument in try arguments() { runCase([String(describingForTest: argument)]) { try body(argument) } }
  }
}

public func _makeTests<A: Collection, B: Collection>(
  _ id: String, _ name: String, _ inherited: [any Trait], _ traits: any Trait...,
  arguments first: @autoclosure @escaping () throws -> A, _ second: @autoclosure @escaping () throws -> B, body: @escaping (A.Element, B.Element) throws -> Void
) -> [_Test] {
  makeTests(id, name, inherited + traits) {
    for a in try first() {
      for b in try second() { runCase([String(describingForTest: a), String(describingForTest: b)]) { try body(a, b) } }
    }
  }
}

struct Reporter: _Reporter {
  func runStarted() { print("◇ Test run started.") }
  func suiteStarted(_ first: _Test) { if first.isInSuite { print("◇ Suite \(first.suiteName) started.") } }
  /// A test announces itself, once it knows that it is not skipped.
  func started(_ test: _Test) {}
  func trapped(_ test: _Test, _ how: String) { print("✘ Test \(test.displayName) \(how).") }
  func ended(_ test: _Test, _ result: _TestResult) { if !result.isSkipped { conclude("Test " + test.displayName, [result]) } }
  func suiteEnded(_ first: _Test, _ results: [_TestResult]) { if first.isInSuite { conclude("Suite " + first.suiteName, results) } }

  func runEnded(suiteCount: Int, _ results: [_TestResult]) {
    conclude("Test run with \(_counted(results.count, "test")) in \(_counted(suiteCount, "suite"))", results)
  }

  func conclude(_ subject: String, _ results: [_TestResult]) {
    let issues = results.reduce(0) { $0 + $1.failures }, seconds = _rounded(results.reduce(0) { $0 + $1.seconds })
    print(issues == 0 ? "✔ \(subject) passed after \(seconds) seconds." : "✘ \(subject) failed after \(seconds) seconds with \(_counted(issues, "issue")).")
  }
}
