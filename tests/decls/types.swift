// RUN: %apus -typecheck -verify %s
// Types as written, and generic requirements.
struct Opaque {}
protocol Container { associatedtype Item }

func unknown(_ x: Unheard) {}  // expected-error {{cannot find type 'Unheard' in scope}}
func unknownMember(_ x: Opaque.Inner) {}  // expected-error {{'Opaque' has no member type 'Inner'}}
func unknownInModule(_ x: Swift.Unheard) {}  // expected-error {{no type named 'Unheard' in module 'Swift'}}
func bare(_ x: Array) {}  // expected-error {{'Array' needs its generic arguments here}}
func tooFew(_ x: Dictionary<Int>) {}  // expected-error {{generic type 'Dictionary' specialized with too few type}}
func notGeneric(_ x: Int<Int>) {}  // expected-error {{cannot specialize non-generic type 'Int'}}
func unhashable(_ x: [Opaque: Int]) {}  // expected-error {{type 'Opaque' does not conform to protocol 'Hashable'}}
func inferred<T>(_ x: Set<T>) -> [T: Int] { [:] }
func nestedForce(_ x: [Int!]) {}  // expected-error {{using '!' is not allowed here}}
func placeholder(_ x: [_]) {}  // expected-error {{type placeholder not allowed here}}
func anyConcrete(_ x: any Int) {}  // expected-error {{'any' has no effect on concrete type 'Int'}}
func composed(_ x: any Container & Int) {}  // expected-error {{'&' joins protocols and classes, but found 'Int'}}
func noPrimary(_ x: any Container<Int>) {}  // expected-error {{'Container' takes no arguments, since none of its associated types is primary}}
func throughExistential(_ x: Container.Item) {}  // expected-error {{'Item' differs from one 'any Container' to another; name it through a concrete type or a generic parameter}}
func repeatedLabel(_ x: (a: Int, a: Int)) {}  // expected-error {{this tuple has the same label twice}}
func outsideType() -> Self {}  // expected-error {{'Self' means nothing outside a type or extension}}

typealias Loop = [Loop]  // expected-error {{type alias 'Loop' references itself}}
typealias List = Array
let list: List<Int> = []

struct Holder<T> {
  var members: Set<T>  // expected-error {{type 'T' does not conform to protocol 'Hashable'}}
  var callback: @escaping () -> Void  // expected-error {{'@escaping' is only for a parameter's type}}
}

func unused<T>() {}  // expected-error {{nothing in the signature mentions 'T', so no call could infer it}}
func onlyItsMember<T: Container>(_ x: T.Item) {}  // expected-error {{nothing in the signature mentions 'T', so no call could infer it}}
func notAProtocol<T: Int>(_ x: T) {}  // expected-error {{expected a protocol or a class to constrain 'T', but found 'Int'}}
func noSuchMember<T>(_ x: T) where T.Item == Int {}  // expected-error {{'T' has no member type 'Item'}}
func conflicting<T: Container>(_ x: T) where T.Item == Int, T.Item == String {}  // expected-error {{'T.Item == String' contradicts the other requirements on 'T.Item'}}

struct Plain {
  func constrained() where Self: Equatable {}  // expected-error {{this instance method is not generic, so 'where' has nothing to constrain}}
}
