// RUN: %apus -typecheck -verify %s
protocol Shape {
  var area: Double { get set }
  func draw()
}

struct Missing: Shape {  // expected-error {{type 'Missing' does not conform to protocol 'Shape'}}
  var area: Double
}

struct Constant: Shape {  // expected-error {{type 'Constant' does not conform to protocol 'Shape'}}
  let area: Double
  func draw() {}
}

struct Mutating: Shape {  // expected-error {{type 'Mutating' does not conform to protocol 'Shape'}}
  var area: Double
  mutating func draw() {}
}

struct Throwing: Shape {  // expected-error {{type 'Throwing' does not conform to protocol 'Shape'}}
  var area: Double
  func draw() throws {}
}

struct Hidden: Shape {
  private(set) var area: Double  // expected-error {{setter for property 'area' must be declared internal because}}
  private func draw() {}  // expected-error {{instance method 'draw()' must be declared internal because it}}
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
struct Torn: Left, Right {}  // expected-error {{type 'Torn' does not conform to protocol 'Left'}} expected-error {{type 'Torn' does not conform to}}

protocol Object: AnyObject {}
struct NotAnObject: Object {}  // expected-error {{non-class type 'NotAnObject' cannot conform to class protocol}}

protocol Keyed {
  associatedtype Key: Hashable
  var key: Key { get }
}
struct Opaque {}
struct BadKey: Keyed { var key: Opaque }  // expected-error {{type 'BadKey' does not conform to protocol 'Keyed'}}
struct GoodKey: Keyed { var key: Int }

protocol Creatable {
  init()
  func copy() -> Self
}
class Open: Creatable {
  init() {}  // expected-error {{initializer requirement 'init()' can only be satisfied by a 'required'}}
  func copy() -> Open { self }  // expected-error {{instance method 'copy()' in non-final class 'Open' must have}}
}
final class Closed: Creatable {
  func copy() -> Closed { self }
}

protocol Basic {}
protocol Refined: Basic {}
struct Box<T> {}
extension Box: Refined where T: Refined {}  // expected-error {{conditional conformance of type 'Box<T>' does not}}

struct Underived: Equatable { var part: Opaque }  // expected-error {{type 'Underived' does not conform to}}
class Reference: Equatable {}  // expected-error {{type 'Reference' does not conform to protocol 'Equatable'}}
struct Unordered: Comparable { var x: Int }  // expected-error {{type 'Unordered' does not conform to protocol}}
enum Uncountable: CaseIterable { case number(Int) }  // expected-error {{type 'Uncountable' does not conform to}}
struct Uncoded: Encodable { var part: Opaque }  // expected-error {{type 'Uncoded' does not conform to protocol}}
struct Unkeyed: Decodable {  // expected-error {{type 'Unkeyed' does not conform to protocol 'Decodable'}}
  var a: Int, b: Int
  enum CodingKeys: CodingKey { case a }
}
