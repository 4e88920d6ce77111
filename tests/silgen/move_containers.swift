// Generic containers, protocols and state machines of values that cannot be copied.
struct F: ~Copyable { let id: Int; init(_ i: Int) { id = i }; deinit { print("~", id) }
  consuming func into() -> Int { id }
  borrowing func peek() -> Int { id }
  static func + (a: consuming F, b: borrowing F) -> F { F(a.id + b.id) }
  static func == (a: borrowing F, b: borrowing F) -> Bool { a.id == b.id }
  var twice: F { F(id * 2) }
  subscript(i: Int) -> Int { id + i } }
struct Err: Error {}
func t(_ n: String, _ f: () throws -> Void) { print("--", n); do { try f() } catch { print("caught") } }
func take(_ f: consuming F) { print("take", f.id) }
func look(_ f: borrowing F?) { switch f { case .some(let x): print("some", x.id); case .none: print("none") } }
struct Own<T: ~Copyable>: ~Copyable {
  private let p: UnsafeMutablePointer<T>
  init(_ v: consuming T) { p = .allocate(capacity: 1); p.initialize(to: v) }
  var value: T { _read { yield p.pointee } _modify { yield &p.pointee } }
  consuming func open() -> T { let v = p.move(); p.deallocate(); discard self; return v }
  func with<R>(_ body: (borrowing T) throws -> R) rethrows -> R { try body(p.pointee) }
  deinit { p.deinitialize(count: 1); p.deallocate() } }
enum List<T: ~Copyable>: ~Copyable { case empty, cons(Own<Node<T>>)
  mutating func push(_ v: consuming T) { self = .cons(Own(Node(head: v, tail: self))) }
  mutating func pop() -> T? { switch consume self { case .empty: self = .empty; return nil
    case .cons(let box): let node = box.open(); self = node.tail; return node.head } }
  func each(_ body: (borrowing T) -> Void) { switch self { case .empty: break; case .cons(let box): box.with { body($0.head); $0.tail.each(body) } } } }
struct Node<T: ~Copyable>: ~Copyable { var head: T; var tail: List<T> }
struct Stack<T: ~Copyable>: ~Copyable { var buffer = UnsafeMutableBufferPointer<T>.allocate(capacity: 4); var count = 0
  mutating func push(_ v: consuming T) { buffer.initializeElement(at: count, to: v); count += 1 }
  mutating func pop() -> T { count -= 1; return buffer.moveElement(from: count) }
  subscript(i: Int) -> T { _read { yield buffer[i] } _modify { yield &buffer[i] } }
  deinit { buffer.extracting(0..<count).deinitialize(); buffer.deallocate() } }
protocol Src: ~Copyable { var item: F { get set }; static func make() -> Self; func name() -> String }
extension Src where Self: ~Copyable { func describe() -> String { name() + "\(item.id)" }; consuming func finish() { print("finish") } }
struct Imp: Src, ~Copyable { var item: F; static func make() -> Imp { Imp(item: F(40)) }; func name() -> String { "imp" } }
func drive<S: Src & ~Copyable>(_: S.Type) { var s = S.make(); print(s.describe()); s.item = F(41); s.finish(); print("driven") }
func some(_ s: borrowing some Src & ~Copyable) { print(s.name()) }
final class Holder { var f: F?; let g: F; init(_ f: consuming F) throws { g = F(9); self.f = consume f; if self.f?.id == 0 { throw Err() } }; func swapOut() -> F? { f.take() } }
enum State: ~Copyable { case idle, open(F), closed(Int)
  mutating func step() { switch consume self { case .idle: self = .open(F(1)); case .open(let f): self = .closed(f.into()); case .closed(let n): self = .closed(n + 1) } }
  var label: String { switch self { case .idle: "idle"; case .open(let f): "open \(f.id)"; case .closed(let n): "closed \(n)" } } }
struct Wrap: ~Copyable { var f: F; init(a: Int) { self.init(b: a + 1) }; init(b: Int) { f = F(b); f = F(b + 1) }; init(c: consuming Wrap) { self = c }; deinit { print("~Wrap") } }
struct Empty: ~Copyable { deinit { print("~Empty") } }
func choose(_ c: Bool) -> F { let a = F(1), b = F(2); if c { return a }; return b }
func dflt(_ f: consuming F = F(77)) {}
let global = F(1000)
struct St { static let s = F(2000) }
func all() {
t("list") { var l = List<F>.empty; l.push(F(1)); l.push(F(2)); l.push(F(3)); l.each { print($0.id) }; if let x = l.pop() { print("popped", x.id) }; print("end"); var s = List<String>.empty; s.push("a"); print(s.pop()!) }
t("own") { var o = Own(F(1)); print(o.value.id); o.value = F(2); let oo = Own(o); print(oo.value.value.peek()); take(oo.open().open()); print("end") }
t("stack") { var s = Stack<F>(); s.push(F(1)); s.push(F(2)); s.push(F(3)); s[0] = F(4); print(s[1][5]); take(s.pop()); print("end") }
t("protocol") { drive(Imp.self); some(Imp.make()) }
t("holder") { let h = try Holder(F(1)); look(h.f); let x = h.swapOut(); look(h.f); look(x); _ = try Holder(F(0)) }
t("state") { var s = State.idle; for _ in 0..<3 { s.step(); print(s.label) } }
t("init") { let w = Wrap(a: 1); let v = Wrap(c: w); print(v.f.id); _ = Empty() }
t("operators") { let a = F(1), b = F(2); let c = a + b; print(c == b, c.twice.id); print("end") }
t("choose") { print(choose(true).id); print(choose(false).id); dflt() }
t("guard") { func g(_ o: consuming F?) { guard let f = o else { print("nil"); return }; print(f.id) }; g(F(1)); g(nil) }
t("while") { var n = 0; func next() -> F? { n += 1; return n < 3 ? F(n) : nil }; while let f = next() { print(f.id); if f.id == 1 { continue }; take(f) } }
t("returning closure") { func mk() -> () -> Int { let f = F(5); return { f.id } }; let c = mk(); print(c()); let p: () -> F = { F(6) }; take(p()) }
t("inout closure") { func w(_ f: inout F, _ b: (inout F) -> Void) { b(&f) }; var f = F(1); w(&f) { take($0); $0 = F(2) }; print("end") }
t("try?") { func m(_ b: Bool) throws -> F { let f = F(1); if b { throw Err() }; return f }; look(try? m(true)); look(try? m(false)); do { let a = try m(false); _ = try m(true); take(a) } catch { print("c") } }
t("globals") { print(global.peek(), St.s.id) }
t("if expr") { let k = 1; let f = if k > 0 { F(1) } else { F(2) }; print(f.id); withExtendedLifetime(f) { print("alive") } }
t("local") { struct L: ~Copyable { var s = "str"; deinit { print(s) } }; var l = L(); l.s += "!"; func inner() { print(l.s) }; inner() }
}
all()
