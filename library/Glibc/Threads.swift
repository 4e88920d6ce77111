// POSIX threads. The opaque structures have their sizes on x86-64, and all zeros is their default state.

public typealias pthread_t = UInt

public struct pthread_attr_t {
  var _words: (Int, Int, Int, Int, Int, Int, Int) = (0, 0, 0, 0, 0, 0, 0)
  public init() {}
}

public struct pthread_mutex_t {
  var _words: (Int, Int, Int, Int, Int) = (0, 0, 0, 0, 0)
  public init() {}
}

public struct pthread_cond_t {
  var _words: (Int, Int, Int, Int, Int, Int) = (0, 0, 0, 0, 0, 0)
  public init() {}
}

public typealias _Mutex = UnsafeMutablePointer<pthread_mutex_t>
public typealias _Condition = UnsafeMutablePointer<pthread_cond_t>

@_silgen_name("pthread_create") @discardableResult
public func pthread_create(
  _ thread: UnsafeMutablePointer<pthread_t>, _ attributes: UnsafePointer<pthread_attr_t>?,
  _ start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer?, _ argument: UnsafeMutableRawPointer?
) -> Int32

@_silgen_name("pthread_join") @discardableResult
public func pthread_join(_ thread: pthread_t, _ result: UnsafeMutablePointer<UnsafeMutableRawPointer?>?) -> Int32

@_silgen_name("pthread_detach") @discardableResult public func pthread_detach(_ thread: pthread_t) -> Int32
@_silgen_name("pthread_self") public func pthread_self() -> pthread_t

@_silgen_name("pthread_mutex_init") @discardableResult
public func pthread_mutex_init(_ mutex: _Mutex, _ attributes: UnsafeRawPointer?) -> Int32

@_silgen_name("pthread_mutex_destroy") @discardableResult public func pthread_mutex_destroy(_ mutex: _Mutex) -> Int32
@_silgen_name("pthread_mutex_lock") @discardableResult public func pthread_mutex_lock(_ mutex: _Mutex) -> Int32
@_silgen_name("pthread_mutex_trylock") @discardableResult public func pthread_mutex_trylock(_ mutex: _Mutex) -> Int32
@_silgen_name("pthread_mutex_unlock") @discardableResult public func pthread_mutex_unlock(_ mutex: _Mutex) -> Int32

@_silgen_name("pthread_cond_init") @discardableResult
public func pthread_cond_init(_ condition: _Condition, _ attributes: UnsafeRawPointer?) -> Int32

@_silgen_name("pthread_cond_destroy") @discardableResult public func pthread_cond_destroy(_ condition: _Condition) -> Int32
@_silgen_name("pthread_cond_wait") @discardableResult public func pthread_cond_wait(_ condition: _Condition, _ mutex: _Mutex) -> Int32
@_silgen_name("pthread_cond_signal") @discardableResult public func pthread_cond_signal(_ condition: _Condition) -> Int32
@_silgen_name("pthread_cond_broadcast") @discardableResult public func pthread_cond_broadcast(_ condition: _Condition) -> Int32
