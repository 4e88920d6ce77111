// Descriptors, files, folders, terminals and mapped memory.

public typealias mode_t = UInt32
public typealias off_t = Int
public typealias nfds_t = UInt
public typealias tcflag_t = UInt32

@_silgen_name("open") @discardableResult func _open(_ path: _CString, _ flags: Int32, _ mode: mode_t) -> Int32
@discardableResult public func open(_ path: _CString, _ flags: Int32, _ mode: mode_t = 0) -> Int32 { _open(path, flags, mode) }

@_silgen_name("fcntl") func _control(_ descriptor: Int32, _ command: Int32, _ argument: Int) -> Int32
@discardableResult public func fcntl(_ descriptor: Int32, _ command: Int32, _ value: Int32 = 0) -> Int32 { _control(descriptor, command, Int(value)) }

@_silgen_name("ioctl") @discardableResult
public func ioctl(_ descriptor: Int32, _ request: UInt, _ argument: UnsafeMutableRawPointer) -> Int32
@_silgen_name("creat") @discardableResult public func creat(_ path: _CString, _ mode: mode_t) -> Int32
@_silgen_name("lseek") @discardableResult public func lseek(_ descriptor: Int32, _ offset: Int, _ origin: Int32) -> Int
@_silgen_name("pread") @discardableResult
public func pread(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer?, _ size: Int, _ offset: Int) -> Int
@_silgen_name("pwrite") @discardableResult
public func pwrite(_ descriptor: Int32, _ buffer: UnsafeRawPointer?, _ size: Int, _ offset: Int) -> Int
@_silgen_name("dup") @discardableResult public func dup(_ descriptor: Int32) -> Int32
@_silgen_name("dup2") @discardableResult public func dup2(_ descriptor: Int32, _ target: Int32) -> Int32
@_silgen_name("fsync") @discardableResult public func fsync(_ descriptor: Int32) -> Int32
@_silgen_name("ftruncate") @discardableResult public func ftruncate(_ descriptor: Int32, _ size: Int) -> Int32
@_silgen_name("flock") @discardableResult public func flock(_ descriptor: Int32, _ operation: Int32) -> Int32
@_silgen_name("poll") @discardableResult
public func poll(_ descriptors: UnsafeMutablePointer<pollfd>?, _ count: nfds_t, _ milliseconds: Int32) -> Int32
@_silgen_name("tcgetattr") @discardableResult
public func tcgetattr(_ descriptor: Int32, _ settings: UnsafeMutablePointer<termios>?) -> Int32
@_silgen_name("tcsetattr") @discardableResult
public func tcsetattr(_ descriptor: Int32, _ when: Int32, _ settings: UnsafePointer<termios>?) -> Int32
@_silgen_name("cfmakeraw") public func cfmakeraw(_ settings: UnsafeMutablePointer<termios>?)

// MARK: Paths

@_silgen_name("stat") @discardableResult public func stat(_ path: _CString, _ result: UnsafeMutablePointer<stat>?) -> Int32
@_silgen_name("lstat") @discardableResult public func lstat(_ path: _CString, _ result: UnsafeMutablePointer<stat>?) -> Int32
@_silgen_name("fstat") @discardableResult public func fstat(_ descriptor: Int32, _ result: UnsafeMutablePointer<stat>?) -> Int32
@_silgen_name("fstatat") @discardableResult
public func fstatat(_ folder: Int32, _ path: _CString, _ result: UnsafeMutablePointer<stat>?, _ flags: Int32) -> Int32
@_silgen_name("access") @discardableResult public func access(_ path: _CString, _ mode: Int32) -> Int32
@_silgen_name("chmod") @discardableResult public func chmod(_ path: _CString, _ mode: mode_t) -> Int32
@_silgen_name("fchmod") @discardableResult public func fchmod(_ descriptor: Int32, _ mode: mode_t) -> Int32
@_silgen_name("umask") @discardableResult public func umask(_ mask: mode_t) -> mode_t
@_silgen_name("utimes") @discardableResult public func utimes(_ path: _CString, _ times: UnsafePointer<timeval>?) -> Int32
@_silgen_name("futimens") @discardableResult public func futimens(_ descriptor: Int32, _ times: UnsafePointer<timespec>?) -> Int32
@_silgen_name("mkdir") @discardableResult public func mkdir(_ path: _CString, _ mode: mode_t) -> Int32
@_silgen_name("mkfifo") @discardableResult public func mkfifo(_ path: _CString, _ mode: mode_t) -> Int32
@_silgen_name("rmdir") @discardableResult public func rmdir(_ path: _CString) -> Int32
@_silgen_name("chdir") @discardableResult public func chdir(_ path: _CString) -> Int32
@_silgen_name("getcwd") @discardableResult public func getcwd(_ buffer: _MutableCString?, _ size: Int) -> _MutableCString!
@_silgen_name("rename") @discardableResult public func rename(_ old: _CString, _ new: _CString) -> Int32
@_silgen_name("link") @discardableResult public func link(_ target: _CString, _ path: _CString) -> Int32
@_silgen_name("symlink") @discardableResult public func symlink(_ target: _CString, _ path: _CString) -> Int32
@_silgen_name("readlink") @discardableResult public func readlink(_ path: _CString, _ buffer: _MutableCString, _ size: Int) -> Int
@_silgen_name("realpath") @discardableResult public func realpath(_ path: _CString, _ result: _MutableCString?) -> _MutableCString!
@_silgen_name("mkstemp") @discardableResult public func mkstemp(_ template: _MutableCString) -> Int32
@_silgen_name("mkdtemp") @discardableResult public func mkdtemp(_ template: _MutableCString) -> _MutableCString!
@_silgen_name("fnmatch") public func fnmatch(_ pattern: _CString, _ name: _CString, _ flags: Int32) -> Int32
@_silgen_name("opendir") public func opendir(_ path: _CString) -> OpaquePointer!
@_silgen_name("readdir") public func readdir(_ folder: OpaquePointer) -> UnsafeMutablePointer<dirent>!
@_silgen_name("closedir") @discardableResult public func closedir(_ folder: OpaquePointer) -> Int32

// MARK: Mapped memory

public var MAP_FAILED: UnsafeMutableRawPointer! { UnsafeMutableRawPointer(bitPattern: -1) }

@_silgen_name("mmap") @discardableResult
public func mmap(_ address: UnsafeMutableRawPointer?, _ size: Int, _ protection: Int32, _ flags: Int32, _ descriptor: Int32, _ offset: Int) -> UnsafeMutableRawPointer!
@_silgen_name("munmap") @discardableResult public func munmap(_ address: UnsafeMutableRawPointer?, _ size: Int) -> Int32
@_silgen_name("mprotect") @discardableResult
public func mprotect(_ address: UnsafeMutableRawPointer?, _ size: Int, _ protection: Int32) -> Int32
@_silgen_name("mlock") @discardableResult public func mlock(_ address: UnsafeRawPointer?, _ size: Int) -> Int32
@_silgen_name("munlock") @discardableResult public func munlock(_ address: UnsafeRawPointer?, _ size: Int) -> Int32
@_silgen_name("getpagesize") public func getpagesize() -> Int32
