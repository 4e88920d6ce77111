import Dispatch

/// How much of some work is done. A child adds its share to its parent's fraction as it goes, and to its count when it ends.
open class Progress: _ComparedByIdentity, @unchecked Sendable {
  var children: [(progress: Progress, share: Int64)] = []
  var ownCount: Int64 = 0
  open var totalUnitCount: Int64
  open var cancellationHandler: (() -> Void)?
  open var isCancellable = true, isPausable = false
  public private(set) var isCancelled = false

  /// It becomes the child of the thread's current progress, if that has a share to give.
  public init(totalUnitCount: Int64 = 0) {
    self.totalUnitCount = totalUnitCount
    guard let (parent, share) = Thread.current.progresses.last, share > 0 else { return }
    parent.addChild(self, withPendingUnitCount: share)
    Thread.current.progresses[Thread.current.progresses.count - 1].share = 0
  }

  public init(totalUnitCount: Int64, parent: Progress?, pendingUnitCount: Int64) {
    self.totalUnitCount = totalUnitCount
    parent?.addChild(self, withPendingUnitCount: pendingUnitCount)
  }

  open class func current() -> Progress? { Thread.current.progresses.last?.parent }
  open func becomeCurrent(withPendingUnitCount share: Int64) { Thread.current.progresses.append((self, share)) }
  open func resignCurrent() { ownCount += Thread.current.progresses.removeLast().share }
  open class func discreteProgress(totalUnitCount: Int64) -> Progress { Progress(totalUnitCount: totalUnitCount, parent: nil, pendingUnitCount: 0) }
  open func addChild(_ child: Progress, withPendingUnitCount share: Int64) { children.append((child, share)) }

  open var completedUnitCount: Int64 {
    get { children.reduce(ownCount) { $0 + ($1.progress.isFinished ? $1.share : 0) } }
    set { ownCount += newValue - completedUnitCount }
  }

  open var isIndeterminate: Bool { totalUnitCount < 0 || completedUnitCount < 0 || (totalUnitCount == 0 && completedUnitCount == 0) }
  open var isFinished: Bool { completedUnitCount > 0 && completedUnitCount >= totalUnitCount && totalUnitCount >= 0 }

  open var fractionCompleted: Double {
    isIndeterminate ? 0 : totalUnitCount == 0 ? 1 : children.reduce(Double(ownCount)) { $0 + $1.progress.fractionCompleted * Double($1.share) } / Double(totalUnitCount)
  }

  open func cancel() {
    isCancelled = true
    if let cancellationHandler { DispatchQueue.global().async(execute: cancellationHandler) }
    for child in children { child.progress.cancel() }
  }
}
