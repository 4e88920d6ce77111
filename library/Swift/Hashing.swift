// Hashing. It is seeded for each process, and again for each size of table.
import Builtin

public protocol Hashable: Equatable {
  var hashValue: Int { get }
  func hash(into hasher: inout Hasher)
  func _rawHashValue(seed: Int) -> Int
}

extension Hashable {
  public var hashValue: Int {
    var hasher = Hasher()
    hash(into: &hasher)
    return hasher.finalize()
  }

  /// The hash that tables outside this library use.
  public func _rawHashValue(seed: Int) -> Int {
    var hasher = Hasher()
    seed.hash(into: &hasher)
    hash(into: &hasher)
    return hasher.finalize()
  }
}

@_silgen_name("apus_hash_seed") func _processHashSeed() -> UInt64

public struct Hasher {
  var _state: UInt64

  @_transparent init(_state: UInt64) { self._state = _state }
  public init() { _state = _processHashSeed() }

  @_transparent public mutating func combine<H: Hashable>(_ value: H) { value.hash(into: &self) }

  public mutating func combine(bytes: UnsafeRawBufferPointer) {
    for byte in bytes { byte.hash(into: &self) }
  }

  /// A second round spreads every bit of the last word over the whole result.
  @inline(__always)
  public func finalize() -> Int { Int(_value: _foldedProduct(_state, 0xD6E8_FEB8_6659_FD93)._value) }

  @inline(__always)
  mutating func _mix(_ word: UInt64) { _state = _foldedProduct(_state ^ word, 0x9E37_79B9_7F4A_7C15) }
}

/// The two halves of the full product, combined.
@_transparent
func _foldedProduct(_ a: UInt64, _ b: UInt64) -> UInt64 {
  let product = UInt128(_value: Builtin.uresize(a._value)) &* UInt128(_value: Builtin.uresize(b._value))
  return UInt64(_value: Builtin.uresize((product ^ (product &>> 64))._value))
}
