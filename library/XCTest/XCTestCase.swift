@_exported import Foundation
import _Concurrency
import _TestRunner

open class XCTest {
  open var name: String { XCTestCase.currentName }

  public init() {}

  open func setUp() {}
  open func setUpWithError() throws {}
  open func tearDown() {}
  open func tearDownWithError() throws {}
  open func setUp() async throws {}
  open func tearDown() async throws {}
}

open class XCTestCase: XCTest {
  static var currentName = ""

  /// As in the toolchain's XCTest on Linux, a test goes on whatever this says.
  open var continueAfterFailure = true
  var teardownBlocks: [() throws -> Void] = []
  var expectations: [XCTestExpectation] = []

  public required init(name: String, testClosure: @escaping (XCTestCase) throws -> Void) { body = testClosure }

  let body: (XCTestCase) throws -> Void

  open class func setUp() {}
  open class func tearDown() {}

  public func addTeardownBlock(_ block: @escaping () throws -> Void) { teardownBlocks.append(block) }
  public func addTeardownBlock(_ block: @escaping () async throws -> Void) { teardownBlocks.append { try _waitFor { try await block() } } }

  open func recordFailure(withDescription text: String, inFile file: String, atLine line: Int, expected: Bool) { record(text, at: "\(file):\(line)") }

  public class func _test(_ id: String, _ method: @escaping (XCTestCase) throws -> Void) -> _Test { makeTest(id, method) { $0.run() } }

  public class func _asyncTest(_ id: String, _ method: @escaping @MainActor (XCTestCase) async throws -> Void) -> _Test {
    makeTest(id, { test in try _waitFor { try await method(test) } }) { test in
      test.run(first: { try _waitFor { try await test.setUp() } }, last: { try _waitFor { try await test.tearDown() } })
    }
  }

  class func makeTest(_ id: String, _ method: @escaping (XCTestCase) throws -> Void, run: @escaping (XCTestCase) -> Void) -> _Test {
    let name = id.drop { $0 != "." }.dropFirst().split(separator: "/").joined(separator: ".")
    var test = _Test(id: id, displayName: name, reporter: Reporter()) {
      XCTestCase.currentName = name
      run(self.init(name: String(name.split(separator: ".").last!), testClosure: method))
    }
    test.setUp = { self.setUp() }
    test.tearDown = { self.tearDown() }
    return test
  }

  /// `first` and `last` are the asynchronous forms of setting up and tearing down.
  func run(first: () throws -> Void = {}, last: () throws -> Void = {}) {
    reportingErrors {
      try first()
      try setUpWithError()
      setUp()
      try body(self)
      let forgotten = expectations.map { $0.expectationDescription }.joined(separator: ", ")
      if !expectations.isEmpty { record("Failed due to unwaited expectations: " + forgotten, at: expectations[0].place) }
    }
    while let block = teardownBlocks.popLast() { reportingErrors(block) }
    tearDown()
    reportingErrors(tearDownWithError)
    reportingErrors(last)
  }

  func reportingErrors(_ body: () throws -> Void) {
    do {
      try body()
    } catch let skip as XCTSkip {
      _TestResult.current.pointee.isSkipped = true
      print("\(skip.file):\(skip.line): \(name) : Test skipped" + (skip.message.map { " - " + $0 } ?? ""))
    } catch is ReportedFailure {
    } catch {
      _TestResult.current.pointee.unexpectedFailures += 1
      record("threw error \"\(error)\"", at: "<EXPR>:0")
    }
  }
}

/// Ends a test whose failure has been recorded.
struct ReportedFailure: Error {}

func record(_ text: String, at place: String) {
  _exclusively { _TestResult.current.pointee.failures += 1 }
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

public func testCase<T: XCTestCase>(_ tests: [(String, (T) -> () throws -> Void)]) -> XCTestCaseEntry {
  (T.self, tests.map { name, method in (name, { try method($0 as! T)() }) })
}

struct Reporter: _Reporter {
  var time: String { String(Date().description.prefix(19)) }

  func runStarted() { print("Test Suite 'All tests' started at \(time)") }
  func suiteStarted(_ first: _Test) { print("Test Suite '\(first.suiteName)' started at \(time)") }
  func started(_ test: _Test) { print("Test Case '\(test.displayName)' started at \(time)") }
  func trapped(_ test: _Test, _ how: String) { print("<unknown>:0: error: \(test.displayName) : \(how)") }

  func ended(_ test: _Test, _ result: _TestResult) {
    let verdict = result.failures > 0 ? "failed" : result.isSkipped ? "skipped" : "passed"
    print("Test Case '\(test.displayName)' \(verdict) (\(_rounded(result.seconds)) seconds)")
  }

  func suiteEnded(_ first: _Test, _ results: [_TestResult]) { summarise(first.suiteName, results) }
  func runEnded(suiteCount: Int, _ results: [_TestResult]) { summarise("All tests", results) }

  func summarise(_ name: String, _ results: [_TestResult]) {
    let failures = results.reduce(0) { $0 + $1.failures }, unexpected = results.reduce(0) { $0 + $1.unexpectedFailures }
    let skipped = results.filter { $0.isSkipped }.count, seconds = _rounded(results.reduce(0) { $0 + $1.seconds })
    let skips = skipped == 0 ? "" : _counted(skipped, "test") + " skipped and "
    print("Test Suite '\(name)' \(failures == 0 ? "passed" : "failed") at \(time)")
    print("\t Executed \(_counted(results.count, "test")), with \(skips)\(_counted(failures, "failure")) (\(unexpected) unexpected) in \(seconds) (\(seconds)) seconds")
  }
}
