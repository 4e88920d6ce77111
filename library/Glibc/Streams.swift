// <stdio.h>, and the descriptors of <unistd.h>.

public struct _IO_FILE {}
public typealias FILE = _IO_FILE
public typealias _Stream = UnsafeMutablePointer<FILE>
public typealias _CString = UnsafePointer<CChar>
public typealias _MutableCString = UnsafeMutablePointer<CChar>

@_silgen_name("apus_standard_input") func _standardInput() -> _Stream
@_silgen_name("apus_standard_output") func _standardOutput() -> _Stream
@_silgen_name("apus_standard_error") func _standardError() -> _Stream

public var stdin: _Stream! { _standardInput() }
public var stdout: _Stream! { _standardOutput() }
public var stderr: _Stream! { _standardError() }

public var EOF: Int32 { -1 }
public var BUFSIZ: Int32 { 8192 }
public var SEEK_SET: Int32 { 0 }
public var SEEK_CUR: Int32 { 1 }
public var SEEK_END: Int32 { 2 }
public var _IOFBF: Int32 { 0 }
public var _IOLBF: Int32 { 1 }
public var _IONBF: Int32 { 2 }
public var STDIN_FILENO: Int32 { 0 }
public var STDOUT_FILENO: Int32 { 1 }
public var STDERR_FILENO: Int32 { 2 }

@_silgen_name("fopen") public func fopen(_ path: _CString?, _ mode: _CString?) -> _Stream!
@_silgen_name("fdopen") public func fdopen(_ descriptor: Int32, _ mode: _CString?) -> _Stream!
@_silgen_name("tmpfile") public func tmpfile() -> _Stream!
@_silgen_name("fclose") @discardableResult public func fclose(_ stream: _Stream?) -> Int32
@_silgen_name("fflush") @discardableResult public func fflush(_ stream: _Stream?) -> Int32
@_silgen_name("fileno") public func fileno(_ stream: _Stream?) -> Int32
@_silgen_name("feof") public func feof(_ stream: _Stream?) -> Int32
@_silgen_name("ferror") public func ferror(_ stream: _Stream?) -> Int32
@_silgen_name("ftell") public func ftell(_ stream: _Stream?) -> Int
@_silgen_name("fseek") @discardableResult public func fseek(_ stream: _Stream?, _ offset: Int, _ whence: Int32) -> Int32
@_silgen_name("rewind") public func rewind(_ stream: _Stream?)
@_silgen_name("flockfile") public func flockfile(_ stream: _Stream?)
@_silgen_name("funlockfile") public func funlockfile(_ stream: _Stream?)
@_silgen_name("setbuf") public func setbuf(_ stream: _Stream?, _ buffer: _MutableCString?)
@_silgen_name("remove") @discardableResult public func remove(_ path: _CString?) -> Int32
@_silgen_name("perror") public func perror(_ prefix: _CString?)

@_silgen_name("setvbuf") @discardableResult
public func setvbuf(_ stream: _Stream?, _ buffer: _MutableCString?, _ mode: Int32, _ size: Int) -> Int32

@_silgen_name("puts") @discardableResult public func puts(_ text: _CString?) -> Int32
@_silgen_name("fputs") @discardableResult public func fputs(_ text: _CString?, _ stream: _Stream?) -> Int32
@_silgen_name("putchar") @discardableResult public func putchar(_ byte: Int32) -> Int32
@_silgen_name("putchar_unlocked") @discardableResult public func putchar_unlocked(_ byte: Int32) -> Int32
@_silgen_name("putc") @discardableResult public func putc(_ byte: Int32, _ stream: _Stream?) -> Int32
@_silgen_name("fputc") @discardableResult public func fputc(_ byte: Int32, _ stream: _Stream?) -> Int32
@_silgen_name("getchar") @discardableResult public func getchar() -> Int32
@_silgen_name("getchar_unlocked") @discardableResult public func getchar_unlocked() -> Int32
@_silgen_name("getc") @discardableResult public func getc(_ stream: _Stream?) -> Int32
@_silgen_name("fgetc") @discardableResult public func fgetc(_ stream: _Stream?) -> Int32
@_silgen_name("ungetc") @discardableResult public func ungetc(_ byte: Int32, _ stream: _Stream?) -> Int32

@_silgen_name("fgets") @discardableResult
public func fgets(_ buffer: _MutableCString?, _ size: Int32, _ stream: _Stream?) -> _MutableCString!

@_silgen_name("getline") @discardableResult
public func getline(_ line: UnsafeMutablePointer<_MutableCString?>?, _ size: UnsafeMutablePointer<Int>?, _ stream: _Stream?) -> Int

@_silgen_name("fread") @discardableResult
public func fread(_ buffer: UnsafeMutableRawPointer?, _ size: Int, _ count: Int, _ stream: _Stream?) -> Int

@_silgen_name("fwrite") @discardableResult
public func fwrite(_ buffer: UnsafeRawPointer?, _ size: Int, _ count: Int, _ stream: _Stream?) -> Int

@_silgen_name("vprintf") @discardableResult public func vprintf(_ format: _CString?, _ arguments: CVaListPointer) -> Int32

@_silgen_name("vfprintf") @discardableResult
public func vfprintf(_ stream: _Stream?, _ format: _CString?, _ arguments: CVaListPointer) -> Int32

@_silgen_name("vsnprintf") @discardableResult
public func vsnprintf(_ buffer: _MutableCString?, _ size: Int, _ format: _CString?, _ arguments: CVaListPointer) -> Int32

@_silgen_name("read") @discardableResult public func read(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer?, _ size: Int) -> Int
@_silgen_name("write") @discardableResult public func write(_ descriptor: Int32, _ buffer: UnsafeRawPointer?, _ size: Int) -> Int
@_silgen_name("close") @discardableResult public func close(_ descriptor: Int32) -> Int32
@_silgen_name("pipe") @discardableResult public func pipe(_ descriptors: UnsafeMutablePointer<Int32>?) -> Int32
@_silgen_name("isatty") public func isatty(_ descriptor: Int32) -> Int32
@_silgen_name("unlink") @discardableResult public func unlink(_ path: _CString?) -> Int32
@_silgen_name("freopen") @discardableResult public func freopen(_ path: _CString?, _ mode: _CString, _ stream: _Stream) -> _Stream!
@_silgen_name("fmemopen") public func fmemopen(_ buffer: UnsafeMutableRawPointer?, _ size: Int, _ mode: _CString) -> _Stream!
@_silgen_name("popen") public func popen(_ command: _CString, _ mode: _CString) -> _Stream!
@_silgen_name("pclose") @discardableResult public func pclose(_ stream: _Stream) -> Int32
@_silgen_name("clearerr") public func clearerr(_ stream: _Stream)
@_silgen_name("setlinebuf") public func setlinebuf(_ stream: _Stream)
@_silgen_name("getc_unlocked") @discardableResult public func getc_unlocked(_ stream: _Stream) -> Int32
@_silgen_name("putc_unlocked") @discardableResult public func putc_unlocked(_ byte: Int32, _ stream: _Stream) -> Int32
@_silgen_name("vsscanf") @discardableResult public func vsscanf(_ text: _CString, _ format: _CString, _ arguments: CVaListPointer) -> Int32
@_silgen_name("vscanf") @discardableResult public func vscanf(_ format: _CString, _ arguments: CVaListPointer) -> Int32
@_silgen_name("vasprintf") @discardableResult
public func vasprintf(_ result: UnsafeMutablePointer<_MutableCString?>, _ format: _CString, _ arguments: CVaListPointer) -> Int32
