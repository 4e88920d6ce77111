import Dispatch

/// Guards the state of every operation and queue, since one's progress can unblock any other.
let operationsChanged = NSCondition()

/// Work that runs once, and is finished when `main` returns.
open class Operation {
  enum State { case ready, executing, finished }

  var state = State.ready, wasCancelled = false
  var queue: OperationQueue?
  /// The queues that hold operations which depend on this one.
  var waitingQueues: [OperationQueue] = []
  public private(set) var dependencies: [Operation] = []
  open var completionBlock: (() -> Void)?
  open var name: String?

  public init() {}

  public var isCancelled: Bool { operationsChanged.withLock { wasCancelled } }
  public var isExecuting: Bool { operationsChanged.withLock { state == .executing } }
  public var isFinished: Bool { operationsChanged.withLock { state == .finished } }
  var canStart: Bool { wasCancelled || dependencies.allSatisfy { $0.state == .finished } }

  open func main() {}
  open func addDependency(_ other: Operation) { operationsChanged.withLock { dependencies.append(other) } }
  open func waitUntilFinished() { operationsChanged.withLock { while state != .finished { operationsChanged.wait() } } }

  open func cancel() {
    operationsChanged.withLock {
      wasCancelled = true
      queue?.startWhatCan()
    }
  }

  public func start() {
    operationsChanged.withLock { state = .executing }
    if !isCancelled { main() }
    completionBlock?()
    operationsChanged.withLock {
      state = .finished
      queue?.running.removeAll { $0 === self }
      for each in waitingQueues + (queue.map { [$0] } ?? []) { each.startWhatCan() }
      (queue, waitingQueues) = (nil, [])
      operationsChanged.broadcast()
    }
  }
}

open class BlockOperation: Operation {
  public private(set) var executionBlocks: [() -> Void] = []

  public override init() {}
  public init(block: @escaping () -> Void) { executionBlocks = [block] }

  open func addExecutionBlock(_ block: @escaping () -> Void) { executionBlocks.append(block) }
  open override func main() { for block in executionBlocks { block() } }
}

open class OperationQueue {
  public static let defaultMaxConcurrentOperationCount = -1

  public static let main: OperationQueue = {
    let queue = OperationQueue()
    (queue.underlyingQueue, queue.maxConcurrentOperationCount) = (.main, 1)
    return queue
  }()

  var waiting: ArraySlice<Operation> = [], running: [Operation] = []
  open var name: String?
  open var qualityOfService = QualityOfService.default
  open var underlyingQueue: DispatchQueue?
  open var maxConcurrentOperationCount = -1
  open var isSuspended = false { didSet { operationsChanged.withLock(startWhatCan) } }

  public init() {}

  /// Requires the lock.
  func startWhatCan() {
    while !isSuspended, running.count < (maxConcurrentOperationCount < 0 ? 64 : maxConcurrentOperationCount), let index = waiting.firstIndex(where: { $0.canStart }) {
      let operation = index == waiting.startIndex ? waiting.removeFirst() : waiting.remove(at: index)
      running.append(operation)
      (underlyingQueue ?? .global()).async { operation.start() }
    }
  }

  open func addOperations(_ operations: [Operation], waitUntilFinished waits: Bool) {
    operationsChanged.withLock {
      for operation in operations {
        operation.queue = self
        for other in operation.dependencies where other.state != .finished { other.waitingQueues.append(self) }
      }
      waiting += operations
      startWhatCan()
    }
    for operation in operations where waits { operation.waitUntilFinished() }
  }

  open func addOperation(_ operation: Operation) { addOperations([operation], waitUntilFinished: false) }
  open func addOperation(_ block: @escaping () -> Void) { addOperation(BlockOperation(block: block)) }
  open var operations: [Operation] { operationsChanged.withLock { running + waiting } }
  open var operationCount: Int { operations.count }
  open func cancelAllOperations() { for operation in operations { operation.cancel() } }
  open func waitUntilAllOperationsAreFinished() { operationsChanged.withLock { while !running.isEmpty || !waiting.isEmpty { operationsChanged.wait() } } }
}
