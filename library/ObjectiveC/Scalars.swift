// The types that key-value coding converts between.

enum _Number {
  case integer(Int64)
  case real(Double)

  /// From a scalar, or from an `NSNumber`.
  init?(_ value: Any) {
    if let scalar = value as? any _Scalar {
      self = scalar._number
    } else if let integer = value as? Int64 {
      self = .integer(integer)
    } else if let real = value as? Double {
      self = .real(real)
    } else {
      return nil
    }
  }

  var integer: Int64 {
    switch self {
    case .integer(let value): return value
    case .real(let value): return Int64(exactly: value.rounded(.towardZero)) ?? (value < 0 ? .min : .max)
    }
  }

  var real: Double {
    switch self {
    case .integer(let value): return Double(value)
    case .real(let value): return value
    }
  }
}

protocol _Scalar {
  init(_number: _Number)
  var _number: _Number { get }
}

/// Calls `_boxNumber` with `NSNumber`, if the program imports Foundation, and otherwise with `Scalar`.
@_builtin func _boxScalar<Scalar>(_ value: Scalar) -> Any
func _boxNumber<Scalar, Box>(_ value: Scalar, _: Box.Type) -> Any { value as! Box }

extension _Scalar {
  var _boxedNumber: Any { _boxScalar(self) }
}

extension _Scalar where Self: FixedWidthInteger {
  init(_number: _Number) { self.init(truncatingIfNeeded: _number.integer) }
  var _number: _Number { .integer(Int64(truncatingIfNeeded: self)) }
}

extension Int: _Scalar {}
extension Int8: _Scalar {}
extension Int16: _Scalar {}
extension Int32: _Scalar {}
extension Int64: _Scalar {}
extension UInt: _Scalar {}
extension UInt8: _Scalar {}
extension UInt16: _Scalar {}
extension UInt32: _Scalar {}
extension UInt64: _Scalar {}

extension Double: _Scalar {
  init(_number: _Number) { self = _number.real }
  var _number: _Number { .real(self) }
}

extension Float: _Scalar {
  init(_number: _Number) { self.init(_number.real) }
  var _number: _Number { .real(Double(self)) }
}

extension Bool: _Scalar {
  init(_number: _Number) { self = _number.real != 0 }
  var _number: _Number { .integer(self ? 1 : 0) }
}
