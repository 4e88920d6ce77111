@_exported import Dispatch
import Glibc

@_silgen_name("gettid") func _threadIdentifier() -> Int32

open class Thread {
  let block: (() -> Void)?
  public var name: String?

  public init() { block = nil }
  public init(block: @escaping () -> Void) { self.block = block }

  open func main() { block?() }
  public func start() { _startThread { self.main() } }

  public class var isMainThread: Bool { _threadIdentifier() == getpid() }
  public class func detachNewThread(_ block: @escaping () -> Void) { _startThread(block) }
  public class func sleep(forTimeInterval seconds: TimeInterval) { _ = DispatchSemaphore(value: 0).wait(timeout: .now() + seconds) }
}
