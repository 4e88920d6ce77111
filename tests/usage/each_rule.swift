// RUN: %apus -typecheck -parse-as-library -verify %s
// Mistakes in bodies and conformances, each blamed on its own line and only once.

// expected-warning@+1 {{'x' never changes; declare it with 'let'}}
func f0() { var x = 1; print(x) }

// expected-warning@+1 {{'i' never changes; declare it with 'let'}}
func f4() { for var i in 0..<3 { print(i) } }

// expected-warning@+1 {{'y' never changes; declare it with 'let'}}
func f9(x: Int?) { switch x { case var y?: print(y); default: break } }

// expected-warning@+1 {{'x' has the type '()', since its initial value gives nothing}}
func f13() { let x = (); _ = x }

// expected-warning@+1 {{'c' never changes; declare it with 'let'}}
class C17 { var x = 0 }; func f17() { var c = C17(); c.x = 1 }

// expected-warning@+1 {{nothing keeps this object alive, since 'c' does not own it}}
class C20 {}; func f20() { weak var c = C20(); print(c as Any) }

// expected-warning@+1 {{result of call to 'map' is unused}}
func f26(x: [Int]) { x.map { $0 } }

// expected-warning@+1 {{result of call to 'g33()' is unused}}
func g33() throws -> Int { 0 }; func f33() { try? g33() }

// expected-warning@+1 {{reading 'x' here calls this getter again}}
struct S42 { var x: Int { x } }

// expected-warning@+1 {{setting 'x' here calls this setter again}}
struct S43 { var x: Int { get { 0 } set { x = newValue } } }

// expected-warning@+1 {{the new value of 'x' is about to overwrite this one}}
struct S44 { var x = 0 { willSet { x = 1 } } }

// expected-warning@+1 {{an earlier case already matches 'true'}}
func f46(x: Bool) { switch x { case true: break; case false: break; case true: break } }

// expected-warning@+1 {{an earlier case already matches '1'}}
func f47(x: Int) { switch x { case 1: break; case 1: break; default: break } }

// expected-error@+1 {{switch must be exhaustive}}
enum E50 { case a, b }; func f50(x: E50) { switch x { case .a: break } }

// expected-error@+1 {{non-escaping parameter 'x' is passed where an '@escaping' function is needed}}
var v65: (() -> Void)?; func f65(x: () -> Void) { v65 = x }

// expected-error@+1 {{write 'self.' before reference to property 'x', to show that the closure captures 'self'}}
func g74(_: @escaping () -> Void) {}; class C74 { var x = 0; func f74() { g74 { x += 1 } } }

struct S88 { let x: Int
init() {}
// expected-error@+1 {{invalid redeclaration of 'init()'}}
init() {} }

enum E89: Int {
case a = 1
// expected-error@+1 {{two cases have this raw value}}
case b = 1
}

enum E90: Int {
// expected-error@+1 {{a case cannot have a payload when its enum has a raw type}}
case a(Int)
}

enum E91:
String,
// expected-error@+1 {{put the raw type 'Int' before the enum's protocols}}
Int { case a }

// expected-error@+1 {{'S92' does not meet the requirements of 'P92'}}
protocol P92 { func f92() }; struct S92:
Equatable,
P92 {
}

public protocol P94 { func f94() }; public struct S94: P94 {
// expected-error@+1 {{instance method 'f94()' satisfies a requirement of 'P94', so it has to be public}}
func f94() {}
}

protocol P95 { init() }; class C95: P95 {
// expected-error@+1 {{subclasses of 'C95' also need 'init()'; mark it 'required', or make the class 'final'}}
init() {}
}

class C97 { required init() {} }; class D97: C97 {
init(x: Int) {}
}  // expected-error {{a subclass of 'C97' has to define the required initializer 'init()'}}

struct S98 {
var a = 0
// expected-error@+1 {{this property makes 'S98' contain itself, which a value cannot do}}
var s: S98
}

// expected-error@+1 {{enum 'E99' contains itself; mark it, or the case, 'indirect'}}
enum E99 {
case a
case b(E99)
}

class C101 { func f101() {} }; class D101: C101 {
@inline(never)
public
// expected-error@+1 {{this replaces a member of the superclass, so it needs 'override'}}
func f101() {} }

struct S102 {
// expected-error@+1 {{'final' is only for a class, or its methods, properties and subscripts}}
final
func f102() {} }

struct S103 {
// expected-error@+1 {{only a member of a class can override}}
override
func f103() {} }

class C104 {
// expected-error@+1 {{'mutating' is not valid on instance methods in classes}}
mutating
func f104() {} }

struct S105 {
weak
// expected-error@+1 {{'weak' needs a reference to a class, but found 'Int'}}
var x: Int? }

protocol P107 {
// expected-error@+1 {{a requirement is as visible as its protocol; remove 'public'}}
public
func f107() }

// expected-error@+1 {{nothing in the signature mentions 'T', so no call could infer it}}
func f108<T>(
x: Int
) {}

func f109<T>(x: T)
// expected-error@+1 {{expected a protocol or a class to constrain 'T', but found 'Int'}}
where T: Int {}

// expected-error@+1 {{'T.Element == String' contradicts the other requirements on 'T.Element'}}
func f110<T: Sequence>(x: T)
where T.Element == Int,
T.Element == String {}

func f111(
x: Int,
// expected-error@+1 {{invalid redeclaration of 'x'}}
x: Int) {}

extension Int {
@available(*, deprecated)
// expected-error@+1 {{an extension cannot add storage; make this property computed}}
var x = 0 }

// expected-error@+1 {{inheritance from a final class 'A117'}}
final class A117 {}; class B117:
A117 {}

// expected-error@+3 {{cannot find type 'Nope' in scope}}
// expected-error@+2 {{cannot find type 'Nope' in scope}}
// expected-error@+1 {{cannot find type 'Nope' in scope}}
struct S119: Nope { func f119() { g119() }; var x: Nope; init(y: Nope) { x = y } }; func g119() { _ = S119(y: 1).x.foo }

// expected-error@+2 {{cannot find type 'Nope' in scope}}
// expected-error@+1 {{'T' has no member type 'Element'}}
func f126<T: Nope>(_ x: T) -> T.Element { x.first }

// expected-error@+1 {{'S129' does not meet the requirements of 'Collection'}}
struct S129: Collection {}

// expected-error@+2 {{'S130' does not meet the requirements of 'Comparable'}}
// expected-error@+1 {{'S130' does not meet the requirements of 'Equatable'}}
struct S130: Comparable { var x: Any }

// expected-error@+2 {{'C131' does not meet the requirements of 'Equatable'}}
// expected-error@+1 {{'C131' does not meet the requirements of 'Hashable'}}
class C131: Hashable {}

// expected-error@+1 {{'y' is not a stored property of 'S135'}}
struct S135 { var x: Int { @storageRestrictions(initializes: y) init { } get { 0 } } }

// expected-error@+1 {{an 'init' accessor can use only the properties that its '@storageRestrictions' lists}}
struct S136 { var y: Int; var z: Int; var x: Int { @storageRestrictions(initializes: y) init { y = self.z } get { 0 } } }

// expected-error@+1 {{'@storageRestrictions' does not go on this kind of declaration}}
struct S141 { var y: Int; var x: Int { @storageRestrictions(initializes: y) get { 0 } } }

// expected-error@+1 {{a module can have only one '@main' type}}
@main struct S144 { static func main() -> Int { 0 } }

// expected-error@+1 {{a module can have only one '@main' type}}
@main struct S145<T> { static func main() {} }

// expected-error@+1 {{C can call only a global function that is not generic, 'async' or 'throws'}}
@_cdecl("a") func f146<T>(_: T) {}

// expected-error@+1 {{'any P152' must be a class type}}
struct S152<T: AnyObject> {}; protocol P152: AnyObject {}; var v152: S152<any P152>? = nil

// expected-error@+1 {{property 'x' satisfies a settable requirement of 'P165', so its setter has to be internal}}
protocol P165 { var x: Int { get set } }; struct S165: P165 { private(set) var x = 0 }

// expected-error@+1 {{a marker protocol cannot require any members}}
@_marker protocol P172 { func f172() }

// expected-error@+1 {{invalid redeclaration of 'f174'}}
struct S174 { func f174() {}; var f174: Int { 0 } }

// expected-error@+1 {{invalid redeclaration of 'init(_:)'}}
struct S175 { init(_: Int) {}; init<T>(_: T) {}; init<U>(_: U) {} }

// expected-error@+1 {{'S180' cannot be declared inside 'f180(_:)', which is generic}}
func f180<T>(_: T) { struct S180<U> {} }

// expected-error@+1 {{an extension of class 'C182' can add only 'convenience' initializers}}
class C182 { init() {} }; extension C182 { init(x: Int) {} }

// expected-error@+1 {{initializers in structs are not marked with 'convenience'}}
struct S183 { init() {} }; extension S183 { convenience init(x: Int) { self.init() } }

// expected-error@+1 {{outside a class, properties are written with 'static', not 'class'}}
extension Int { static var f186 = 0; class var g186: Int { 0 } }

// expected-error@+1 {{a generic type cannot have static storage}}
extension Array { static var f187 = 0 }

// expected-error@+1 {{a protocol's extension cannot have static storage}}
extension Sequence { static let f188 = 0 }

// expected-error@+1 {{'weak' needs a reference to a class, but found 'T'}}
struct S190<T> { weak var x: T? }

// expected-error@+1 {{'weak' needs a reference to a class, but found 'AnyObject?'}}
struct S191 { weak var x: AnyObject!; weak var y: AnyObject?? }
