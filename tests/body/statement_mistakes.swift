// Mistakes in statements, patterns, initialisers and rarer expressions.
// RUN: %apus -typecheck -verify -suppress-warnings %s
protocol Shape {}
struct Dot: Shape { subscript(_: () -> Int) -> Int { 0 } }
struct Line: Shape {}
enum Pair { case two(a: Int, b: Int), none }
@resultBuilder enum Only { static func buildBlock(_ parts: Int...) -> Int { 0 } }
precedencegroup Odd {}
infix operator <>: Odd
func <> (a: Int, b: Int) -> Int { a }

// expected-error@+1 {{'opaque1(_:)' must hide one type behind 'some', but returns both 'Dot' and 'Line'}}
func opaque1(_ flag: Bool) -> some Shape { if flag { return Dot() }; return Line() }
// expected-error@+1 {{the opaque type requires that 'String == Int'}}
func opaque2() -> some Collection<Int> { ["a"] as [String] }
// expected-error@+1 {{type annotation missing in pattern}}
func binding() { var untyped }
// expected-error@+1 {{this needs the result builder 'Only' to have a 'buildOptional' method}}
@Only func built1() -> Int { if Bool.random() { 1 } }
// expected-error@+1 {{this statement cannot be used with the result builder 'Only'}}
@Only func built2() -> Int { while true {} }
// expected-error@+1 {{an 'if' or 'switch' used as a value must cover every case, with one expression in each branch}}
func value() { let x = if Bool.random() { 1 } }
// expected-error@+3 {{neither of 'AssignmentPrecedence' and 'Odd' binds tighter than the other; add parentheses}}
// expected-error@+2 {{no '<>' takes operands of type '()' and 'Int'}}
// expected-error@+1 {{neither of 'Odd' and 'AdditionPrecedence' binds tighter than the other; add parentheses}}
func unordered() { _ = 1 <> 2 + 3 }

class Base {
  init(a: Int) {}
  init?(b: Int) {}
  convenience init() { self.init(a: 0) }
  // expected-error@+1 {{'init(b:)' can fail, and this initializer cannot; make it 'init?', or add '!' to the call}}
  convenience init(c: Int) { self.init(b: c) }
  // expected-error@+1 {{an initializer of the class 'Base' that calls 'self.init' has to be marked 'convenience'}}
  init(d: Int) { self.init(a: d) }
  // expected-error@+1 {{an initializer returns no value, or 'nil' to fail}}
  init(e: Int) { return 1 }
  // expected-error@+1 {{this initializer cannot fail; make it 'init?' to return 'nil'}}
  init(f: Int) { return nil }
  // expected-error@+1 {{'init' can only be called on a type, or on 'self' or 'super' in an initializer}}
  func again() { self.init(a: 1) }
  // expected-error@+1 {{there is no superclass here for 'super' to mean}}
  func parent() { super.again() }
}
class Derived: Base {
  // expected-error@+1 {{'super.init' needs one of the designated initializers of 'Base', and this is a convenience one}}
  init(g: Int) { super.init() }
  // expected-error@+1 {{a convenience initializer of 'Derived' calls 'self.init', not 'super.init'}}
  convenience init(h: Int) { super.init(a: h) }
  // expected-error@+1 {{expected '.' or '[' after 'super'}}
  func alone() { _ = super }
}

// expected-error@+1 {{a key path's subscript needs 'Hashable' arguments, and '() -> Int' is not}}
func path1() { _ = \Dot.[{ 1 }] }
// expected-error@+1 {{expected a type or '.' after the backslash of a key path}}
func path2(n: Int) { _ = \n.magnitude }
// expected-error@+1 {{nothing says where this key path starts; write the type after the backslash}}
func path3() { _ = \.self }
// expected-error@+1 {{a pattern cannot bind a variable inside an expression}}
func pattern1(n: Int) { if case let x + 1 = n {} }
// expected-error@+1 {{a pattern with '?' matches an optional, and 'Int' is not one}}
func pattern2(n: Int) { if case let x? = n {} }
// expected-error@+1 {{expected the label 'b' in this pattern, but found 'c'}}
func pattern3(p: Pair) { if case .two(a: _, c: _) = p {} }
// expected-error@+1 {{'&' belongs only before an argument of a call}}
func ampersand() { var n = 1; let m = &n }
// expected-error@+1 {{expected a type beside '->'}}
func arrow() { _ = [(1) -> Int]() }
// expected-error@+1 {{module 'Swift' has no member named 'nothing'}}
func module() { _ = Swift.nothing }
// expected-error@+1 {{'_' has no value; it only discards one, in a pattern or an assignment}}
func discard() { print(_) }

// expected-error@+1 {{'continue' can only name a loop or a 'do'}}
func jump1() { here: if Bool.random() { continue here } }
// expected-error@+1 {{there is no loop here to 'continue'}}
func jump2() { continue }
// expected-error@+1 {{there is no 'switch' here to fall through}}
func jump3() { fallthrough }
// expected-error@+1 {{there is no later case for this 'fallthrough' to enter}}
func jump4(n: Int) { switch n { default: fallthrough } }
// expected-error@+1 {{the next case binds 'x', and this one gives it no value}}
func jump5(n: Int?) { switch n { case nil: fallthrough; case let x?: print(x) } }
// expected-error@+1 {{'yield' takes a value in '_read', and a place marked with '&' in '_modify'}}
var shown: Int { _read { var n = 1; yield &n } }
// expected-error@+1 {{there is no function here to return from}}
return

func nothing() {}
// expected-error@+1 {{expected no arguments in this call}}
func call1() { nothing(1, 2) }
func same<A: Sequence, B: Sequence>(_ a: A, _ b: B) where A.Element == B.Element {}
// expected-error@+1 {{expected a value of type 'Int', but found 'Character'}}
func call2(a: Set<Int>, b: String) { same(a, b) }
func object<T: AnyObject>(_: T) {}
// expected-error@+1 {{'object(_:)' requires that 'Dot' be a class type}}
func call3() { object(Dot()) }
// expected-error@+1 {{ambiguous use of operator '+'; add a type annotation}}
func call4() { let f = { $0 + $1 } }
protocol Making { static func make() }
// expected-error@+1 {{member 'make' cannot be used on '(any Making).Type'}}
func call5() { Making.make() }
// expected-error@+1 {{expected a default value of type 'Int', but found 'String'}}
func call6(n: Int = "one") {}
struct Row<each T> { init(_: repeat each T) {} }
func paired<each A, each B>(_: Row<repeat each A>, _: Row<repeat each B>) -> (repeat (each A, each B)) { fatalError() }
// expected-error@+1 {{this requires that its parameter packs have the same length}}
func call7(a: Row<Int>, b: Row<Int, Int>) { _ = paired(a, b) }

// expected-error@+1 {{converting the elements of a tuple that holds a pack among others is not supported yet}}
func pack1<each T>(_ t: (Int, repeat each T)) -> (Int?, repeat (each T)?) { t }
// expected-error@+1 {{nothing says which type '.missing' is a member of}}
func lone1() async { try? await .missing(0) }
// expected-error@+1 {{type 'Any' has no member 'self'}}
func lone2() { print(.self) }

// An error hides no other in the same body.
enum Side { case left, right }
func risky() throws {}
// expected-note@+1 {{mark 'callback' '@escaping' to let it outlive the call}}
func several(side: Side, callback: () -> Void) {
  // expected-error@+1 {{expected a value of the declared type 'Int', but found 'String'}}
  let number: Int = "one"
  // expected-error@+1 {{cannot find 'missing' in scope}}
  if missing {
    // expected-error@+1 {{this call can throw, but it has no 'try', and nothing catches its error}}
    risky()
  }
  // expected-error@+2 {{switch must be exhaustive}}
  // expected-note@+1 {{add missing case: '.right'}}
  switch side { case .left: break }
  // expected-error@+1 {{non-escaping parameter 'callback' is passed where an '@escaping' function is needed}}
  let kept: Any = callback
}
