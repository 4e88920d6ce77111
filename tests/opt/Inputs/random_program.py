"""Prints a random Swift program that copies, moves, shares and mutates counted values.

Usage: random_program.py SEED FUNCTIONS [deinit]
It never traps or makes a cycle. With `deinit`, objects count themselves, and the count must end at zero.
"""

import random
import sys

PRELUDE = """
var serial = 0, live = 0, hash = 0
func mix(_ n: Int) { hash = (hash &* 31 &+ n) & 0xFFFF_FFFF }
func coin() -> Bool { serial += 1; return (serial &* 2654435761) >> 7 & 1 == 0 }
final class Node {
  let id: Int
  var next: Node?, list: [Node] = [], ints = [1]
  init() { serial += 1; id = serial; live += 1 }
  DEINIT
  func link(_ other: Node?) { if (other?.id ?? 0) < id { next = other } }
  func adopt(_ other: Node) { if other.id < id && list.count < 4 { list.append(other) } }
}
protocol Part { var node: Node { get set }; var ints: [Int] { get set } }
struct Pair: Part { var node: Node, ints: [Int], text: String }
struct Slim: Part { var node: Node; var ints: [Int] { get { node.ints } set { node.ints = newValue } } }
indirect enum Tree { case leaf, one(Node), two(Tree, [Int]) }
struct Oops: Error { let node: Node }
var shared = Node(), sharedInts = [2]
func same<T>(_ x: T) -> T { x }
@inline(never) func opaque<T>(_ x: T) -> T { x }
@inline(never) func consume<T>(_ x: __owned T) -> T { x }
@inline(never) func set<T>(_ x: inout T, _ y: T) { x = y }
@inline(never) func run(_ body: () throws -> Void) rethrows { try body() }
@inline(never) func scrub(_ n: Node) { n.next = nil; n.list = []; n.ints = [n.id]; shared = Node() }
func risky(_ n: Node) throws -> Node { if coin() { throw Oops(node: n) }; return n }
func see(_ x: Node) { mix(x.id); mix(x.next?.id ?? 0); mix(x.list.count); see(x.ints) }
func see(_ x: Node?) { mix(x?.id ?? -1) }
func see(_ x: [Int]) { for n in x { mix(n) } }
func see(_ x: [Node]) { for n in x { mix(n.id) } }
func see(_ x: [[Int]]) { for n in x { see(n) } }
func see(_ x: String) { mix(x.utf8.count) }
func see(_ x: Pair) { see(x.node); see(x.ints); see(x.text) }
func see(_ x: any Part) { see(x.node); see(x.ints) }
func see(_ x: () -> Node) { see(x()) }
func see(_ x: Tree) {
  switch x { case .leaf: mix(0); case .one(let n): see(n); case let .two(t, a): see(t); see(a) }
}
"""

TYPES = {
    "N": "Node", "O": "Node?", "I": "[Int]", "L": "[Node]", "G": "[[Int]]",
    "S": "String", "P": "Pair", "E": "any Part", "T": "Tree", "F": "() -> Node",
}  # fmt: skip

# `$X` is an expression of a type, `#X` a variable of it, and `%X` one that can be changed.
VALUES = {
    "N": ["Node()", "shared", "#P.node", "#E.node", "#L[0]", "#F()", "(#O ?? $N)", "(#N.next ?? $N)",
          "(#N.list.last ?? $N)", "((try? risky($N)) ?? $N)"],
    "O": ["Node?.none", "Node?.some($N)", "#N.next", "#N.next?.next", "#L.last", "#O?.list.first"],
    "I": ["[serial, 3]", "sharedInts", "#N.ints", "#P.ints", "#E.ints", "#G[0]", "#I.map { $0 &+ 1 }"],
    "L": ["[Node()]", "[$N, $N]", "(#N.list + [$N])"],
    "G": ["[[serial]]", "[$I, $I]"],
    "S": ['"a string that is long enough \\(serial)"', '"short"', "#P.text"],
    "P": ['Pair(node: Node(), ints: [4], text: "")', "Pair(node: $N, ints: $I, text: $S)"],
    "E": ["(Slim(node: Node()) as any Part)", "(Slim(node: $N) as any Part)", "($P as any Part)"],
    "T": ["Tree.leaf", "Tree.one($N)", "Tree.two($T, $I)"],
    "F": ["{ () -> Node in shared }", "{ () -> Node in #N }", "{ () -> Node in #P.node }"],
}  # fmt: skip

CHANGES = [
    "%I[0] &+= 1", "%I.append(serial)", "%G[0][0] &+= 1", "%G[0] = same($I)", "%L[0] = same($N)",
    "%L.append($N)", "%L.swapAt(0, 0)", "%P.node = same($N)", "%P.ints[0] &+= 1", '%P.text += "!"',
    "%E.node = same($N)", "%E.ints[0] &+= 1", '%S += "more"', "#N.link($O)", "#N.adopt($N)",
    "#N.ints[0] &+= 1", "#N.ints = same($I)", "#O?.next = nil", "scrub($N)", "shared = same($N)",
    "sharedInts = same($I)", "sharedInts[0] &+= 1", "_ = try risky($N)",
]  # fmt: skip


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.variables = []
        self.count = 0

    def variable(self, kind, mutable=False):
        names = [n for n, k, m in self.variables if k == kind and (m or not mutable)]
        return self.random.choice(names)

    def fill(self, template, depth):
        text, index = "", 0
        while index < len(template):
            sign, kind = template[index], template[index + 1 : index + 2]
            if sign in "$#%" and kind in TYPES:
                text += self.value(kind, depth - 1) if sign == "$" else self.variable(kind, sign == "%")
                index += 2
            else:
                text += sign
                index += 1
        return text

    def value(self, kind, depth=2):
        roll = self.random.random()
        if depth <= 0 or roll < 0.35:
            return self.variable(kind)
        if roll < 0.5:
            return self.fill(self.random.choice(["same", "opaque", "consume"]) + f"(${kind})", depth)
        if roll < 0.6 and kind != "F":
            return self.fill(f"(coin() ? ${kind} : ${kind})", depth)
        return self.fill(self.random.choice(VALUES[kind]), depth)

    def declare(self, kind, mutable):
        self.count += 1
        self.variables.append((f"v{self.count}", kind, mutable))
        return f"v{self.count}"

    def block(self, depth, in_loop, bound=()):
        size = len(self.variables)
        names = [self.declare(kind, False) for kind in bound]
        lines = [self.statement(depth, in_loop) for _ in range(self.random.randint(1, 4))]
        del self.variables[size:]
        return names, "{\n" + "\n".join(lines) + "\n}"

    def statement(self, depth, in_loop):
        kind = self.random.choice(list(TYPES))
        choice = self.random.randrange(18 if depth > 0 else 11)
        if choice < 2:
            value, mutable = self.value(kind), self.random.random() < 0.5
            return f"{'var' if mutable else 'let'} {self.declare(kind, mutable)}: {TYPES[kind]} = {value}"
        if choice < 4:
            return f"{self.variable(kind, True)} = same({self.value(kind)})"
        if choice < 7:
            return self.fill(self.random.choice(CHANGES), 2)
        if choice < 9:
            return f"see({self.variable(kind)})"
        if choice == 9:
            return f"do {{ let t = {self.value(kind)}; set(&{self.variable(kind, True)}, t) }}"
        if choice == 10:
            return f"if coin() {{ {self.random.choice(['break', 'continue'])} }}" if in_loop else "mix(1)"
        if choice == 11:
            return f"if coin() {self.block(depth - 1, in_loop)[1]} else {self.block(depth - 1, in_loop)[1]}"
        if choice == 12:
            return f"for _ in 0..<3 {self.block(depth - 1, True)[1]}"
        if choice == 13:
            source = self.variable("L")
            names, body = self.block(depth - 1, True, "N")
            return f"for {names[0]} in {source}.prefix(3) {body}"
        if choice == 14:
            source = self.variable("O")
            names, body = self.block(depth - 1, in_loop, "N")
            return f"if let {names[0]} = {source} {body}"
        if choice == 15:
            source = self.variable("T")
            names, body = self.block(depth - 1, in_loop, "TI")
            return f"if case let .two({names[0]}, {names[1]}) = {source} {body}"
        if choice == 16:
            return f"try run {self.block(depth - 1, False)[1]}"
        return f"do {self.block(depth - 1, in_loop)[1]} catch {{ see((error as! Oops).node) }}"

    def function(self, name):
        self.variables = [("node", "N", False), ("ints", "I", False)]
        lines = [f"var {self.declare(k, True)}: {TYPES[k]} = {VALUES[k][0]}" for k in TYPES]
        lines += [self.statement(2, False) for _ in range(10)]
        lines += [f"see({n})" for n, _, _ in self.variables if self.random.random() < 0.4]
        body = "\n".join([*lines, f"return {self.value('N')}"])
        return f"func {name}(_ node: Node, _ ints: [Int]) throws -> Node {{\n{body}\n}}"


def main():
    writer, count = Writer(int(sys.argv[1])), int(sys.argv[2])
    counts_itself = sys.argv[3:] == ["deinit"]
    print(PRELUDE.replace("DEINIT", "deinit { live -= 1 }" if counts_itself else ""))
    for index in range(count):
        print(writer.function(f"f{index}"))
        print(f"for _ in 0..<4 {{ see(try? f{index}(shared, sharedInts)) }}\nprint({index}, hash)")
    if counts_itself:
        print('scrub(shared)\nprint("live", live - 1)')


main()
