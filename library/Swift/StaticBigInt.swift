// An integer literal of any size.
import Builtin

public struct StaticBigInt: _ExpressibleByBuiltinIntegerLiteral, ExpressibleByIntegerLiteral, CustomDebugStringConvertible {
  public typealias IntegerLiteralType = StaticBigInt

  /// Two's complement, least significant first. The last word is all sign.
  var _words: [UInt] = [0, 0]

  public init(integerLiteral value: StaticBigInt) { self = value }

  /// Takes a literal as it is written, with any sign, radix prefix and underscores.
  public init(_digits literal: StaticString) {
    var text = literal.description.utf8[...]
    let isNegative = text.first == UInt8(ascii: "-")
    if isNegative || text.first == UInt8(ascii: "+") { text.removeFirst() }
    let marker = text.dropFirst().first
    let radix: UInt = marker == UInt8(ascii: "x") ? 16 : marker == UInt8(ascii: "o") ? 8 : marker == UInt8(ascii: "b") ? 2 : 10
    for digit in text.dropFirst(radix == 10 ? 0 : 2) where digit != UInt8(ascii: "_") {
      _multiply(by: radix, adding: UInt(digit._digitValue))
      if _words[_words.count - 1] != 0 { _words.append(0) }
    }
    if isNegative { _negate() }
  }

  /// Generic code passes on a literal of 256 bits.
  public init(_builtinIntegerLiteral value: Builtin.IntLiteral) {
    _words = (0..<4).map { (index: Int) -> UInt in UInt(_value: Builtin.sresize(Builtin.ashr(value, Builtin.uresize((index * 64)._value)))) }
    _words.append(Int(bitPattern: _words[3]) < 0 ? UInt.max : 0)
  }

  mutating func _multiply(by factor: UInt, adding term: UInt) {
    var carry = UInt128(term)
    for index in _words.indices {
      carry += UInt128(_words[index]) * UInt128(factor)
      _words[index] = carry._lowWord
      carry >>= 64
    }
  }

  mutating func _negate() {
    _words = _words.map { ~$0 }
    _multiply(by: 1, adding: 1)
  }

  var _fill: UInt { _words[_words.count - 1] }
  public func signum() -> Int { _fill != 0 ? -1 : _words.contains(where: { $0 != 0 })._asInt }

  /// Includes the sign bit.
  public var bitWidth: Int {
    guard let top = _words.lastIndex(where: { $0 != _fill }) else { return 1 }
    return top * 64 + 65 - (_words[top] ^ _fill).leadingZeroBitCount
  }

  public subscript(wordIndex: Int) -> UInt {
    _check(wordIndex >= 0, "Negative word index")
    return wordIndex < _words.count ? _words[wordIndex] : _fill
  }

  public var debugDescription: String {
    var magnitude = self
    if _fill != 0 { magnitude._negate() }
    let digits = magnitude._words.reversed().map { _describeAddress($0).dropFirst(2) }.joined().uppercased()
    return (_fill != 0 ? "-0x" : "+0x") + (signum() == 0 ? "0" : String(digits.drop(while: { $0 == "0" })))
  }
}
