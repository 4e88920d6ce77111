// A change through a key path to stored memory makes no copy.
final class Cow { var n = 0 }
struct Holder { var cow = Cow(); mutating func unique() -> Bool { isKnownUniquelyReferenced(&cow) } }
struct Outer { var holder = Holder(); var t = (Holder(), 1); var o: Holder? = Holder() }
class Ref { var outer = Outer(); var me: Ref? }
@inline(never) func u<R>(_ r: inout R, _ k: WritableKeyPath<R, Holder>) -> Bool { r[keyPath: k].unique() }
var o = Outer(), r = Ref(); r.me = Ref()
print(u(&o, \.holder), u(&o, \.t.0), u(&o, \.o!), u(&r, \.outer.holder), u(&r, \.me!.outer.t.0), u(&r, (\Ref.outer).appending(path: \.holder)), u(&o.holder, \.self))
final class Store { var outer = Outer(); var next: Store? }
var store = Store()
store.next = Store()
let inStore = (\Store.next).appending(path: \.!.outer).appending(path: \.holder)
print(u(&store, \.outer.holder), u(&store, \.next!.outer.t.0), u(&store, inStore), store[keyPath: inStore].unique())
