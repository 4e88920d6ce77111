// The machine, as the library sees it. The compiler supplies every declaration marked `@_builtin`;
// compiler/sil/builtins.def has a row for each function. Only library modules may import this one.

@_builtin public struct Int1 {}
@_builtin public struct Int8 {}
@_builtin public struct Int16 {}
@_builtin public struct Int32 {}
@_builtin public struct Int64 {}
@_builtin public struct Int128 {}
/// A signed 256-bit integer, which holds any integer literal until its type is known.
@_builtin public struct IntLiteral {}
@_builtin public struct FPIEEE32 {}
@_builtin public struct FPIEEE64 {}
@_builtin public struct FPIEEE80 {}
/// An address that is never null, so that `nil` is the null pointer.
@_builtin public struct RawPointer {}
/// A counted reference to any heap object.
@_builtin public struct NativeObject {}
/// A word that is a counted reference when its top bit is clear, and plain bits when it is set.
@_builtin public struct BridgeObject {}

// MARK: Integers. `T` is a builtin integer; `s` and `u` mean signed and unsigned. Nothing is checked.

@_builtin public func add<T>(_ a: T, _ b: T) -> T
@_builtin public func sub<T>(_ a: T, _ b: T) -> T
@_builtin public func mul<T>(_ a: T, _ b: T) -> T
@_builtin public func sdiv<T>(_ a: T, _ b: T) -> T
@_builtin public func udiv<T>(_ a: T, _ b: T) -> T
@_builtin public func srem<T>(_ a: T, _ b: T) -> T
@_builtin public func urem<T>(_ a: T, _ b: T) -> T
@_builtin public func and<T>(_ a: T, _ b: T) -> T
@_builtin public func or<T>(_ a: T, _ b: T) -> T
@_builtin public func xor<T>(_ a: T, _ b: T) -> T
/// Shifts use the amount modulo the width.
@_builtin public func shl<T>(_ a: T, _ b: T) -> T
@_builtin public func ashr<T>(_ a: T, _ b: T) -> T
@_builtin public func lshr<T>(_ a: T, _ b: T) -> T
@_builtin public func sadd_with_overflow<T>(_ a: T, _ b: T) -> (T, Int1)
@_builtin public func uadd_with_overflow<T>(_ a: T, _ b: T) -> (T, Int1)
@_builtin public func ssub_with_overflow<T>(_ a: T, _ b: T) -> (T, Int1)
@_builtin public func usub_with_overflow<T>(_ a: T, _ b: T) -> (T, Int1)
@_builtin public func smul_with_overflow<T>(_ a: T, _ b: T) -> (T, Int1)
@_builtin public func umul_with_overflow<T>(_ a: T, _ b: T) -> (T, Int1)
/// Comparisons also take raw pointers.
@_builtin public func cmp_eq<T>(_ a: T, _ b: T) -> Int1
@_builtin public func cmp_ne<T>(_ a: T, _ b: T) -> Int1
@_builtin public func cmp_slt<T>(_ a: T, _ b: T) -> Int1
@_builtin public func cmp_sle<T>(_ a: T, _ b: T) -> Int1
@_builtin public func cmp_ult<T>(_ a: T, _ b: T) -> Int1
@_builtin public func cmp_ule<T>(_ a: T, _ b: T) -> Int1
/// Counting the zeros of zero gives the width.
@_builtin public func ctlz<T>(_ a: T) -> T
@_builtin public func cttz<T>(_ a: T) -> T
@_builtin public func ctpop<T>(_ a: T) -> T
@_builtin public func bswap<T>(_ a: T) -> T
/// Changes the width: truncates, or extends with the sign or with zeros.
@_builtin public func sresize<T, U>(_ a: T) -> U
@_builtin public func uresize<T, U>(_ a: T) -> U
/// Returns `a`, and lets the optimiser assume that its top bit is clear.
@_builtin public func assumeNonNegative<T>(_ a: T) -> T
/// Returns `condition`, and tells the optimiser that it is nearly always true, or false.
@_builtin public func likely(_ condition: Int1) -> Int1
@_builtin public func unlikely(_ condition: Int1) -> Int1

// MARK: Floating point. `T` is a builtin floating-point type.

@_builtin public func fadd<T>(_ a: T, _ b: T) -> T
@_builtin public func fsub<T>(_ a: T, _ b: T) -> T
@_builtin public func fmul<T>(_ a: T, _ b: T) -> T
@_builtin public func fdiv<T>(_ a: T, _ b: T) -> T
@_builtin public func frem<T>(_ a: T, _ b: T) -> T
@_builtin public func fneg<T>(_ a: T) -> T
@_builtin public func fabs<T>(_ a: T) -> T
@_builtin public func sqrt<T>(_ a: T) -> T
@_builtin public func floor<T>(_ a: T) -> T
@_builtin public func ceil<T>(_ a: T) -> T
@_builtin public func trunc<T>(_ a: T) -> T
@_builtin public func round<T>(_ a: T) -> T
@_builtin public func rint<T>(_ a: T) -> T
@_builtin public func fma<T>(_ a: T, _ b: T, _ c: T) -> T
@_builtin public func fcmp_oeq<T>(_ a: T, _ b: T) -> Int1
@_builtin public func fcmp_olt<T>(_ a: T, _ b: T) -> Int1
@_builtin public func fcmp_ole<T>(_ a: T, _ b: T) -> Int1
@_builtin public func fresize<T, U>(_ a: T) -> U
@_builtin public func sitofp<T, U>(_ a: T) -> U
@_builtin public func uitofp<T, U>(_ a: T) -> U
@_builtin public func fptosi<T, U>(_ a: T) -> U
@_builtin public func fptoui<T, U>(_ a: T) -> U

// MARK: Bits and memory

/// The same bits as another type of the same size, copied as a `U`.
@_builtin public func reinterpret<T, U>(_ value: T) -> U
@_builtin public func zero<T>() -> T
/// The index, in declaration order, of the case of an enum.
@_builtin public func enumTag<T>(_ value: T) -> Int64
@_builtin public func addressOf<T>(_ value: inout T) -> RawPointer
@_builtin public func offsetBytes(_ pointer: RawPointer, _ bytes: Int64) -> RawPointer
@_builtin public func offsetElements<T>(_ pointer: RawPointer, _ count: Int64, _ type: T.Type) -> RawPointer
/// Names the `T` at an address. It is assignable, so `yield &Builtin.place(p, T.self)` lends it in place.
/// Like `take`, `initialize` and `destroy`, it assumes that the memory is aligned and holds only `T`s.
@_builtin public func place<T>(_ pointer: RawPointer, _ type: T.Type) -> T
@_builtin public func take<T>(_ pointer: RawPointer) -> T
@_builtin public func initialize<T>(_ value: __owned T, _ pointer: RawPointer)
@_builtin public func destroy<T>(_ pointer: RawPointer, _ type: T.Type)
/// Reads or writes bytes at any alignment, whatever type they were written as. The value read is a copy.
@_builtin public func loadRaw<T>(_ pointer: RawPointer) -> T
@_builtin public func storeRaw<T>(_ value: T, _ pointer: RawPointer)
@_builtin public func memcpy(_ to: RawPointer, _ from: RawPointer, _ bytes: Int64)
@_builtin public func memmove(_ to: RawPointer, _ from: RawPointer, _ bytes: Int64)
@_builtin public func memset(_ to: RawPointer, _ byte: Int8, _ bytes: Int64)

// MARK: Objects. `T` is a class, `AnyObject`, `NativeObject`, `BridgeObject` or an optional of one.

/// An instance with uninitialised stored properties and `bytes` more bytes after them.
@_builtin public func allocWithTail<T>(_ type: T.Type, _ bytes: Int64) -> T
/// An immortal object that is never unique, whose 48 bytes after the header are zero.
@_builtin public func emptyStorage() -> NativeObject
@_builtin public func isUnique<T>(_ reference: inout T) -> Int1
@_builtin public func retain<T>(_ value: T)
@_builtin public func release<T>(_ value: T)
/// Keeps any value alive until here. A function's borrowed parameters need no such help, inlined or not.
@_builtin public func fixLifetime<T>(_ value: T)

// MARK: Facts about types. Each is a constant once specialised, and the branch not taken is never compiled.

@_builtin public func sizeOf<T>(_ type: T.Type) -> Int64
@_builtin public func strideOf<T>(_ type: T.Type) -> Int64
@_builtin public func alignOf<T>(_ type: T.Type) -> Int64
@_builtin public func isTrivial<T>(_ type: T.Type) -> Int1
@_builtin public func isSameType<T, U>(_ a: T.Type, _ b: U.Type) -> Int1
/// Whether `assert` is checked: true without `-O`.
@_builtin public func isDebug() -> Int1
