// RUN: %apus -typecheck -verify -suppress-warnings %s
// A default of the library that would only call itself meets no requirement.
protocol Counted: Collection where Index == Int, Element == Int {}
extension Counted {
  var startIndex: Int { 0 }
  var endIndex: Int { 1 }
  func index(after index: Int) -> Int { index + 1 }
  subscript(index: Int) -> Int { index }
}
// expected-error@+1 {{'Sliced' does not meet the requirements of 'Collection'}}
struct Sliced: Counted { typealias SubSequence = ArraySlice<Int> }
// expected-error@+1 {{'Fixed' does not meet the requirements of 'RangeReplaceableCollection'}}
struct Fixed: Counted, RangeReplaceableCollection {}
// expected-error@+1 {{'Dice' does not meet the requirements of 'RandomNumberGenerator'}}
struct Dice: RandomNumberGenerator {}
// expected-error@+1 {{'Ticks' does not meet the requirements of 'AsyncIteratorProtocol'}}
struct Ticks: AsyncIteratorProtocol { typealias Element = Int }
// expected-error@+1 {{'Idle' does not meet the requirements of 'Executor'}}
final class Idle: Executor {}
// expected-error@+1 {{'Plain' needs at least one method named 'appendInterpolation'}}
struct Plain: StringInterpolationProtocol {
  init(literalCapacity: Int, interpolationCount: Int) {}
  mutating func appendLiteral(_ literal: String) {}
}

enum Level: CaseIterable {
  case low(Int)
  static let allCases = [lowest]  // expected-error {{cannot find 'lowest' in scope}}
}
