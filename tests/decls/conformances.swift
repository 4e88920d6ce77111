// RUN: %apus -typecheck -verify %s
protocol Shape {
  var area: Double { get set }
  func draw()
}

struct Missing: Shape {  // expected-error {{'Missing' does not meet the requirements of 'Shape'}}
  var area: Double
}

struct Constant: Shape {  // expected-error {{'Constant' does not meet the requirements of 'Shape'}}
  let area: Double
  func draw() {}
}

struct Mutating: Shape {  // expected-error {{'Mutating' does not meet the requirements of 'Shape'}}
  var area: Double
  mutating func draw() {}
}

struct Throwing: Shape {  // expected-error {{'Throwing' does not meet the requirements of 'Shape'}}
  var area: Double
  func draw() throws {}
}

struct Hidden: Shape {
  private(set) var area: Double  // expected-error {{property 'area' satisfies a settable requirement of 'Shape', so its setter has to be internal}}
  private func draw() {}  // expected-error {{instance method 'draw()' satisfies a requirement of 'Shape', so it has to be internal}}
}

struct Twice: Shape {
  var area: Double
  func draw() {}
}
extension Twice: Shape {}  // expected-error {{redundant conformance of 'Twice' to protocol 'Shape'}}

protocol Left { func turn() }
protocol Right { func turn() }
extension Left { func turn() {} }
extension Right { func turn() {} }
struct Torn: Left, Right {}  // expected-error {{'Torn' does not meet the requirements of 'Left'}} expected-error {{'Torn' does not meet the requirements of 'Right'}}

protocol Object: AnyObject {}
struct NotAnObject: Object {}  // expected-error {{'Object' is only for classes, and 'NotAnObject' is not one}}

protocol Keyed {
  associatedtype Key: Hashable
  var key: Key { get }
}
struct Opaque {}
struct BadKey: Keyed { var key: Opaque }  // expected-error {{'BadKey' does not meet the requirements of 'Keyed'}}
struct GoodKey: Keyed { var key: Int }

protocol Creatable {
  init()
  func copy() -> Self
}
class Open: Creatable {
  init() {}  // expected-error {{subclasses of 'Open' also need 'init()'; mark it 'required', or make the class 'final'}}
  func copy() -> Open { self }  // expected-error {{'Creatable' needs instance method 'copy()' to give 'Self', since 'Open' can have subclasses}}
}
final class Closed: Creatable {
  func copy() -> Closed { self }
}

protocol Basic {}
protocol Refined: Basic {}
struct Box<T> {}
extension Box: Refined where T: Refined {}  // expected-error {{'Box<T>' conforms conditionally, so its conformance to 'Basic', which is inherited, has to be written out}}

struct Underived: Equatable { var part: Opaque }  // expected-error {{'Underived' does not meet the requirements of 'Equatable'}}
class Reference: Equatable {}  // expected-error {{'Reference' does not meet the requirements of 'Equatable'}}
struct Unordered: Comparable { var x: Int }  // expected-error {{'Unordered' does not meet the requirements of 'Comparable'}}
enum Uncountable: CaseIterable { case number(Int) }  // expected-error {{'Uncountable' does not meet the requirements of 'CaseIterable'}}
struct Uncoded: Encodable { var part: Opaque }  // expected-error {{'Uncoded' does not meet the requirements of 'Encodable'}}
struct Unkeyed: Decodable {  // expected-error {{'Unkeyed' does not meet the requirements of 'Decodable'}}
  var a: Int, b: Int
  enum CodingKeys: CodingKey { case a }
}
