@_exported import Foundation
import _Concurrency
import _TestRunner

open class XCTest {
  open var name: String { XCTestCase.currentName }
  open var testCaseCount: Int { 1 }
  open var testRun: XCTestRun? { XCTestRun() }

  public init() {}

  open func setUp() {}
  open func setUpWithError() throws {}
  open func tearDown() {}
  open func tearDownWithError() throws {}
  open func setUp() async throws {}
  open func tearDown() async throws {}
}

/// How the running test has gone so far.
public final class XCTestRun {
  public var totalFailureCount: Int { _TestResult.current.pointee.failures }
  public var unexpectedExceptionCount: Int { _TestResult.current.pointee.unexpectedFailures }
  public var failureCount: Int { totalFailureCount - unexpectedExceptionCount }
  public var hasSucceeded: Bool { totalFailureCount == 0 }
  public var hasBeenSkipped: Bool { _TestResult.current.pointee.isSkipped }
}

open class XCTestCase: XCTest {
  static var currentName = ""
  static var current: XCTestCase?

  /// As in the toolchain's XCTest on Linux, a test goes on whatever this says.
  open var continueAfterFailure = true
  var teardownBlocks: [() throws -> Void] = []
  var expectations: [XCTestExpectation] = []
  /// Only a test that needs them brings in the code for tasks.
  var asyncFixtures: (setUp: (XCTestCase) throws -> Void, tearDown: (XCTestCase) throws -> Void)?

  public required init(name: String, testClosure: @escaping (XCTestCase) throws -> Void) { body = testClosure }

  public override convenience init() { self.init(name: "") { _ in } }

  let body: (XCTestCase) throws -> Void

  open class func setUp() {}
  open class func tearDown() {}

  public func addTeardownBlock(_ block: @escaping () throws -> Void) { teardownBlocks.append(block) }
  public func addTeardownBlock(_ block: @escaping () async throws -> Void) { teardownBlocks.append { try _waitFor { try await block() } } }

  open func recordFailure(withDescription text: String, inFile file: String, atLine line: Int, expected: Bool) {
    countFailure(text, at: "\(file):\(line)", isExpected: expected)
  }

  public class func _test(_ id: String, _ method: @escaping (XCTestCase) throws -> Void) -> _Test { makeTest(id, method) { _ in } }

  public class func _asyncTest(_ id: String, _ method: @escaping @MainActor (XCTestCase) async throws -> Void) -> _Test {
    makeTest(id, { test in try _waitFor { try await method(test) } }) { test in
      test.asyncFixtures = ({ test in try _waitFor { try await test.setUp() } }, { test in try _waitFor { try await test.tearDown() } })
    }
  }

  class func makeTest(_ id: String, _ method: @escaping (XCTestCase) throws -> Void, prepare: @escaping (XCTestCase) -> Void) -> _Test {
    let name = id.drop { $0 != "." }.dropFirst().split(separator: "/").joined(separator: ".")
    var test = _Test(id: id, displayName: name, reporter: Reporter()) {
      XCTestCase.currentName = name
      let instance = self.init(name: String(name.split(separator: ".").last!), testClosure: method)
      XCTestCase.current = instance
      prepare(instance)
      instance.invokeTest()
    }
    test.setUp = { self.setUp() }
    test.tearDown = { self.tearDown() }
    return test
  }

  open func invokeTest() {
    reportingErrors {
      try asyncFixtures?.setUp(self)
      try setUpWithError()
      setUp()
      try body(self)
      let forgotten = expectations.map { $0.expectationDescription }.joined(separator: ", ")
      if !expectations.isEmpty { record("Failed due to unwaited expectations: " + forgotten, at: expectations[0].place) }
    }
    while let block = teardownBlocks.popLast() { reportingErrors(block) }
    tearDown()
    reportingErrors(tearDownWithError)
    reportingErrors { try asyncFixtures?.tearDown(self) }
  }

  func reportingErrors(_ body: () throws -> Void) {
    do {
      try body()
    } catch let skip as XCTSkip {
      _TestResult.current.pointee.isSkipped = true
      print("\(skip.file):\(skip.line): \(name) : Test skipped" + (skip.message.map { " - " + $0 } ?? ""))
    } catch is ReportedFailure {
    } catch {
      record("threw error \"\(error)\"", at: ("<EXPR>", 0), isExpected: false)
    }
  }
}

/// Ends a test whose failure has been recorded.
struct ReportedFailure: Error {}

typealias Place = (file: StaticString, line: Int)

/// A test case may override how this is done.
func record(_ text: String, at place: Place, isExpected: Bool = true) {
  guard let test = XCTestCase.current else { return countFailure(text, at: "\(place.file):\(place.line)", isExpected: isExpected) }
  test.recordFailure(withDescription: text, inFile: place.file.description, atLine: place.line, expected: isExpected)
}

func countFailure(_ text: String, at place: String, isExpected: Bool) {
  _exclusively {
    _TestResult.current.pointee.failures += 1
    _TestResult.current.pointee.unexpectedFailures += isExpected ? 0 : 1
  }
  print("\(place): error: \(XCTestCase.currentName) : \(text)")
}

public struct XCTSkip: Error {
  public let message: String?
  let file: StaticString
  let line: UInt

  public init(_ message: @autoclosure () -> String? = nil, file: StaticString = #filePath, line: UInt = #line) {
    self.message = message()
    self.file = file
    self.line = line
  }
}

public func XCTSkipIf(
  _ condition: @autoclosure () throws -> Bool, _ message: @autoclosure () -> String? = nil, file: StaticString = #filePath, line: UInt = #line
) throws {
  if try condition() { throw XCTSkip(message(), file: file, line: line) }
}

public func XCTSkipUnless(
  _ condition: @autoclosure () throws -> Bool, _ message: @autoclosure () -> String? = nil, file: StaticString = #filePath, line: UInt = #line
) throws {
  if try !condition() { throw XCTSkip(message(), file: file, line: line) }
}

// MARK: Lists of tests, which older packages keep for Linux. Discovery makes them needless.

public typealias XCTestCaseEntry = (testCaseClass: XCTestCase.Type, allTests: [(String, (XCTestCase) throws -> Void)])

public func testCase<T: XCTestCase>(_ tests: [(String, (T) -> () -> Void)]) -> XCTestCaseEntry {
  (T.self, tests.map { name, method in (name, { method($0 as! T)() }) })
}

public func testCase<T: XCTestCase>(_ tests: [(String, (T) -> () throws -> Void)]) -> XCTestCaseEntry {
  (T.self, tests.map { name, method in (name, { try method($0 as! T)() }) })
}

struct Reporter: _Reporter {
  static var title = "All tests"

  var turn: Int { 1 }

  var time: String {
    let now = _now()
    return Date(timeIntervalSince1970: now).description.prefix(19) + "." + String(1000 + Int(now * 1000) % 1000).dropFirst()
  }

  func runStarted(isFiltered: Bool) {
    if isFiltered { Reporter.title = "Selected tests" }
    print("Test Suite '\(Reporter.title)' started at \(time)")
  }

  func suiteStarted(_ first: _Test) { print("Test Suite '\(first.suiteName)' started at \(time)") }
  func started(_ test: _Test) { print("Test Case '\(test.displayName)' started at \(time)") }
  func trapped(_ test: _Test, _ how: String) { print("<unknown>:0: error: \(test.displayName) : \(how)") }

  func ended(_ test: _Test, _ result: _TestResult) {
    let verdict = result.failures > 0 ? "failed" : result.isSkipped ? "skipped" : "passed"
    print("Test Case '\(test.displayName)' \(verdict) (\(_rounded(result.seconds)) seconds)")
  }

  func suiteEnded(_ first: _Test, _ results: [_TestResult]) { summarise(first.suiteName, results) }
  func runEnded(suiteCount: Int, _ results: [_TestResult]) { summarise(Reporter.title, results) }

  func summarise(_ name: String, _ results: [_TestResult]) {
    let failures = results.reduce(0) { $0 + $1.failures }, unexpected = results.reduce(0) { $0 + $1.unexpectedFailures }
    let skipped = results.filter { $0.isSkipped }.count, seconds = _rounded(results.reduce(0) { $0 + $1.seconds })
    let skips = skipped == 0 ? "" : _counted(skipped, "test") + " skipped and "
    print("Test Suite '\(name)' \(failures == 0 ? "passed" : "failed") at \(time)")
    print("\t Executed \(_counted(results.count, "test")), with \(skips)\(_counted(failures, "failure")) (\(unexpected) unexpected) in \(seconds) (\(seconds)) seconds")
  }
}
