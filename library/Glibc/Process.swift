// The process: its end, its environment, its errors, time and random numbers.

public var EXIT_SUCCESS: Int32 { 0 }
public var EXIT_FAILURE: Int32 { 1 }

@_silgen_name("exit") public func exit(_ status: Int32) -> Never
@_silgen_name("_exit") public func _exit(_ status: Int32) -> Never
@_silgen_name("abort") public func abort() -> Never
@_silgen_name("getpid") public func getpid() -> Int32

/// `atexit` itself is not in libc.so.6.
@_silgen_name("__cxa_atexit")
func _registerExit(_ handler: @convention(c) () -> Void, _ argument: UInt, _ library: UInt) -> Int32

@discardableResult public func atexit(_ handler: @convention(c) () -> Void) -> Int32 { _registerExit(handler, 0, 0) }

@_silgen_name("apus_environment") func _environment() -> UnsafeMutablePointer<_MutableCString?>
public var environ: UnsafeMutablePointer<_MutableCString?> { _environment() }

@_silgen_name("sysconf") public func sysconf(_ name: Int32) -> Int
public var _SC_NPROCESSORS_ONLN: Int { 84 }

@_silgen_name("getenv") public func getenv(_ name: _CString) -> _MutableCString!
@_silgen_name("setenv") @discardableResult public func setenv(_ name: _CString, _ value: _CString, _ overwrite: Int32) -> Int32
@_silgen_name("unsetenv") @discardableResult public func unsetenv(_ name: _CString) -> Int32

// MARK: Errors

@_silgen_name("__errno_location") func _errorLocation() -> UnsafeMutablePointer<Int32>

public var errno: Int32 {
  get { _errorLocation().pointee }
  set { _errorLocation().pointee = newValue }
}

// MARK: Time

public typealias time_t = Int
public typealias clock_t = Int
public typealias clockid_t = Int32
public typealias useconds_t = UInt32

public struct timespec {
  public var tv_sec: Int
  public var tv_nsec: Int

  public init(tv_sec: Int = 0, tv_nsec: Int = 0) {
    self.tv_sec = tv_sec
    self.tv_nsec = tv_nsec
  }
}

public struct timeval {
  public var tv_sec: Int
  public var tv_usec: Int

  public init(tv_sec: Int = 0, tv_usec: Int = 0) {
    self.tv_sec = tv_sec
    self.tv_usec = tv_usec
  }
}

public var CLOCKS_PER_SEC: Int { 1_000_000 }
public var CLOCK_REALTIME: Int32 { 0 }
public var CLOCK_MONOTONIC: Int32 { 1 }
public var CLOCK_PROCESS_CPUTIME_ID: Int32 { 2 }

@_silgen_name("time") @discardableResult public func time(_ result: UnsafeMutablePointer<Int>?) -> Int
@_silgen_name("clock") public func clock() -> Int
@_silgen_name("sleep") @discardableResult public func sleep(_ seconds: UInt32) -> UInt32
@_silgen_name("usleep") @discardableResult public func usleep(_ microseconds: UInt32) -> Int32

@_silgen_name("clock_gettime") @discardableResult
public func clock_gettime(_ clock: Int32, _ result: UnsafeMutablePointer<timespec>?) -> Int32

@_silgen_name("gettimeofday") @discardableResult
public func gettimeofday(_ result: UnsafeMutablePointer<timeval>?, _ zone: UnsafeMutableRawPointer?) -> Int32

// MARK: Random numbers

public var RAND_MAX: Int32 { Int32.max }

@_silgen_name("rand") @discardableResult public func rand() -> Int32
@_silgen_name("srand") public func srand(_ seed: UInt32)
@_silgen_name("random") @discardableResult public func random() -> Int
@_silgen_name("srandom") public func srandom(_ seed: UInt32)
@_silgen_name("drand48") @discardableResult public func drand48() -> Double
@_silgen_name("srand48") public func srand48(_ seed: Int)
@_silgen_name("arc4random") public func arc4random() -> UInt32
@_silgen_name("arc4random_uniform") public func arc4random_uniform(_ bound: UInt32) -> UInt32
@_silgen_name("lrand48") public func lrand48() -> Int
@_silgen_name("rand_r") public func rand_r(_ seed: UnsafeMutablePointer<UInt32>) -> Int32
@_silgen_name("arc4random_buf") public func arc4random_buf(_ buffer: UnsafeMutableRawPointer?, _ size: Int)
@_silgen_name("getentropy") @discardableResult public func getentropy(_ buffer: UnsafeMutableRawPointer?, _ size: Int) -> Int32

// MARK: Calendar time

@_silgen_name("gmtime") @discardableResult public func gmtime(_ time: UnsafePointer<Int>) -> UnsafeMutablePointer<tm>!
@_silgen_name("gmtime_r") @discardableResult
public func gmtime_r(_ time: UnsafePointer<Int>, _ result: UnsafeMutablePointer<tm>) -> UnsafeMutablePointer<tm>!
@_silgen_name("localtime") @discardableResult public func localtime(_ time: UnsafePointer<Int>) -> UnsafeMutablePointer<tm>!
@_silgen_name("localtime_r") @discardableResult
public func localtime_r(_ time: UnsafePointer<Int>, _ result: UnsafeMutablePointer<tm>) -> UnsafeMutablePointer<tm>!
@_silgen_name("mktime") @discardableResult public func mktime(_ fields: UnsafeMutablePointer<tm>) -> Int
@_silgen_name("timegm") @discardableResult public func timegm(_ fields: UnsafeMutablePointer<tm>) -> Int
@_silgen_name("strftime") @discardableResult
public func strftime(_ buffer: _MutableCString, _ size: Int, _ format: _CString, _ fields: UnsafePointer<tm>) -> Int
@_silgen_name("strptime") @discardableResult
public func strptime(_ text: _CString, _ format: _CString, _ fields: UnsafeMutablePointer<tm>) -> _MutableCString!
@_silgen_name("asctime") public func asctime(_ fields: UnsafePointer<tm>) -> _MutableCString!
@_silgen_name("ctime") public func ctime(_ time: UnsafePointer<Int>) -> _MutableCString!
@_silgen_name("difftime") public func difftime(_ end: Int, _ start: Int) -> Double
@_silgen_name("tzset") public func tzset()
@_silgen_name("nanosleep") @discardableResult
public func nanosleep(_ duration: UnsafePointer<timespec>, _ left: UnsafeMutablePointer<timespec>?) -> Int32
@_silgen_name("clock_getres") @discardableResult
public func clock_getres(_ clock: Int32, _ result: UnsafeMutablePointer<timespec>?) -> Int32

// MARK: Other processes, signals and the system

public typealias pid_t = Int32
public typealias uid_t = UInt32
public typealias sig_t = @convention(c) (Int32) -> Void

public var SIG_DFL: sig_t? { nil }
public var SIG_IGN: sig_t { unsafeBitCast(1, to: sig_t.self) }

public struct __rusage_who: RawRepresentable {
  public var rawValue: Int32
  public init(rawValue: Int32) { self.rawValue = rawValue }
}

public var RUSAGE_SELF: __rusage_who { __rusage_who(rawValue: 0) }

@_silgen_name("signal") @discardableResult public func signal(_ number: Int32, _ handler: sig_t?) -> sig_t!
@_silgen_name("raise") @discardableResult public func raise(_ number: Int32) -> Int32
@_silgen_name("kill") @discardableResult public func kill(_ process: pid_t, _ number: Int32) -> Int32
@_silgen_name("alarm") @discardableResult public func alarm(_ seconds: UInt32) -> UInt32
@_silgen_name("system") @discardableResult public func system(_ command: _CString?) -> Int32
@_silgen_name("waitpid") @discardableResult
public func waitpid(_ process: pid_t, _ status: UnsafeMutablePointer<Int32>?, _ options: Int32) -> pid_t
@_silgen_name("execv") @discardableResult public func execv(_ path: _CString, _ arguments: UnsafePointer<_MutableCString?>) -> Int32
@_silgen_name("execvp") @discardableResult public func execvp(_ name: _CString, _ arguments: UnsafePointer<_MutableCString?>) -> Int32
@_silgen_name("posix_spawn") @discardableResult
public func posix_spawn(_ process: UnsafeMutablePointer<pid_t>?, _ path: _CString, _ actions: UnsafePointer<posix_spawn_file_actions_t>?, _ attributes: UnsafeRawPointer?, _ arguments: UnsafePointer<_MutableCString?>, _ environment: UnsafePointer<_MutableCString?>?) -> Int32
@_silgen_name("posix_spawnp") @discardableResult
public func posix_spawnp(_ process: UnsafeMutablePointer<pid_t>?, _ name: _CString, _ actions: UnsafePointer<posix_spawn_file_actions_t>?, _ attributes: UnsafeRawPointer?, _ arguments: UnsafePointer<_MutableCString?>, _ environment: UnsafePointer<_MutableCString?>?) -> Int32
@_silgen_name("posix_spawn_file_actions_init") @discardableResult
public func posix_spawn_file_actions_init(_ actions: UnsafeMutablePointer<posix_spawn_file_actions_t>) -> Int32
@_silgen_name("posix_spawn_file_actions_destroy") @discardableResult
public func posix_spawn_file_actions_destroy(_ actions: UnsafeMutablePointer<posix_spawn_file_actions_t>) -> Int32
@_silgen_name("posix_spawn_file_actions_adddup2") @discardableResult
public func posix_spawn_file_actions_adddup2(_ actions: UnsafeMutablePointer<posix_spawn_file_actions_t>, _ descriptor: Int32, _ target: Int32) -> Int32
@_silgen_name("posix_spawn_file_actions_addclose") @discardableResult
public func posix_spawn_file_actions_addclose(_ actions: UnsafeMutablePointer<posix_spawn_file_actions_t>, _ descriptor: Int32) -> Int32
@_silgen_name("getppid") public func getppid() -> pid_t
@_silgen_name("getuid") public func getuid() -> uid_t
@_silgen_name("geteuid") public func geteuid() -> uid_t
@_silgen_name("getgid") public func getgid() -> UInt32
@_silgen_name("getpwuid") public func getpwuid(_ user: uid_t) -> UnsafeMutablePointer<passwd>!
@_silgen_name("getpwnam") public func getpwnam(_ name: _CString) -> UnsafeMutablePointer<passwd>!
@_silgen_name("gethostname") @discardableResult public func gethostname(_ buffer: _MutableCString, _ size: Int) -> Int32
@_silgen_name("getrusage") @discardableResult public func getrusage(_ who: Int32, _ result: UnsafeMutablePointer<rusage>) -> Int32
@_silgen_name("setlocale") @discardableResult public func setlocale(_ category: Int32, _ name: _CString?) -> _MutableCString!
@_silgen_name("dlopen") public func dlopen(_ path: _CString?, _ flags: Int32) -> UnsafeMutableRawPointer!
@_silgen_name("dlsym") public func dlsym(_ library: UnsafeMutableRawPointer?, _ name: _CString) -> UnsafeMutableRawPointer!
@_silgen_name("dlclose") @discardableResult public func dlclose(_ library: UnsafeMutableRawPointer) -> Int32
