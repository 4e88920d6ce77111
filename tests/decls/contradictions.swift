// RUN: %apus -typecheck -verify -parse-as-library %s
// Requirements that no type could meet, and generic arguments that fail one.

protocol Counted: Collection where Element == Int {}
// expected-error@+1 {{'Self.Element == String' contradicts the other requirements on 'Self.Element'}}
protocol Worded: Counted where Element == String {}
protocol Source<Item> { associatedtype Item: Numeric }
// expected-error@+1 {{'some Source.Item : Numeric' contradicts the other requirements on 'some Source.Item'}}
func sum(_ source: some Source<String>) {}
// expected-error@+1 {{'C.Index : Comparable' contradicts the other requirements on 'C.Index'}}
func index<C: Collection>(_: C) where C.Index == Any {}
func fine<C: Collection>(_: C) where C.Index == Int, C.Element == Any {}
// expected-error@+1 {{what 'Self' inherits belongs after the protocol's name}}
protocol Owner { associatedtype Part where Self: AnyObject }

struct Box<T: Equatable> { struct Key where T: Hashable {} }
struct Plain: Equatable {}
// expected-error@+1 {{type 'Plain' does not conform to protocol 'Hashable'}}
let key: Box<Plain>.Key? = nil
// expected-error@+1 {{type 'Any' cannot conform to protocol 'Equatable'}}
extension Box<Any> {}
typealias Erased = any Equatable
// expected-error@+1 {{a constraint names a protocol itself; remove 'any'}}
func compare<T: Erased>(_: T) {}

struct Failure: Error {}
// expected-error@+1 {{this function is not marked 'throws', so it must catch what it throws}}
func silent() throws(Never) { throw Failure() }
// expected-error@+1 {{the '@main' type 'Start' needs a 'static func main()'}}
@main struct Start { static func main() -> Int { 0 } }
extension Optional where Wrapped: ~Copyable { func inspect() {} }
