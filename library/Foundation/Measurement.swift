// Quantities with units. The units themselves are in Units.swift.
import ObjectiveC

open class UnitConverter: NSObject, @unchecked Sendable {
  open func baseUnitValue(fromValue value: Double) -> Double { value }
  open func value(fromBaseUnitValue value: Double) -> Double { value }
}

open class UnitConverterLinear: UnitConverter, @unchecked Sendable {
  public let coefficient: Double, constant: Double

  public init(coefficient: Double, constant: Double = 0) { (self.coefficient, self.constant) = (coefficient, constant) }

  open override func baseUnitValue(fromValue value: Double) -> Double { value * coefficient + constant }
  open override func value(fromBaseUnitValue value: Double) -> Double { (value - constant) / coefficient }
}

final class UnitConverterReciprocal: UnitConverter, @unchecked Sendable {
  let product: Double

  init(coefficient: Double) { product = coefficient }

  override func baseUnitValue(fromValue value: Double) -> Double { product / value }
  override func value(fromBaseUnitValue value: Double) -> Double { product / value }
}

open class Unit: NSObject, @unchecked Sendable {
  public let symbol: String

  public required init(symbol: String) { self.symbol = symbol }

  /// Two of its values, in the base unit, tell a dimension's converter from any other.
  var samples: [Double] { (self as? Dimension).map { [1, 2].map($0.converter.baseUnitValue) } ?? [] }

  @objc dynamic open override var hash: Int { symbol.hashValue }

  @objc dynamic open override func isEqual(_ object: Any?) -> Bool {
    (object as? Unit).map { type(of: $0) == type(of: self) && $0.symbol == symbol && $0.samples == samples } ?? false
  }
}

open class Dimension: Unit, @unchecked Sendable {
  public let converter: UnitConverter

  public required init(symbol: String, converter: UnitConverter) {
    self.converter = converter
    super.init(symbol: symbol)
  }

  public required convenience init(symbol: String) { self.init(symbol: symbol, converter: UnitConverterLinear(coefficient: 1)) }
  open class func baseUnit() -> Self { fatalError("\(self) has to override baseUnit()") }
}

public struct Measurement<UnitType: Unit>: Hashable, Comparable, CustomStringConvertible, CustomDebugStringConvertible {
  public let unit: UnitType
  public var value: Double

  public init(value: Double, unit: UnitType) { (self.value, self.unit) = (value, unit) }

  public var description: String { "\(value) \(unit.symbol)" }
  public var debugDescription: String { description }

  var baseValue: Double { (unit as? Dimension)?.converter.baseUnitValue(fromValue: value) ?? value }

  func isComparable(to other: Measurement<some Unit>) -> Bool { unit == other.unit || (unit is Dimension && type(of: unit as Unit) == type(of: other.unit as Unit)) }

  public func hash(into hasher: inout Hasher) { hasher.combine(baseValue) }
  public static func == <Other>(a: Measurement, b: Measurement<Other>) -> Bool { a.isComparable(to: b) && a.baseValue == b.baseValue }

  public static func < <Other>(a: Measurement, b: Measurement<Other>) -> Bool {
    precondition(a.isComparable(to: b), "The measurements have different dimensions")
    return a.baseValue < b.baseValue
  }

  /// In different units, the result is in the base unit.
  func combined(with other: Measurement, _ operation: (Double, Double) -> Double) -> Measurement {
    if unit == other.unit { return Measurement(value: operation(value, other.value), unit: unit) }
    precondition(isComparable(to: other), "The measurements have different dimensions")
    return Measurement(value: operation(baseValue, other.baseValue), unit: type(of: unit as! Dimension).baseUnit() as! UnitType)
  }

  public static func + (a: Measurement, b: Measurement) -> Measurement { a.combined(with: b, +) }
  public static func - (a: Measurement, b: Measurement) -> Measurement { a.combined(with: b, -) }
  public static func * (a: Measurement, b: Double) -> Measurement { Measurement(value: a.value * b, unit: a.unit) }
  public static func * (a: Double, b: Measurement) -> Measurement { b * a }
  public static func / (a: Measurement, b: Double) -> Measurement { Measurement(value: a.value / b, unit: a.unit) }
  public static func / (a: Double, b: Measurement) -> Measurement { Measurement(value: a / b.value, unit: b.unit) }
}

extension Measurement where UnitType: Dimension {
  public func converted(to other: UnitType) -> Measurement { Measurement(value: unit == other ? value : other.converter.value(fromBaseUnitValue: baseValue), unit: other) }
  public mutating func convert(to other: UnitType) { self = converted(to: other) }
}

struct CodedMeasurement: Codable {
  struct Converter: Codable { let coefficient: Double, constant: Double }
  struct Unit: Codable { let symbol: String, converter: Converter? }

  let value: Double, unit: Unit
}

extension Measurement: Codable {
  public init(from decoder: any Decoder) throws {
    let coded = try CodedMeasurement(from: decoder), symbol = coded.unit.symbol
    guard let kind = UnitType.self as? Dimension.Type else { self.init(value: coded.value, unit: UnitType(symbol: symbol)); return }
    guard let line = coded.unit.converter else { throw corrupted(decoder, "The unit has no converter.") }
    self.init(value: coded.value, unit: kind.init(symbol: symbol, converter: UnitConverterLinear(coefficient: line.coefficient, constant: line.constant)) as! UnitType)
  }

  public func encode(to encoder: any Encoder) throws {
    let line = (unit as? Dimension)?.converter as? UnitConverterLinear
    precondition(line != nil || !(unit is Dimension), "Only a unit with a linear converter can be encoded")
    try CodedMeasurement(value: value, unit: .init(symbol: unit.symbol, converter: line.map { .init(coefficient: $0.coefficient, constant: $0.constant) })).encode(to: encoder)
  }
}
