"""Reads the public signatures of a toolchain's `Swift` module, and writes a probe for each.

A probe is a function with the member's own generic parameters, constraints, parameter types, effects and
result, whose body uses the member. It type-checks when a library has a member that fits that whole signature.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Symbol = dict[str, Any]

TYPE_KINDS = {"struct", "class", "enum", "protocol", "typealias", "associatedtype"}
# Added after Swift 6.0, though marked as available on older systems.
LATER = re.compile(
    r"Span\b|\b(?:extendLifetime|SendableMetatype|foreignReference|swift_unbox\w+)\b"
    r"|default: @autoclosure \(\) -> some"
)
SUPPRESSED = re.compile(r"[\w.]+ : ~\w+")
WHERE_CLAUSE = re.compile(r" where (?!\w+: )")
OWNERSHIP = re.compile(r"\b(?:borrowing|consuming|sending|__owned|__shared) ")


@dataclass(frozen=True)
class Member:
    usr: str
    owner: str
    name: str
    kind: str
    declaration: str
    constraints: tuple[str, ...]

    def __str__(self) -> str:
        condition = f" (where {', '.join(self.constraints)})" if self.constraints else ""
        return f"{self.owner or 'global'}{condition}: {self.declaration}"


def symbol_graph() -> Symbol:
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    with tempfile.TemporaryDirectory() as folder:
        flags = ["-module-name", "Swift", "-target", target, "-skip-synthesized-members"]
        subprocess.run(["swift-symbolgraph-extract", *flags, "-output-dir", folder], check=True)
        graph: Symbol = json.loads(Path(folder, "Swift.symbols.json").read_text(encoding="utf-8"))
    return graph


def is_in_swift_6(symbol: Symbol) -> bool:
    withdrawn = {"isUnconditionallyDeprecated", "isUnconditionallyUnavailable", "deprecated", "obsoleted"}
    for entry in symbol.get("availability", []):
        version = entry.get("introduced", {})
        is_later = entry["domain"] == "macOS" and (version.get("major", 0), version.get("minor", 0)) > (15, 0)
        if is_later or withdrawn & entry.keys():
            return False
    return bool(symbol["kind"]["identifier"] != "swift.macro")


def spell(constraints: list[Symbol]) -> tuple[str, ...]:
    spelled = (
        f"{each['lhs']} {'==' if each['kind'] == 'sameType' else ':'} {each['rhs']}" for each in constraints
    )
    return tuple(text for text in spelled if not re.search(r": ~?(Copyable|Escapable)$", text))


def members(graph: Symbol) -> list[Member]:
    """A member that a type only inherits is listed once: where it is declared, unless that is hidden."""
    found: dict[str, Member] = {}
    for symbol in sorted(graph["symbols"], key=lambda each: each["pathComponents"], reverse=True):
        usr, inherited, _ = symbol["identifier"]["precise"].partition("::SYNTHESIZED::")
        *owner, name = symbol["pathComponents"]
        declaration = "".join(fragment["spelling"] for fragment in symbol["declarationFragments"])
        constraints = spell(symbol.get("swiftExtension", {}).get("constraints", []))
        kind = symbol["kind"]["identifier"].removeprefix("swift.")
        member = Member(usr, ".".join(owner), name, kind, declaration, constraints)
        if is_in_swift_6(symbol) and not LATER.search(str(member)) and not (inherited and usr in found):
            found[usr] = member
    return sorted(found.values(), key=str)


def conformances(graph: Symbol, listed: list[Member]) -> Iterator[Member]:
    types = {each.usr: each for each in listed if each.kind in TYPE_KINDS}
    for edge in graph["relationships"]:
        source, target = types.get(edge["source"]), types.get(edge["target"])
        if (
            edge["kind"] == "conformsTo"
            and source
            and target
            and not target.name.endswith(("Copyable", "Escapable"))
        ):
            owner = f"{source.owner}.{source.name}".lstrip(".")
            constraints = spell(edge.get("swiftConstraints", []))
            yield Member("", owner, target.name, "conformance", target.name, constraints)


def split(text: str, separator: str) -> list[str]:
    """Splits at each separator that no bracket encloses."""
    pieces, depth = [""], 0
    for token in re.findall(rf'"[^"]*"|->|{re.escape(separator)}|.', text):
        if token == separator and depth == 0:
            pieces.append("")
            continue
        depth += (token in ("(", "[", "<")) - (token in (")", "]", ">"))
        pieces[-1] += token
    return [piece.strip() for piece in pieces if piece.strip()]


def parameter_list(text: str) -> tuple[list[str], str]:
    """Returns the parameters that `text` starts with, and what follows their closing bracket."""
    depth = 0
    for position, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return split(text[1:position], ","), text[position + 1 :]
    return [], ""


def arguments_for(member: Member, parameters: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Returns a probe's parameters, the arguments that pass them on, and those that have no default."""
    labels = re.findall(r"(\w+):", member.name) or ["_"] * len(parameters)
    declared, passed, required = [], [], []
    for index, (label, parameter) in enumerate(zip(labels, parameters, strict=True)):
        written, *default = split(parameter, " = ")
        kind, value = re.sub(r"^[\w` ]+: ", "", written), f"a{index}"
        if kind.endswith("..."):
            kind, value = kind.removesuffix("..."), f"{value}, {value}"
        elif kind.startswith("inout "):
            value = "&" + value
        elif "@autoclosure" in kind:
            value += "()"
        declared.append(f"_ a{index}: {kind}")
        passed.append(value if label == "_" else f"{label}: {value}")
        required += [] if default else passed[-1:]
    return declared, passed, required


def use(member: Member, head: str, arguments: list[str]) -> str:
    name, joined = member.name.partition("(")[0], ", ".join(arguments)
    if member.kind == "func.op":
        operands = [argument.lstrip("&") for argument in arguments]
        if len(operands) == 2:
            return f"({operands[0]} {name} {operands[1]})"
        return f"({operands[0]}{name})" if "postfix" in head else f"({name}{operands[0]})"
    if member.kind == "subscript":
        return f"self[{joined}]"
    callee = "Self" if member.kind == "init" else f"{'self' if member.owner else 'Swift'}.`{name}`"
    return f"{callee}({joined})" if "(" in member.name else callee


def type_probe(member: Member, declaration: str, where: str, name: str) -> str:
    static = "static " if member.owner else ""
    if member.kind == "conformance":
        return f"static func {name}() {{ func need<Probed: {member.name}>(_: Probed.Type) {{}}; need(self) }}"
    if alias := re.fullmatch(r"typealias (\w+(<.*>)?) = (.*)", declaration):
        return (
            f"{static}func {name}{alias[2] or ''}(_ a: ({alias[1]}).Type) -> ({alias[3]}).Type{where} {{ a }}"
        )
    return f"typealias {name} = {member.name}"


def member_probe(member: Member, declaration: str, where: str, name: str) -> str:
    declaration, _, accessors = declaration.partition(" { ")
    start = declaration.find("(") if "(" in member.name else len(declaration.partition(":")[0])
    head, rest = declaration[:start], declaration[start:]
    parameters, tail = parameter_list(rest) if "(" in member.name else ([], rest.replace(":", " ->", 1))
    if member.kind in ("init", "enum.case"):
        tail += " -> Self?" if "init?" in head else " -> Self"
    declared, passed, required = arguments_for(member, parameters)
    value = use(member, head, passed)
    body = f"return try {value}"
    if required != passed:
        body = f"if false {{ return try {use(member, head, required)} }}; {body}"
    if "set" in accessors:
        body = f"let old = {value}; {value} = old; {body}"
    if member.owner and (member.kind in ("init", "enum.case") or re.search(r"\b(static|class) ", head)):
        modifier = "static "
    else:
        modifier = "mutating " if re.search(r"\bmutating |get set", f"{head} {accessors}") else ""
    generics = re.search(r"<\w[\w, ]*>$", head)
    signature = f"{generics[0] if generics else ''}({', '.join(declared)}){tail}{where}"
    return f"{modifier}func {name}{signature} {{ {body} }}"


def probe(member: Member, name: str, classes: set[str]) -> str:
    """One line of Swift. Noncopyable arguments are left out of it."""
    text = OWNERSHIP.sub("", member.declaration).replace("(~Copyable & ~Escapable)", "Any")
    text = re.sub(r"^(@\w+(\([^)]*\))? )*", "", text.replace("any Any.", "Any."))
    text, brace, accessors = text.partition(" { ")
    declaration, _, clause = text.rpartition(" where ") if WHERE_CLAUSE.search(text) else (text, "", "")
    kept = [each for each in split(clause, ",") if not SUPPRESSED.fullmatch(each)]
    where = f" where {', '.join(kept)}" if kept else ""
    write = type_probe if member.kind in TYPE_KINDS | {"conformance"} else member_probe
    line = write(member, declaration + brace + accessors, where, name)
    if member.owner in classes:
        line = line.replace("mutating func", "func")
    condition = f" where {', '.join(member.constraints)}" if member.constraints else ""
    return f"extension {member.owner}{condition} {{ {line} }}" if member.owner else line
