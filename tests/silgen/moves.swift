// Where each value that cannot be copied is destroyed. The output is swiftc's.
final class O { let n: String; init(_ n: String) { self.n = n }; deinit { print("~O", n) } }
struct F: ~Copyable { var id: Int; init(_ i: Int) { id = i }; deinit { print("~F", id) }
  func show() { print("show", id) }
  mutating func bump() { id += 100 }
  consuming func close() { print("close", id) }
  consuming func leak() -> Int { let i = id; discard self; return i }
  consuming func maybe(_ b: Bool) { if b { discard self } else { _ = consume self }; print("maybe") }
  mutating func reset() { self = F(id + 1) }
  mutating func cycle() { let old = self; self = F(old.id + 1); print("cycled") }
}
struct P: ~Copyable { var a: F; var o: O; var b: F }
struct D: ~Copyable { var a: F; var o: O; var b: F; deinit { print("~D") } }
struct D2: ~Copyable { var a: F; var b: F; deinit { print("~D2"); take(b); print("~D2 end") } }
struct Pair: ~Copyable { var a: F; var b: F }
enum L: ~Copyable { case end, node(F, O, F) }
enum E: ~Copyable { case none, one(F), two(Pair), n(Int) }
struct Err: Error {}
struct T: ~Copyable { var a: F; var b: F
  init(_ k: Int) throws { a = F(1); b = F(2); if k == 1 { throw Err() } }
  init?(f k: Int) { a = F(1); b = F(2); if k == 1 { return nil } }
  deinit { print("~T") } }
func take(_ f: consuming F) { print("take", f.id) }
func take2(_ f: consuming F, _ g: consuming F) { print("take2") }
func look(_ f: borrowing F) { print("look", f.id) }
func mk(_ i: Int) -> F { print("mk", i); return F(i) }
func fail(_ b: Bool) throws { if b { throw Err() } }
func t(_ n: String, _ f: () throws -> Void) { print("--", n); do { try f() } catch { print("caught") } }
func gen<X: ~Copyable>(_ x: consuming X) { print("gen") }
func id<X: ~Copyable>(_ x: consuming X) -> X { x }
struct Box<X: ~Copyable>: ~Copyable { var v: X }
extension Box: Copyable where X: Copyable {}
class H { var f = F(50); let g = F(51); var o: F? = nil; deinit { print("~H") } }
class H2: H { override var f: F { get { F(70) } set { print("set") } } }
protocol R: ~Copyable { func show(); consuming func close(); mutating func bump(); var id: Int { get } }
extension F: R {}
func viaP<X: R & ~Copyable>(_ x: consuming X) { x.bump(); x.show(); x.close(); print("viaP end") }
var yes = CommandLine.arguments.count > 0
func all() {
t("scope") { let a = F(1); let b = F(2); a.show(); b.show(); print("end") }
t("consume") { let a = F(1); take(a); print("end"); take2(F(2), F(3)); F(4).close(); look(F(5)); print("end") }
t("branch") { let a = F(1); if !yes { take(a) } else { print("else") }; print("end") }
t("branch2") { let a = F(1); if !yes { take(a) }; print("end") }
t("assign") { var a = F(1); a.show(); print("before"); a = mk(2); print("mid"); take(a); a = F(3); print("end") }
t("under") { let a = F(1); _ = a; print("mid"); let b = F(2); let _ = b; print("mid"); let c = F(3); _ = consume c; _ = F(4); print("end") }
t("discard") { print(F(1).leak()); F(2).maybe(true); F(3).maybe(false) }
t("fields") { let p = P(a: F(1), o: O("o"), b: F(2)); p.a.show(); let d = D(a: F(3), o: O("d"), b: F(4)); d.a.show(); print("end") }
t("partial") { var p = P(a: F(1), o: O("o"), b: F(2)); take(p.a); print("mid"); take(p.b); print("end") }
t("deinit partial") { _ = D2(a: F(1), b: F(2)) }
t("temp part") { func m() -> P { P(a: F(1), o: O("o"), b: F(2)) }; m().b.show(); print("end") }
t("inout") { var a = F(1); a.reset(); a.cycle(); var b = F(9); swap(&a, &b); let c = exchange(&a, with: F(7)); print("end", c.id) }
t("switch borrow") { let e = E.two(Pair(a: F(1), b: F(2))); switch e { case .two(let p): p.a.show(); default: break }; print("end") }
t("switch consume") { let e = E.two(Pair(a: F(1), b: F(2))); switch consume e { case .one(let a) where a.id == 7: a.show(); case .two(let p): print("in"); take(p.a); print("out"); default: break }; print("end") }
t("switch default") { let e = E.one(F(1)); switch consume e { case .none: break; default: print("in") }; print("end") }
t("switch rvalue") { switch E.one(F(1)) { case .one(var a): a.bump(); print("in"); default: print("in") }; print("end") }

t("if case") { let e = E.one(F(1)); if case .one(let a) = e { a.show() }; print("end") }
t("optional") { var o: F? = F(1); o?.show(); o!.show(); o?.bump(); print(o == nil, o != nil); o = nil; print("mid"); o = F(2); if let f = o { f.show() }; print("mid"); o = F(3); let g = o.take(); print("end"); take(g!); print("end") }
t("coalesce") { let o: F? = nil; let f = o ?? F(2); f.show() }
t("closure") { let f: (consuming F) -> Void = { x in print("in", x.id) }; let a = F(1); f(a); print("mid"); let g = take; g(F(2)); print("mid"); let h = look; let b = F(3); h(b); print("end") }
t("capture") { var k: (() -> Void)? = nil; do { let a = F(1); var b = F(2); k = { a.show(); b.bump() } }; print("mid"); k!(); k = nil; print("end") }
t("noescape") { var a = F(1); [1].forEach { _ in a.show(); a = F(2) }; print("end") }
t("throw") { let a = F(1); let b = F(2); try fail(false); take(a); try fail(true); take(b) }
t("init") { _ = try? T(0); print("."); _ = try? T(1); print("."); _ = T(f: 0); print("."); _ = T(f: 1); print("."); _ = T(f: 2) }
t("generic") { gen(F(1)); gen(3); let b = Box(v: id(F(2))); b.v.show(); let c = Box(v: 1); let d = c; print(c.v, d.v); viaP(F(3)) }
t("class") { let h = H(); h.f.show(); h.f.bump(); h.f = F(52); look(h.g); h.o = F(53); h.o?.show(); let k: H = H2(); k.f.show(); print("end") }
t("pointer") { let p = UnsafeMutablePointer<F>.allocate(capacity: 2); p.initialize(to: F(1)); (p + 1).initialize(to: F(2)); p.pointee.show(); p[1].bump(); p.pointee = F(3); take(p.move()); (p + 1).deinitialize(count: 1); p.deallocate() }
t("layout") { print(MemoryLayout<F>.size, MemoryLayout<F?>.size, MemoryLayout<D>.size, MemoryLayout<E>.size) }
t("existential") { let e: any R & ~Copyable = F(1); print("mid"); let k: any R & ~Copyable = F(2); k.show(); e.close(); print("end") }
t("tuple payload") { let l = L.node(F(1), O("l"), F(2)); switch consume l { case .node(let a, let o, let b): take(b); print(o.n, a.id); case .end: break }; _ = L.node(F(3), O("m"), F(4)) }
t("loop") { var a = F(0); for i in 1...2 { take(a); a = F(i) }; print("end") }
t("late") { let a: F; if yes { a = F(1); a.show() } else { a = F(2) }; print("end") }
t("ternary") { let a = F(1), b = F(2); let c = yes ? a : b; print("end", c.id) }
t("defer") { let a = F(1); defer { a.show() }; print("end") }
t("result") { let r: Result<F, Err> = .success(F(1)); let f = try r.get(); f.show() }
}
all()
