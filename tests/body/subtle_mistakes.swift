// Mistakes that a type checker could easily let through.
// RUN: %apus -typecheck -verify -suppress-warnings %s
protocol P { var n: Int { get } }
protocol Q { associatedtype A; func take(_ a: A); static func make() -> Self }
struct S: P { var n = 0; let k = 1; mutating func bump() {}; static var z = 0; subscript(i: Int) -> Int { 0 } }
class B { var v = 0; let c = 0; func m() {}; lazy var l = 1 }
class C: B {}
enum E: Error { case a, b(Int), c(x: Int, y: String) }
func g(_ x: Int, y: Int = 0) {}
func t() throws -> Int { 0 }
// expected-error@+1 {{this 'if' gives a value only where the whole of it is assigned, returned or thrown}}
func a3() { let x = [if true { 1 } else { 2 }] }
// expected-error@+1 {{this 'if' gives a value only where the whole of it is assigned, returned or thrown}}
func a4() { g(if true { 1 } else { 2 }) }
// expected-error@+1 {{this 'switch' gives a value only where the whole of it is assigned, returned or thrown}}
func a5() { let x = 1 + switch 1 { default: 2 } }
// expected-error@+1 {{two elements of this tuple have the same label}}
func a34() { _ = (a: 1, a: 2) }
// expected-error@+1 {{'Dictionary' requires that 'S' conform to 'Hashable'}}
func a61() { let d = [S(): 1] }
// expected-error@+2 {{'y' is used here, but is not declared until later}}
// expected-note@+1 {{'y' declared here}}
func a72() { print(y); let y = 1 }
// expected-error@+1 {{invalid redeclaration of 'a'}}
func a75() { let f = { (a: Int, a: Int) in } }
// expected-error@+1 {{invalid redeclaration of 'a'}}
func a76() { if case let (a, a) = (1, 2) {} }
// expected-error@+1 {{only a reference to an object can be 'weak', and 'S' is not one}}
func a86() { let s = S(); let f = { [weak s] in } }
// expected-error@+1 {{only a reference to an object can be 'unowned', and 'Int' is not one}}
func a87() { let s = 1; let f = { [unowned s] in } }
// expected-error@+1 {{a key path leads through properties and subscripts, and 'bump()' is neither}}
func a88() { _ = \S.bump }
// expected-error@+1 {{nothing says where this key path starts; write the type after the backslash}}
func a91() { _ = \.n }
// expected-error@+1 {{an enclosing statement already has the label 'x'}}
func a93() { x: while true { x: while true {} } }
// expected-error@+2 {{expected a condition of type 'Bool', but found '()'}}
// expected-note@+1 {{'=' assigns; did you mean '=='?}}
func a98() { var a = 1; if a = 2 {} }
// expected-error@+1 {{this type is not known until run time; call '.init(...)' on it}}
func b67() { let t = B.self; _ = t() }
// expected-error@+2 {{move this 'try' to the left of the whole operation}}
// expected-error@+1 {{nothing catches what this may throw}}
func b72() { _ = 1 + try t() }
// expected-error@+1 {{a tuple needs two elements or more; remove the label}}
func b76() { _ = (a: 1) }
// expected-error@+1 {{cannot reference 'bump()' as a function value, since it changes 'self'}}
func b91() { let f = S.bump }
// expected-error@+1 {{'t' is a pack; write 'each t' inside a 'repeat'}}
func p1<each T>(_ t: repeat each T) { _ = t }
// expected-error@+1 {{this 'each' is not inside a 'repeat'}}
func p2<each T>(_ t: repeat each T) { _ = each t }
// expected-error@+1 {{a 'repeat' gives several values, so it belongs in a tuple, a call or a 'for' loop}}
func p3<each T>(_ t: repeat each T) { let x = repeat each t }
// expected-error@+1 {{'each T' and 'each U' are expanded together, but are not known to be equally long}}
func p4<each T, each U>(_ t: repeat each T, u: repeat each U) { _ = (repeat (each t, each u)) }
// expected-error@+1 {{'each' needs a pack, but found 'Int'}}
func p5(_ n: Int) { _ = (repeat each n) }
// expected-error@+1 {{this 'repeat' has no 'each', so nothing says how often it repeats}}
func p6() { _ = (repeat 1) }
// expected-error@+1 {{expected an argument of type 'Any', but found 'repeat each T'}}
func p7<each T>(_ t: repeat each T) { print(repeat each t) }
func same<each T: Hashable, each U>(_ t: repeat each T, u: repeat each U) -> (repeat (each T, each U)) { fatalError() }
// expected-error@+1 {{expected 2 values for this parameter pack, but found 1}}
func p8() { _ = same(1, 2, u: 3) }
// expected-error@+1 {{'same(_:u:)' requires that 'S' conform to 'Hashable'}}
func p9() { _ = same(S(), u: 3) }
// expected-error@+1 {{using an element of a pack while that pack is expanded again is not supported yet}}
func p10<each T>(_ t: repeat each T) { repeat [each t].forEach { x in _ = (repeat (x, each t)) } }
// expected-error@+1 {{'some' must hide one type, but each turn of this loop has its own}}
func p11<each T>(_ t: repeat each T) -> some Any { for x in repeat each t { return x }; fatalError() }
protocol Boxing { func boxed() -> Range<Int>?; func sliced() -> Slice<[Self]> }
// expected-error@+1 {{'sliced' depends on a type that 'any Boxing' hides; make the function generic, or use 'some'}}
func e1(_ p: any Boxing) { _ = p.boxed(); _ = p.sliced() }
// expected-error@+1 {{this key path names only its root; add a property, or '.self'}}
func e2() { _ = \S }
func e3(_ maybe: B?) {
  // expected-error@+3 {{'m' is a member of 'B', so this 'B?' has to be unwrapped first}}
  // expected-note@+2 {{chain the optional using '?' to skip the access when it is 'nil'}}
  // expected-note@+1 {{force-unwrap using '!' to stop the program if it is 'nil'}}
  maybe
    .m()
}
// expected-error@+1 {{nothing follows this '?', so it does nothing; remove it}}
func idle(n: Int?) { _ = n? }
// expected-error@+1 {{nothing says what the generic arguments of 'Optional' are}}
func vague() { _ = nil as _? }
// expected-error@+1 {{nothing says what the generic arguments of 'Array' are; write them after its name}}
func bare() { _ = Array() }

// expected-error@+1 {{cannot infer the type of this closure; add a type annotation}}
func nilFirst(ns: [Int]) { let _ = ns.compactMap { n in guard n > 0 else { return nil }; return n } }
func typed(_ body: () throws(E) -> Void) {}
// expected-error@+2 {{expected an argument of type '() throws(E) -> Void', but found '() throws -> Void'}}
// expected-note@+1 {{a closure throws 'any Error' unless its signature says 'throws(E)'}}
func untyped() { typed { throw E.a } }
// expected-error@+1 {{here 'min' means the member of 'Ranges', which does not fit; write 'Swift.min' for the global one}}
struct Ranges: Sequence, IteratorProtocol { func next() -> Int? { min(1, 2) } }

@resultBuilder enum Keeping {
  static func buildBlock<Part>(_ part: Part) -> Part { part }
  static func buildArray<Part>(_ parts: [Part]) -> [Part] { parts }
}
@Keeping func kept<each Item>(_ items: repeat each Item) -> Any {
  // expected-error@+1 {{'buildArray' takes one type, but each turn of this loop builds its own}}
  for item in repeat each items { item }
}
