// RUN: %apus -typecheck -verify %s
// Types as written, and generic requirements.
struct Opaque {}
protocol Container { associatedtype Item }

func unknown(_ x: Unheard) {}  // expected-error {{cannot find type 'Unheard' in scope}}
func unknownMember(_ x: Opaque.Inner) {}  // expected-error {{'Inner' is not a member type of 'Opaque'}}
func unknownInModule(_ x: Swift.Unheard) {}  // expected-error {{no type named 'Unheard' in module 'Swift'}}
func bare(_ x: Array) {}  // expected-error {{reference to generic type 'Array' requires arguments in <...>}}
func tooFew(_ x: Dictionary<Int>) {}  // expected-error {{generic type 'Dictionary' specialized with too few type}}
func notGeneric(_ x: Int<Int>) {}  // expected-error {{cannot specialize non-generic type 'Int'}}
func unhashable(_ x: [Opaque: Int]) {}  // expected-error {{type 'Opaque' does not conform to protocol 'Hashable'}}
func inferred<T>(_ x: Set<T>) -> [T: Int] { [:] }
func nestedForce(_ x: [Int!]) {}  // expected-error {{using '!' is not allowed here}}
func placeholder(_ x: [_]) {}  // expected-error {{type placeholder not allowed here}}
func anyConcrete(_ x: any Int) {}  // expected-error {{'any' has no effect on concrete type 'Int'}}
func composed(_ x: any Container & Int) {}  // expected-error {{non-protocol, non-class type 'Int' cannot be used}}
func noPrimary(_ x: any Container<Int>) {}  // expected-error {{protocol 'Container' does not have primary}}
func throughExistential(_ x: Container.Item) {}  // expected-error {{cannot access associated type 'Item' from}}
func repeatedLabel(_ x: (a: Int, a: Int)) {}  // expected-error {{cannot create a tuple with a duplicate element}}
func outsideType() -> Self {}  // expected-error {{cannot find type 'Self' in scope}}

typealias Loop = [Loop]  // expected-error {{type alias 'Loop' references itself}}
typealias List = Array
let list: List<Int> = []

struct Holder<T> {
  var members: Set<T>  // expected-error {{type 'T' does not conform to protocol 'Hashable'}}
  var callback: @escaping () -> Void  // expected-error {{@escaping attribute may only be used in function}}
}

func unused<T>() {}  // expected-error {{generic parameter 'T' is not used in function signature}}
func onlyItsMember<T: Container>(_ x: T.Item) {}  // expected-error {{generic parameter 'T' is not used in}}
func notAProtocol<T: Int>(_ x: T) {}  // expected-error {{type 'T' constrained to non-protocol, non-class type}}
func noSuchMember<T>(_ x: T) where T.Item == Int {}  // expected-error {{'Item' is not a member type of 'T'}}
func conflicting<T: Container>(_ x: T) where T.Item == Int, T.Item == String {}  // expected-error {{no type for 'T.Item' can satisfy}}

struct Plain {
  func constrained() where Self: Equatable {}  // expected-error {{'where' clause cannot be applied to a}}
}
