// Mistakes in expressions and statements, each reported once, on its own line.
// RUN: %apus -typecheck -verify -suppress-warnings %s
// expected-note@+2 {{declare it with 'var' to let it change}}
// expected-note@+1 {{'z' declared here}}
struct P { var x: Int; let y: Int; private var z = 0; static var s = 1; mutating func m() {}; func n(a: Int, b: Int = 0) {}; var g: Int { 1 }; init(x: Int, y: Int) { self.x = x; self.y = y } }
// expected-note@+1 {{declare it with 'var' to let it change}}
class C { var v = 0; let k = 1; func f() {}; init() {}; init(n: Int) {} }
class D: C {}
protocol Q { associatedtype A; func take(_ a: A); func same(_ o: Self); var a: A { get } }
enum E { case a, b(Int), c(x: Int, y: Int) }
func io(_ x: inout Int) {}
func gen<T: Hashable>(_ x: T) {}
func mk<T>() -> T { fatalError() }
// expected-error@+2 {{expected a value of the declared type 'Int', but found 'Double'}}
// expected-note@+1 {{convert it with 'Int(...)'}}
func a1() { let x: Int = 1.5 }
// expected-error@+2 {{no '+' takes operands of type 'Int' and 'Double'}}
// expected-note@+1 {{numbers are never converted implicitly; convert one side with 'Int(...)' or 'Double(...)'}}
func a2(i: Int, d: Double) { _ = i + d }
// expected-error@+3 {{expected 'Int', but found the optional 'Int?'}}
// expected-note@+2 {{add '??' and a value to use instead of 'nil'}}
// expected-note@+1 {{force-unwrap using '!' to stop the program if it is 'nil'}}
func a3(o: Int?) { _ = o + 1 }
// expected-error@+3 {{'x' is a member of 'P', so this 'P?' has to be unwrapped first}}
// expected-note@+2 {{chain the optional using '?' to skip the access when it is 'nil'}}
// expected-note@+1 {{force-unwrap using '!' to stop the program if it is 'nil'}}
func a4(o: P?) { _ = o.x }
// expected-error@+1 {{cannot assign to property: 'p' is a 'let' constant}}
func a5(p: P) { p.x = 1 }
// expected-error@+1 {{cannot assign to property: 'y' is a 'let' constant}}
func a6() { var p = P(x: 1, y: 2); p.y = 1 }
// expected-error@+1 {{a mutating method needs a value that can change: 'p' is a 'let' constant}}
func a7(p: P) { p.m() }
// expected-error@+1 {{cannot assign to property: 'g' is a get-only property}}
func a8() { var p = P(x: 1, y: 2); p.g = 1 }
// expected-error@+1 {{missing argument label 'a:' in call}}
func a9(p: P) { p.n(1) }
// expected-error@+1 {{argument 'a' must precede argument 'b'}}
func b1(p: P) { p.n(b: 1, a: 2) }
// expected-error@+1 {{this call gives nothing for the parameter 'a'}}
func b2(p: P) { p.n() }
// expected-error@+1 {{incorrect argument label in call (have 'a:c:', expected 'a:b:')}}
func b3(p: P) { p.n(a: 1, c: 2) }
// expected-error@+1 {{this 'Int' is passed 'inout', so it needs an '&'}}
func b4() { var i = 0; io(i) }
// expected-error@+2 {{an 'inout' argument has to be able to change: 'i' is a 'let' constant}}
// expected-note@+1 {{declare it with 'var' to let it change}}
func b5() { let i = 0; io(&i) }
// expected-error@+1 {{the parameter of type 'Any' is not 'inout'; remove the '&'}}
func b6() { var i = 0; print(&i) }
// expected-error@+1 {{'gen(_:)' requires that '() -> _' conform to 'Hashable'}}
func b7() { gen({ 1 }) }
// expected-error@+1 {{generic parameter 'T' of 'mk()' could not be inferred}}
func b8() { let x = mk() }
// expected-error@+1 {{nothing says what this empty collection holds; give it a type}}
func b9() { let x = [] }
// expected-error@+1 {{'nil' requires a contextual type}}
func c1() { let x = nil }
// expected-error@+1 {{nothing says which type '.a' is a member of}}
func c2() { let x = .a }
// expected-error@+1 {{type 'E' has no member 'd'}}
func c3(e: E) { switch e { case .d: break; default: break } }
// expected-error@+1 {{a tuple pattern of 2 elements cannot match values of type 'Int'}}
func c4(e: E) { if case .b(let x, let y) = e {} }
// expected-error@+1 {{the case 'a' holds no values for this pattern to match}}
func c5(e: E) { if case .a(let x) = e {} }
// expected-error@+2 {{no '==' takes two operands of type 'E'}}
// expected-note@+1 {{'E' does not conform to 'Equatable'}}
func c6(e: E) { _ = e == .a }
// expected-error@+2 {{expected a condition of type 'Bool', but found 'Int'}}
// expected-note@+1 {{test for '!= 0' instead}}
func c7(i: Int) { if i { } }
// expected-error@+1 {{a 'for' loop needs a type that conforms to 'Sequence', and 'Int' does not}}
func c8(i: Int) { for x in i {} }
// expected-error@+1 {{'!' unwraps an optional, and 'Int' is not one}}
func c9(i: Int) { _ = i! }
// expected-error@+1 {{'?' looks inside an optional, and 'Int' is not one}}
func d1(i: Int) { _ = i?.description }
// expected-error@+1 {{expected a function to call, but found 'Int'}}
func d2(i: Int) { i() }
// expected-error@+1 {{'Int' has no subscript to use here}}
func d3(i: Int) { _ = i[0] }
// expected-error@+2 {{expected a value of the declared type 'D', but found 'C'}}
// expected-note@+1 {{use 'as! D' if it always is one, or 'as?' to find out}}
func d4(c: C) { let d: D = c }
// expected-error@+1 {{cannot assign to property: 'k' is a 'let' constant}}
func d5(c: C) { c.k = 2 }
// expected-error@+1 {{'same' depends on a type that 'any Q' hides; make the function generic, or use 'some'}}
func d6(q: any Q) { q.same(q) }
// expected-error@+1 {{'take' depends on a type that 'any Q' hides; make the function generic, or use 'some'}}
func d7(q: any Q) { q.take(1) }
// expected-error@+1 {{expected an element of type '(_, _)', but found 'Int'}}
func d8() { _ = [1, 2].map { a, b in a } }
// expected-error@+1 {{expected a closure of type '(_) throws -> _', with 1 parameter, but this has 0}}
func d9() { _ = [1, 2].map { 5 } }
// expected-error@+1 {{these elements have no common type; write 'as [Any]' if that is meant}}
func e1() { let x = [1, "a"] }
// expected-error@+1 {{these elements have no common type; write 'as [String : Any]' if that is meant}}
func e2() { let x = ["a": 1, "b": "c"] }
// expected-error@+2 {{expected an argument of type 'String.Index', but found 'Int'}}
// expected-note@+1 {{this collection's positions are not integers; use 'index(_:offsetBy:)' from its 'startIndex'}}
func e3(s: String) { _ = s[0] }
// expected-error@+1 {{branches have mismatching types 'Int' and 'String'}}
func e4(b: Bool) { let x = b ? 1 : "a" }
// expected-error@+1 {{this function has a result, so 'return' needs a value}}
func e5() -> Int { return }
// expected-error@+2 {{this function returns nothing, but a value is returned here}}
// expected-note@+1 {{did you mean to add the return type '-> Int'?}}
func e6() { return 1 }
// expected-error@+1 {{a tuple pattern of 2 elements cannot match values of type '(Int, Int, Int)'}}
func e7() { let (a, b) = (1, 2, 3) }
// expected-error@+1 {{value of type '(a: Int, b: Int)' has no member 'c'}}
func e8() { let t = (a: 1, b: 2); _ = t.c }
// expected-error@+1 {{expected a value of type '(Int) -> Int' to assign, but found '(String) -> Int'}}
func e9() { var f = { (x: Int) in x }; f = { (s: String) in 1 } }
// expected-error@+2 {{expected a value of the declared type '() -> Void', but found '() throws -> Void'}}
// expected-note@+1 {{this function can throw, and the one that is expected cannot}}
func f1(error: Error) { let f: () -> Void = { throw error } }
// expected-error@+1 {{a pattern of type 'String' cannot be matched against 'Int'}}
func f2(i: Int) { switch i { case "a": break; default: break } }
// expected-error@+1 {{integer literal '256' overflows when stored into 'UInt8'}}
func f3() { let u: UInt8 = 256 }
// expected-error@+1 {{expected a value of the declared type 'Character', but found 'String'}}
func f4() { let c: Character = "ab" }
// expected-error@+1 {{'z' is inaccessible due to its protection level}}
func f5(p: P) { _ = p.z }
// expected-error@+1 {{'s' is static; use it on the type 'P' rather than on a value}}
func f6(p: P) { _ = p.s }
// expected-error@+1 {{'x' belongs to each value of 'P', not to the type itself}}
func f7() { _ = P.x }
// expected-error@+1 {{'any Q' has no initializer that can be used here}}
func f8() { _ = Q() }
// expected-error@+1 {{this may be a subclass of 'C', so the initializer has to be 'required'}}
func f9(t: C.Type) { _ = t.init() }
// expected-error@+1 {{cannot assign to value: this is not a variable}}
func g1() { 1 = 2 }
// expected-error@+2 {{this operator changes its left operand: 'x' is a 'let' constant}}
// expected-note@+1 {{declare it with 'var' to let it change}}
func g2() { let x = 1; x += 1 }
// expected-error@+2 {{cannot assign to value: 'i' is a 'let' constant}}
// expected-note@+1 {{declare it with 'var' to let it change}}
func g3() { for i in 0..<3 { i = 2 } }
// expected-error@+1 {{a mutating method needs a value that can change: 'a' is a 'let' constant}}
func g4(a: [Int]) { a.append(1) }
// expected-error@+1 {{expected a value of the declared type '[String]', but found '[Int]'}}
func g5(a: [Int]) { let s: [String] = a }
// expected-error@+2 {{invalid redeclaration of 'x'}}
// expected-note@+1 {{'x' previously declared here}}
func g6() { let x = 1; let x = 2 }
// expected-error@+2 {{'y' is used here, but is not declared until later}}
// expected-note@+1 {{'y' declared here}}
func g7() { print(y); let y = 1 }
// expected-error@+1 {{'as' cannot turn 'Int' into 'String'}}
func g8(i: Int) { _ = i as String }
// expected-error@+1 {{expected an optional to unwrap, but found 'Int'}}
func g9(i: Int) { if let x = i {} }
// expected-error@+2 {{no '<' takes operands of type 'Bool' and 'Int'}}
// expected-error@+1 {{operators in 'ComparisonPrecedence' cannot be chained; add parentheses}}
func h1() { _ = 1 < 2 < 3 }
// expected-error@+1 {{expected an error of type 'any Error' to throw, but found 'Int'}}
func h2() { throw 1 }
// expected-error@+1 {{cannot find operator '++' in scope; did you mean '+= 1'?}}
func h3() { var i = 0; i++ }
// expected-error@+1 {{branches have mismatching types 'Int' and 'String'}}
func h4() { let x = if true { 1 } else { "a" } }
// expected-error@+1 {{expected a result of type 'String', but found 'Int'}}
func h5() { _ = [1].map { (x: Int) -> String in x } }
func h6() { _ = [1].map { x in
  // expected-error@+1 {{expected a value of the declared type 'String', but found 'Int'}}
  let y: String = x
  return y } }
// expected-error@+2 {{a type is not a value by itself; call it, or name one of its members}}
// expected-note@+1 {{use '.self' to refer to the type itself}}
func h7() { let t = Int }
// expected-error@+1 {{there is no loop or 'switch' here for 'break' to leave}}
func h8() { break }
// expected-error@+1 {{cannot assign through subscript: 'd' is a 'let' constant}}
func h9(d: [String: Int]) { d["a"] = 1 }
// expected-error@+3 {{expected 'Int', but found the optional 'Int?'}}
// expected-note@+2 {{add '??' and a value to use instead of 'nil'}}
// expected-note@+1 {{force-unwrap using '!' to stop the program if it is 'nil'}}
func i1(d: [String: Int]) { let n: Int = d["a"] }
// expected-error@+1 {{no '+=' takes operands of type 'String' and 'Int'}}
func i2() { var s = "a"; s += 1 }
// expected-error@+1 {{this call gives nothing for the parameter 'y'}}
func i3() { _ = P(x: 1) }
// expected-error@+1 {{incorrect argument label in call (have 'm:', expected 'n:')}}
func i4() { _ = C(m: 1) }
// expected-error@+2 {{no '==' takes two operands of type 'C'}}
// expected-note@+1 {{'C' does not conform to 'Equatable'}}
func i5(c: C) { _ = c == c }
// expected-error@+2 {{invalid redeclaration of 'l'}}
// expected-note@+1 {{'l' previously declared here}}
func i6() { func l(_ x: Int) {}; func l(_ y: Int) {} }
// expected-error@+2 {{expected a condition of type 'Bool', but found 'Int?'}}
// expected-note@+1 {{test for '!= nil' instead}}
func i7(o: Int?) { if o { } }
// expected-error@+1 {{'Set' requires that '() -> _' conform to 'Hashable'}}
func i8() { let x: Set = [{ 1 }] }
// expected-error@+1 {{expected a closure of type '(Int) -> Int', with 1 parameter, but this has 2}}
func i9() { let _: (Int) -> Int = { $1 } }
// expected-error@+1 {{no '+' takes operands of type 'Any' and 'Int'}}
func j1(a: Any) { _ = a + 1 }
// expected-error@+2 {{expected a value of the declared type 'Int', but found 'Any'}}
// expected-note@+1 {{use 'as! Int' if it always is one, or 'as?' to find out}}
func j2(a: Any) { let i: Int = a }
// expected-error@+1 {{'weak' needs a reference to a class, but found 'Int'}}
func j3() { weak var w: Int? = 1 }
// expected-error@+1 {{no '===' takes two operands of type 'Int'}}
func j4(i: Int) { _ = i === i }
// expected-error@+2 {{no '*' takes operands of type 'String' and 'Int'}}
// expected-note@+1 {{the result would have to be of type 'String'}}
func j5() { _ = "a" * 2 }
// expected-error@+1 {{every pattern of a case must bind the same names, with the same types}}
func j6(e: E) { switch e { case .b(let v), .a: break; default: break } }
// expected-error@+1 {{'nil' cannot be used as a value of non-optional type 'Int'}}
func j7() { var x = 1; x = nil }
// expected-error@+1 {{cannot find 'undefined' in scope}}
func j8() { _ = "\(undefined)" }
// expected-error@+1 {{cannot infer the type of this closure; add a type annotation}}
func j9() { let f = { x in x } }
// expected-error@+1 {{no '==' takes operands of type '(Int, Int)' and '(Int, String)'}}
func k1() { _ = (1, 2) == (1, "a") }
// expected-error@+1 {{value of type 'Int' has no member 'foo'}}
func k2(a: [Int]) { _ = a.map { $0.foo } }
// expected-error@+1 {{expected the closure to give 'Bool', but found 'Int'}}
func k3(a: [Int]) { _ = a.filter { $0 + 1 } }
// expected-error@+1 {{expected an argument of type 'String', but found 'Int'}}
func k4(a: [Int]) { _ = a.reduce("") { $0 + $1 } }
// expected-error@+1 {{'as' cannot turn 'String?' into 'Int'}}
func k5(i: Int) { _ = i as? String as Int }
// expected-error@+2 {{expected a value of the declared type 'Float', but found 'Double'}}
// expected-note@+1 {{convert it with 'Float(...)'}}
func k6() { let d: Double = 1; let f: Float = d }
// expected-error@+1 {{this names a module, which is not a value; add '.' and one of its members}}
func k7() { _ = Swift }
// expected-error@+1 {{a tuple pattern of 3 elements cannot match values of type '(Int, Int)'}}
func k8(t: (Int, Int)) { for (a, b, c) in [t] {} }
// expected-error@+1 {{cannot assign to value: 'x' is a 'let' constant}}
func k9(x: Int) { x = 2 }
func l1() { _ = E.b }
// expected-error@+1 {{the case 'a' holds no values, so it takes no arguments}}
func l2() { _ = E.a(1) }
// expected-error@+2 {{expected a value of type 'E', but found '(Int) -> E'}}
// expected-note@+1 {{this is a function; calling it would give the value that is needed}}
func l3() { let e: E = .b }
// expected-error@+1 {{no '-' takes one operand of type 'UInt'}}
func l4(x: UInt) { _ = -x }
// expected-error@+2 {{no '%' takes operands of type 'Double' and 'Int'}}
// expected-note@+1 {{for floating-point numbers, use 'truncatingRemainder(dividingBy:)'}}
func l5() { _ = 5.0 % 2 }
// expected-error@+1 {{'return' cannot leave a 'defer'}}
func l6() { defer { return } }
// expected-error@+1 {{cannot assign to value: this is not a variable}}
func l7(c: C) { c.f = {} }
// expected-error@+1 {{value of type 'P' has no member 'nothing'}}
func l8() { let k = \P.nothing }
// expected-error@+1 {{cannot find label 'inner' in scope}}
func l9() { outer: for _ in 0..<1 { continue inner } }
