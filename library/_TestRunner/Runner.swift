// Runs the tests of XCTest and Swift Testing. They run in a child process that records its results in shared memory,
// so that after a trap the parent can name the test and start another child for the rest.

import Glibc

@_silgen_name("fork") func fork() -> Int32

/// How a framework words its progress.
public protocol _Reporter {
  /// The framework with the lower one runs first.
  var turn: Int { get }
  func runStarted(isFiltered: Bool)
  func suiteStarted(_ first: _Test)
  func started(_ test: _Test)
  func trapped(_ test: _Test, _ how: String)
  func ended(_ test: _Test, _ result: _TestResult)
  func suiteEnded(_ first: _Test, _ results: [_TestResult])
  func runEnded(suiteCount: Int, _ results: [_TestResult])
}

public struct _Test {
  /// `Module.Suite/name`
  public var id: String
  public var displayName: String
  public var suiteName: String
  public var reporter: any _Reporter
  public var body: () -> Void
  /// Run around the tests of its suite.
  public var setUp: () -> Void = {}
  public var tearDown: () -> Void = {}

  public init(id: String, displayName: String, reporter: any _Reporter, body: @escaping () -> Void) {
    self.id = id
    self.displayName = displayName
    self.reporter = reporter
    self.body = body
    suiteName = String(id.prefix { $0 != "/" }.drop { $0 != "." }.dropFirst())
  }

  public var isInSuite: Bool { id.prefix { $0 != "(" }.contains("/") }
  /// For a test outside any suite, its module.
  var suite: String { String(id.prefix { $0 != (isInSuite ? "/" : ".") }) }
}

public struct _TestResult {
  public var failures = 0
  public var unexpectedFailures = 0
  public var isSkipped = false
  public var seconds = 0.0
  /// For a test with arguments.
  public var caseCount: Int?
  var isOver = false

  /// That of the test that is running.
  public static var current: UnsafeMutablePointer<_TestResult> = shared(count: 1)

  static func shared(count: Int) -> UnsafeMutablePointer<_TestResult> {
    let memory: UnsafeMutableRawPointer = mmap(nil, count * MemoryLayout<_TestResult>.stride, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)
    return memory.initializeMemory(as: _TestResult.self, repeating: _TestResult(), count: count)
  }
}

/// Seconds, to the millisecond.
public func _rounded(_ seconds: Double) -> String { String((seconds * 1000).rounded() / 1000) }

public func _counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)" + (count == 1 ? "" : "s") }

let lock = calloc(1, MemoryLayout<pthread_mutex_t>.size).assumingMemoryBound(to: pthread_mutex_t.self)

/// Guards the record of a test, which any of its threads may add to.
public func _exclusively<R>(_ body: () -> R) -> R {
  pthread_mutex_lock(lock)
  defer { pthread_mutex_unlock(lock) }
  return body()
}

public func _now() -> Double {
  var time = timespec()
  _ = clock_gettime(CLOCK_REALTIME, &time)
  return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}

func runInChild(_ tests: ArraySlice<_Test>, _ results: UnsafeMutablePointer<_TestResult>) -> Never {
  tests.first!.setUp()
  for index in tests.indices {
    let start = _now()
    _TestResult.current = results + index
    tests[index].reporter.started(tests[index])
    fflush(stdout)
    tests[index].body()
    results[index].seconds = _now() - start
    results[index].isOver = true
    tests[index].reporter.ended(tests[index], results[index])
  }
  tests.first!.tearDown()
  exit(0)
}

func runSuite(_ tests: [_Test]) -> [_TestResult] {
  let results = _TestResult.shared(count: tests.count)
  var next = 0
  while next < tests.count {
    fflush(stdout)
    let child = fork()
    if child == 0 { runInChild(tests[next...], results) }
    var status: Int32 = 0
    precondition(child > 0 && waitpid(child, &status, 0) == child, "cannot start a process for the tests")
    while next < tests.count && results[next].isOver { next += 1 }
    if next == tests.count && status == 0 { break }

    // A failure after the last test, in the suite's own clean-up, is laid at that test's door.
    let culprit = min(next, tests.count - 1), signal = status & 0x7F
    results[culprit].failures += 1
    results[culprit].unexpectedFailures += 1
    tests[culprit].reporter.trapped(tests[culprit], signal != 0 ? "stopped by signal \(signal)" : "exited with status \(status >> 8)")
    tests[culprit].reporter.ended(tests[culprit], results[culprit])
    next += 1
  }
  return Array(UnsafeBufferPointer(start: results, count: tests.count))
}

/// Splits `tests` into runs with the same key.
func grouped<Key: Equatable>(_ tests: [_Test], by key: (_Test) -> Key) -> [[_Test]] {
  var groups: [[_Test]] = []
  for test in tests {
    if let index = groups.lastIndex(where: { key($0[0]) == key(test) }) { groups[index].append(test) } else { groups.append([test]) }
  }
  return groups
}

func writeReport(_ outcomes: [(test: _Test, result: _TestResult)], to path: String) -> Bool {
  func escaped(_ text: some StringProtocol) -> String {
    text.unicodeScalars.map { "<>&\"".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }.joined()
  }
  let failed = outcomes.filter { $0.result.failures > 0 }.count, seconds = outcomes.reduce(0) { $0 + $1.result.seconds }
  var xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
  xml += "<testsuite name=\"TestResults\" errors=\"0\" tests=\"\(outcomes.count)\" failures=\"\(failed)\" time=\"\(_rounded(seconds))\">\n"
  for (test, result) in outcomes {
    let name = test.id.dropFirst(test.suite.count + 1)
    xml += "<testcase classname=\"\(escaped(test.suite))\" name=\"\(escaped(name))\" time=\"\(_rounded(result.seconds))\">"
    xml += (result.failures > 0 ? "<failure message=\"failed\"></failure>" : result.isSkipped ? "<skipped/>" : "") + "</testcase>\n"
  }
  guard let file = fopen(path, "w") else { return false }
  let isWritten = fputs(xml + "</testsuite>\n</testsuites>\n", file) >= 0
  return fclose(file) == 0 && isWritten
}

/// The arguments are `[--xunit-output FILE] [--only ID...]`.
public func _runTests(_ lists: [[[_Test]]]) -> Never {
  let arguments = CommandLine.arguments
  let wanted = arguments.firstIndex(of: "--only").map { Set(arguments[$0...]) }
  let tests = lists.flatMap { _joined($0) }.filter { wanted?.contains($0.id) ?? true }
  if tests.isEmpty { fputs("warning: No matching test cases were run\n", stderr) }
  var outcomes: [(test: _Test, result: _TestResult)] = []
  for framework in grouped(tests, by: { $0.reporter.turn }).sorted(by: { $0[0].reporter.turn < $1[0].reporter.turn }) {
    let reporter = framework[0].reporter, first = outcomes.count
    reporter.runStarted(isFiltered: wanted != nil)
    let suites = grouped(framework, by: { $0.suite })
    for suite in suites {
      reporter.suiteStarted(suite[0])
      let results = runSuite(suite)
      reporter.suiteEnded(suite[0], results)
      outcomes += zip(suite, results).map { (test: $0, result: $1) }
    }
    reporter.runEnded(suiteCount: suites.filter { $0[0].isInSuite }.count, outcomes[first...].map { $0.result })
  }
  if let flag = arguments.firstIndex(of: "--xunit-output"), !writeReport(outcomes, to: arguments[flag + 1]) {
    perror(arguments[flag + 1])
    exit(1)
  }
  exit(outcomes.contains { $0.result.failures > 0 } ? 1 : 0)
}

// MARK: For the code that lists the tests. These let it say `try` and `var` whether or not they are needed.

public func _joined(_ lists: [[_Test]]) -> [_Test] { lists.flatMap { $0 } }
public func _keep<T>(_ value: T) throws -> T { value }
public func _mutate<T>(_ value: inout T) {}
