// What the rest of Foundation shares.
import Builtin
@_exported import Dispatch
@_exported import Glibc
@_exported import ObjectiveC

public typealias TimeInterval = Double

public enum ComparisonResult: Int, Codable {
  case orderedAscending = -1
  case orderedSame = 0
  case orderedDescending = 1
}

extension ComparisonResult {
  init<T: Comparable>(_ first: T, _ second: T) { self = first < second ? .orderedAscending : second < first ? .orderedDescending : .orderedSame }
}

/// A constant in each instance, so the branch that it rules out is never compiled.
@_transparent func isSame<A, B>(_ a: A.Type, _ b: B.Type) -> Bool { Bool(_value: Builtin.isSameType(a, b)) }

/// Requires that the two types are one.
@_transparent func same<A, B>(_ value: A) -> B { Builtin.reinterpret(value) }

/// How deep a document may nest, when it is read or written.
var maximumNesting: Int { 512 }

/// A step of a coding path that no type declares.
struct PathKey: CodingKey {
  let stringValue: String
  var intValue: Int?

  init(stringValue: String) { self.stringValue = stringValue }

  init(intValue: Int) {
    stringValue = "Index \(intValue)"
    self.intValue = intValue
  }
}

func corrupted(_ decoder: any Decoder, _ message: String) -> DecodingError {
  .dataCorrupted(DecodingError.Context(codingPath: decoder.codingPath, debugDescription: message))
}

public func NSLog(_ format: String, _ arguments: any CVarArg...) {
  let now = Date(), process = ProcessInfo.processInfo
  let time = timestamp(now.wholeSeconds + TimeZone.current.secondsFromGMT(for: now), separator: " ") + "." + padded(Int(now.fraction * 1000), 3)
  fputs("\(time) \(process.processName)[\(getpid()):\(String(threadIdentifier(), radix: 16))] \(String(format: format, arguments: arguments))\n", stderr)
}

/// Gives a class the equality of an `NSObject`, without the cost of its messages.
public protocol _ComparedByIdentity: AnyObject, Hashable {}

extension _ComparedByIdentity {
  public static func == (a: Self, b: Self) -> Bool { a === b }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

open class Formatter: _ComparedByIdentity, @unchecked Sendable {
  public enum Context: Int { case unknown, dynamic, standalone, listItem, beginningOfSentence, middleOfSentence }

  public init() {}
  open func string(for value: Any?) -> String? { nil }
}
