// RUN: %apus -typecheck -parse-as-library -verify %s
// Valid declarations that lie close to a rule.

struct S0 { var a: Int; var b: Int { @storageRestrictions(initializes: a) init { a = newValue } get { a } }; init?(x: Int) { guard x > 0 else { return nil }; b = x } }
@propertyWrapper struct W1 { var wrappedValue: Int }; struct S1 { @W1 var a: Int; @W1 var b: Int; init(c: Bool) { if c { a = 1 } else { a = 2 }; b = a } }
@propertyWrapper struct W2 { var wrappedValue: Int }; struct S2 { @W2 var a: Int; init(c: Int) { self._a = W2(wrappedValue: c) } }; extension S2 { init() { a = 1 } }
@propertyWrapper struct W3 { var wrappedValue: Int; init(wrappedValue: Int, k: Int) { self.wrappedValue = k } }; private struct S3<T> { @W3(k: 1) var a = 2 }; class C3<T> { @W3(k: 1) var a = 2 }
public protocol P10 { init() }; struct S10: P10 {}; private class C10: P10 { required init() {} }
private class C11 { required init() {} }; class D11 { fileprivate class E11 { fileprivate required init() {} } }
public enum E12: Int, Codable, CaseIterable { case a }; public struct S12: Codable, Hashable {}
public struct S13: Sequence { public func makeIterator() -> A13 { A13() }; public struct A13: IteratorProtocol { public func next() -> Int? { nil } } }
public struct S14: OptionSet { public let rawValue: Int; public init(rawValue: Int) { self.rawValue = rawValue } }
struct S15 { fileprivate struct A15: Identifiable { typealias ID = Int; var id: Int } }
public func f16(x: Int = .max, y: S16 = .a, z: S16 = S16()) {}; public struct S16 { public init() {}; public static let a = S16() }
struct S17 { static let a = 1; public func f17(x: Int = a) {} }
public struct S18 { @usableFromInline internal var x = 0; @inlinable public var y: Int { get { x } set { x = newValue } } }
public protocol P19 { func f19() }; extension P19 { @inlinable public func g19() { f19(); func h() {}; h(); for _ in 0..<1 {} } }
extension Int { @inlinable func f20() -> Int { self } }; @usableFromInline enum E20 { case a }; @inlinable func g20() -> E20 { .a }
@usableFromInline protocol P21 { func f21() }; @usableFromInline typealias A21 = Int
@usableFromInline class C22 { @usableFromInline init() {}; @inlinable deinit {} }
struct S23 { @inline(__always) var x: Int { @inline(__always) get { 0 } @available(*, unavailable) set {} } }
struct S24 { @discardableResult init(x: Int) {}; @discardableResult static func f24() -> Int { 0 }; @MainActor var x: Int { 0 } }
@resultBuilder enum B25 { static func buildBlock(_ x: Int...) -> Int { 0 } }; protocol P25 { @B25 var x: Int { get } }; struct S25 { @B25 let y: Int; @B25 var z: () -> Int; @B25 subscript(i: Int) -> Int { 1 } }
@resultBuilder enum B26 { static func buildBlock(_ x: Int...) -> Int { 0 } }; struct S26 { var x: Int { @B26 get { 1; 2 } } }; func f26(@B26 x: @escaping () -> Int) {}
@dynamicMemberLookup protocol P27 { subscript<T>(dynamicMember k: KeyPath<Int, T>) -> T { get } }
@dynamicMemberLookup struct S28 { static subscript(dynamicMember k: StaticString) -> Int { 0 } }
@dynamicCallable struct S29 { func dynamicallyCall<T: ExpressibleByArrayLiteral>(withArguments: T) {} }
@dynamicCallable struct S30 { func dynamicallyCall(withKeywordArguments: KeyValuePairs<String, Int>) {} }
func f31(_: @convention(c) (UnsafePointer<CChar>?, Int32, OpaquePointer) -> Void, _: (@convention(c) () -> Bool)?) {}
func f32(_: @Sendable @escaping () -> Void, _: (@MainActor @Sendable (Int) -> Void)?, _: sending Int) -> sending Int { 0 }
func f34(_: @isolated(any) () -> Void) {}
class C35 { func f35(_: (() -> Void)?) {} }; class D35: C35 { override func f35(_: (() -> Void)?) {} }
class C36 { func f36(_: @escaping () -> Void) {} }; class D36: C36 { override func f36(_: (() -> Void)?) {} }
class C37 { func f37() -> Self { self } }; final class D37: C37 { override func f37() -> Self { self } }
class C38 { var x: Int { get throws { 0 } } }; class D38: C38 { override var x: Int { 1 } }
class C39 { var x: Int? }; class D39: C39 { override var x: Int? { didSet {} } }
class C40 { subscript<T>(i: T) -> T { get { i } set {} } }; class D40: C40 { override subscript<U>(i: U) -> U { get { i } set {} } }
class C41 { required init(x: Int) {} }; class D41: C41 { required init(x: Int) { super.init(x: x) } }
protocol P42 { func f42() }; protocol Q42: P42 { override func f42() }
protocol P43 { associatedtype T; func f43(_: T); func g43(_: T) }; struct S43: P43 { func f43(_: Int) {}; func f43(_: String) {}; func g43<U>(_: U) {}; typealias T = Int }
protocol P44 { associatedtype T; associatedtype U; func f44(_: T) -> U; var t: T { get } }; struct S44: P44 { var t = 1; func f44(_: Int) -> Bool { true }; func f44(_: String) -> Double { 1 } }
protocol P45 { associatedtype T: Numeric; func f45(_: T) }; struct S45: P45 { func f45(_: Int) {}; func f45(_: String) {} }
protocol P46 { associatedtype T; func f46(_: T) throws }; struct S46: P46 { func f46(_: Int) {}; func f46(_: String) async {} }
protocol P47 { associatedtype T; func f47(_: T) }; struct S47: P47 { func f47(_: Int) {}; mutating func f47(_: String) {} }
struct S49: ExpressibleByIntegerLiteral { init(integerLiteral: Int) {}; init(integerLiteral: S49) {} }
struct S50: ExpressibleByArrayLiteral { init(arrayLiteral: Int...) {}; init(arrayLiteral: [String]) {} }
struct S51: RawRepresentable { var rawValue: Int; init(rawValue: Int) { self.rawValue = rawValue }; init(rawValue: String) { self.rawValue = 0 } }
struct S52<T>: IteratorProtocol { func next() -> T? { nil } }; extension S52 where T == Int { func next() -> String? { nil } }
protocol P53 { associatedtype T; func f53(_: T) }; class A53 { func f53(_: Int) {} }; class B53: A53, P53 { override func f53(_: Int) {} }
protocol P54 { associatedtype T; func f54() -> T }; class A54 { func f54() -> A54 { self } }; class B54: A54, P54 { override func f54() -> B54 { self } }
struct S55 { var x: Int; init(x: Int) { self.x = x }; mutating func f55(o: S55) { x = o.x } }
class C56 { var x = 0 { didSet { x = x > 1 ? 1 : x } }; var y: Int { get { other.y } set { other.y = newValue } }; var other: C56 { self } }
var v57: Int { Swift.max(1, 2) }; struct S57 { static var x: Int { x2 }; static let x2 = 1 }
class C58 { weak var x: C58?; static let s = C58(); func f58() { x = C58.s } }
func f59() { let x: () = (); _ = x }
