@_exported import Foundation
import _TestRunner

open class XCTestCase {
  static var current: XCTestCase?
  static var currentName = ""

  public let name: String
  public var continueAfterFailure = true
  var teardownBlocks: [() throws -> Void] = []
  var expectations: [XCTestExpectation] = []

  public required init() { name = XCTestCase.currentName }

  open class func setUp() {}
  open class func tearDown() {}
  open func setUp() {}
  open func setUpWithError() throws {}
  open func tearDown() {}
  open func tearDownWithError() throws {}

  public func addTeardownBlock(_ block: @escaping () throws -> Void) { teardownBlocks.append(block) }

  /// Runs `block` ten times, and prints how long it took.
  public func measure(file: StaticString = #filePath, line: Int = #line, block: () -> Void) {
    let times = (0..<10).map { _ -> Double in
      let start = _now()
      block()
      return _now() - start
    }
    print("\(file):\(line): Test Case '\(name)' measured [Time, seconds] average: \(_rounded(times.reduce(0, +) / 10)), values: \(times.map(_rounded))")
  }

  public class func _test(_ id: String, _ method: @escaping (XCTestCase) throws -> Void) -> _Test {
    let name = id.drop { $0 != "." }.dropFirst().split(separator: "/").joined(separator: ".")
    var test = _Test(id: id, displayName: name, reporter: Reporter()) {
      XCTestCase.currentName = name
      self.init().run(method)
    }
    test.setUp = { self.setUp() }
    test.tearDown = { self.tearDown() }
    return test
  }

  func run(_ method: (XCTestCase) throws -> Void) {
    XCTestCase.current = self
    reportingErrors {
      try setUpWithError()
      setUp()
      try method(self)
    }
    while let block = teardownBlocks.popLast() { reportingErrors(block) }
    tearDown()
    reportingErrors(tearDownWithError)
    XCTestCase.current = nil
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
      recordFailure("threw error \"\(error)\"", "<EXPR>", 0)
    }
  }
}

/// Ends a test whose failure has been recorded.
struct ReportedFailure: Error {}

func recordFailure(_ text: String, _ file: StaticString, _ line: UInt) {
  _TestResult.current.pointee.failures += 1
  print("\(file):\(line): error: \(XCTestCase.currentName) : \(text)")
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

public struct XCTestCaseEntry {}

public func testCase<T: XCTestCase>(_ tests: [(String, (T) -> () throws -> Void)]) -> XCTestCaseEntry { XCTestCaseEntry() }

// MARK: Expectations

open class XCTestExpectation {
  public var expectationDescription: String
  public var expectedFulfillmentCount = 1
  public var isInverted = false
  public var assertForOverFulfill = false
  let lock = NSLock()
  var count = 0

  public init(description: String = "no description provided") { expectationDescription = description }

  public func fulfill() { lock.withLock { count += 1 } }
  var isFulfilled: Bool { lock.withLock { count >= expectedFulfillmentCount } }
}

extension XCTestCase {
  @discardableResult
  public func expectation(description: String) -> XCTestExpectation {
    expectations.append(XCTestExpectation(description: description))
    return expectations.last!
  }

  public func wait(for awaited: [XCTestExpectation], timeout: TimeInterval, file: StaticString = #filePath, line: UInt = #line) {
    let deadline = _now() + timeout
    while _now() < deadline && awaited.contains(where: { !$0.isFulfilled }) { _ = usleep(1000) }
    let unmet = awaited.filter { $0.isFulfilled == $0.isInverted }.map { $0.expectationDescription }
    expectations.removeAll { each in awaited.contains { $0 === each } }
    if !unmet.isEmpty {
      recordFailure("Asynchronous wait failed - Exceeded timeout of \(timeout) seconds, with unfulfilled expectations: " + unmet.joined(separator: ", "), file, line)
    }
  }

  public func waitForExpectations(timeout: TimeInterval, file: StaticString = #filePath, line: UInt = #line, handler: (((any Error)?) -> Void)? = nil) {
    wait(for: expectations, timeout: timeout, file: file, line: line)
    handler?(nil)
  }
}

struct Reporter: _Reporter {
  var time: String { String(Date().description.prefix(19)) }
  func className(_ suite: String) -> Substring { suite.drop { $0 != "." }.dropFirst() }

  func runStarted() { print("Test Suite 'All tests' started at \(time)") }
  func suiteStarted(_ suite: String) { print("Test Suite '\(className(suite))' started at \(time)") }
  func started(_ test: _Test) { print("Test Case '\(test.displayName)' started at \(time)") }
  func trapped(_ test: _Test, _ how: String) { print("<unknown>:0: error: \(test.displayName) : \(how)") }

  func ended(_ test: _Test, _ result: _TestResult) {
    let verdict = result.failures > 0 ? "failed" : result.isSkipped ? "skipped" : "passed"
    print("Test Case '\(test.displayName)' \(verdict) (\(_rounded(result.seconds)) seconds)")
  }

  func suiteEnded(_ suite: String, _ results: [_TestResult]) { summarise(String(className(suite)), results) }
  func runEnded(_ results: [_TestResult]) { summarise("All tests", results) }

  func summarise(_ name: String, _ results: [_TestResult]) {
    func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)" + (count == 1 ? "" : "s") }
    let failures = results.reduce(0) { $0 + $1.failures }, unexpected = results.reduce(0) { $0 + $1.unexpectedFailures }
    let skipped = results.filter { $0.isSkipped }.count, seconds = _rounded(results.reduce(0) { $0 + $1.seconds })
    let skips = skipped == 0 ? "" : counted(skipped, "test") + " skipped and "
    print("Test Suite '\(name)' \(failures == 0 ? "passed" : "failed") at \(time)")
    print("\t Executed \(counted(results.count, "test")), with \(skips)\(counted(failures, "failure")) (\(unexpected) unexpected) in \(seconds) (\(seconds)) seconds")
  }
}
