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
public func pthread_mutex_init(_ mutex: _Mutex, _ attributes: UnsafePointer<pthread_mutexattr_t>?) -> Int32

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

@_silgen_name("pthread_cond_timedwait") @discardableResult
public func pthread_cond_timedwait(_ condition: _Condition, _ mutex: _Mutex, _ deadline: UnsafePointer<timespec>) -> Int32

public typealias pthread_key_t = UInt32

@_silgen_name("pthread_equal") @discardableResult public func pthread_equal(_ first: pthread_t, _ second: pthread_t) -> Int32
@_silgen_name("sched_yield") @discardableResult public func sched_yield() -> Int32
@_silgen_name("pthread_attr_init") @discardableResult
public func pthread_attr_init(_ attributes: UnsafeMutablePointer<pthread_attr_t>) -> Int32
@_silgen_name("pthread_attr_destroy") @discardableResult
public func pthread_attr_destroy(_ attributes: UnsafeMutablePointer<pthread_attr_t>) -> Int32
@_silgen_name("pthread_attr_setstacksize") @discardableResult
public func pthread_attr_setstacksize(_ attributes: UnsafeMutablePointer<pthread_attr_t>, _ size: Int) -> Int32
@_silgen_name("pthread_attr_setdetachstate") @discardableResult
public func pthread_attr_setdetachstate(_ attributes: UnsafeMutablePointer<pthread_attr_t>, _ state: Int32) -> Int32
@_silgen_name("pthread_mutexattr_init") @discardableResult
public func pthread_mutexattr_init(_ attributes: UnsafeMutablePointer<pthread_mutexattr_t>) -> Int32
@_silgen_name("pthread_mutexattr_destroy") @discardableResult
public func pthread_mutexattr_destroy(_ attributes: UnsafeMutablePointer<pthread_mutexattr_t>) -> Int32
@_silgen_name("pthread_mutexattr_settype") @discardableResult
public func pthread_mutexattr_settype(_ attributes: UnsafeMutablePointer<pthread_mutexattr_t>, _ kind: Int32) -> Int32
@_silgen_name("pthread_rwlock_init") @discardableResult
public func pthread_rwlock_init(_ lock: UnsafeMutablePointer<pthread_rwlock_t>, _ attributes: UnsafeRawPointer?) -> Int32
@_silgen_name("pthread_rwlock_destroy") @discardableResult
public func pthread_rwlock_destroy(_ lock: UnsafeMutablePointer<pthread_rwlock_t>) -> Int32
@_silgen_name("pthread_rwlock_rdlock") @discardableResult
public func pthread_rwlock_rdlock(_ lock: UnsafeMutablePointer<pthread_rwlock_t>) -> Int32
@_silgen_name("pthread_rwlock_wrlock") @discardableResult
public func pthread_rwlock_wrlock(_ lock: UnsafeMutablePointer<pthread_rwlock_t>) -> Int32
@_silgen_name("pthread_rwlock_tryrdlock") @discardableResult
public func pthread_rwlock_tryrdlock(_ lock: UnsafeMutablePointer<pthread_rwlock_t>) -> Int32
@_silgen_name("pthread_rwlock_trywrlock") @discardableResult
public func pthread_rwlock_trywrlock(_ lock: UnsafeMutablePointer<pthread_rwlock_t>) -> Int32
@_silgen_name("pthread_rwlock_unlock") @discardableResult
public func pthread_rwlock_unlock(_ lock: UnsafeMutablePointer<pthread_rwlock_t>) -> Int32
@_silgen_name("pthread_key_create") @discardableResult
public func pthread_key_create(_ key: UnsafeMutablePointer<pthread_key_t>, _ destructor: (@convention(c) (UnsafeMutableRawPointer?) -> Void)?) -> Int32
@_silgen_name("pthread_key_delete") @discardableResult public func pthread_key_delete(_ key: pthread_key_t) -> Int32
@_silgen_name("pthread_getspecific") public func pthread_getspecific(_ key: pthread_key_t) -> UnsafeMutableRawPointer!
@_silgen_name("pthread_setspecific") @discardableResult
public func pthread_setspecific(_ key: pthread_key_t, _ value: UnsafeRawPointer?) -> Int32
@_silgen_name("sem_init") @discardableResult
public func sem_init(_ semaphore: UnsafeMutablePointer<sem_t>, _ isShared: Int32, _ value: UInt32) -> Int32
@_silgen_name("sem_destroy") @discardableResult public func sem_destroy(_ semaphore: UnsafeMutablePointer<sem_t>) -> Int32
@_silgen_name("sem_wait") @discardableResult public func sem_wait(_ semaphore: UnsafeMutablePointer<sem_t>) -> Int32
@_silgen_name("sem_post") @discardableResult public func sem_post(_ semaphore: UnsafeMutablePointer<sem_t>) -> Int32
