// Allocation, <string.h> and <ctype.h>.

public typealias size_t = Int
public typealias ssize_t = Int

@_silgen_name("malloc") public func malloc(_ size: Int) -> UnsafeMutableRawPointer!
@_silgen_name("calloc") public func calloc(_ count: Int, _ size: Int) -> UnsafeMutableRawPointer!
@_silgen_name("realloc") public func realloc(_ block: UnsafeMutableRawPointer?, _ size: Int) -> UnsafeMutableRawPointer!
@_silgen_name("free") public func free(_ block: UnsafeMutableRawPointer?)

@_silgen_name("memcpy") @discardableResult
public func memcpy(_ target: UnsafeMutableRawPointer?, _ source: UnsafeRawPointer?, _ size: Int) -> UnsafeMutableRawPointer!

@_silgen_name("memmove") @discardableResult
public func memmove(_ target: UnsafeMutableRawPointer?, _ source: UnsafeRawPointer?, _ size: Int) -> UnsafeMutableRawPointer!

@_silgen_name("memset") @discardableResult
public func memset(_ target: UnsafeMutableRawPointer?, _ byte: Int32, _ size: Int) -> UnsafeMutableRawPointer!

@_silgen_name("memcmp") public func memcmp(_ left: UnsafeRawPointer?, _ right: UnsafeRawPointer?, _ size: Int) -> Int32
@_silgen_name("memchr") public func memchr(_ start: UnsafeRawPointer?, _ byte: Int32, _ size: Int) -> UnsafeMutableRawPointer!

@_silgen_name("qsort")
public func qsort(
  _ start: UnsafeMutableRawPointer?, _ count: Int, _ size: Int,
  _ compare: @convention(c) (UnsafeRawPointer?, UnsafeRawPointer?) -> Int32)

@_silgen_name("strlen") public func strlen(_ text: _CString) -> Int
@_silgen_name("strcmp") public func strcmp(_ left: _CString, _ right: _CString) -> Int32
@_silgen_name("strncmp") public func strncmp(_ left: _CString, _ right: _CString, _ size: Int) -> Int32
@_silgen_name("strcasecmp") public func strcasecmp(_ left: _CString, _ right: _CString) -> Int32
@_silgen_name("strchr") public func strchr(_ text: _CString, _ byte: Int32) -> _MutableCString!
@_silgen_name("strstr") public func strstr(_ text: _CString, _ part: _CString) -> _MutableCString!
@_silgen_name("strdup") public func strdup(_ text: _CString) -> _MutableCString!
@_silgen_name("strcpy") @discardableResult public func strcpy(_ target: _MutableCString, _ source: _CString) -> _MutableCString!
@_silgen_name("strerror") public func strerror(_ code: Int32) -> _MutableCString!

@_silgen_name("atoi") public func atoi(_ text: _CString) -> Int32
@_silgen_name("atol") public func atol(_ text: _CString) -> Int
@_silgen_name("atof") public func atof(_ text: _CString) -> Double
@_silgen_name("strtol") public func strtol(_ text: _CString, _ end: UnsafeMutablePointer<_MutableCString?>?, _ base: Int32) -> Int
@_silgen_name("strtoul") public func strtoul(_ text: _CString, _ end: UnsafeMutablePointer<_MutableCString?>?, _ base: Int32) -> UInt
@_silgen_name("strtod") public func strtod(_ text: _CString, _ end: UnsafeMutablePointer<_MutableCString?>?) -> Double

@_silgen_name("toupper") public func toupper(_ byte: Int32) -> Int32
@_silgen_name("tolower") public func tolower(_ byte: Int32) -> Int32
@_silgen_name("isalpha") public func isalpha(_ byte: Int32) -> Int32
@_silgen_name("isalnum") public func isalnum(_ byte: Int32) -> Int32
@_silgen_name("isdigit") public func isdigit(_ byte: Int32) -> Int32
@_silgen_name("isspace") public func isspace(_ byte: Int32) -> Int32
@_silgen_name("isupper") public func isupper(_ byte: Int32) -> Int32
@_silgen_name("islower") public func islower(_ byte: Int32) -> Int32
@_silgen_name("isprint") public func isprint(_ byte: Int32) -> Int32
@_silgen_name("ispunct") public func ispunct(_ byte: Int32) -> Int32
@_silgen_name("isxdigit") public func isxdigit(_ byte: Int32) -> Int32
@_silgen_name("iscntrl") public func iscntrl(_ byte: Int32) -> Int32
@_silgen_name("isblank") public func isblank(_ byte: Int32) -> Int32
@_silgen_name("isgraph") public func isgraph(_ byte: Int32) -> Int32

@_silgen_name("aligned_alloc") public func aligned_alloc(_ alignment: Int, _ size: Int) -> UnsafeMutableRawPointer!
@_silgen_name("posix_memalign") @discardableResult
public func posix_memalign(_ block: UnsafeMutablePointer<UnsafeMutableRawPointer?>, _ alignment: Int, _ size: Int) -> Int32
@_silgen_name("malloc_usable_size") public func malloc_usable_size(_ block: UnsafeMutableRawPointer?) -> Int
@_silgen_name("bzero") public func bzero(_ target: UnsafeMutableRawPointer, _ size: Int)
@_silgen_name("bsearch")
public func bsearch(_ key: UnsafeRawPointer, _ start: UnsafeRawPointer, _ count: Int, _ size: Int, _ compare: @convention(c) (UnsafeRawPointer?, UnsafeRawPointer?) -> Int32) -> UnsafeMutableRawPointer!
@_silgen_name("strnlen") public func strnlen(_ text: _CString, _ limit: Int) -> Int
@_silgen_name("strncasecmp") public func strncasecmp(_ left: _CString, _ right: _CString, _ size: Int) -> Int32
@_silgen_name("strrchr") public func strrchr(_ text: _CString, _ byte: Int32) -> _MutableCString!
@_silgen_name("strspn") public func strspn(_ text: _CString, _ members: _CString) -> UInt
@_silgen_name("strcspn") public func strcspn(_ text: _CString, _ members: _CString) -> UInt
@_silgen_name("strndup") public func strndup(_ text: _CString, _ limit: Int) -> _MutableCString!
@_silgen_name("strncpy") @discardableResult
public func strncpy(_ target: _MutableCString, _ source: _CString, _ size: Int) -> _MutableCString!
@_silgen_name("strcat") @discardableResult public func strcat(_ target: _MutableCString, _ source: _CString) -> _MutableCString!
@_silgen_name("strncat") @discardableResult
public func strncat(_ target: _MutableCString, _ source: _CString, _ limit: Int) -> _MutableCString!
@_silgen_name("strtok") @discardableResult public func strtok(_ text: _MutableCString?, _ separators: _CString) -> _MutableCString!
@_silgen_name("strsignal") public func strsignal(_ number: Int32) -> _MutableCString!
@_silgen_name("strtoll") public func strtoll(_ text: _CString, _ end: UnsafeMutablePointer<_MutableCString?>?, _ base: Int32) -> Int64
@_silgen_name("strtoull") public func strtoull(_ text: _CString, _ end: UnsafeMutablePointer<_MutableCString?>?, _ base: Int32) -> UInt64
@_silgen_name("strtof") public func strtof(_ text: _CString, _ end: UnsafeMutablePointer<_MutableCString?>?) -> Float
@_silgen_name("atoll") public func atoll(_ text: _CString) -> Int64
@_silgen_name("labs") public func labs(_ value: Int) -> Int
@_silgen_name("llabs") public func llabs(_ value: Int64) -> Int64
@_silgen_name("ffs") public func ffs(_ value: Int32) -> Int32
@_silgen_name("wcwidth") public func wcwidth(_ scalar: Int32) -> Int32
@_silgen_name("htons") public func htons(_ value: UInt16) -> UInt16
@_silgen_name("ntohs") public func ntohs(_ value: UInt16) -> UInt16
@_silgen_name("htonl") public func htonl(_ value: UInt32) -> UInt32
@_silgen_name("ntohl") public func ntohl(_ value: UInt32) -> UInt32

public func div(_ value: Int32, _ divisor: Int32) -> div_t { div_t(quot: value / divisor, rem: value % divisor) }
