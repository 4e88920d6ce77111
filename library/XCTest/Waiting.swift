import Foundation
import _Concurrency
import _TestRunner

open class XCTestExpectation: Hashable, @unchecked Sendable {
  static var fulfillments = 0

  open var expectationDescription: String
  open var expectedFulfillmentCount = 1
  open var isInverted = false
  open var assertForOverFulfill = false
  let place: Place
  var count = 0
  /// Its place among all that have been fulfilled.
  var order: Int?

  public init(description: String = "no description provided", file: StaticString = #filePath, line: Int = #line) {
    expectationDescription = description
    place = (file, line)
  }

  open func fulfill(_ file: StaticString = #filePath, line: Int = #line) {
    let isExcess = _exclusively {
      count += 1
      XCTestExpectation.fulfillments += 1
      if count == expectedFulfillmentCount { order = XCTestExpectation.fulfillments }
      return count > expectedFulfillmentCount
    }
    if isExcess && assertForOverFulfill { record("API violation - multiple calls made to fulfill() for \(expectationDescription).", at: (file, line)) }
  }

  public static func == (a: XCTestExpectation, b: XCTestExpectation) -> Bool { a === b }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

open class XCTWaiter {
  public enum Result: Int { case completed = 1, timedOut, incorrectOrder, invertedFulfillment, interrupted }

  public init() {}

  /// Nil while it is too early to say.
  static func result(_ expectations: [XCTestExpectation], _ deadline: Double, _ enforceOrder: Bool) -> Result? {
    let orders = _exclusively { expectations.map { $0.order } }, wanted = zip(expectations, orders).filter { !$0.0.isInverted }.map { $0.1 ?? .max }
    if zip(expectations, orders).contains(where: { $0.0.isInverted && $0.1 != nil }) { return .invertedFulfillment }
    if enforceOrder && wanted != wanted.sorted() { return .incorrectOrder }
    if _now() >= deadline { return wanted.contains(.max) ? .timedOut : .completed }
    return orders.contains(nil) ? nil : .completed
  }

  @discardableResult
  open class func wait(for expectations: [XCTestExpectation], timeout: TimeInterval = .infinity, enforceOrder: Bool = false) -> Result {
    let deadline = _now() + timeout
    while true {
      if let result = result(expectations, deadline, enforceOrder) { return result }
      if Thread.isMainThread { RunLoop.main.run(until: Date() + 0.001) } else { usleep(1000) }
    }
  }

  @discardableResult
  open func wait(for expectations: [XCTestExpectation], timeout: TimeInterval = .infinity, enforceOrder: Bool = false) -> Result {
    XCTWaiter.wait(for: expectations, timeout: timeout, enforceOrder: enforceOrder)
  }

  @discardableResult
  open func fulfillment(of expectations: [XCTestExpectation], timeout: TimeInterval = .infinity, enforceOrder: Bool = false) async -> Result {
    await XCTWaiter.fulfillment(of: expectations, timeout: timeout, enforceOrder: enforceOrder)
  }

  @discardableResult
  open class func fulfillment(of expectations: [XCTestExpectation], timeout: TimeInterval = .infinity, enforceOrder: Bool = false) async -> Result {
    let deadline = _now() + timeout
    while true {
      if let result = result(expectations, deadline, enforceOrder) { return result }
      do { try await Task.sleep(nanoseconds: 1_000_000) } catch { return .interrupted }
    }
  }
}

public typealias XCWaitCompletionHandler = ((any Error)?) -> Void

public struct XCTestError: Error {
  public enum Code: Int { case timeoutWhileWaiting, failureWhileWaiting }

  public let code: Code
}

open class XCTNSNotificationExpectation: XCTestExpectation, @unchecked Sendable {
  public typealias Handler = (Notification) -> Bool

  open var handler: Handler?
  let center: NotificationCenter
  var observer: Any?

  public init(name: Notification.Name, object: Any? = nil, notificationCenter: NotificationCenter = .default, file: StaticString = #filePath, line: Int = #line) {
    center = notificationCenter
    super.init(description: "Expect notification '\(name.rawValue)' from \(object.map { "\($0)" } ?? "any object")", file: file, line: line)
    observer = center.addObserver(forName: name, object: object, queue: nil) { [weak self] in
      if let self, self.handler?($0) ?? true { self.fulfill() }
    }
  }

  deinit { observer.map(center.removeObserver) }
}

extension XCTestCase {
  @discardableResult
  public func expectation(description: String, file: StaticString = #filePath, line: Int = #line) -> XCTestExpectation {
    let expectation = XCTestExpectation(description: description, file: file, line: line)
    _exclusively { expectations.append(expectation) }
    return expectation
  }

  @discardableResult
  public func expectation(
    forNotification name: Notification.Name, object: Any? = nil, notificationCenter: NotificationCenter = .default, file: StaticString = #filePath, line: Int = #line,
    handler: XCTNSNotificationExpectation.Handler? = nil
  ) -> XCTestExpectation {
    let expectation = XCTNSNotificationExpectation(name: name, object: object, notificationCenter: notificationCenter, file: file, line: line)
    expectation.handler = handler
    _exclusively { expectations.append(expectation) }
    return expectation
  }

  func conclude(_ result: XCTWaiter.Result, _ awaited: [XCTestExpectation], _ timeout: TimeInterval, at place: Place) {
    func names(_ test: (XCTestExpectation) -> Bool) -> String { _exclusively { awaited.filter(test) }.map { $0.expectationDescription }.joined(separator: ", ") }
    _exclusively { expectations.removeAll(where: awaited.contains) }
    switch result {
    case .timedOut:
      record("Asynchronous wait failed - Exceeded timeout of \(timeout) seconds, with unfulfilled expectations: " + names { !$0.isInverted && $0.order == nil }, at: place)
    case .invertedFulfillment: record("Asynchronous wait failed - Fulfilled inverted expectation '\(names { $0.isInverted && $0.order != nil })'", at: place)
    case .incorrectOrder: record("Failed due to expectation fulfilled in incorrect order: " + names { _ in true }, at: place)
    case .completed, .interrupted: break
    }
  }

  public func wait(for awaited: [XCTestExpectation], timeout: TimeInterval = .infinity, enforceOrder: Bool = false, file: StaticString = #filePath, line: Int = #line) {
    conclude(XCTWaiter.wait(for: awaited, timeout: timeout, enforceOrder: enforceOrder), awaited, timeout, at: (file, line))
  }

  public func fulfillment(
    of awaited: [XCTestExpectation], timeout: TimeInterval = .infinity, enforceOrder: Bool = false, file: StaticString = #filePath, line: Int = #line
  ) async {
    conclude(await XCTWaiter.fulfillment(of: awaited, timeout: timeout, enforceOrder: enforceOrder), awaited, timeout, at: (file, line))
  }

  public func waitForExpectations(timeout: TimeInterval, file: StaticString = #filePath, line: Int = #line, handler: XCWaitCompletionHandler? = nil) {
    let awaited = _exclusively { expectations }, result = XCTWaiter.wait(for: awaited, timeout: timeout)
    conclude(result, awaited, timeout, at: (file, line))
    handler?(result == .completed ? nil : XCTestError(code: result == .timedOut ? .timeoutWhileWaiting : .failureWhileWaiting))
  }
}
