// Mistakes in expressions and statements, each reported once, on its own line.
// RUN: %apus -typecheck -verify -suppress-warnings %s
// expected-note@+2 {{change 'let' to 'var' to make it mutable}}
// expected-note@+1 {{'z' declared here}}
struct P { var x: Int; let y: Int; private var z = 0; static var s = 1; mutating func m() {}; func n(a: Int, b: Int = 0) {}; var g: Int { 1 }; init(x: Int, y: Int) { self.x = x; self.y = y } }
// expected-note@+3 {{change 'let' to 'var' to make it mutable}}
// expected-note@+2 {{found 'init()', of type '() -> C'}}
// expected-note@+1 {{found 'init(n:)', of type '(Int) -> C'}}
class C { var v = 0; let k = 1; func f() {}; init() {}; init(n: Int) {} }
class D: C {}
protocol Q { associatedtype A; func take(_ a: A); func same(_ o: Self); var a: A { get } }
enum E { case a, b(Int), c(x: Int, y: Int) }
func io(_ x: inout Int) {}
func gen<T: Hashable>(_ x: T) {}
func mk<T>() -> T { fatalError() }
// expected-error@+1 {{cannot convert value of type 'Double' to specified type 'Int'}}
func a1() { let x: Int = 1.5 }
// expected-error@+1 {{binary operator '+' cannot be applied to operands of type 'Int' and 'Double'}}
func a2(i: Int, d: Double) { _ = i + d }
// expected-error@+2 {{value of optional type 'Int?' must be unwrapped to a value of type 'Int'}}
// expected-note@+1 {{use '??' to provide a default when it is 'nil', or '!' to stop if it is}}
func a3(o: Int?) { _ = o + 1 }
// expected-error@+2 {{value of optional type 'P?' must be unwrapped to refer to member 'x' of wrapped base type 'P'}}
// expected-note@+1 {{use '?.' to skip the access when it is 'nil', or '!.' to stop if it is}}
func a4(o: P?) { _ = o.x }
// expected-error@+1 {{cannot assign to property: 'p' is a 'let' constant}}
func a5(p: P) { p.x = 1 }
// expected-error@+1 {{cannot assign to property: 'y' is a 'let' constant}}
func a6() { var p = P(x: 1, y: 2); p.y = 1 }
// expected-error@+1 {{cannot use mutating member on immutable value: 'p' is a 'let' constant}}
func a7(p: P) { p.m() }
// expected-error@+1 {{cannot assign to property: 'g' is a get-only property}}
func a8() { var p = P(x: 1, y: 2); p.g = 1 }
// expected-error@+1 {{missing argument label 'a:' in call}}
func a9(p: P) { p.n(1) }
// expected-error@+1 {{argument 'a' must precede argument 'b'}}
func b1(p: P) { p.n(b: 1, a: 2) }
// expected-error@+1 {{missing argument for parameter 'a' in call}}
func b2(p: P) { p.n() }
// expected-error@+1 {{incorrect argument label in call (have 'a:c:', expected 'a:b:')}}
func b3(p: P) { p.n(a: 1, c: 2) }
// expected-error@+1 {{passing value of type 'Int' to an inout parameter requires explicit '&'}}
func b4() { var i = 0; io(i) }
// expected-error@+2 {{cannot pass immutable value as inout argument: 'i' is a 'let' constant}}
// expected-note@+1 {{change 'let' to 'var' to make it mutable}}
func b5() { let i = 0; io(&i) }
// expected-error@+1 {{'&' used with non-inout argument of type 'Any'}}
func b6() { var i = 0; print(&i) }
// expected-error@+1 {{'gen(_:)' requires that '() -> _' conform to 'Hashable'}}
func b7() { gen({ 1 }) }
// expected-error@+1 {{a generic parameter of 'mk()' could not be inferred}}
func b8() { let x = mk() }
// expected-error@+1 {{empty collection literal requires an explicit type}}
func b9() { let x = [] }
// expected-error@+1 {{'nil' requires a contextual type}}
func c1() { let x = nil }
// expected-error@+1 {{cannot infer contextual base in reference to member 'a'}}
func c2() { let x = .a }
// expected-error@+1 {{type 'E' has no member 'd'}}
func c3(e: E) { switch e { case .d: break; default: break } }
// expected-error@+1 {{a tuple pattern of 2 elements cannot match values of type 'Int'}}
func c4(e: E) { if case .b(let x, let y) = e {} }
// expected-error@+1 {{pattern with associated values does not match enum case 'a'}}
func c5(e: E) { if case .a(let x) = e {} }
// expected-error@+1 {{binary operator '==' cannot be applied to operands of type 'E' and '_'}}
func c6(e: E) { _ = e == .a }
// expected-error@+1 {{cannot convert value of type 'Int' to expected condition type 'Bool'}}
func c7(i: Int) { if i { } }
// expected-error@+1 {{for-in loop requires 'Int' to conform to 'Sequence'}}
func c8(i: Int) { for x in i {} }
// expected-error@+1 {{cannot force unwrap value of non-optional type 'Int'}}
func c9(i: Int) { _ = i! }
// expected-error@+1 {{cannot use optional chaining on non-optional value of type 'Int'}}
func d1(i: Int) { _ = i?.description }
// expected-error@+1 {{cannot call value of non-function type 'Int'}}
func d2(i: Int) { i() }
// expected-error@+1 {{value of type 'Int' has no subscripts}}
func d3(i: Int) { _ = i[0] }
// expected-error@+1 {{cannot convert value of type 'C' to specified type 'D'}}
func d4(c: C) { let d: D = c }
// expected-error@+1 {{cannot assign to property: 'k' is a 'let' constant}}
func d5(c: C) { c.k = 2 }
// expected-error@+1 {{member 'same' cannot be used on value of type 'any Q'; consider using a generic constraint instead}}
func d6(q: any Q) { q.same(q) }
// expected-error@+1 {{member 'take' cannot be used on value of type 'any Q'; consider using a generic constraint instead}}
func d7(q: any Q) { q.take(1) }
// expected-error@+1 {{cannot convert value of type 'Int' to expected element type '(_, _)'}}
func d8() { _ = [1, 2].map { a, b in a } }
// expected-error@+1 {{contextual closure type '(_) throws -> _' expects 1 argument(s), but the closure takes 0}}
func d9() { _ = [1, 2].map { 5 } }
// expected-error@+1 {{heterogeneous collection literal could only be inferred to '[Any]'; add explicit type annotation if this is intentional}}
func e1() { let x = [1, "a"] }
// expected-error@+1 {{heterogeneous collection literal could only be inferred to '[String : Any]'; add explicit type annotation if this is intentional}}
func e2() { let x = ["a": 1, "b": "c"] }
// expected-error@+1 {{'subscript(_:)' requires that 'Int' conform to 'RangeExpression'}}
func e3(s: String) { _ = s[0] }
// expected-error@+1 {{branches have mismatching types 'Int' and 'String'}}
func e4(b: Bool) { let x = b ? 1 : "a" }
// expected-error@+1 {{non-void function should return a value}}
func e5() -> Int { return }
// expected-error@+1 {{cannot convert return expression of type 'Int' to return type '()'}}
func e6() { return 1 }
// expected-error@+1 {{a tuple pattern of 2 elements cannot match values of type '(Int, Int, Int)'}}
func e7() { let (a, b) = (1, 2, 3) }
// expected-error@+1 {{value of type '(a: Int, b: Int)' has no member 'c'}}
func e8() { let t = (a: 1, b: 2); _ = t.c }
// expected-error@+1 {{cannot assign value of type 'Int' to type 'String'}}
func e9() { var f = { (x: Int) in x }; f = { (s: String) in 1 } }
// expected-error@+1 {{cannot convert value of type '() throws -> Void' to specified type '() -> Void'}}
func f1() { let f: () -> Void = { throw CancellationError2() } }
// expected-error@+1 {{expression pattern of type 'String' cannot match values of type 'Int'}}
func f2(i: Int) { switch i { case "a": break; default: break } }
// expected-error@+1 {{integer literal '256' overflows when stored into 'UInt8'}}
func f3() { let u: UInt8 = 256 }
// expected-error@+1 {{cannot convert value of type 'String' to specified type 'Character'}}
func f4() { let c: Character = "ab" }
// expected-error@+1 {{'z' is inaccessible due to its protection level}}
func f5(p: P) { _ = p.z }
// expected-error@+1 {{static member 's' cannot be used on instance of type 'P'}}
func f6(p: P) { _ = p.s }
// expected-error@+1 {{instance member 'x' cannot be used on type 'P'}}
func f7() { _ = P.x }
// expected-error@+1 {{'any Q' cannot be constructed because it has no accessible initializers}}
func f8() { _ = Q() }
// expected-error@+1 {{constructing an object of class type 'C' with a metatype value must use a 'required' initializer}}
func f9(t: C.Type) { _ = t.init() }
// expected-error@+1 {{cannot assign to value: this is not a variable}}
func g1() { 1 = 2 }
// expected-error@+2 {{left side of mutating operator isn't mutable: 'x' is a 'let' constant}}
// expected-note@+1 {{change 'let' to 'var' to make it mutable}}
func g2() { let x = 1; x += 1 }
// expected-error@+2 {{cannot assign to value: 'i' is a 'let' constant}}
// expected-note@+1 {{change 'let' to 'var' to make it mutable}}
func g3() { for i in 0..<3 { i = 2 } }
// expected-error@+1 {{cannot use mutating member on immutable value: 'a' is a 'let' constant}}
func g4(a: [Int]) { a.append(1) }
// expected-error@+1 {{cannot convert value of type '[Int]' to specified type '[String]'}}
func g5(a: [Int]) { let s: [String] = a }
// expected-error@+2 {{invalid redeclaration of 'x'}}
// expected-note@+1 {{'x' previously declared here}}
func g6() { let x = 1; let x = 2 }
// expected-error@+1 {{cannot find 'y' in scope}}
func g7() { print(y); let y = 1 }
// expected-error@+1 {{cannot convert value of type 'Int' to type 'String' in coercion}}
func g8(i: Int) { _ = i as String }
// expected-error@+1 {{initializer for conditional binding must have Optional type, not 'Int'}}
func g9(i: Int) { if let x = i {} }
// expected-error@+2 {{adjacent operators are in non-associative precedence group 'ComparisonPrecedence'}}
// expected-error@+1 {{binary operator '<' cannot be applied to operands of type 'Bool' and 'Int'}}
func h1() { _ = 1 < 2 < 3 }
// expected-error@+1 {{thrown expression type 'Int' cannot be converted to error type 'any Error'}}
func h2() { throw 1 }
// expected-error@+1 {{cannot find operator '++' in scope}}
func h3() { var i = 0; i++ }
// expected-error@+1 {{the branches have mismatching types}}
func h4() { let x = if true { 1 } else { "a" } }
// expected-error@+1 {{cannot convert return expression of type 'Int' to return type 'String'}}
func h5() { _ = [1].map { (x: Int) -> String in x } }
func h6() { _ = [1].map { x in
// expected-error@+1 {{cannot convert value of type 'Int' to specified type 'String'}}
  let y: String = x
  return y } }
// expected-error@+2 {{expected member name or initializer call after type name}}
// expected-note@+1 {{use '.self' to refer to the type itself}}
func h7() { let t = Int }
// expected-error@+1 {{'break' is only allowed inside a loop or a switch}}
func h8() { break }
// expected-error@+1 {{cannot assign through subscript: 'd' is a 'let' constant}}
func h9(d: [String: Int]) { d["a"] = 1 }
// expected-error@+2 {{value of optional type 'Int?' must be unwrapped to a value of type 'Int'}}
// expected-note@+1 {{use '??' to provide a default when it is 'nil', or '!' to stop if it is}}
func i1(d: [String: Int]) { let n: Int = d["a"] }
// expected-error@+1 {{binary operator '+=' cannot be applied to operands of type 'String' and 'Int'}}
func i2() { var s = "a"; s += 1 }
// expected-error@+1 {{missing argument for parameter 'y' in call}}
func i3() { _ = P(x: 1) }
// expected-error@+1 {{no 'init' takes arguments of type '(m: Int)'}}
func i4() { _ = C(m: 1) }
// expected-error@+1 {{binary operator '==' cannot be applied to two 'C' operands}}
func i5(c: C) { _ = c == c }
// expected-error@+2 {{invalid redeclaration of 'l'}}
// expected-note@+1 {{'l' previously declared here}}
func i6() { func l(_ x: Int) {}; func l(_ y: Int) {} }
// expected-error@+1 {{cannot convert value of type 'Int?' to expected condition type 'Bool'}}
func i7(o: Int?) { if o { } }
// expected-error@+1 {{'Set' requires that '() -> _' conform to 'Hashable'}}
func i8() { let x: Set = [{ 1 }] }
// expected-error@+1 {{contextual closure type '(Int) -> Int' expects 1 argument(s), but the closure takes 2}}
func i9() { let _: (Int) -> Int = { $1 } }
// expected-error@+1 {{binary operator '+' cannot be applied to operands of type 'Any' and 'Int'}}
func j1(a: Any) { _ = a + 1 }
// expected-error@+1 {{cannot convert value of type 'Any' to specified type 'Int'}}
func j2(a: Any) { let i: Int = a }
// expected-error@+1 {{'weak' needs a reference to a class, but found 'Int'}}
func j3() { weak var w: Int? = 1 }
// expected-error@+1 {{binary operator '===' cannot be applied to two 'Int' operands}}
func j4(i: Int) { _ = i === i }
// expected-error@+2 {{binary operator '*' cannot be applied to operands of type 'String' and 'Int'}}
// expected-note@+1 {{the result would have to be of type 'String'}}
func j5() { _ = "a" * 2 }
// expected-error@+1 {{every pattern of a case must bind the same names, with the same types}}
func j6(e: E) { switch e { case .b(let v), .a: break; default: break } }
// expected-error@+1 {{'nil' cannot be used as a value of non-optional type 'Int'}}
func j7() { var x = 1; x = nil }
// expected-error@+1 {{cannot find 'undefined' in scope}}
func j8() { _ = "\(undefined)" }
// expected-error@+1 {{cannot infer the type of this expression; add a type annotation}}
func j9() { let f = { x in x } }
// expected-error@+1 {{binary operator '==' cannot be applied to operands of type '(Int, Int)' and '(Int, String)'}}
func k1() { _ = (1, 2) == (1, "a") }
// expected-error@+1 {{value of type 'Int' has no member 'foo'}}
func k2(a: [Int]) { _ = a.map { $0.foo } }
// expected-error@+1 {{cannot convert value of type 'Int' to closure result type 'Bool'}}
func k3(a: [Int]) { _ = a.filter { $0 + 1 } }
// expected-error@+1 {{cannot convert value of type 'String' to expected argument type 'Int'}}
func k4(a: [Int]) { _ = a.reduce("") { $0 + $1 } }
// expected-error@+1 {{cannot convert value of type 'String?' to type 'Int' in coercion}}
func k5(i: Int) { _ = i as? String as Int }
// expected-error@+1 {{cannot convert value of type 'Double' to specified type 'Float'}}
func k6() { let d: Double = 1; let f: Float = d }
// expected-error@+1 {{expected module member name after module name}}
func k7() { _ = Swift }
// expected-error@+1 {{a tuple pattern of 3 elements cannot match values of type '(Int, Int)'}}
func k8(t: (Int, Int)) { for (a, b, c) in [t] {} }
// expected-error@+1 {{cannot assign to value: 'x' is a 'let' constant}}
func k9(x: Int) { x = 2 }
func l1() { _ = E.b }
// expected-error@+1 {{argument passed to call that takes no arguments}}
func l2() { _ = E.a(1) }
// expected-error@+1 {{cannot convert value of type '(Int) -> E' to expected type 'E'}}
func l3() { let e: E = .b }
// expected-error@+1 {{unary operator '-' cannot be applied to an operand of type 'UInt'}}
func l4(x: UInt) { _ = -x }
// expected-error@+2 {{binary operator '%' cannot be applied to operands of type 'Double' and 'Int'}}
// expected-note@+1 {{the result would have to be of type 'Double'}}
func l5() { _ = 5.0 % 2 }
// expected-error@+1 {{'return' cannot transfer control out of a defer statement}}
func l6() { defer { return } }
// expected-error@+1 {{cannot assign to value: this is not a variable}}
func l7(c: C) { c.f = {} }
// expected-error@+1 {{value of type 'P' has no member 'nothing'}}
func l8() { let k = \P.nothing }
// expected-error@+1 {{cannot find label 'inner' in scope}}
func l9() { outer: for _ in 0..<1 { continue inner } }
