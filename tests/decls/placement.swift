// RUN: %apus -typecheck -verify -parse-as-library %s
// What each modifier and attribute may be written on, and what it then asks.

struct Ownership {
  // expected-error@+1 {{only a method or an accessor can be 'borrowing'}}
  borrowing var lent: Int { 1 }
  // expected-error@+1 {{only a method or an accessor can be 'consuming'}}
  consuming init() {}
  // expected-error@+1 {{a static method has no instance, so it cannot be 'borrowing'}}
  borrowing static func make() {}
  // expected-error@+1 {{'mutating' and 'consuming' contradict each other}}
  consuming mutating func both() {}
  // expected-error@+1 {{this kind of declaration cannot be 'nonisolated'}}
  nonisolated typealias Count = Int
  // expected-error@+1 {{mutable storage that is shared cannot be 'nonisolated'}}
  nonisolated static var shared = 1
}
class Holder {
  // expected-error@+1 {{'nonmutating' is only valid on accessors of a value type's instances}}
  var value: Int { get { 1 } nonmutating set {} }
  // expected-error@+1 {{a 'lazy' property owns its value, so it cannot be 'weak' or 'unowned'}}
  unowned lazy var other: Holder = Holder()
  var next: Holder?
  // expected-error@+1 {{'deinit' is used without being named, so it cannot be unavailable}}
  @available(*, unavailable) deinit {}
  // expected-error@+2 {{'@backDeployed' is only for what cannot be overridden}}
  // expected-error@+1 {{'@backDeployed' is only for what other modules can see}}
  @backDeployed(before: macOS 12) public func early() {}
  // expected-error@+1 {{'some' hides one type, but a class's 'Self' differs from subclass to subclass}}
  func hidden() -> some Any { [self as! Self] }
}
// expected-error@+1 {{'next' has to hold its object as the superclass does}}
class Observer: Holder { override weak var next: Holder? { didSet {} } }
// expected-error@+1 {{invalid redeclaration of synthesized initializer 'init()'}}
extension Holder { convenience init() { fatalError() } }
// expected-error@+1 {{'AnyObject' can be listed only by a protocol or a class}}
extension Holder: AnyObject {}
// expected-error@+2 {{'deinit' is unavailable}}
// expected-error@+1 {{a 'deinit' runs by itself, and cannot be called}}
func destroy(_ holder: Holder) { holder.deinit() }

protocol Named {
  // expected-error@+1 {{'name' is used without being named, so it cannot be unavailable}}
  @available(*, unavailable) func name()
  // expected-error@+1 {{'@usableFromInline' goes on the protocol, not on a requirement}}
  @usableFromInline func title()
  // expected-error@+1 {{a pack or an associated type cannot be '~Copyable'}}
  associatedtype Part: ~Copyable
}
// expected-error@+1 {{'Self.Item == [Self.Item]' contradicts the other requirements on 'Self.Item'}}
protocol Endless { associatedtype Item where Item == [Item] }
protocol Plain {}
// expected-error@+1 {{inheritance from non-protocol type 'Holder'}}
struct Derived: Holder & Plain {}
// expected-error@+1 {{an 'async' function cannot be 'noasync'}}
@available(*, noasync) func wait() async {}
// expected-error@+2 {{'@exclusivity' is only for a stored variable}}
// expected-error@+1 {{expected 'checked' or 'unchecked' in '@exclusivity'}}
@exclusivity(sometimes) var loose: Int { 1 }
// expected-error@+1 {{'@NSCopying' is only for a property of a class}}
@NSCopying var copied = 1
// expected-error@+1 {{this kind of declaration cannot belong to an actor}}
@MainActor typealias Isolated = Int
// expected-error@+3 {{'@available' does not go on this kind of declaration}}
// expected-error@+2 {{this kind of declaration cannot belong to an actor}}
// expected-error@+1 {{cannot specialize non-generic type 'AnyObject'}}
func parameters(@available(*, deprecated) old: Int, @MainActor main: Int, any: AnyObject<Int>) {}
// expected-error@+1 {{only an 'async' function can take an 'async' autoclosure}}
func later(_ value: @autoclosure () async -> Int) {}
// expected-error@+1 {{no C function has the type '() async -> Void'}}
func callback(_ body: @convention(c) () async -> Void) {}
// expected-error@+1 {{'_' cannot be the whole of this type; leave the annotation out}}
let whole: _ = 5

struct Private {}
// expected-error@+1 {{'Frozen' is '@frozen', so other modules have to see the type of this property}}
@frozen public struct Frozen { var part: Private }
public struct Size { public var width: Int }
// expected-error@+1 {{a public default argument cannot use 'init(width:)', which other modules cannot see}}
public func resize(to size: Size = Size(width: 1)) {}

// expected-error@+1 {{the getter of a wrapped value cannot be 'async' or 'throws'}}
@propertyWrapper struct Slow { var wrappedValue: Int { get throws { 1 } } }
// expected-error@+1 {{a wrapped value cannot have a class's 'Self' as its type}}
@propertyWrapper class Reflexive { var wrappedValue: Self { self } }
// expected-error@+1 {{the initializer that wraps a value cannot fail}}
@propertyWrapper struct Failing { var wrappedValue: Int; init?() { nil } }
@propertyWrapper struct Boxed { var wrappedValue: Int }
struct Wrapped {
  // expected-error@+1 {{a wrapper goes on one variable at a time}}
  @Boxed var first = 1, second = 2
  @Boxed (wrappedValue: 1) var spaced: Int
}
// expected-error@+1 {{result builder 'Half' needs a static 'buildBlock' or 'buildPartialBlock'}}
@resultBuilder struct Half { static func buildPartialBlock(first: Int) -> Int { 0 } }
@resultBuilder struct Sum { static func buildBlock(_ parts: Int...) -> Int { 0 } }
// expected-error@+1 {{result builder 'Sum' takes no arguments}}
@Sum(1) func total() -> Int { 1 }
// expected-error@+1 {{result builder 'Sum' needs a function, a getter or a closure to build}}
struct Built { @Sum init() {} }

// expected-error@+1 {{a marker protocol cannot inherit 'Equatable', which is not one}}
@_marker protocol Mark: Equatable {}
// expected-error@+1 {{'Sendable' leaves no trace in a running program, so it cannot be extended}}
extension Sendable {}
struct Pair<T> {}
// expected-error@+1 {{a conformance to 'Plain' cannot depend on 'T : Sendable', which no running program can test}}
extension Pair: Plain where T: Sendable {}
// expected-error@+1 {{'T' is declared further out, where it has to be copyable}}
extension Pair where T: ~Copyable {}
struct Maybe<T: ~Copyable>: ~Copyable { var value: T }
// expected-error@+1 {{whether a type can be copied can depend only on whether its arguments can}}
extension Maybe: Copyable where T: Equatable {}
// expected-error@+1 {{'String' is more than its bytes, so 'Text' cannot be 'BitwiseCopyable'}}
struct Text: BitwiseCopyable { var letters: String }
// expected-error@+1 {{a reference to a class is more than its bytes, so it is not 'BitwiseCopyable'}}
class Object: BitwiseCopyable {}
// expected-error@+1 {{'(Int, Int)' cannot be a raw type, since no number or string literal makes one}}
enum Point: (Int, Int) { case origin }

class Sized { init(size: Int) {} }
// expected-error@+1 {{'Decoded' does not meet the requirements of 'Decodable'}}
class Decoded: Sized, Decodable { var count = 1 }
// expected-error@+1 {{'Keyed' does not meet the requirements of 'Encodable'}}
enum Keyed: Encodable {
  case one
  enum CodingKeys: CodingKey { case one, two }
}
precedencegroup Power {
  associativity: left
  // expected-error@+1 {{unknown precedence group 'Multiplicative'}}
  higherThan: Multiplicative
}
// expected-error@+1 {{a struct's constants need an initial value each}}
struct Corner { let (x, y) = (1, 2) }
func children() async -> Int {
  async let first = 1
  // expected-error@+1 {{an 'async let' cannot be captured; await it outside, into a constant}}
  async let second = await first + 1
  return await second
}
// expected-error@+1 {{the keyword after 'import' does not suit the struct 'Int'}}
import class Swift.Int
// expected-error@+1 {{this raw type contradicts the enum's own 'RawValue'}}
enum Renamed: Int { case one; typealias RawValue = String }
@available(*, deprecated) struct Old {}
// expected-warning@+1 {{'Old' is deprecated}}
extension Old {}
enum Border { case none, thin }
// expected-warning@+1 {{this '.none' means 'nil'; write 'Border.none' for the other one}}
let border: Border? = .none
// expected-warning@+1 {{'nothing' has the type}}
let nothing = print("once")
// expected-error@+1 {{'Start' has two 'main()' methods, and nothing says which starts the program}}
@main struct Start { static func main() {}; static func main() async {} }
class Required { required init() {} }
class Forgetful: Required {
  init(size: Int) { super.init() }
  func other() {}  // expected-error {{a subclass of 'Required' has to define the required initializer 'init()'}}
}
struct Constant {
  @Boxed  // expected-error {{a wrapper needs 'var'}}
  let value = 1
}
protocol Shared: AnyObject {}
extension Shared { mutating func reset() {} }  // expected-error {{not valid on instance methods in class-bound protocols}}
protocol Store { associatedtype Key }
extension Store { func fallback() -> Key<Int>? { nil } }  // expected-error {{cannot specialize non-generic type 'Key'}}
func match(_ value: Any) {
  if case is String! = value {}  // expected-error {{using '!' is not allowed here}}
}
