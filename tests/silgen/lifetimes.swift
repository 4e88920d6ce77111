// RUN: %check-leaks
// When temporaries, bindings and globals come and go.
final class T { let n: String; var next: T?; var items = [Int](); init(_ n: String) { self.n = n }; deinit { print("drop", n) } }
struct Failure: Error {}
func use(_ t: T) -> Int { print("use", t.n); return 1 }
func fail() throws -> T { throw Failure() }

func temporaries() {
  print(use(T("a")) + use(T("b")))
  let (kept, _) = (T("kept"), T("ignored"))
  _ = T("discarded")
  if use(T("condition")) == 1 { print("body") }
  if let x = Optional(T("bound")), use(x) == 2 { print("no") } else { print("else") }
  let list = try? [T("element"), fail()]
  print(list == nil, kept.n)
  var (p, q) = (T("p"), T("q"))
  p = q
  q = T("r")
  print(p.n, q.n)
}
temporaries()

enum State { case idle, busy([Int], T) 
  mutating func push(_ value: Int) {
    switch self {
    case .busy(var values, let token): self = .idle; values.append(value); self = .busy(values, token)
    case .idle: self = .busy([value], T("token"))
    }
  }
}
func states() { var state = State.idle; for i in 0..<3 { state.push(i) }; if case .busy(let v, _) = state { print(v) } }
states()

func aliasing() {
  var head: T? = T("head")
  head?.next = T("tail")
  while let node = head { head = node.next; print("at", node.n) }
  var grid = [[1, 2], [3]]
  grid[0] = grid[1]
  grid[1] += grid[0]
  grid[0][grid[1].count - 2] = grid[1].reduce(0, +)
  func both(_ copy: [[Int]], _ place: inout [[Int]]) { place = []; print(copy) }
  both(grid, &grid)
  var names = ["x"]
  func clear() -> Int { names = []; return 0 }
  print(names, clear(), names)
  var table = ["k": [1]]
  table["k"]?.append(2)
  table["j", default: []].append(table["k"]!.count)
  print(table.sorted { $0.key < $1.key })
}
aliasing()

func captures() {
  var makers: [() -> String] = []
  for i in 0..<2 { var text = "\(i)"; makers.append { text += "!"; return text } }
  print(makers.map { $0() }, makers[0]())
  var owner: T? = T("owner")
  let weakly = { [weak owner] in owner?.n ?? "gone" }
  let strongly = { [name = owner!.n] in name }
  print(weakly())
  owner = nil
  print(weakly(), strongly())
  lazy var late = use(T("lazy"))
  print("before", late, late)
  func generic<A>(_ a: A) -> () -> String { func inner<B>(_ b: B, c: Int = 2) -> String { "\(a)\(b)\(c)" }; return { inner(1) } }
  print(generic("g")())
}
captures()

enum Statics { static let (first, second) = (use(T("pair")), "two"); static var count = 0; static let shared = T("shared") }
Statics.count += Statics.first
print(Statics.second, Statics.count, Statics.shared.n)
guard let global = Optional(T("global")) else { fatalError() }
var mine = [T("mine")]
mine.append(global)
defer { print("end of main", mine.count) }
let assigned: T
if mine.isEmpty { assigned = T("x") } else { assigned = T("assigned") }
func show() { print(assigned.n) }
show()
