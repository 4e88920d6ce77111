import Glibc

@_silgen_name("posix_spawn_file_actions_addchdir_np") func addChangeOfFolder(_ actions: inout posix_spawn_file_actions_t, _ path: _CString) -> Int32
@_silgen_name("waitid") func waitForChild(_ kindOfID: Int32, _ id: pid_t, _ information: UnsafeMutableRawPointer, _ options: Int32) -> Int32

/// Another program. Its standard streams are this one's, unless they are set to a `Pipe` or a `FileHandle`.
open class Process: _ComparedByIdentity, @unchecked Sendable {
  public enum TerminationReason: Int { case exit = 1, uncaughtSignal }

  open var executableURL: URL?
  open var arguments: [String]?
  open var environment: [String: String]?
  open var currentDirectoryURL: URL?
  open var standardInput: Any? = FileHandle.standardInput
  open var standardOutput: Any? = FileHandle.standardOutput
  open var standardError: Any? = FileHandle.standardError
  open var qualityOfService = QualityOfService.default
  public private(set) var processIdentifier: Int32 = 0

  /// Only a program that sets this needs a thread to wait in.
  open var terminationHandler: ((Process) -> Void)? {
    didSet {
      guard startWatching == nil else { return }
      startWatching = { process in
        Thread.detachNewThread {
          process.waitUntilExit()
          process.terminationHandler?(process)
        }
      }
      if processIdentifier != 0 { startWatching?(self) }
    }
  }

  var startWatching: ((Process) -> Void)?
  let lock = NSLock()
  /// As `waitpid` gives it.
  var status: Int32?

  public init() {}

  open var launchPath: String? {
    get { executableURL?.path }
    set { executableURL = newValue.map { URL(filePath: $0) } }
  }

  open var currentDirectoryPath: String {
    get { currentDirectoryURL?.path ?? FileManager.default.currentDirectoryPath }
    set { currentDirectoryURL = URL(filePath: newValue, directoryHint: .isDirectory) }
  }

  open func run() throws {
    guard let path = launchPath else { throw CocoaError(.fileNoSuchFile) }
    guard processIdentifier == 0 else { throw CocoaError(.executableLoad) }
    var actions = posix_spawn_file_actions_t(), childEnds: [FileHandle] = [], child: pid_t = 0
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    // Copies keep one stream's redirection from disturbing another's source.
    var copies: [FileHandle] = []
    for (target, stream) in [standardInput, standardOutput, standardError].enumerated() {
      let end = (stream as? Pipe).map { target == 0 ? $0.fileHandleForReading : $0.fileHandleForWriting }, duplicateAndCloseOnExec: Int32 = 1030
      guard let source = end ?? stream as? FileHandle, source.fileDescriptor != target else { continue }
      if let end { childEnds.append(end) }
      copies.append(FileHandle(fileDescriptor: fcntl(source.fileDescriptor, duplicateAndCloseOnExec, 3), closeOnDealloc: true))
      guard posix_spawn_file_actions_adddup2(&actions, copies.last!.fileDescriptor, Int32(target)) == 0 else { throw POSIXError(.EBADF) }
    }
    if let folder = currentDirectoryURL { _ = addChangeOfFolder(&actions, folder.path) }

    let variables = (environment ?? ProcessInfo.processInfo.environment).map { $0.key + "=" + $0.value }
    let lists: [[_MutableCString?]] = [[path] + (arguments ?? []), variables].map { list in list.map { strdup($0) } + [nil] }
    defer { for text in lists.joined() { free(text) } }
    let failure = posix_spawn(&child, path, &actions, nil, lists[0], lists[1])
    for copy in copies { try copy.close() }
    errno = failure
    guard failure == 0 else { throw CocoaError(path, isWriting: false) }
    processIdentifier = child
    // A pipe ends only when this process has let go of it too.
    for end in childEnds { try end.close() }
    startWatching?(self)
  }

  @discardableResult open class func launchedProcess(launchPath: String, arguments: [String]) -> Process { try! run(URL(filePath: launchPath), arguments: arguments) }
  open func launch() { try! run() }

  @discardableResult
  open class func run(_ url: URL, arguments: [String], terminationHandler: ((Process) -> Void)? = nil) throws -> Process {
    let process = Process()
    (process.executableURL, process.arguments) = (url, arguments)
    if let terminationHandler { process.terminationHandler = terminationHandler }
    try process.run()
    return process
  }

  /// Requires the lock. An ended child keeps its id until it is collected here, so a signal cannot reach another process.
  var isAlive: Bool {
    var result: Int32 = 0
    if status == nil && processIdentifier != 0 && waitpid(processIdentifier, &result, WNOHANG) != 0 { status = result }
    return status == nil && processIdentifier != 0
  }

  open var isRunning: Bool { lock.withLock { isAlive } }

  open func waitUntilExit() {
    let oneProcess: Int32 = 1
    var information = [Int](repeating: 0, count: 16)
    while isRunning { _ = waitForChild(oneProcess, processIdentifier, &information, WEXITED | WNOWAIT) }
  }

  var finalStatus: Int32 {
    precondition(processIdentifier != 0 && !isRunning, "The process has not ended")
    return status!
  }

  open var terminationReason: TerminationReason { finalStatus & 0x7F == 0 ? .exit : .uncaughtSignal }
  open var terminationStatus: Int32 { terminationReason == .exit ? finalStatus >> 8 & 0xFF : finalStatus & 0x7F }

  @discardableResult func send(_ signal: Int32) -> Bool { lock.withLock { isAlive && kill(processIdentifier, signal) == 0 } }
  open func terminate() { send(SIGTERM) }
  open func interrupt() { send(SIGINT) }
  @discardableResult open func suspend() -> Bool { send(SIGSTOP) }
  @discardableResult open func resume() -> Bool { send(SIGCONT) }
}
