// RUN: %apus -typecheck -parse-as-library -verify %s
// Mistakes in declarations that take some care to see, each beside its nearest legal neighbour.

class Settings {
  static let limit = 1
  // expected-error@+1 {{no object says which class 'Self' is here; write 'Settings'}}
  var stored = Self.limit
  lazy var late = Self.limit
  // expected-error@+1 {{no object says which class 'Self' is here; write 'Settings'}}
  func load(count: Int = Self.limit) {}
  // expected-error@+1 {{this may be a subclass of 'Self', so the initializer has to be 'required'}}
  class func make() -> Self { Self() }
}

protocol Converter { associatedtype Input = Int; func convert(_ input: Input) }
// expected-error@+1 {{'Twofold' does not meet the requirements of 'Converter'}}
struct Twofold: Converter {
  func convert(_ input: Int) {}
  func convert(_ input: Double) {}
}

protocol Titled { var title: String? { get } }
// expected-error@+1 {{'Untitled' does not meet the requirements of 'Titled'}}
struct Untitled: Titled { var title: String! }
protocol Makeable { init() }
struct Fallible: Makeable {
  // expected-error@+1 {{'Makeable' requires this initializer, so it cannot fail}}
  init?() {}
}
struct Shy { private var title: String? }
// expected-error@+1 {{property 'title' satisfies a requirement of 'Titled', so it has to be internal}}
extension Shy: Titled {}

protocol Linked { var next: Self? { get }; func each(_ body: (Self) -> Void); func join(_ others: [Self]) }
class Link: Linked {
  // expected-error@+1 {{'Linked' needs property 'next' to give 'Self', since 'Link' can have subclasses}}
  var next: Link?
  // expected-error@+1 {{'each(_:)' gives out a type that holds 'Self', so only a final class can satisfy it}}
  func each(_ body: (Link) -> Void) {}
  func join(_ others: [Link]) {}
}

protocol Greeter { func greet(name: String) }
extension Greeter { func greet(name: String) {} }
struct Host {}
extension Host: Greeter {
  // expected-warning@+1 {{this is not quite what 'Greeter' requires, so its default 'greet(name:)' is used instead}}
  func greet(person: String) {}
}

struct Outer {
  private struct Inner {
    private struct Hidden {}
    // expected-error@+1 {{this property can be seen where 'Hidden', which is private, cannot}}
    var shown: Hidden
  }
  // expected-warning@+1 {{this property is internal already, so 'internal(set)' changes nothing}}
  internal(set) var count = 0
}
// expected-error@+1 {{'Inner' is private, so it cannot be extended here}}
extension Outer.Inner {}
// expected-error@+1 {{this extension cannot be public, since it is constrained by a type that is only internal}}
public extension Array where Element == Host {}
// expected-error@+1 {{inlinable code cannot use 'Host', which other modules cannot see}}
@inlinable public func leak() { let host: Host? = nil; _ = host }
public struct Gauge {
  public private(set) var level: Int
  public var dial: Int { get { 0 } @available(*, unavailable) set {} }
  // expected-error@+1 {{inlinable code cannot set 'level', since its setter is private}}
  @inlinable public mutating func reset() { level = 0 }
  // expected-error@+1 {{the setter of 'dial' is unavailable}}
  mutating func turn() { dial = 1 }
}

// expected-error@+1 {{type 'Item' does not conform to protocol 'Hashable'}}
typealias Bag<Item> = Set<Item>
// expected-error@+1 {{'StaticString' cannot be a raw type, since it is not 'Equatable'}}
enum Fixed: StaticString { case one }
// expected-warning@+1 {{'version' is a constant with a value, so it is never decoded}}
struct Saved: Decodable { let version = 1 }
// expected-error@+1 {{a variadic parameter cannot be 'some'; name a generic parameter}}
func many(_ values: some Equatable...) {}
// expected-error@+1 {{'rethrows' needs a parameter that is a throwing function}}
func all(_ steps: [() throws -> Void]) rethrows {}
func locals() {
  // expected-error@+1 {{an operator function belongs at file scope or in a type}}
  func + (left: Int, right: Host) -> Int { left }
  // expected-error@+1 {{a variable with observers needs an initial value}}
  var watched: Int { didSet {} }
}

// expected-error@+1 {{'Unshared' does not meet the requirements of 'GlobalActor'}}
@globalActor struct Unshared {}
// expected-error@+1 {{a '@main' type cannot be generic}}
@main struct Generic<T> { static func main() {} }
struct Angle {
  var radians: Double
  var degrees: Double {
    // expected-error@+1 {{expected 'initializes:' or 'accesses:'}}
    @storageRestrictions(sets: radians)
    // expected-error@+1 {{'radians' belongs to each value of 'Angle', not to the type itself}}
    init { radians = newValue }
    get { radians }
  }
}

struct Wrapper<Value> {}
// expected-error@+1 {{'some' hides one type, but a class's 'Self' differs from subclass to subclass}}
class Hiding { func hidden() -> some Any { Wrapper<Self>() } }

func made() -> some Equatable { 1 }
// expected-error@+1 {{invalid redeclaration of 'made()'}}
func made() -> some Collection { [1] }

struct Token: ~Copyable {}
struct Purse: Comparable {
  // expected-error@+1 {{stored property of 'Copyable'-conforming struct 'Purse' has non-Copyable type 'Token'}}
  var token: Token
  static func == (left: Purse, right: Purse) -> Bool { true }
  // expected-error@+1 {{as a member of 'Purse', operator '<' needs 'static'}}
  func < (left: Purse, right: Purse) -> Bool { true }
}
// expected-error@+1 {{declaration cannot be marked 'class'}}
class Odd { var size: Int; class init() { size = 1 } }
