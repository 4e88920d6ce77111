// RUN: %apus -typecheck -parse-as-library -verify %s
// One mistake in a declaration for each rule.

// expected-error@+1 {{'S0' does not meet the requirements of 'P0'}}
protocol P0 { associatedtype T; func f0(_: T) }; struct S0: P0 { func f0(_: Int) {}; func f0(_: String) {} }

// expected-error@+1 {{invalid redeclaration of 'T'}}
protocol P4 { associatedtype T; associatedtype T }

// expected-error@+1 {{expected a protocol or a class to constrain 'Self.T', but found 'Int'}}
protocol P5 { associatedtype T: Int }

// expected-error@+1 {{cannot find type 'Nope' in scope}}
protocol P7 { associatedtype T = Nope }

// expected-error@+1 {{a requirement is as visible as its protocol; remove 'private'}}
protocol P8 { private associatedtype T }

// expected-error@+1 {{declaration cannot be marked 'static'}}
protocol P9 { static associatedtype T }

// expected-warning@+1 {{write 'any P10' to use this protocol as a type}}
protocol P10 { associatedtype T }; func f10(_ x: P10) {}

// expected-error@+1 {{'T' differs from one 'any P11' to another; name it through a concrete type or a generic parameter}}
protocol P11 { associatedtype T }; func f11(_ x: P11.T) {}

// expected-warning@+1 {{write 'any P12' to use this protocol as a type}}
protocol P12 { associatedtype T }; var v12: [P12] = []

// expected-error@+1 {{a constraint names a protocol itself; remove 'any'}}
protocol P13 { func f13() }; struct S13: any P13 { func f13() {} }

// expected-error@+1 {{expected a protocol or a class to constrain 'some Int', but found 'Int'}}
func f19(_ x: some Int) {}

// expected-error@+1 {{expected a protocol or a class to constrain 'some result of 'f20'', but found 'Int'}}
func f20() -> some Int { 1 }

// expected-error@+1 {{'some' is only for the type of a variable, parameter or result}}
protocol P21 { func f21() -> some Equatable }

// expected-error@+1 {{'some' cannot lie inside an 'any' type}}
func f23() -> any Sequence<some Equatable> { [1] }

// expected-error@+2 {{a global variable needs an initial value or a getter}}
// expected-error@+1 {{this variable has a 'some' type, but no value that says what it hides}}
var v25: some Equatable

// expected-error@+1 {{this property has a 'some' type, but no value that says what it hides}}
struct S26 { var v26: some Equatable }

// expected-error@+1 {{no superclass has a method like this to override}}
class C27 { func f27() -> some Equatable { 1 } }; class D27: C27 { override func f27() -> some Equatable { 2 } }

// expected-warning@+1 {{'T' can only be 'Int', so it need not be a generic parameter}}
func f28<T>(_ x: T) where T == Int {}

// expected-warning@+1 {{'U' can only be 'T', so it need not be a generic parameter}}
func f29<T, U>(_ x: T, _ y: U) where T == U {}

// expected-error@+1 {{the types 'String' and 'Int' must be equivalent}}
func f30<T>(_ x: T) where Int == String {}

// expected-error@+1 {{'T' has no member type 'Nope'}}
func f33<T: Sequence>(_ x: T) where T.Nope == Int {}

// expected-error@+1 {{'T.Element == [T.Element]' contradicts the other requirements on 'T.Element'}}
func f34<T: Sequence>(_ x: T) where T.Element == [T.Element] {}

// expected-error@+1 {{'T.Element == String' contradicts the other requirements on 'T.Element'}}
func f35<T: Sequence>(_ x: T) where T.Element == Int, T.Element == String {}

// expected-error@+1 {{'T : B36' contradicts the other requirements on 'T'}}
class A36 {}; class B36 {}; func f36<T: A36>(_ x: T) where T: B36 {}

// expected-error@+2 {{'T : AnyObject' contradicts the other requirements on 'T'}}
// expected-warning@+1 {{'T' can only be '[Int]', so it need not be a generic parameter}}
func f37<T: AnyObject & Sequence>(_ x: T) where T == [Int] {}

// expected-error@+1 {{expected a protocol or a class to constrain 'U', but found 'T'}}
func f38<T, U: T>(_ x: T, _ y: U) {}

// expected-error@+1 {{expected a protocol or a class to constrain 'T', but found 'T'}}
func f39<T: T>(_ x: T) {}

// expected-warning@+1 {{'T' hides an outer generic parameter}}
struct S40<T> { struct Inner<T> {} }

// expected-error@+1 {{this instance method is not generic, so 'where' has nothing to constrain}}
struct S45 { func f45() where Self: Equatable {} }

// expected-error@+1 {{this extension is not generic, so 'where' has nothing to constrain}}
extension Int where Self: Equatable {}

// expected-error@+1 {{inheritance from non-protocol type 'D57'}}
class C57 {}; class D57 {}; extension C57: D57 {}

// expected-error@+1 {{inheritance from non-protocol type 'Int'}}
struct S58 {}; extension S58: Int {}

// expected-error@+1 {{put the raw type 'String' before the enum's protocols}}
enum E60: Int, String { case a }

// expected-error@+1 {{cannot convert this literal to raw type 'Int'}}
enum E61: Int { case a = 1.5 }

// expected-error@+1 {{this case needs a raw value, since there is no integer to count on from}}
enum E62: Character { case a }

// expected-error@+1 {{cannot convert this literal to raw type 'Character'}}
enum E63: Character { case a = "ab" }

// expected-error@+1 {{this case needs a raw value, since there is no integer to count on from}}
enum E64: Double { case a = 1.5, b }

// expected-error@+1 {{two cases have this raw value}}
enum E65: Double { case a = 1, b = 1.0 }

// expected-error@+1 {{'Bool' cannot be a raw type, since no number or string literal makes one}}
enum E67: Bool { case a = true }

// expected-error@+1 {{'Int?' cannot be a raw type, since no number or string literal makes one}}
enum E68: Int? { case a = 1 }

// expected-error@+1 {{only the enum's own generic parameter can be its raw type}}
struct E71<T> { enum Inner: T { case a } }

// expected-error@+1 {{invalid redeclaration of 'a'}}
enum E72 { case a; case a }

// expected-error@+1 {{invalid redeclaration of 'a(_:)'}}
enum E73 { case a(Int); case a(String) }

// expected-error@+1 {{'final' is only for a class, or its methods, properties and subscripts}}
enum E78 { final case a }

// expected-error@+1 {{only a function's or initializer's parameter can be 'inout'}}
enum E79 { case a(inout Int) }

// expected-error@+1 {{a payload escapes anyway; remove '@escaping'}}
enum E80 { case a(@escaping () -> Void) }

// expected-error@+1 {{'E84' does not meet the requirements of 'CaseIterable'}}
enum E84: CaseIterable { case a(Int) }

// expected-error@+2 {{'E86' does not meet the requirements of 'Comparable'}}
// expected-error@+1 {{'E86' does not meet the requirements of 'Equatable'}}
enum E86: Comparable { case a(() -> Void) }

// expected-error@+1 {{only an enum or its cases can be 'indirect'}}
indirect struct S88 {}

// expected-error@+1 {{invalid redeclaration of 'deinit'}}
class C91 { deinit {}; deinit {} }

// expected-error@+1 {{only a method or an accessor can be 'mutating'}}
class C95 { mutating init() {} }

// expected-error@+1 {{'open' is only for what can be subclassed or overridden; write 'public'}}
class C96 { open init() {} }

// expected-error@+1 {{the superclass has no designated initializer like this to override}}
class C97 { override init() {} }

// expected-error@+1 {{only a variable can be 'lazy'}}
class C98 { lazy init() {} }

// expected-error@+1 {{invalid redeclaration of 'init()'}}
class C99 { init?() {}; init() {} }

// expected-warning@+1 {{'required' already says 'override'}}
class C101 { required init() {} }; class D101: C101 { required override init() {} }

// expected-error@+1 {{this overrides a required initializer, so it needs 'required'}}
class C102 { required init() {} }; class D102: C102 { override init() {} }

// expected-error@+1 {{a 'required' initializer has to be visible to every subclass of 'C104'}}
class C104 { private required init() {} }

// expected-error@+1 {{this replaces a member of the superclass, so it needs 'override'}}
class C107 { init() {} }; class D107: C107 { required init() {} }

// expected-error@+1 {{an extension cannot override an initializer}}
class C109 { init() {} }; class D109: C109 {}; extension D109 { override convenience init() { fatalError() } }

// expected-error@+1 {{what this overrides cannot throw, so it cannot either}}
class C111 { init() {} }; class D111: C111 { override init() throws {} }

// expected-error@+1 {{'init()' cannot fail in the superclass, so it cannot fail here}}
class C112 { init() {} }; class D112: C112 { override init!() {} }

// expected-error@+1 {{what this overrides is not 'async', so it cannot be either}}
class C113 { init() {} }; class D113: C113 { override init() async {} }

// expected-error@+1 {{what this overrides returns 'Self', so it has to as well}}
class C128 { func f128() -> Self { self } }; class D128: C128 { override func f128() -> D128 { self } }

// expected-error@+1 {{what this overrides throws only 'E130'}}
enum E130: Error {}; class C130 { func f130() throws(E130) {} }; class D130: C130 { override func f130() throws {} }

// expected-error@+1 {{'x' overrides a property, so it cannot have storage of its own}}
class C133 { var x = 0 }; class D133: C133 { override var x: Int = 1 { didSet {} } }

// expected-error@+1 {{this setter is less visible than the one that it overrides}}
public class C138 { public var x = 0 }; public class D138: C138 { public private(set) override var x: Int { get { 0 } set {} } }

// expected-error@+1 {{this instance method is less visible than both its class and what it overrides}}
open class C139 { open func f139() {} }; open class D139: C139 { override func f139() {} }

// expected-error@+1 {{'subscript' can be set to any '(Int) -> C141' in the superclass, so it cannot narrow to '(Int) -> D141'}}
class C141 { subscript(i: Int) -> C141 { get { self } set {} } }; class D141: C141 { override subscript(i: Int) -> D141 { get { self } set {} } }

// expected-error@+1 {{this class already overrides 'f145(x:)'}}
class C145 { func f145(x: D145) {} }; class D145: C145 { override func f145(x: D145?) {}; override func f145(x: C145) {} }

// expected-error@+1 {{this kind of declaration cannot override}}
class C146 { typealias T = Int }; class D146: C146 { override typealias T = String }

// expected-error@+1 {{static declarations are already final}}
class C148 { final static var x = 0 }

// expected-error@+1 {{write either 'static' or 'class'}}
class C149 { class static func f149() {} }

// expected-error@+1 {{nothing can override what is final; write 'public' for 'open'}}
class C151 { open final func f151() {} }

// expected-error@+1 {{this kind of declaration cannot be 'dynamic'}}
struct S156 { dynamic struct T {} }

// expected-error@+1 {{outside a class, methods are written with 'static', not 'class'}}
protocol P160 { class func f160() }

// expected-error@+1 {{invalid redeclaration of 'x'}}
protocol P162 { var x: Int { get } ; var x: Int { get set } }

// expected-error@+1 {{a protocol's subscript cannot give default arguments}}
protocol P163 { subscript(i: Int = 0) -> Int { get } }

// expected-error@+1 {{a requirement cannot be 'lazy'}}
protocol P164 { lazy var x: Int { get } }

// expected-error@+1 {{a requirement cannot be 'weak' or 'unowned'}}
protocol P165 { unowned var x: AnyObject { get } }

// expected-error@+1 {{'required' initializer in non-class type 'P166'}}
protocol P166 { required init() }

// expected-error@+1 {{initializers in protocols are not marked with 'convenience'}}
protocol P167 { convenience init() }

// expected-error@+1 {{no inherited protocol requires 'f168'}}
protocol P168 { override func f168() }

// expected-error@+1 {{'S169' cannot be declared inside the protocol 'P169'}}
protocol P169 { struct S169 {} }

// expected-error@+1 {{a protocol cannot fix its 'Self' to one type}}
protocol P172 where Self == Int {}

// expected-error@+2 {{expected a protocol or a class to constrain 'Self', but found 'Int'}}
// expected-error@+1 {{inheritance from non-protocol, non-class type 'Int'}}
protocol P173: Int {}

// expected-error@+1 {{no class inherits from both 'A176' and 'B176'}}
class A176 {}; class B176 {}; protocol P176: A176, B176 {}

// expected-error@+1 {{'P178' is only for classes, and 'S178' is not one}}
class A178 {}; protocol P178: A178 {}; struct S178: P178 {}

// expected-error@+1 {{subclasses of 'C181' also need 'init()'; mark it 'required', or make the class 'final'}}
protocol P181 { init() }; class C181: P181 { }

// expected-error@+1 {{subclasses of 'C182' also need 'init(x:)'; mark it 'required', or make the class 'final'}}
protocol P182 { init(x: Int) }; class C182 {}; extension C182: P182 { convenience init(x: Int) { self.init() } }

// expected-error@+1 {{'P183' needs property 'x' to give 'Self', since 'C183' can have subclasses}}
protocol P183 { var x: Self { get } }; class C183: P183 { var x: C183 { self } }

// expected-error@+1 {{'f184()' gives out a type that holds 'Self', so only a final class can satisfy it}}
protocol P184 { func f184() -> [Self] }; class C184: P184 { func f184() -> [C184] { [] } }

// expected-error@+1 {{type alias 'T' satisfies a requirement of 'P189', so it has to be public}}
public protocol P189 { associatedtype T }; public struct S189: P189 { typealias T = Int }

// expected-error@+1 {{struct 'T' satisfies a requirement of 'P190', so it has to be public}}
public protocol P190 { associatedtype T }; public struct S190: P190 { struct T {} }

// expected-error@+1 {{initializer 'init()' satisfies a requirement of 'P191', so it has to be public}}
public protocol P191 { init() }; public struct S191: P191 { }

// expected-error@+1 {{invalid redeclaration of synthesized initializer 'init(x:)'}}
struct S195 { let x: Int }; extension S195 { init(x: Int) { self.x = x } }

// expected-error@+1 {{invalid redeclaration of synthesized initializer 'init()'}}
struct S196 { var x = 0 }; extension S196 { init() {} }

// expected-error@+1 {{invalid redeclaration of 'x()'}}
struct S198 { var x: Int; func x() {} }

// expected-error@+1 {{invalid redeclaration of 'subscript(_:)'}}
struct S200 { subscript(i: Int) -> Int { 0 }; subscript(j: Int) -> Int { 1 } }

// expected-error@+1 {{'unowned' needs a reference to a class, but found 'Int'}}
struct S210 { unowned var x: Int }

// expected-error@+1 {{this declaration names no variable}}
struct S219 { let _: Int }

// expected-error@+1 {{this property makes 'S220' contain itself, which a value cannot do}}
struct S220 { var s: S220? }

// expected-error@+1 {{a class's 'Self' can only be the whole of a result; write 'C228' instead}}
class C228 { func f228() -> [Self] { [] } }

// expected-error@+1 {{in a class, only a read-only computed subscript can have the type 'Self'}}
class C232 { subscript(i: Int) -> Self { get { self } set {} } }

// expected-error@+1 {{inheritance from non-protocol, non-class type 'Self'}}
class C235: Self {}

// expected-error@+1 {{inheritance from non-protocol, non-class type 'T'}}
class C237<T>: T {}

// expected-error@+1 {{inheritance from non-protocol, non-class type '[Int]'}}
class C239: Array<Int> {}

// expected-error@+1 {{inheritance from non-protocol type '(any Equatable)?'}}
struct S244: Equatable? {}

// expected-error@+1 {{a variadic parameter cannot be 'inout', 'borrowing', 'consuming' or '@autoclosure'}}
func f251(x: @autoclosure () -> Int...) {}

// expected-error@+1 {{an 'inout' parameter cannot be '@escaping' or '@autoclosure'}}
func f252(x: inout @escaping () -> Void) {}

// expected-error@+1 {{'@Sendable' needs a function type, but found 'Int'}}
func f254(x: @Sendable Int) {}

// expected-error@+1 {{'@unchecked' is only for a conformance}}
func f255(x: @unchecked Int) {}

// expected-error@+1 {{'@retroactive' is only for a conformance}}
func f256(x: @retroactive Int) {}

// expected-error@+1 {{there is no convention 'nope'}}
func f257(x: @convention(nope) () -> Void) {}

// expected-error@+1 {{no C function has the type '(String) -> Void'}}
func f258(x: @convention(c) (String) -> Void) {}

// expected-error@+1 {{no C function has the type '() throws -> Void'}}
func f259(x: @convention(c) () throws -> Void) {}

// expected-error@+1 {{'@MainActor' needs a function type, but found 'Int'}}
func f262(x: @MainActor Int) {}

// expected-error@+1 {{only an 'Error' can be thrown, and 'Int' is not one}}
func f264(x: () throws(Int) -> Void) {}

// expected-warning@+1 {{this function type takes one argument, '()'; write '()' for none}}
func f265(x: (Void) -> Void) {}

// expected-error@+1 {{type placeholder not allowed here}}
func f266(x: _) {}

// expected-error@+1 {{'inout' is only for a parameter's type}}
func f268() -> inout Int {}

// expected-error@+1 {{using '!' is not allowed here; perhaps '?' was intended?}}
func f270() -> [Int!] { [] }

// expected-error@+1 {{an 'isolated' parameter has to be an actor, but found 'Int'}}
func f272(x: isolated Int) {}

// expected-error@+1 {{'isolated' is only for a parameter's type}}
var v274: isolated Int = 0

// expected-error@+1 {{'sending' is only for the type of a parameter or a result}}
var v275: sending Int = 0

// expected-error@+1 {{a function that does not escape cannot be consumed}}
func f278(x: consuming () -> Void) {}

// expected-error@+1 {{invalid redeclaration of 'f279(x:)'}}
func f279(x: Int) {}; func f279(x: Int) throws {}

// expected-error@+1 {{a type alias cannot be unwrapped implicitly; write '?' for '!'}}
typealias A293 = Int!

// expected-error@+1 {{nothing here could infer '_'; write the type}}
typealias A294 = _

// expected-error@+1 {{only a variable or subscript has a setter to make 'private'}}
private(set) struct S299 {}

// expected-error@+1 {{'private(set)' needs a setter, which constants lack}}
private(set) let v300 = 0

// expected-error@+1 {{a public default argument cannot use 'g301()', which other modules cannot see}}
public func f301(x: Int = g301()) {}; func g301() -> Int { 0 }

// expected-error@+1 {{inlinable code cannot use 'g302()', which other modules cannot see}}
@inlinable public func f302() { g302() }; func g302() {}

// expected-error@+1 {{'@inlinable' is not for what is private to a file}}
@inlinable private func f303() {}

// expected-error@+1 {{a stored variable has no body to inline}}
@inlinable public var v304 = 0

// expected-error@+1 {{'@inlinable' does not go on this kind of declaration}}
@inlinable struct S305 {}

// expected-error@+1 {{'@usableFromInline' is only for what is internal or 'package'}}
@usableFromInline public func f306() {}

// expected-error@+1 {{this function is '@usableFromInline', so 'S308' has to be too}}
struct S308 {}; @usableFromInline func f308(x: S308) {}

// expected-error@+1 {{inlinable code cannot declare a type}}
@inlinable public func f309() { struct S309 {} }

// expected-error@+1 {{'@frozen' is only for what other modules can see}}
@frozen struct S310 {}

// expected-error@+1 {{'@frozen' does not go on this kind of declaration}}
@frozen public class C312 {}

// expected-error@+1 {{'@inline' does not go on this kind of declaration}}
@inline(never) struct S314 {}

// expected-warning@+1 {{this function has no result to discard}}
@discardableResult func f317() {}

// expected-error@+1 {{'@main' does not go on this kind of declaration}}
@main func f318() {}

// expected-error@+1 {{'@Sendable' does not go on this kind of declaration}}
@Sendable struct S319 {}

// expected-error@+1 {{'@testable' does not go on this kind of declaration}}
@testable struct S321 {}

// expected-error@+1 {{'@unchecked' belongs on a type, such as after a parameter's colon}}
@unchecked struct S322 {}

// expected-error@+1 {{'@retroactive' belongs on a type, such as after a parameter's colon}}
@retroactive struct S323 {}

// expected-error@+1 {{'@convention' belongs on a type, such as after a parameter's colon}}
@convention(c) func f324() {}

// expected-error@+1 {{'@warn_unqualified_access' is only for a method}}
@warn_unqualified_access func f325() {}

// expected-error@+1 {{'@backDeployed' is only for what other modules can see}}
@backDeployed(before: macOS 14) func f326() {}

// expected-error@+1 {{'@backDeployed' does not go on this kind of declaration}}
@backDeployed(before: macOS 14) public struct S327 {}

// expected-error@+1 {{'@requires_stored_property_inits' on 'C328' asks for an initial value here}}
@requires_stored_property_inits class C328 { var x: Int; init() { x = 0 } }

// expected-error@+1 {{'@requires_stored_property_inits' does not go on this kind of declaration}}
@requires_stored_property_inits struct S329 {}

// expected-error@+1 {{'@nonobjc' does not go on this kind of declaration}}
@nonobjc struct S330 {}

// expected-error@+1 {{a stored property cannot be unavailable}}
struct S334 { @available(*, unavailable) var x = 0 }

// expected-error@+1 {{'S342' is unavailable, so its extension has to be too}}
@available(*, unavailable) struct S342 {}; extension S342 {}

// expected-error@+1 {{wrapper 'W344' needs an instance property 'wrappedValue'}}
@propertyWrapper struct W344 { static var wrappedValue = 0 }

// expected-error@+1 {{this has to be as visible as the wrapper 'W345'}}
@propertyWrapper public struct W345 { var wrappedValue = 0 }

// expected-error@+1 {{'@propertyWrapper' does not go on this kind of declaration}}
@propertyWrapper protocol P347 { var wrappedValue: Int { get } }

// expected-error@+1 {{this parameter has to have the type of the property 'wrappedValue'}}
@propertyWrapper struct W348 { var wrappedValue: Int; init(wrappedValue: String) { fatalError() } }

// expected-error@+1 {{the initializer that wraps a value cannot fail}}
@propertyWrapper struct W349 { var wrappedValue: Int; init?(wrappedValue: Int) { nil } }

// expected-error@+1 {{a wrapped property cannot be 'weak' or 'unowned'}}
@propertyWrapper struct W351 { var wrappedValue: AnyObject? }; struct S351 { @W351 weak var x: AnyObject? }

// expected-error@+1 {{invalid redeclaration of synthesized property '_x'}}
@propertyWrapper struct W352 { var wrappedValue: Int }; struct S352 { @W352 var x: Int; var _x = 0 }

// expected-error@+1 {{an enum has no storage besides its cases; make this property computed}}
@propertyWrapper struct W354 { var wrappedValue: Int }; enum E354 { @W354 var x: Int }

// expected-error@+1 {{result builder 'B356' needs a static 'buildBlock' or 'buildPartialBlock'}}
@resultBuilder struct B356 { func buildBlock() {} }

// expected-error@+1 {{result builder 'B358' needs a function, a getter or a closure to build}}
@resultBuilder struct B358 { static func buildBlock() {} }; @B358 struct S358 {}

// expected-error@+1 {{a declaration can have only one result builder}}
@resultBuilder struct B361 { static func buildBlock() {} }; @B361 @B361 func f361() {}

// expected-error@+1 {{'S362' needs a 'subscript(dynamicMember:)' that takes a string or a key path}}
@dynamicMemberLookup struct S362 { subscript(x: Int) -> Int { 0 } }

// expected-error@+1 {{'S364' needs a 'dynamicallyCall' that takes an array or a dictionary of arguments}}
@dynamicCallable struct S364 { func dynamicallyCall(x: Int) {} }

// expected-warning@+1 {{'@unchecked' means something only for 'Sendable'}}
struct S368: @unchecked Equatable {}

// expected-error@+1 {{'@retroactive' is only for a conformance in an extension}}
struct S369: @retroactive Equatable {}

// expected-warning@+1 {{both 'Int' and 'Identifiable' are imported, so their owners could add this conformance too; write '@retroactive' to accept that}}
extension Int: Identifiable { public var id: Int { 0 } }

// expected-warning@+1 {{this conformance is not retroactive, since the type or the protocol is declared here}}
struct S372 {}; extension S372: @retroactive Equatable {}

// expected-error@+1 {{'~' takes away only a conformance that is implied, such as 'Copyable'}}
struct S373: ~Equatable {}

// expected-error@+1 {{'Copyable' and '~Copyable' contradict each other}}
struct S375: ~Copyable, Copyable {}

// expected-error@+1 {{'~' belongs on the type itself, not on an extension}}
struct S376 {}; extension S376: ~Copyable {}

// expected-error@+1 {{'Actor' is only for classes, and 'S377' is not one}}
struct S377: Actor {}

// expected-error@+1 {{only an actor can conform to 'Actor'}}
class C378: Actor {}

// expected-error@+1 {{an actor has no subclasses, so nothing is 'required' of them}}
actor A380 { required init() {} }

// expected-error@+1 {{mutable storage that is shared cannot be 'nonisolated'}}
actor A382 { nonisolated var x = 0 }

// expected-error@+1 {{'nonisolated' contradicts the global actor}}
@MainActor nonisolated func f385() {}

// expected-error@+1 {{an actor is isolated to itself, so it cannot be '@MainActor'}}
@MainActor actor A386 {}

// expected-error@+1 {{'S387' does not meet the requirements of 'GlobalActor'}}
@globalActor struct S387 { static let shared = 0 }

// expected-error@+1 {{a class has to be final to be a global actor}}
@globalActor class C388 { static let shared = A388() }; actor A388 {}

// expected-warning@+1 {{'public' is wider than this extension's 'private'}}
private extension Int { public func f400() {} }

// expected-error@+1 {{'package' needs the package's name; pass '-package-name'}}
package struct S403 {}

// expected-error@+1 {{an operator function with one parameter needs 'prefix' or 'postfix'}}
infix operator ++++; func ++++ (a: Int) {}

// expected-error@+2 {{'infix' goes only before 'operator'}}
// expected-error@+1 {{this operator has not been declared with 'operator'}}
prefix operator +-+; infix func +-+ (a: Int, b: Int) {}

// expected-error@+1 {{'prefix' and 'postfix' contradict each other}}
prefix postfix func - (a: String) {}

// expected-error@+1 {{an infix operator takes two parameters, and a prefix or postfix one takes one}}
func + (a: Int, b: Int, c: Int) {}

// expected-error@+1 {{this parameter needs a label, to show where the variadic one before it ends}}
func + (a: String..., b: Bool) {}

// expected-error@+1 {{'lowerThan' is only for another module's groups; give 'G413' a 'higherThan' instead}}
precedencegroup G413 { lowerThan: G413 }

// expected-error@+1 {{cycle in 'higherThan' relation}}
precedencegroup G415 { higherThan: MultiplicationPrecedence lowerThan: AdditionPrecedence }

// expected-error@+1 {{this kind of declaration cannot be 'public'}}
public precedencegroup G416 {}

// expected-error@+2 {{'S418' does not meet the requirements of 'Equatable'}}
// expected-error@+1 {{'S418' does not meet the requirements of 'Hashable'}}
struct S418: Hashable { var x: Any }

// expected-error@+2 {{'C420' does not meet the requirements of 'Decodable'}}
// expected-error@+1 {{'C420' does not meet the requirements of 'Encodable'}}
class C420: Codable { var x: Any = 0 }

// expected-error@+2 {{'S425' does not meet the requirements of 'OptionSet'}}
// expected-error@+1 {{'S425' does not meet the requirements of 'RawRepresentable'}}
struct S425: OptionSet {}

// expected-warning@+1 {{define 'hash(into:)' rather than 'hashValue'}}
struct S428: Hashable { var hashValue: Int { 0 } }

// expected-error@+1 {{a local declaration cannot be 'private'}}
func f429() { private var x = 0; x += 1 }

// expected-error@+1 {{protocol 'P432' cannot lie inside something generic}}
func f432<T>(_: T) { protocol P432 {} }

// expected-error@+1 {{cannot specialize non-generic type 'Int'}}
var v444: Int<String> = 0

// expected-error@+1 {{'Swift' is a module, not a type}}
var v446: Swift = 0

// expected-error@+1 {{'Int' has no member type 'max'}}
var v448: Int.max = 0

// expected-error@+1 {{this tuple has the same label twice}}
var v449: (a: Int, a: Int) = (1, 2)

// expected-error@+2 {{'&' joins protocols and classes, but found 'Int'}}
// expected-warning@+1 {{write 'any Equatable' to use this protocol as a type}}
var v450: Int & Equatable = 0

// expected-error@+1 {{'any' has no effect on concrete type 'Int'}}
var v451: any Int = 0

// expected-error@+1 {{'any' needs parentheses under '?': write '(any Equatable)?'}}
var v452: any Equatable? = nil

// expected-warning@+1 {{write 'any Sequence' to use this protocol as a type}}
var v455: Sequence<Int> = [1]
