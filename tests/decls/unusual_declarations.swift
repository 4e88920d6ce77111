// RUN: %apus -typecheck -parse-as-library -verify %s
// Valid declarations that are rarely written.

protocol P0 { associatedtype T: P0 where T.T == Self }; struct A0: P0 { typealias T = B0 }; struct B0: P0 { typealias T = A0 }
protocol P1 { associatedtype T: Sequence where T.Element == U; associatedtype U; var t: T { get } }; struct S1: P1 { var t: [Int] }; let v1: S1.U = 1
protocol P2 { associatedtype T = Self; func f2(_: T) }; extension P2 { func f2(_: T) {} }; struct S2: P2 {}
protocol P3 { associatedtype T; associatedtype U = [T]; func f3() -> T }; struct S3: P3 { func f3() -> Int { 0 } }; let v3: S3.U = [1]
protocol P4 { associatedtype T; func f4<U>(_: U) -> T }; struct S4: P4 { func f4<X>(_: X) -> Int { 0 } }
protocol P6 { associatedtype T; init(x: T) }; struct S6: P6 { var x: Int }
protocol P7 { associatedtype T; static var a: T { get } }; enum E7: P7 { case a }
protocol P8 { associatedtype T; static func a(_: T) -> Self }; enum E8: P8 { case a(Int) }
protocol P9 { associatedtype T; var x: T { get } }; struct S9: P9 { var x = 1.5 }; let v9: S9.T = 2.5
protocol P10 { associatedtype T: Equatable; var x: T { get } }; struct S10: P10 { var x: some Equatable { 1 } }
protocol P13 { associatedtype T; subscript(i: Int) -> T { get } }; extension Array: P13 {}
protocol P15 { associatedtype T; func f15(_: T...) }; struct S15: P15 { func f15(_: Int...) {} }
protocol P16 { associatedtype T; func f16(_: inout T) }; struct S16<X>: P16 { func f16(_: inout [X]) {} }
protocol P17 { associatedtype T; func f17() -> (T, T) }; struct S17: P17 { func f17() -> (Int, Int) { (1, 2) } }
protocol P18 { associatedtype T; func f18(_: T.Type) }; struct S18: P18 { func f18(_: Int.Type) {} }
protocol P19 { associatedtype T: Error; func f19() throws(T) }; struct S19: P19 { func f19() {} }; let v19: S19.T.Type = Never.self
protocol P20 { associatedtype T; func f20(_: T) }; class A20 { func f20(_: Int) {} }; class B20: A20, P20 {}
protocol P21 { associatedtype T; func f21(_: T) }; protocol Q21 {}; extension Q21 { func f21(_: Int) {} }; struct S21: P21, Q21 {}
protocol P22 { associatedtype T; func f22(_: T) }; struct S22: P22 { func f22<X>(_: X) {}; typealias T = Int }
protocol P23 { associatedtype T }; protocol Q23: P23 where T == Int {}; struct S23: Q23 {}
protocol P25 { associatedtype T }; protocol Q25: P25 { override associatedtype T }
protocol P26 { associatedtype T }; extension P26 { typealias U = [T] }; struct S26: P26 { typealias T = Int; var u: U }
protocol P27 { typealias T = Int }; func f27(_: P27.T) {}; func g27<X: P27>(_: X, _: X.T) {}
protocol P28<T> { associatedtype T }; protocol Q28: P28<Int> {}; struct S28: Q28 {}
protocol P29<T> { associatedtype T }; extension P29<Int> { func f29(_ x: T) -> Int { x } }
protocol P31<T> { associatedtype T }; func f31(_: some P31<some P31<Int>>) {}
protocol P32<T> { associatedtype T }; typealias A32<X> = P32<X>; func f32(_: some A32<Int>) {}
protocol P33<T> { associatedtype T }; struct S33: P33<Int> {}
struct S35: Sequence, IteratorProtocol { mutating func next() -> Int? { nil } }
struct S36: Collection { var startIndex = 0, endIndex = 1; func index(after i: Int) -> Int { i + 1 }; subscript(i: Int) -> String { "" } }
struct S37: RandomAccessCollection { var startIndex: Int { 0 }; var endIndex: Int { 0 }; subscript(i: Int) -> Int { 0 }; subscript(s: String) -> Bool { true } }
struct S38<T>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection { var a: [T] = []; init() {}; var startIndex: Int { 0 }; var endIndex: Int { a.count }; subscript(i: Int) -> T { get { a[i] } set { a[i] = newValue } }; mutating func replaceSubrange<X: Collection>(_ r: Range<Int>, with x: X) where X.Element == T { a.replaceSubrange(r, with: x) } }
struct S39<B39: Collection>: Collection { let b: B39; var startIndex: B39.Index { b.startIndex }; var endIndex: B39.Index { b.endIndex }; func index(after i: B39.Index) -> B39.Index { b.index(after: i) }; subscript(i: B39.Index) -> B39.Element { b[i] } }; extension S39: BidirectionalCollection where B39: BidirectionalCollection { func index(before i: B39.Index) -> B39.Index { b.index(before: i) } }; extension S39: RandomAccessCollection where B39: RandomAccessCollection {}
struct S40: Sequence { func makeIterator() -> some IteratorProtocol<Int> { [1].makeIterator() } }; let v40: S40.Element = 1
struct S41: Sequence { func makeIterator() -> AnyIterator<Int> { AnyIterator { nil } } }
struct S42: OptionSet { let rawValue: UInt8; static let a = S42(rawValue: 1); static let b: S42 = [.a] }
struct S43: Strideable { var x: Int; func distance(to o: S43) -> Int { o.x - x }; func advanced(by n: Int) -> S43 { S43(x: x + n) } }
struct S44: ExpressibleByStringInterpolation { init(stringLiteral: String) {} }
struct S45: ExpressibleByDictionaryLiteral { init(dictionaryLiteral: (String, Int)...) {} }
struct S46: RawRepresentable, Hashable, Codable { var rawValue: String }
struct S47: Identifiable { let id = 1 }; class C47: Identifiable {}
struct S48: AdditiveArithmetic { static let zero = S48(); static func + (a: S48, b: S48) -> S48 { a }; static func - (a: S48, b: S48) -> S48 { a } }
struct S49: ExpressibleByStringLiteral, Equatable { init(stringLiteral: String) {} }; enum E49: S49 { case a = "x", b }
enum E50: Int { case a; typealias RawValue = Int }
enum E51: String { case a; var rawValue: String { "z" } }
enum E52: Int, CaseIterable { case a; static let allCases: Set<E52> = [.a] }
enum E53: Float { case a = 1, b, c = 2.5 }
enum E54: Character { case a = "é", b = "👍🏽" }
enum E55: Unicode.Scalar { case a = "a" }
enum E56: Int8 { case a = -128, b }
typealias A57 = Int; enum E57: A57 { case a }
enum E58<T> { case a(T); indirect case b(E58<[T]>) }
enum E59 { case a(x: Int = 1, y: String = ""), b(_ x: Int) }
enum E60 { case `default`, `self`, `init`, none, some(Int) }
enum E62: Comparable, Hashable { case a(Int, String), b }
struct S63<T> { struct A63<U> { enum E63<V> { case a(T, U, V) } } }; var v63: S63<Int>.A63<String>.E63<Bool> = .a(1, "", true)
struct S64<T> { struct A64 {} }; extension S64.A64 where T == Int { func f64() -> T { 1 } }
struct S65<T> { struct A65 where T: Equatable { var t: T } }; var v65: S65<Int>.A65? = nil
struct S66<T> { typealias A66<U> = (T, U) where U: Hashable }; var v66: S66<Int>.A66<Int> = (1, 2)
struct S68<T> {}; extension S68<Int> { struct A68 {} }; var v68 = S68<Int>.A68()
struct S69<T> {}; extension S69 where T: Sequence, T.Element == T { func f69(_ t: T) -> T? { t.first { _ in true } } }
struct S70<T> { func f70<U>() -> U? where T == U? { nil } }
struct S71<T> { init<U>(_: U) where T == [U] {} }
struct S72<T> { subscript<U: Hashable>(u: U) -> T? where T: Equatable { nil } }
struct S73<T: Hashable> {}; func f73<T>(_: S73<T>) -> Set<T> { [] }
struct S74<T: Hashable> {}; func f74<T>() -> S74<T>? { let _: Set<T> = []; return nil }
class C77<T: Hashable> {}; func f77<T, U: C77<T>>(_: U) -> Set<T> { [] }
class C78<T> {}; class D78: C78<D78> {}
protocol P80 { associatedtype T: C80<Self> }; class C80<X> {}
class C81<T> { class D81: C81<Int> {} }
class C82 { class D82: C82 {}; class E82: D82 {} }
class C83: P83 { typealias T = D83; class D83: C83 {} }; protocol P83 { associatedtype T }
struct S84: S84.P84 { protocol P84 {} }
class C86<T> {}; class D86: C86<D86.E86> { enum E86 {} }
extension S88.A88.B88 { var x: Int { 0 } }; extension S88.A88 { struct B88 {} }; extension S88 { struct A88 {} }; struct S88 {}
typealias A89 = [Int]; extension A89 { func f89() -> Int { self[0] } }
typealias A90<T> = [T?]; extension A90 { func g90() {} }
extension [String: Int] { func f91() -> Int? { self[""] } }; extension Int? { func f91() -> Int { self ?? 0 } }
extension Swift.Array where Element: Swift.Equatable { func f92() {} }
extension Optional where Wrapped == [Int] { func f93() {} }
extension Dictionary.Keys where Key == Int { func f94() -> Int? { first } }
extension Collection where Self == [Int] { static var f95: Self { [] } }
extension Sequence where Self: AnyObject, Element: Hashable & Comparable { func f96() {} }
protocol P97 {}; extension P97 where Self: C97 { func f97() -> Int { x } }; class C97 { var x = 0 }
protocol P98 where Self: C98 { func f98() }; class C98 { var x = 0 }
class C99 {}; protocol P99 {}; typealias A99 = C99 & P99; class D99: A99 {}
protocol P100 {}; protocol Q100 {}; typealias A100 = P100 & Q100; struct S100: A100 {}; protocol R100: A100 {}
protocol P101 { init() }; final class C101: P101 {}; class D101: P101 { required init() {} }
protocol P102 { init?(x: Int) }; struct S102: P102 { init(x: Int) {} }
protocol P103 { init(x: Int) throws }; struct S103: P103 { let x: Int }
protocol P104 { func f104() -> Self }; final class C104: P104 { func f104() -> C104 { self } }
protocol P105 { func f105(_: Self) }; class C105: P105 { func f105(_: C105) {} }
protocol P106 { static var x: Int { get } }; class C106: P106 { class var x: Int { 0 } }
protocol P107 { mutating func f107(); var x: Int { mutating get nonmutating set } }; class C107: P107 { func f107() {}; var x = 0 }
protocol P108 { func f108(_: @escaping () -> Void) }; struct S108: P108 { func f108(_: () -> Void) {} }
protocol P109 { func f109(x: Int) }; struct S109: P109 { func f109<T: Numeric>(x: T) {} }
protocol P110 { func f110<T: Collection>(x: T) }; struct S110: P110 { func f110(x: some Sequence) {} }
protocol P111 { func f111(_: consuming String); func g111(_: borrowing String) }; struct S111: P111 { func f111(_: String) {}; func g111(_: __owned String) {} }
protocol P113 { var x: Int { get async throws } }; struct S113: P113 { var x = 0 }
protocol P114 { var x: AnyObject? { get set } }; struct S114: P114 { weak var x: AnyObject? }
protocol P115 { func f115() -> (a: Int, b: Int) }; struct S115: P115 { func f115() -> (a: Int, b: Int) { (1, 2) } }
protocol P116 { static subscript(i: Int) -> Int { get } }; struct S116: P116 { static subscript(i: Int) -> Int { i } }
protocol P117 { func callAsFunction() }; struct S117: P117 { func callAsFunction() {} }
protocol P118 { static prefix func - (a: Self) -> Self }; extension Int: P118 {}
private protocol P119 { func f119() }; struct S119: P119 { fileprivate func f119() {} }
public protocol P120 { func f120() }; struct S120: P120 { func f120() {} }
public protocol P121 { func f121() }; public struct S121: P121 {}; public extension S121 { func f121() {} }
public protocol P122 { func f122() }; protocol Q122 {}; extension Q122 { public func f122() {} }; public struct S122: P122, Q122 {}
struct S123 { private struct A123: P123 { func f123() {} } }; protocol P123 { func f123() }
private struct S124 { var x: A124 }; private struct A124 {}
struct S125 { private enum E125 { case a }; private var e = E125.a; private func f125(_: E125) {} }
struct S126 { private struct A126 {} }; extension S126 { private func f126(_: A126) {} }
private extension S127 { struct A127 {}; func f127(_: A127) {} }; struct S127 {}
public struct S128 { public private(set) var x = 0; internal fileprivate(set) var y = 0 }
class C129 { private func f129() {} }; class D129: C129 { func f129() {} }
class C130 { fileprivate func f130() {} }; class D130: C130 { override func f130() {} }
class C131 { func f131() {} }; private class D131: C131 { override func f131() {} }
class C132<T> { func f132(_: T) {}; var x: T? }; class D132: C132<Int> { override func f132(_: Int) {}; override var x: Int? { didSet {} } }
class C133<T> { func f133<U>(_: T, _: U) where U: Sequence, U.Element == T {} }; class D133: C133<Int> { override func f133<V: Sequence>(_: Int, _: V) where V.Element == Int {} }
class C134 { func f134<T: Collection>(_: T) {} }; class D134: C134 { override func f134<T: Sequence>(_: T) {} }
class C135 { func f135() throws {} }; class D135: C135 { override func f135() {} }
class C136 { init?() {} }; class D136: C136 { override init() { super.init()! } }
class C137 { var x: C137? { nil } }; class D137: C137 { override var x: D137 { self } }
class C138 { var x: Int { 0 } }; class D138: C138 { override var x: Int { get { 0 } set {} } }
class C139 { private(set) var x = 0 }; class D139: C139 { override var x: Int { 1 } }
class C140 { lazy var x = 0 }; class D140: C140 { override var x: Int { didSet {} } }
class C141 { class var x: Int { 0 } }; class D141: C141 { override static var x: Int { 1 } }
class C142 { func f142() -> any Error { fatalError() } }; class D142: C142 { override func f142() -> any Error { fatalError() } }
class C144 { func f144(_: Int) {} }; class D144: C144 { func f144(_: String) {} }
class C148 { func f148(_: Int) {} }; class D148: C148 { func f148<T>(_: T) {} }
class C149 { func f149() {} }; class D149: C149 { static func f149() {}; func f149() async {} }
class C150 { static func f150() {} }; class D150: C150 { static func f150(x: Int) {} }
class C151 { static func == (a: C151, b: C151) -> Bool { true } }; class D151: C151 { static func == (a: D151, b: D151) -> Bool { true } }
class C152 { static let x = 0 }; class D152: C152 { let x = 0 }
class C153 { struct T {} }; class D153: C153 { struct T {} }
class C154 { init(x: Int) {}; convenience init() { self.init(x: 1) } }; class D154: C154 { var y = 0 }; let v154 = D154()
class C155 { init(x: Int) {}; convenience init() { self.init(x: 1) } }; class D155: C155 { init() { super.init(x: 1) } }
class C156 { init(x: Int) {}; required convenience init() { self.init(x: 1) } }; class D156: C156 { override init(x: Int) { super.init(x: x) } }; let v156 = D156()
class C157 { required init() {} }; class D157: C157 { init(x: Int) {}; required convenience init() { self.init(x: 1) } }
class C158 { init<T: Equatable>(_: T) {} }; class D158<U>: C158 {}; let v158 = D158<Int>(1)
class C159<T> { init(_: T) where T: Equatable {} }; class D159: C159<Int> {}; let v159 = D159(1)
class C160<T> { init(_: T) where T == Int {}; init() {} }; class D160: C160<String> {}; let v160 = D160()
class C161 { private init() {} }; class D161: C161 { init(x: Int) { fatalError() } }
class C162 { @available(*, unavailable) required init(x: Int) {} ; init() {} }; class D162: C162 { override init() { super.init() } }
class C163: Codable { var x = 0 }; class D163: C163 { var y = 0 }
final class C164: Hashable { static func == (a: C164, b: C164) -> Bool { true }; func hash(into: inout Hasher) {} }
struct S165 { let x: Int?; var y: Int?; let z = 1; var w = 2; lazy var u = 3 }; let v165 = S165(x: nil)
struct S166 { var a, b: Int, c = 1.0, d: String }; let v166 = S166(a: 1, b: 2, d: "")
struct S167 { var f167: () -> Void; var g167: (() -> Void)? }; let v167 = S167 {}
struct S168 { var x: Optional<Int> }; let v168 = S168(x: 1)
struct S169 { var x: Void }; let v169 = S169(x: ())
struct S170 { static var x: Int?; static let y: [S170] = []; static var z: Self { S170() } }
struct S171 { init() {} }; extension S171 { init?(x: Int) { self.init() }; init(y: Int) { self = S171() } }
func f172<T: Sequence, U: Sequence>(_: T, _: U) where T.Element == U.Element, U.Element: Equatable {}
func f173<T: Collection>(_ t: T) -> T.SubSequence.SubSequence.Indices.Element { t.startIndex }
func f175<T: Sequence>(_: T) where T.Element: Sequence, T.Element.Element == (Int, T.Iterator) {}
func f176<K, V, T: Sequence>(_: T) -> [K: V] where T.Element == (K, V) { [:] }
func f177<T: Sequence, U>(_: T) where T.Element == U? {}
func f178<T, U>(_: T) where T: Sequence<U> {}
func f179<T>(_: T) where T: AnyObject, T: Hashable, T: Hashable {}
func f180<T: Any>(_: T) {}
func f181<T: Error & Sendable>(_: () throws(T) -> Void) throws(T) {}
func f182<T>(_: T) where [T]: Equatable {}
func f183<T>(_: T = 1) {}
func f184(_: [some Equatable], _: (some Hashable)?, _: inout some Collection, _: () -> some Any) {}
func f185() -> (some Equatable, [some Hashable], (some Error)?) { (1, [2], CancellationError()) }
func f186(_: any Collection<any Equatable>, _: any (Equatable & Hashable).Type, _: (any Error).Type) {}
func f187(_: Swift.AnyObject, _: AnyClass, _: Any.Type, _: AnyObject.Type, _: Swift.Error, _: Swift.Void) {}
func f188(_: @escaping @Sendable () async throws -> Void, _: @autoclosure @escaping () -> Int) {}
typealias A189 = () -> Void; func f189(_: @escaping A189, _: A189?, _: @escaping (A189) -> A189) {}
func f190(in: Int, for x: Int, func: Int, _ `inout`: Int, throws t: Int) {}
func f191() {}; func f191() -> Int { 0 }; func f191() async {}; func f191<T>() -> T? { nil }
func f192<T: Equatable>(_: T) {}; func f192<T: Hashable>(_: T) {}; func f192<T>(_: T) {}
struct S193 { func f193() {}; static func f193() {}; var g193 = 0; static var g193 = 0 }
struct S194<T> {}; extension S194 where T == Int { var x: Int { 0 } }; extension S194 where T == Bool { var x: Int { 1 } }; extension S194 { var x: Int { 2 } }
protocol P195 { var x: Int { get } }; extension P195 { var x: Int { 0 } }; extension P195 where Self: Equatable { var x: Int { 1 } }
struct S196 { subscript(_: Int) -> Int { 0 }; subscript(_: Int) -> Bool { true }; subscript(a _: Int = 0, b: Int...) -> Int { 0 } }
infix operator <~>: G197; precedencegroup G197 { higherThan: AdditionPrecedence lowerThan: MultiplicationPrecedence associativity: right assignment: false }
infix operator ⊕; prefix operator √; func ⊕ (a: Int, b: Int) -> Int { a }; prefix func √ (a: Int) -> Int { a }
infix operator ..<..; func ..<.. <T>(a: T, b: T) {}
var v202: Int { get { 0 } set(x) {} }; var g202 = 0 { willSet(a) {} didSet(b) {} }
let (v203, (g203, _)): (Int, (Int, Int)) = (1, (2, 3))
func f204() { struct A204 { var b: B204? }; class B204 { var a: A204? } }
func f205() { typealias A205<T> = [T]; enum E205: Int { case a }; let _: A205<E205> = [.a] }
func f206() { protocol P206 { func g206() }; struct S206: P206 { func g206() {} } }
func f207<T>(_: T) { func g207<U>(_: U, _: T) where U: Equatable {}; typealias A207 = T }
struct S209 { func f209() { struct A209 { static var x = 0; func g209() -> Self { self } } } }
struct S211: ~Copyable { deinit {} }; func f211<T: ~Copyable>(_: borrowing T) {}; protocol P211: ~Copyable {}
struct S212: BitwiseCopyable, Sendable { var x: Int }
@available(macOS 10.15, iOS 13, *) @available(*, deprecated, message: "a, b") struct S213 {}
@available(swift, deprecated: 4.0, obsoleted: 7.0, renamed: "g214(_:)") func f214() {}
@available(*, unavailable) extension S215: Sendable {}; struct S215 {}
@available(iOS, introduced: 13.0.1, deprecated: 100000) @available(OSX 10.10, *) func f216() {}
@_specialize(where T == Int) @_semantics("a") @_effects(readonly) @inline(__always) public func f217<T>(_: T) {}
@usableFromInline struct S218 { @usableFromInline var x = 0; @inlinable func f218() -> Int { x } }
@frozen public enum E219 { case a }; @inlinable public func f219() -> E219 { .a }
@propertyWrapper struct W220<T> { var wrappedValue: T }; struct S220 { @W220 var a = 1; @W220<Int> var b: Int; @W220(wrappedValue: 1) var c; @W220 @W220 var d = 1; @W220 static var e = 1 }
enum A222 { @propertyWrapper struct W222 { var wrappedValue: Int } }; struct S222 { @A222.W222 var a = 1 }
@propertyWrapper struct W223 { var wrappedValue: Int }; typealias A223 = W223; struct S223 { @A223 var a = 1 }
@globalActor actor G224 { static let shared = G224() }; @G224 func f224() {}; @G224 struct S224 {}; func g224(_: @G224 () -> Void) {}
actor A225: Hashable { let x: Int; init(x: Int) { self.x = x }; init() { self.init(x: 1) }; static func == (a: A225, b: A225) -> Bool { true }; nonisolated func hash(into: inout Hasher) {} }
protocol P226: Actor { func f226() }; actor A226<T>: P226 { func f226() {} }; func g226(_: isolated some P226) {}
struct S227<each T> { struct A227<each U> {} }; var v227: S227<Int, Int>.A227<> = .init()
struct S228<A228, each T, B228> {}; var v228: S228<Int, Int> = .init(); var g228: S228<Int, Bool, Bool, Int>? = nil
struct S229<each T> {}; extension S229: Equatable where repeat each T: Equatable { static func == (a: S229, b: S229) -> Bool { true } }
func f230<each T, each U>(_: repeat each T, u: repeat each U) where (repeat (each T, each U)): Any {}
func f231<each T: Sequence, each U>(_: repeat each T, u: repeat each U) where repeat (each T).Element == each U {}
func f232<each T>(_: (repeat each T) -> Void, _: (repeat [each T]), _: repeat (each T).Type) {}
protocol P236 { associatedtype T }; struct S236<each U>: P236 { typealias T = (repeat each U) }; var v236: S236<Int, Int>.T = (1, 2); var g236: S236<Int>.T = 1
