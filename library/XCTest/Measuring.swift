import _TestRunner

public struct XCTPerformanceMetric: Hashable {
  public static let wallClockTime = XCTPerformanceMetric()
}

/// When the running measurement started and stopped.
var measurement = (start: 0.0, stop: nil as Double?)

extension XCTestCase {
  public class var defaultPerformanceMetrics: [XCTPerformanceMetric] { [.wallClockTime] }

  public func startMeasuring(file: StaticString = #filePath, line: Int = #line) { measurement = (_now(), nil) }
  public func stopMeasuring(file: StaticString = #filePath, line: Int = #line) { measurement.stop = _now() }

  public func measure(file: StaticString = #filePath, line: Int = #line, block: () -> Void) {
    measureMetrics([.wallClockTime], automaticallyStartMeasuring: true, file: file, line: line, for: block)
  }

  /// Runs `block` ten times, and prints how long it took.
  public func measureMetrics(_ metrics: [XCTPerformanceMetric], automaticallyStartMeasuring: Bool, file: StaticString = #filePath, line: Int = #line, for block: () -> Void) {
    let times = (0..<10).map { _ -> Double in
      startMeasuring()
      block()
      return (measurement.stop ?? _now()) - measurement.start
    }
    print("\(file):\(line): Test Case '\(name)' measured [Time, seconds] average: \(_rounded(times.reduce(0, +) / 10)), values: [\(times.map(_rounded).joined(separator: ", "))]")
  }
}
