import ObjectiveC

public struct Notification: Equatable, CustomStringConvertible {
  public struct Name: RawRepresentable, Hashable {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
    public init(_ rawValue: String) { self.rawValue = rawValue }
  }

  public var name: Name
  public var object: Any?
  public var userInfo: [AnyHashable: Any]?

  public init(name: Name, object: Any? = nil, userInfo: [AnyHashable: Any]? = nil) {
    self.name = name
    self.object = object
    self.userInfo = userInfo
  }

  public var description: String { "name = \(name.rawValue)" + (object.map { ", object = \($0)" } ?? "") + (userInfo.map { ", userInfo = \($0)" } ?? "") }
  public static func == (a: Notification, b: Notification) -> Bool { a.name == b.name && areEqual([a.object ?? 0, a.userInfo ?? [:]], [b.object ?? 0, b.userInfo ?? [:]]) }
}

public enum NSNotification {
  public typealias Name = Notification.Name
}

open class NotificationCenter: _ComparedByIdentity, @unchecked Sendable {
  final class Observer: NSObject {
    let name: Notification.Name?, sender: ObjectIdentifier?, receive: (Notification) -> Void

    init(_ name: Notification.Name?, _ sender: ObjectIdentifier?, _ receive: @escaping (Notification) -> Void) {
      self.name = name
      self.sender = sender
      self.receive = receive
    }
  }

  public static let `default` = NotificationCenter()
  let lock = NSLock()
  var observers: [Observer] = []

  public init() {}

  func identity(_ object: Any?) -> ObjectIdentifier? { object.map { ObjectIdentifier($0 as AnyObject) } }

  @discardableResult
  open func addObserver(forName name: Notification.Name?, object: Any?, queue: OperationQueue?, using block: @escaping (Notification) -> Void) -> any NSObjectProtocol {
    let observer = Observer(name, identity(object)) { notification in
      guard let queue, queue !== OperationQueue.main || !Thread.isMainThread else { return block(notification) }
      queue.addOperations([BlockOperation { block(notification) }], waitUntilFinished: true)
    }
    lock.withLock { observers.append(observer) }
    return observer
  }

  open func removeObserver(_ observer: Any) { lock.withLock { observers.removeAll { $0 === observer as AnyObject } } }
  open func removeObserver(_ observer: Any, name: Notification.Name?, object: Any?) {
    lock.withLock { observers.removeAll { $0 === observer as AnyObject && (name ?? $0.name) == $0.name && (identity(object) ?? $0.sender) == $0.sender } }
  }

  open func post(name: Notification.Name, object: Any?, userInfo: [AnyHashable: Any]? = nil) { post(Notification(name: name, object: object, userInfo: userInfo)) }

  open func post(_ notification: Notification) {
    let sender = identity(notification.object)
    for observer in lock.withLock({ observers }) where (observer.name ?? notification.name) == notification.name && (observer.sender ?? sender) == sender {
      observer.receive(notification)
    }
  }
}
