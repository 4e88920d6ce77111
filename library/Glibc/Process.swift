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

public var EPERM: Int32 { 1 }
public var ENOENT: Int32 { 2 }
public var EINTR: Int32 { 4 }
public var EIO: Int32 { 5 }
public var EBADF: Int32 { 9 }
public var EAGAIN: Int32 { 11 }
public var ENOMEM: Int32 { 12 }
public var EACCES: Int32 { 13 }
public var EBUSY: Int32 { 16 }
public var EEXIST: Int32 { 17 }
public var EINVAL: Int32 { 22 }
public var EDOM: Int32 { 33 }
public var ERANGE: Int32 { 34 }
public var EILSEQ: Int32 { 84 }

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
