"""Write a Swift program of about LINES lines into FOLDER, for timing builds at scale.

Each file is one feature of an application: a record, a state machine, a class hierarchy and a
service, with fields and logic drawn at random. Features use the library's collections and the
program's own generic types at their own types, and call earlier features. Every function runs,
and the program prints a checksum for each feature.
"""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path

SUPPORT = """\
protocol Entity: Hashable, CustomStringConvertible {
  var id: Int { get }
  func score() -> Int
}

extension Entity {
  func outranks(_ other: Self) -> Bool { (score(), id) > (other.score(), other.id) }
}

protocol Feature {
  var title: String { get }
  mutating func run(_ random: inout Generator) throws -> Int
}

enum Failure: Error {
  case missing(Int)
  case invalid(String)
}

struct Generator {
  var state: UInt64

  mutating func next(_ bound: Int) -> Int {
    state = state &* 6364136223846793005 &+ 1442695040888963407
    return Int(state >> 33) % bound
  }

  mutating func word() -> String {
    let words = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath"]
    return words[next(words.count)]
  }
}

func mix(_ sum: Int, _ value: Int) -> Int { (sum &* 31 &+ value) & 0xff_ffff }

struct Queue<Element> {
  private var items: [Element] = []
  private var head = 0

  mutating func push(_ item: Element) { items.append(item) }

  mutating func pop() -> Element? {
    guard head < items.count else { return nil }
    head += 1
    return items[head - 1]
  }
}

final class Store<Item: Entity> {
  private var items: [Int: Item] = [:]
  var count: Int { items.count }

  func save(_ item: Item) { items[item.id] = item }

  func load(_ id: Int) throws -> Item {
    guard let item = items[id] else { throw Failure.missing(id) }
    return item
  }
}

func best<Item: Entity>(of items: [Item]) -> Item? {
  var leader: Item? = nil
  for item in items where leader.map({ item.outranks($0) }) ?? true { leader = item }
  return leader
}
"""

NOUNS = ["Order", "Invoice", "Track", "Sensor", "Route", "Ticket", "Patient", "Recipe", "Parcel"]
FIELDS = ["amount", "level", "weight", "label", "owner", "rank", "limit", "notes", "region", "size"]
CASES = ["idle", "queued", "active", "paused", "failed", "done", "held"]
VERBS = ["audit", "settle", "rebalance", "review", "forecast", "archive", "merge", "estimate"]

# For each type of field: how to make one, and how to read an Int from one.
FIELD_TYPES = {
    "Int": ("random.next(1000)", "{}"),
    "Double": ("Double(random.next(1000)) / 8", "Int({} * 4)"),
    "String": ("random.word()", "{}.count"),
    "Bool": ("random.next(2) == 0", "({} ? 7 : 2)"),
    "Int?": ("random.next(3) == 0 ? nil : random.next(50)", "({} ?? 1)"),
    "[Int]": ("[random.next(9), random.next(9)]", "{}.count"),
    "[String]": ("[random.word()]", "{}[0].utf8.count"),
}

# Steps of a service's methods. Each reads `items` and changes `sum`.
STEPS = [
    "for item in items where {item} > {n} {{\n  sum = mix(sum, item.score())\n}}",
    "for (index, item) in items.enumerated() {{\n  sum = mix(sum, index * {item})\n}}",
    "let values{u} = items.map {{ item in {item} }}\nsum = mix(sum, values{u}.max() ?? 0)",
    "let kept{u} = items.filter {{ item in {item} % {k} != 0 }}\nsum = mix(sum, kept{u}.count)",
    "sum = items.reduce(sum) {{ total, item in mix(total, {item}) }}",
    "if let item = items.first(where: {{ $0.id % {k} == 1 }}) {{\n  sum = mix(sum, {item})\n}}",
    "var counts{u}: [String: Int] = [:]\nfor item in items {{\n"
    "  counts{u}[item.state.name, default: 0] += {item}\n}}\nsum = mix(sum, counts{u}.count)",
    'var text{u} = ""\nfor item in items {{\n  text{u} += "\\(item.id):\\({item}) "\n}}\n'
    "sum = mix(sum, text{u}.count)",
    "var left{u} = sum % {n}\nwhile left{u} > 1 {{\n  if left{u} % {k} == 0 {{\n"
    "    left{u} /= {k}\n  }} else {{\n    left{u} -= 1\n  }}\n  sum = mix(sum, left{u})\n}}",
    "switch sum % {n} {{\ncase 0:\n  sum += items.count\ncase 1..<{k}:\n  sum = mix(sum, {n})\n"
    "default:\n  sum = mix(sum, handlers.count)\n}}",
    "for index in 0..<items.count {{\n  items[index].advance(by: index + {k})\n}}",
    "for handler in handlers {{\n  sum = mix(sum, handler.handle(items[sum % items.count]))\n}}",
    'guard sum >= 0, !items.isEmpty else {{\n  throw Failure.invalid("\\(title) at \\(sum)")\n}}',
    "do {{\n  let item = try store.load(sum % {n})\n  sum = mix(sum, {item})\n"
    "}} catch Failure.missing(let id) {{\n  sum = mix(sum, id)\n}}",
    "sum = mix(sum, {earlier}.weigh(sum % {n}, {k}))",
]
# Steps that instantiate much of the library, and that programs have fewer of.
HEAVY_STEPS = [
    "let ranked{u} = items.sorted {{ $0.outranks($1) }}\nsum = mix(sum, ranked{u}[0].id)",
    "sum = mix(sum, Set(items).count)",
    "let groups{u} = Dictionary(grouping: items) {{ $0.id % {k} }}\nsum = mix(sum, groups{u}[0]?.count ?? 0)",
    "var queue{u} = Queue<{record}>()\nfor item in items.reversed() {{ queue{u}.push(item) }}\n"
    "while let item = queue{u}.pop() {{\n  sum = mix(sum, {item})\n}}",
    'sum = mix(sum, items.prefix({k}).map {{ $0.description }}.joined(separator: ", ").count)',
    "sum = mix(sum, best(of: items)?.id ?? 0)",
]


def indented(text: str, depth: int) -> list[str]:
    return ["  " * depth + line for line in text.splitlines()]


@dataclass
class Feature:
    """Writes one file."""

    rng: random.Random
    name: str
    earlier: list[str]

    def __post_init__(self) -> None:
        names = self.rng.sample(FIELDS, self.rng.randint(3, 7))
        self.fields = {name: self.rng.choice(list(FIELD_TYPES)) for name in names}
        self.cases = self.rng.sample(CASES, self.rng.randint(3, 6))
        self.handlers = [f"{self.name}Handler{i}" for i in range(self.rng.randint(1, 3))]

    def read(self, base: str) -> str:
        name, kind = self.rng.choice(list(self.fields.items()))
        return FIELD_TYPES[kind][1].format(base + name)

    def state(self) -> list[str]:
        first, *rest = self.cases
        lines = [f"enum {self.name}State: Hashable {{", f"  case {first}"]
        lines += [f"  case {case}(Int)" for case in rest]
        lines += ["", "  var name: String {", "    switch self {"]
        lines += [f'    case .{case}: return "{case}"' for case in self.cases]
        lines += ["    }", "  }", "", f"  func next(_ input: Int) -> {self.name}State {{"]
        lines += ["    switch self {", f"    case .{first}:", f"      return .{rest[0]}(input)"]
        for case in rest:
            lines += [
                f"    case .{case}(let value):",
                f"      if value > {self.rng.randint(5, 60)} {{ return .{first} }}",
                f"      return .{self.rng.choice(rest)}(value + input)",
            ]
        return [*lines, "    }", "  }", "}", ""]

    def record(self) -> list[str]:
        lines = [f"struct {self.name}: Entity {{", "  let id: Int"]
        lines += [f"  var {name}: {kind}" for name, kind in self.fields.items()]
        lines += [f"  var state = {self.name}State.{self.cases[0]}", ""]
        lines += ["  init(id: Int, random: inout Generator) {", "    self.id = id"]
        lines += [f"    {name} = {FIELD_TYPES[kind][0]}" for name, kind in self.fields.items()]
        lines += ["  }", "", "  var description: String {"]
        lines += [f'    "{self.name} \\(id) is \\(state.name), \\({self.read("")})"', "  }", ""]
        lines += ["  func score() -> Int {", "    var total = id"]
        lines += [f"    total += {self.read('')} * {self.rng.randint(2, 9)}" for _ in self.fields]
        lines += ["    return total", "  }", "", "  mutating func advance(by step: Int) {"]
        return [*lines, f"    state = state.next(step + {self.read('')} % 5)", "  }", "}", ""]

    def classes(self) -> list[str]:
        base, signature = f"{self.name}Handler", f"func handle(_ item: {self.name}) -> Int {{"
        lines = [f"class {base} {{", "  var handled = 0", "", f"  {signature}", "    handled += 1"]
        lines += [f"    return handled + {self.read('item.')}", "  }", "}", ""]
        for name in self.handlers:
            lines += [
                f"final class {name}: {base} {{",
                f"  private var threshold = {self.rng.randint(1, 500)}",
                "",
                f"  override {signature}",
                f"    let value = {self.read('item.')}",
                "    if value > threshold {",
                "      threshold = (threshold + value) / 2",
                "      return super.handle(item)",
                "    }",
                f"    return mix(value, {self.read('item.')})",
                "  }",
                "}",
                "",
            ]
        return lines

    def method(self, name: str) -> list[str]:
        lines = [f"  private mutating func {name}(_ start: Int) throws -> Int {{"]
        lines += ["    var sum = start"]
        for unique in range(self.rng.randint(3, 7)):
            step = self.rng.choice(HEAVY_STEPS if self.rng.random() < 0.12 else STEPS).format(
                item=self.read("item."),
                n=self.rng.randint(10, 99),
                k=self.rng.randint(2, 7),
                u=unique,
                record=self.name,
                earlier=self.rng.choice(self.earlier or [self.name]) + "Service",
            )
            lines += indented(step, 2)
        return [*lines, f"    sum += {self.rng.randint(1, 9)}", "    return sum", "  }", ""]

    def service(self) -> list[str]:
        methods = self.rng.sample(VERBS, self.rng.randint(3, 7))
        handlers = ", ".join(f"{name}()" for name in [f"{self.name}Handler", *self.handlers])
        lines = [
            f"struct {self.name}Service: Feature {{",
            f'  let title = "{self.name}"',
            f"  private var items: [{self.name}] = []",
            f"  private let store = Store<{self.name}>()",
            f"  private let handlers: [{self.name}Handler] = [{handlers}]",
            "",
            "  static func weigh(_ value: Int, _ factor: Int) -> Int {",
            f"    value * factor + {self.rng.randint(1, 99)}",
            "  }",
            "",
        ]
        for name in methods:
            lines += self.method(name)
        lines += [
            "  mutating func run(_ random: inout Generator) throws -> Int {",
            f"    for id in 0..<{self.rng.randint(10, 40)} {{",
            f"      var item = {self.name}(id: id, random: &random)",
            "      item.advance(by: id)",
            "      items.append(item)",
            "      store.save(item)",
            "    }",
            "    var sum = Self.weigh(store.count, items[0].description.count)",
            "    for handler in handlers { sum += handler.handle(items[1]) }",
        ]
        lines += [f"    sum = try {name}(sum)" for name in methods]
        return [*lines, "    return sum", "  }", "}"]

    def lines(self) -> list[str]:
        return self.state() + self.record() + self.classes() + self.service()


def main_file(names: list[str]) -> list[str]:
    lines = ["var features: [any Feature] = []"]
    lines += [f"features.append({name}Service())" for name in names]
    return [
        *lines,
        "var random = Generator(state: 1)",
        "for var feature in features {",
        "  print(feature.title, try feature.run(&random))",
        "}",
    ]


def generate(folder: Path, line_count: int, seed: int = 1) -> list[Path]:
    """Returns the files that it wrote."""
    rng = random.Random(seed)
    files = {"Support": SUPPORT.splitlines()}
    names: list[str] = []
    while sum(map(len, files.values())) + len(names) < line_count:
        name = f"{rng.choice(NOUNS)}{len(names)}"
        files[name] = Feature(rng, name, names).lines()
        names.append(name)
    files["main"] = main_file(names)
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / f"{name}.swift").write_text("\n".join(lines) + "\n")
    return [folder / f"{name}.swift" for name in files]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    generate(arguments.folder, arguments.lines, arguments.seed)
