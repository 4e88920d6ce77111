// Symbols are the ones that swiftc gives these declarations.
// RUN: %apus -suppress-warnings -emit-silgen -module-name demo %s | sed '/^sil_module/,$d' | %FileCheck %s
protocol Shape { associatedtype Unit; func area() -> Unit; static func make<T>(_ t: T) -> Self; var sides: Int { get set }; subscript(i: Int) -> Unit { get }; init(n: Int) }
protocol Named: AnyObject {}
protocol Zed {}
struct Outer<A> { struct Inner<B> { func mix<C>(_ a: A, _ b: B, c: C) -> (A, b: B) { (a, b) } }
  func plain() {}
  func only() where A: Equatable {}
  subscript<K: Hashable>(key k: K, _ j: Int) -> A? { nil } }
extension Outer where A == Int { func sum() {} }
extension Outer: Zed where A: Zed { func z() {} }
extension Array where Element: Comparable { func top() -> Element? { nil } }
extension Array { func join<S: Sequence>(_ s: S) where S.Element == Element {} }
extension Dictionary where Value: Equatable { func vals() -> [Value] { [] } }
extension Collection where Element: Hashable, Index == Int { func u() -> Set<Element> { [] } }
extension Int { static prefix func +++ (a: Int) -> Int { a }; var twice: Int { self } }
prefix operator +++
infix operator <*>
func <*> (a: Int, b: Double) -> String { "" }
func größe(ñ: Int) {}
func vari(_ xs: Int..., y: String...) {}
func hof(_ f: (Int) throws -> Void, g: @escaping () -> Int, h: @autoclosure () -> Bool, i: (() -> Void)?) rethrows {}
func tup(_ p: (Int, Int)) {}
func exist(_ a: Any, _ b: AnyObject, _ c: any Named & Zed, _ d: any Zed.Type, _ e: Int.Type, _ f: any Error, _ g: any Collection<Int>, _ h: Base & Zed) {}
func own(_ a: consuming String, _ b: borrowing String, _ c: inout String) {}
func two<T, U>(_ t: T, _ u: U) where T: Sequence, U: Sequence, T.Element == U.Element, T.Element: Hashable {}
func deep<T: Collection>(_ t: T) -> T.Indices.Index? where T: Zed { nil }
func cls<T: AnyObject, U: Base>(_ t: T, _ u: U) {}
func op() -> some Zed { Sq(n: 1) }
func useOp() { _ = [op()] }
enum Fault: Error { case a }
func typed() throws(Fault) {}
func defaults(a: Int = n(), b: String = "\(1)") {}
func n() -> Int { 1 }
struct Sq: Shape, Zed { var sides = 1; init(n: Int) {}; func area() -> Double { 1 }; static func make<T>(_ t: T) -> Sq { Sq(n: 1) }; subscript(i: Int) -> Double { 1 } }
struct HTTPServerRequestHandler { func handleHTTPServerRequest(requestHandler: HTTPServerRequestHandler, server_id2: UInt8) {} }
class Base { required init() {}; init?(x: Int) throws {}; func me() -> Self { self }; class func k() {} }
func nested(_ n: Int) -> () -> Int { func local(x: Int) -> Int { x }; return { local(x: n) } }

// CHECK-DAG: @$s4demo009gre_GkaIi003idaySi_tF :
// CHECK-DAG: @$s4demo24HTTPServerRequestHandlerV06handlebC007requestD010server_id2yAC_s5UInt8VtF :
// CHECK-DAG: @$s4demo24HTTPServerRequestHandlerVACycfC :
// CHECK-DAG: @$s4demo2SqVAA5ShapeA2aDP1nxSi_tcfCTW :
// CHECK-DAG: @$s4demo2SqVAA5ShapeA2aDP4area4UnitQzyFTW :
// CHECK-DAG: @$s4demo2SqVAA5ShapeA2aDP5sidesSivMTW :
// CHECK-DAG: @$s4demo2SqVAA5ShapeA2aDP5sidesSivgTW :
// CHECK-DAG: @$s4demo2SqVAA5ShapeA2aDP5sidesSivsTW :
// CHECK-DAG: @$s4demo2SqVAA5ShapeA2aDPy4UnitQzSicigTW :
// CHECK-DAG: @$s4demo2opQryF :
// CHECK-DAG: @$s4demo3clsyyx_q_tRlzCAA4BaseCRb_r0_lF :
// CHECK-DAG: @$s4demo3hof_1g1h1iyySiKXE_SiycSbyXKyycSgtKF :
// CHECK-DAG: @$s4demo3lmgoiySSSi_SdtF :
// CHECK-DAG: @$s4demo3ownyySSn_S2SztF :
// CHECK-DAG: @$s4demo3tupyySi_Sit_tF :
// CHECK-DAG: @$s4demo3twoyyx_q_tSTRzSTR_SH7ElementRpzACQy_ADRSr0_lF :
// CHECK-DAG: @$s4demo4BaseC1kyyFZ :
// CHECK-DAG: @$s4demo4BaseC1xACSgSi_tKcfC :
// CHECK-DAG: @$s4demo4BaseC1xACSgSi_tKcfc :
// CHECK-DAG: @$s4demo4BaseC2meACXDyF :
// CHECK-DAG: @$s4demo4deepy5IndexSlQzSgxSlRzAA3ZedRzlF :
// CHECK-DAG: @$s4demo4vari_1yySid_SSdtF :
// CHECK-DAG: @$s4demo5FaultOSQAASQ2eeoiySbx_xtFZTW :
// CHECK-DAG: @$s4demo5OuterV3key_xSgqd___SitcSHRd__luig :
// CHECK-DAG: @$s4demo5OuterV4onlyyySQRzlF :
// CHECK-DAG: @$s4demo5OuterV5InnerV3mix__1cx_qd__1btx_qd__qd0__tlF :
// CHECK-DAG: @$s4demo5OuterV5InnerVAEyx_qd__GycfC :
// CHECK-DAG: @$s4demo5OuterV5plainyyF :
// CHECK-DAG: @$s4demo5OuterVA2A3ZedRzlE1zyyF :
// CHECK-DAG: @$s4demo5OuterVAASiRszlE3sumyyF :
// CHECK-DAG: @$s4demo5OuterVACyxGycfC :
// CHECK-DAG: @$s4demo5existyyyp_yXlAA5Named_AA3ZedpAaD_pXpSims5Error_pSl_pSi7ElementSlRts_XPAaD_AA4BaseCXctF :
// CHECK-DAG: @$s4demo5typedyyAA5FaultOYKF :
// CHECK-DAG: @$s4demo8defaults1a1bySi_SStF :
// CHECK-DAG: @$s4demo8defaults1a1bySi_SStFfA0_ :
// CHECK-DAG: @$s4demo8defaults1a1bySi_SStFfA_ :
// CHECK-DAG: @$sSD4demoSQR_rlE4valsSayq_GyF :
// CHECK-DAG: @$sSa4demoE4joinyyqd__7ElementQyd__RszSTRd__lF :
// CHECK-DAG: @$sSa4demoSLRzlE3topxSgyF :
// CHECK-DAG: @$sSi4demoE3pppopyS2iFZ :
// CHECK-DAG: @$sSi4demoE5twiceSivg :
// CHECK-DAG: @$sSl4demoSH7ElementRpzSi5IndexRtzrlE1uShyACGyF :
// CHECK-DAG: @$s4demo6nestedySiycSiF5localL_1xS2i_tF :
// CHECK-DAG: @$s4demo6nestedySiycSiFSiycfU_ :

func spread<each T>(_ x: repeat each T) -> (repeat each T) { (repeat each x) }
// CHECK-DAG: @$s4demo6spreadyxxQp_txxQpRvzlF :
func paired<each T: Equatable, each U>(x: repeat each T, y: repeat [each U]) -> (repeat (each T, each U)) { fatalError() }
// CHECK-DAG: @$s4demo6paired1x1yx_q_txQp_txxQp_Sayq_GxQptRvzRv_SQRzq_Rhzr0_lF :
func later(_ f: () async -> Void) async throws {}
// CHECK-DAG: @$s4demo5lateryyyyYaXEYaKF :
struct Single: ~Copyable { deinit {} }
// CHECK-DAG: @$s4demo6SingleVfD :
