// RUN: %apus -typecheck -parse-as-library -verify %s
// Mistakes in packs, actors and the rarer declarations.

// expected-error@+1 {{'T' is a pack; write 'each T'}}
func f0<each T>(_: T) {}

// expected-error@+1 {{'each T' has to be under a 'repeat'}}
func f1<each T>(_: each T) {}

// expected-error@+1 {{'repeat' needs a pack to go through, and 'T' mentions none}}
func f2<T>(_: repeat T) {}

// expected-error@+1 {{'each' needs a pack, but found 'T'}}
func f3<T>(_: repeat each T) {}

// expected-error@+1 {{this parameter needs a label, to show where the variadic one before it ends}}
func f4<each T>(_: repeat each T, _: Int) {}

// expected-error@+1 {{'inout' must not be used on a parameter pack}}
func f5<each T>(_: inout repeat each T) {}

// expected-error@+1 {{value pack expansions cannot be variadic}}
func f6<each T>(_: repeat each T...) {}

// expected-error@+1 {{an expansion in a tuple cannot have a label}}
func f7<each T>(_: (a: repeat each T, Int)) {}

// expected-error@+1 {{'repeat' is only for a parameter, a tuple's element or an argument for a pack}}
func f8<each T>(_: [repeat each T]) {}

// expected-error@+1 {{both sides of this requirement have to mention a pack}}
func f10<each T>(_: repeat each T) where repeat each T == Int {}

// expected-error@+1 {{a type can have only one pack among its generic parameters}}
struct S12<each T, each U> {}

// expected-error@+1 {{an enum cannot be generic over a pack}}
enum E13<each T> {}

// expected-error@+1 {{'S14' takes at least 2 generic arguments, but has 1}}
struct S14<A14, each T, B14> {}; var v14: S14<Int>? = nil

// expected-error@+1 {{a class that is generic over a pack cannot be subclassed}}
class C16<each T> {}; class D16: C16<Int> {}

// expected-error@+1 {{an actor has no superclass and no subclasses}}
actor A18 {}; actor B18: A18 {}

// expected-error@+1 {{only an actor can conform to 'Actor'}}
class C20: Actor {}

// expected-error@+1 {{mutable storage that is shared cannot be 'nonisolated'}}
actor A21 { nonisolated var x = 0 }

// expected-error@+1 {{an actor has no subclasses, so nothing is 'required' of them}}
actor A22 { required init() {} }

// expected-error@+1 {{'description' belongs to its actor, so it cannot meet a synchronous requirement of 'CustomStringConvertible'; mark it 'nonisolated', or make the requirement 'async'}}
actor A23: CustomStringConvertible { var description: String { "" } }

// expected-error@+1 {{'nonisolated' contradicts the global actor}}
@MainActor nonisolated func f24() {}

// expected-error@+1 {{an actor is isolated to itself, so it cannot be '@MainActor'}}
@MainActor actor A25 {}

// expected-error@+1 {{'S26' does not meet the requirements of 'GlobalActor'}}
@globalActor struct S26 {}

// expected-error@+1 {{a class has to be final to be a global actor}}
@globalActor class C27 { static let shared = A27() }; actor A27 {}

// expected-error@+1 {{an 'isolated' parameter has to be an actor, but found 'Int'}}
func f28(x: isolated Int) {}

// expected-error@+1 {{'@MainActor' needs a function type, but found 'Int'}}
func f29(x: @MainActor Int) {}

// expected-error@+1 {{'async let' belongs in a body}}
struct S30 { async let x = 1 }

// expected-error@+1 {{what this overrides is not 'async', so it cannot be either}}
class C33 { init() {} }; class D33: C33 { override init() async {} }

// expected-error@+1 {{instance method 'g34()' comes from an extension of 'C34', so only '@objc' lets it be overridden}}
class C34<T> { func f34() {} }; extension C34 { func g34() {} }; class D34: C34<Int> { override func g34() {} }

// expected-error@+1 {{overriding non-@objc declarations from extensions is not supported}}
class C35 { func f35() {} }; class D35: C35 {}; extension D35 { override func f35() {} }

// expected-error@+1 {{what this overrides is 'rethrows', so it cannot be 'throws'}}
class C36 { func f36(_: () throws -> Void) rethrows {} }; class D36: C36 { override func f36(_: () throws -> Void) throws {} }

// expected-error@+1 {{'init()' cannot fail in the superclass, so it cannot fail here}}
class C37 { init() {} }; class D37: C37 { override init?() {} }

// expected-error@+1 {{as a member of 'C40', which can have subclasses, operator '-' needs 'final'}}
class C40 { static func + (a: C40, b: C40) {}; class func - (a: C40, b: C40) {} }

// expected-error@+1 {{as a member of 'S41', operator '+' needs 'static'}}
struct S41 { func + (a: S41, b: S41) {} }

// expected-error@+1 {{as a member of 'S42', operator '+' needs a parameter of that type}}
struct S42 { static func + (a: Int, b: Bool) {} }

// expected-error@+1 {{a static method has no instance, so it cannot be 'mutating'}}
struct S43 { var x: Int { mutating get { 0 } }; static mutating func f43() {} }

// expected-error@+1 {{'mutating' is not valid on instance methods in class-bound protocols}}
protocol P44: AnyObject { mutating func f44() }

// expected-error@+1 {{'weak' cannot be combined with 'unowned'}}
struct S45 { weak unowned var x: AnyObject? }

// expected-error@+1 {{a 'lazy' property owns its value, so it cannot be 'weak' or 'unowned'}}
class C46 { lazy weak var x: AnyObject? = nil }

// expected-error@+1 {{only a variable can be 'weak'}}
struct S47 { weak func f47() {} }

// expected-error@+1 {{only a variable can be 'unowned'}}
struct S48 { unowned func f48() {} }

// expected-error@+1 {{only an initializer can be 'convenience'}}
struct S49 { convenience func f49() {} }

// expected-error@+1 {{'required' initializer in non-class type 'S50'}}
struct S50 { required init() {} }

// expected-error@+1 {{move this 'required' initializer from the extension into 'C51' itself}}
class C51 {}; extension C51 { required convenience init(x: Int) { self.init() } }

// expected-error@+1 {{the whole enum is 'indirect' already}}
indirect enum E52 { indirect case a(E52) }

// expected-error@+1 {{case 'a' has no payload to make 'indirect'}}
enum E53 { indirect case a }

// expected-error@+1 {{outside a class, methods are written with 'static', not 'class'}}
struct S56 { class func f56() {} }

// expected-error@+1 {{only an operator can be 'prefix' or 'postfix'}}
struct S57 { prefix func f57() {} }

// expected-error@+1 {{only a variable or subscript has a setter to make 'private'}}
struct S58 { private(set) func f58() {} }

// expected-error@+2 {{an extension that adds a conformance cannot be 'private'}}
// expected-warning@+1 {{both 'Int' and 'Error' are imported, so their owners could add this conformance too; write '@retroactive' to accept that}}
private extension Int: Error {}

// expected-error@+1 {{'lazy' needs an initial value}}
struct S60 { lazy var x: Int }

// expected-error@+1 {{a computed property has no storage to make 'lazy'}}
struct S61 { lazy var x: Int { 0 } }

// expected-error@+1 {{'lazy' cannot destructure an initializer}}
struct S62 { lazy var (a, b) = (1, 2) }

// expected-error@+1 {{a global or static variable is lazy already; remove 'lazy'}}
lazy var v63 = 0

// expected-error@+1 {{a wrapper needs 'var'}}
@propertyWrapper struct W64 { var wrappedValue: Int }; struct S64 { @W64 let x = 1 }

// expected-error@+1 {{a computed property has no storage to wrap}}
@propertyWrapper struct W65 { var wrappedValue: Int }; struct S65 { @W65 var x: Int { 0 } }

// expected-error@+2 {{a wrapper goes on one variable at a time}}
// expected-error@+1 {{a wrapper goes on one variable at a time}}
@propertyWrapper struct W66 { var wrappedValue: Int }; struct S66 { @W66 var (a, b) = (1, 2) }

// expected-error@+1 {{a requirement cannot be wrapped}}
@propertyWrapper struct W67 { var wrappedValue: Int }; protocol P67 { @W67 var x: Int { get } }

// expected-error@+1 {{a global variable cannot have a wrapper}}
@propertyWrapper struct W68 { var wrappedValue: Int }; @W68 var v68 = 0

// expected-error@+1 {{wrapper 'W69' can wrap only a variable}}
@propertyWrapper struct W69 { var wrappedValue: Int }; @W69 func f69() {}

// expected-error@+1 {{an extension cannot make protocol 'P70' inherit from anything}}
protocol P70 {}; extension P70: Equatable {}

// expected-error@+1 {{'AnyObject' can be listed only by a protocol or a class}}
struct S71: AnyObject {}

// expected-error@+1 {{put the raw type 'Int' before the enum's protocols}}
enum E72: Equatable, Int { case a }

// expected-error@+1 {{put the superclass 'A73' before the class's protocols}}
class A73 {}; class B73: Equatable, A73 { static func == (a: B73, b: B73) -> Bool { true } }

// expected-error@+1 {{a raw type needs at least one case}}
enum E74: Int {}

// expected-error@+1 {{protocol 'P75' cannot lie inside something generic}}
struct S75<T> { protocol P75 {} }

// expected-error@+1 {{'P76' has no associated type 'T' to make primary}}
protocol P76<T> {}

// expected-error@+1 {{'P77' takes no arguments, since none of its associated types is primary}}
protocol P77 {}; func f77(_: any P77<Int>) {}

// expected-error@+1 {{only a parameter can be variadic}}
func f79(_: (Int...)) {}

// expected-error@+1 {{a tuple of one element cannot have a label}}
func f80(_: (a: Int)) {}

// expected-error@+1 {{an optional function escapes anyway; remove '@escaping'}}
func f81(_: @escaping (() -> Void)?) {}

// expected-error@+1 {{@escaping attribute only applies to function types}}
func f82(_: @escaping Int) {}

// expected-error@+1 {{an '@autoclosure' takes no parameters}}
func f83(_: @autoclosure (Int) -> Int) {}

// expected-error@+1 {{'@escaping' is only for a parameter's type}}
var v84: @escaping () -> Void = {}

// expected-error@+1 {{'@autoclosure' is only for a parameter's type}}
var v85: @autoclosure () -> Void = {}

// expected-error@+1 {{@convention attribute only applies to function types}}
var v86: @convention(c) Int = 0

// expected-error@+1 {{'@inlinable' does not go on a type}}
var v87: @inlinable () -> Void = {}

// expected-error@+1 {{'.Protocol' needs a protocol, but found 'Int'}}
var v88: Int.Protocol = 0

// expected-error@+1 {{'&' can join only one class, but found 'A89' and 'B89'}}
class A89 {}; class B89 {}; var v89: (A89 & B89)? = nil

// expected-error@+1 {{'Self' means nothing outside a type or extension}}
func f90(_: Self) {}

// expected-error@+1 {{a function type cannot take 'some' as a parameter}}
func f91(_: (some Equatable) -> Void) {}

// expected-error@+1 {{a protocol's method cannot give default arguments}}
protocol P92 { func f92(x: Int = 1) }

// expected-error@+1 {{'x' is 'inout', so it cannot have a default}}
func f93(x: inout Int = 1) {}

// expected-error@+1 {{'rethrows' needs a parameter that is a throwing function}}
func f94() rethrows {}

// expected-error@+1 {{an enum cannot have a 'deinit', even if it is noncopyable}}
enum E95: ~Copyable { case a; deinit {} }

// expected-error@+1 {{only a class, an actor or a noncopyable struct can have a 'deinit'}}
struct S96 { deinit {} }

// expected-error@+1 {{this function needs a body}}
func f97()

// expected-error@+1 {{initializer requires a body}}
struct S98 { init() }

// expected-error@+1 {{'weak' needs a reference, but not every 'any P99' is a class; make the protocol inherit 'AnyObject'}}
protocol P99 {}; struct S99 { weak var x: (any P99)? }

// expected-error@+1 {{'weak' variable should have optional type 'AnyObject?'}}
struct S100 { weak var x: AnyObject }

// expected-error@+1 {{'S101<T>' conforms conditionally, so its conformance to 'P101', which is inherited, has to be written out}}
protocol P101 {}; protocol Q101: P101 {}; struct S101<T> {}; extension S101: Q101 where T: Q101 {}

// expected-error@+1 {{'P102' is only for classes, and 'S102' is not one}}
protocol P102: AnyObject {}; struct S102: P102 {}

// expected-error@+1 {{property 'x' satisfies a settable requirement of 'P103', so its setter has to be public}}
public protocol P103 { var x: Int { get set } }; public struct S103: P103 { public private(set) var x = 0 }

// expected-warning@+1 {{both 'Int' and 'Equatable' are imported, so their owners could add this conformance too; write '@retroactive' to accept that}}
extension Int: Equatable {}

// expected-error@+1 {{operator redeclared}}
infix operator %%%; infix operator %%%

// expected-error@+1 {{precedence group redeclared}}
precedencegroup G106 {}; precedencegroup G106 {}

// expected-error@+1 {{'@storageRestrictions' does not go on this kind of declaration}}
struct S108 { var y: Int; var x: Int { @storageRestrictions(initializes: y) get { 0 } } }

// expected-warning@+1 {{nothing keeps this object alive, since 'c' does not own it}}
func f109() { class C109 {}; weak var c = C109(); _ = c }

// expected-warning@+1 {{'x' has the type '()', since its initial value gives nothing}}
func f110() { let x = { }(); _ = x }

// expected-warning@+1 {{nothing follows this 'defer' in its scope, so it runs at once}}
func f111() { defer { print(1) } }

// expected-warning@+1 {{the 'Int' that this call returns is unused}}
func f112(x: () -> Int) { x() }

// expected-error@+1 {{cannot find type 'Strng' in scope}}
struct S114 { var name: Strng }
