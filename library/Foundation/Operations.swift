import Dispatch

/// Guards the state of every operation and queue, since one's progress can unblock any other. No code of a subclass runs
/// while it is held.
let operationsChanged = NSCondition()

/// Work that runs once. A subclass that overrides `start` announces its progress with `didChangeValue(forKey:)`.
open class Operation: _ComparedByIdentity, @unchecked Sendable {
  public enum QueuePriority: Int { case veryLow = -8, low = -4, normal = 0, high = 4, veryHigh = 8 }
  enum State { case waiting, executing, finished }

  var state = State.waiting, wasCancelled = false
  /// What its queue has learnt from `isReady` and `isFinished`.
  var isKnownReady = false, isWindingUp = false, isKnownFinished = false
  var queue: OperationQueue?
  var prerequisites: [Operation] = [], dependents: [() -> Operation?] = []
  open var completionBlock: (() -> Void)?
  open var name: String?
  open var queuePriority = QueuePriority.normal
  open var qualityOfService = QualityOfService.default

  public init() {}

  open var isAsynchronous: Bool { false }
  open var isCancelled: Bool { operationsChanged.withLock { wasCancelled } }
  open var isExecuting: Bool { operationsChanged.withLock { state == .executing } }
  open var isFinished: Bool { operationsChanged.withLock { state == .finished } }
  open var isReady: Bool { operationsChanged.withLock { wasCancelled || prerequisites.allSatisfy { $0.isKnownFinished } } }
  open var dependencies: [Operation] { operationsChanged.withLock { prerequisites } }

  open func main() {}
  open func waitUntilFinished() { operationsChanged.withLock { while !isKnownFinished { operationsChanged.wait() } } }

  open func addDependency(_ other: Operation) {
    operationsChanged.withLock {
      prerequisites.append(other)
      other.dependents.append { [weak self] in self }
      isKnownReady = false
    }
    review()
  }

  open func removeDependency(_ other: Operation) {
    operationsChanged.withLock { prerequisites.removeAll { $0 === other } }
    review()
  }

  open func cancel() {
    operationsChanged.withLock { wasCancelled = true }
    review()
  }

  open func start() {
    operationsChanged.withLock { state = .executing }
    if !isCancelled { main() }
    operationsChanged.withLock { state = .finished }
    review()
  }

  public func willChangeValue(forKey key: String) {}
  public func didChangeValue(forKey key: String) { review() }
  public func willChangeValue<Value>(for keyPath: KeyPath<Operation, Value>) {}
  public func didChangeValue<Value>(for keyPath: KeyPath<Operation, Value>) { review() }

  /// Acts on any change in `isReady` or `isFinished`.
  func review() {
    let isOver = isFinished, mayStart = !isOver && operationsChanged.withLock { queue != nil && !isKnownReady } && isReady
    let windsUp = operationsChanged.withLock {
      if mayStart { isKnownReady = true }
      queue?.startWhatCan()
      defer { isWindingUp = isWindingUp || isOver }
      return isOver && !isWindingUp
    }
    guard windsUp else { return }
    completionBlock?()
    completionBlock = nil
    let unblocked = operationsChanged.withLock {
      isKnownFinished = true
      return dependents.compactMap { $0() }
    }
    for each in unblocked { each.review() }
    operationsChanged.withLock {
      queue?.forget(self)
      queue = nil
      operationsChanged.broadcast()
    }
  }
}

open class BlockOperation: Operation, @unchecked Sendable {
  public private(set) var executionBlocks: [() -> Void] = []

  public override init() {}
  public init(block: @escaping () -> Void) { executionBlocks = [block] }

  open func addExecutionBlock(_ block: @escaping () -> Void) { executionBlocks.append(block) }
  open override func main() { for block in executionBlocks { block() } }
}

open class OperationQueue: _ComparedByIdentity, @unchecked Sendable {
  public static let defaultMaxConcurrentOperationCount = -1

  public static let main: OperationQueue = {
    let queue = OperationQueue()
    (queue.underlyingQueue, queue.maxConcurrentOperationCount) = (.main, 1)
    return queue
  }()

  public static var current: OperationQueue? { Thread.isMainThread ? main : Thread.current.operationQueue }

  /// A line for each priority, highest first.
  var waiting = [ArraySlice<Operation>](repeating: [], count: 5)
  var running: [Operation] = []
  var barrier: Operation?
  open var name: String?
  open var qualityOfService = QualityOfService.default
  open var underlyingQueue: DispatchQueue?
  open var maxConcurrentOperationCount = -1
  open var isSuspended = false { didSet { operationsChanged.withLock(startWhatCan) } }

  public init() {}

  /// Requires the lock.
  func startWhatCan() {
    for line in waiting.indices {
      while !isSuspended, running.count < (maxConcurrentOperationCount < 0 ? 64 : maxConcurrentOperationCount), let index = waiting[line].firstIndex(where: { $0.isKnownReady }) {
        let operation = index == waiting[line].startIndex ? waiting[line].removeFirst() : waiting[line].remove(at: index)
        running.append(operation)
        (underlyingQueue ?? .global()).async {
          Thread.current.operationQueue = self
          operation.start()
          Thread.current.operationQueue = nil
          operation.review()
        }
      }
    }
  }

  /// Requires the lock. A cancelled operation may finish without having started.
  func forget(_ operation: Operation) {
    if let index = running.firstIndex(of: operation) { running.remove(at: index) } else { for line in waiting.indices { waiting[line].removeAll { $0 === operation } } }
    if barrier === operation { barrier = nil }
    startWhatCan()
  }

  open func addOperations(_ operations: [Operation], waitUntilFinished waits: Bool) {
    if let barrier = operationsChanged.withLock({ barrier }) { for operation in operations { operation.addDependency(barrier) } }
    let entries = operations.map { (operation: $0, line: 2 - $0.queuePriority.rawValue / 4, isReady: $0.isReady) }
    operationsChanged.withLock {
      for (operation, line, isReady) in entries {
        (operation.queue, operation.isKnownReady) = (self, isReady)
        waiting[line].append(operation)
      }
      startWhatCan()
    }
    // A dependency may have finished meanwhile.
    for entry in entries where !entry.isReady { entry.operation.review() }
    for operation in operations where waits { operation.waitUntilFinished() }
  }

  open func addBarrierBlock(_ block: @escaping () -> Void) {
    let operation = BlockOperation(block: block)
    for earlier in operations { operation.addDependency(earlier) }
    addOperation(operation)
    operationsChanged.withLock { barrier = operation }
  }

  open func addOperation(_ operation: Operation) { addOperations([operation], waitUntilFinished: false) }
  open func addOperation(_ block: @escaping () -> Void) { addOperation(BlockOperation(block: block)) }
  open var operations: [Operation] { operationsChanged.withLock { running + waiting.joined() } }
  open var operationCount: Int { operations.count }
  open func cancelAllOperations() { for operation in operations { operation.cancel() } }

  open func waitUntilAllOperationsAreFinished() {
    operationsChanged.withLock { while !running.isEmpty || waiting.contains(where: { !$0.isEmpty }) { operationsChanged.wait() } }
  }
}
