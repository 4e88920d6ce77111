// Strings from bytes and C strings, and back.
import Builtin

@_silgen_name("strlen") func _cStringLength(_ start: Builtin.RawPointer) -> Int

extension String {
  public init?<Encoding: _UnicodeEncoding, S: Sequence>(validating codeUnits: S, as encoding: Encoding.Type)
  where S.Element == Encoding.CodeUnit {
    let result = Encoding._decode(codeUnits)
    if result.wasRepaired { return nil }
    self = result.text
  }

  public init?<Encoding: _UnicodeEncoding, S: Sequence>(validating codeUnits: S, as encoding: Encoding.Type)
  where S.Element == Int8, Encoding.CodeUnit == UInt8 {
    self.init(validating: codeUnits.map { UInt8(bitPattern: $0) }, as: encoding)
  }

  public init(
    unsafeUninitializedCapacity capacity: Int,
    initializingUTF8With initializer: (_ buffer: UnsafeMutableBufferPointer<UInt8>) throws -> Int
  ) rethrows {
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: capacity)
    defer { buffer.deallocate() }
    self.init(_repairing: buffer._start, count: try initializer(buffer))
  }

  init(_repairing start: Builtin.RawPointer, count: Int) {
    self = UTF8._decodeBytes(UnsafeBufferPointer<UInt8>(_start: start, count: count)).text
  }

  init(_cString start: UnsafeRawPointer) { self.init(_repairing: start._rawValue, count: _cStringLength(start._rawValue)) }
  public init(cString: UnsafePointer<UInt8>) { self.init(_cString: UnsafeRawPointer(cString)) }
  public init?(validatingUTF8 cString: UnsafePointer<CChar>) { self.init(validatingCString: cString) }

  public init?(validatingCString cString: UnsafePointer<CChar>) {
    let bytes = UnsafeBufferPointer<UInt8>(_start: cString._rawValue, count: _cStringLength(cString._rawValue))
    self.init(validating: bytes, as: UTF8.self)
  }

  public static func decodeCString<Encoding: _UnicodeEncoding>(
    _ cString: UnsafePointer<Encoding.CodeUnit>?, as encoding: Encoding.Type, repairingInvalidCodeUnits isRepairing: Bool = true
  ) -> (result: String, repairsMade: Bool)? {
    guard let start = cString else { return nil }
    var count = 0
    while !_areEqual(start[count], Encoding.CodeUnit.zero) { count += 1 }
    let decoded = Encoding._decode(UnsafeBufferPointer<Encoding.CodeUnit>(start: start, count: count))
    if decoded.wasRepaired && !isRepairing { return nil }
    return (result: decoded.text, repairsMade: decoded.wasRepaired)
  }

  public var utf8CString: ContiguousArray<CChar> {
    var result = ContiguousArray<CChar>()
    result._array = _nullTerminatedUTF8(self).map { CChar(bitPattern: $0) }
    return result
  }
}

public func _nullTerminatedUTF8(_ text: String) -> [UInt8] {
  var bytes = Array<UInt8>(_capacity: text._count + 1)
  text.utf8._append(to: &bytes)
  bytes.append(0)
  return bytes
}
