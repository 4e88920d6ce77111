"""The types of a generated program, and the operations that make values of them."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Type:
    name: str
    #: A cheap value, and a number that depends on all of the value `v`.
    leaf: str
    digest: str
    #: One that holds a closure is never stored in an object, so that there are no cycles.
    holds_closure: bool = False
    is_reference: bool = False
    fields: list["Field"] = field(default_factory=list)
    #: For a `switch`: each pattern, with `{}` for each of the values that it binds.
    cases: list[tuple[str, list["Type"]]] = field(default_factory=list)
    element: "Type | None" = None
    #: For a closure that takes an `Int`.
    result: "Type | None" = None
    number: int = 0

    def digest_of(self, value: str) -> str:
        return f"digest{self.number}({value})"


@dataclass
class Field:
    name: str
    type: Type
    is_mutable: bool = True


@dataclass
class Operation:
    """An expression with a `{}` for each operand."""

    text: str
    operands: list[Type]
    result: Type | None
    throws: bool = False
    #: Its first operand is a place that it changes.
    mutates: bool = False
    #: Its operands are evaluated in a closure, so they must not throw.
    is_lazy: bool = False


@dataclass
class Variable:
    name: str
    type: Type
    is_mutable: bool = False
    #: An escaping closure may capture it. Then it is never passed `inout`, where accesses could overlap.
    is_capturable: bool = True


INT = Type("Int", "7", "v")
BOOL = Type("Bool", "true", "v ? 1 : 0")
STRING = Type("String", '"a string that is not small"', "v.utf8.reduce(0) { mix($0, Int($1)) }")

BASIC_OPERATIONS = [
    *(Operation(f"({{}} {op} {{}})", [INT, INT], INT) for op in ("&+", "&-", "&*", "^")),
    *(Operation(f"({{}} {op} {{}})", [INT, INT], BOOL) for op in ("<", "==", ">=")),
    *(Operation(f"({{}} {op} {{}})", [BOOL, BOOL], BOOL, is_lazy=True) for op in ("&&", "||")),
    Operation("({} & 1 == 0)", [INT], BOOL),
    Operation("({} < {})", [STRING, STRING], BOOL),
    Operation("join({}, {})", [STRING, STRING], STRING),
    Operation("label({})", [INT], STRING),
    Operation("{} &+= {}", [INT, INT], None, mutates=True),
    Operation("{}.toggle()", [BOOL], None, mutates=True),
]
