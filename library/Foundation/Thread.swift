import Dispatch
import Glibc
import _Concurrency

@_silgen_name("gettid") func threadIdentifier() -> Int32
@_silgen_name("pthread_exit") func endThread(_ result: UnsafeMutableRawPointer?)

open class Thread: _ComparedByIdentity, @unchecked Sendable {
  enum State { case ready, executing, finished }

  let block: (() -> Void)?
  let lock = NSLock()
  var state = State.ready, wasCancelled = false
  var dictionary: AnyObject?
  var operationQueue: OperationQueue?
  var progresses: [(parent: Progress, share: Int64)] = []
  lazy var runLoop = RunLoop()
  open var name: String?
  /// Zero for the system's usual size.
  open var stackSize = 0
  open var qualityOfService = QualityOfService.default

  public init() { block = nil }
  public init(block: @escaping () -> Void) { self.block = block }

  /// Holds each thread's object, retained.
  static let key: pthread_key_t = {
    var key = pthread_key_t()
    pthread_key_create(&key) { Unmanaged<Thread>.fromOpaque($0!).release() }
    return key
  }()

  public static let main = Thread(executing: ())

  convenience init(executing: Void) {
    self.init()
    state = .executing
  }

  open class var current: Thread {
    if isMainThread { return main }
    if pthread_getspecific(key) == nil { pthread_setspecific(key, Unmanaged.passRetained(Thread(executing: ())).toOpaque()) }
    return Unmanaged<Thread>.fromOpaque(pthread_getspecific(key)).takeUnretainedValue()
  }

  open func main() { block?() }

  open func start() {
    lock.withLock {
      precondition(state == .ready, "A thread can be started only once")
      state = wasCancelled ? .finished : .executing
    }
    guard isExecuting else { return }
    var attributes = pthread_attr_t(), thread = pthread_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
    if stackSize > 0 { pthread_attr_setstacksize(&attributes, stackSize) }
    let failure = pthread_create(&thread, &attributes, { object in
      pthread_setspecific(Thread.key, object)
      let thread = Thread.current
      thread.main()
      thread.lock.withLock { thread.state = .finished }
      return nil
    }, Unmanaged.passRetained(self).toOpaque())
    precondition(failure == 0, "Cannot start a thread")
  }

  open func cancel() { lock.withLock { wasCancelled = true } }
  open var isCancelled: Bool { lock.withLock { wasCancelled } }
  open var isExecuting: Bool { lock.withLock { state == .executing } }
  open var isFinished: Bool { lock.withLock { state == .finished } }
  open var isMainThread: Bool { self === Thread.main }

  open var threadDictionary: NSMutableDictionary {
    if dictionary == nil { dictionary = NSMutableDictionary() }
    return dictionary as! NSMutableDictionary
  }

  open class var isMainThread: Bool { _isOnMainActor() }
  open class func exit() {
    current.lock.withLock { current.state = .finished }
    endThread(nil)
  }

  open class var mainThread: Thread { main }
  open class func isMultiThreaded() -> Bool { true }

  open class var callStackReturnAddresses: [NSNumber] { callStack().map { NSNumber(value: UInt(bitPattern: $0)) } }

  open class var callStackSymbols: [String] {
    let frames = callStack()
    guard let lines = backtrace_symbols(frames, Int32(frames.count)) else { return [] }
    defer { free(lines) }
    return frames.indices.map { String(cString: lines[$0]!) }
  }

  static func callStack() -> [UnsafeMutableRawPointer?] { Array(unsafeUninitializedCapacity: 128) { $1 = Int(backtrace($0.baseAddress!, 128)) } }

  open class func detachNewThread(_ block: @escaping () -> Void) { Thread(block: block).start() }
  open class func sleep(until date: Date) { sleep(forTimeInterval: date.timeIntervalSinceNow) }

  open class func sleep(forTimeInterval seconds: TimeInterval) {
    var left = Date(timeIntervalSince1970: 0).addingTimeInterval(seconds).asTimespec
    while seconds > 0 && nanosleep([left], &left) != 0 && errno == EINTR {}
  }
}

/// Accepted and ignored: every thread has one priority.
public enum QualityOfService { case userInteractive, userInitiated, utility, background, `default` }
