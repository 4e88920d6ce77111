#!/usr/bin/env python3
"""Compares our `Swift` module with a Swift toolchain's: `completeness.py BUILT_LIBRARY_FOLDER [--missing]`.

It counts public, non-underscored, non-deprecated members of Swift 6.0, by type and by full name such as
`index(_:offsetBy:)`. Overloads that share a name count once. A member that we inherit from a protocol counts.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

NOISE = re.compile(r'//[^\n]*|"(?:\\.|[^"\\\n])*"|^[ \t]*#[^\n]*', re.MULTILINE)
DECLARATION = re.compile(
    r"[{}]|(?<![\w.`])(struct|class(?! +(?:func|var|final))|enum|protocol|extension"
    r"|func|init|subscript|var|let|case|typealias|associatedtype)\b"
)
ALIAS = re.compile(r" +(\w+)[^=\n]*= *([\w.]+)")
CONTAINERS = {"struct", "class", "enum", "protocol", "extension"}
EXCLUDED = re.compile(
    r"deprecated|obsoleted|unavailable|@_spi"
    r"|macOS (?:15\.[1-9]|1[6-9]|[2-9]\d)|\b(?:internal|private) (?!\()"
)
GLOBAL = "(global)"
# Later than Swift 6.0, though marked as available on older systems.
LATER = re.compile(
    r"Span\b|^(span|bytes|mutableBytes|extendLifetime|SendableMetatype)\b"
    r"|(addingC|\(c)apacity:initializingWith|appendInterpolation\(_:default:"
)


@dataclass
class Module:
    members: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    parents: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    hidden: set[str] = field(default_factory=set)

    def visible(self, owner: str) -> set[str]:
        """The members of a type, and of all that it conforms to or is an alias of."""
        seen, pending = set(), [owner]
        while pending:
            if (name := pending.pop()) not in seen:
                seen.add(name)
                pending += self.parents[name]
        return {member for name in seen for member in self.members[name]}


def closing(text: str, start: int, pair: str) -> int:
    depth = 0
    for match in re.compile(f"[{pair}]").finditer(text, start):
        depth += 1 if match[0] == pair[0] else -1
        if depth == 0:
            return match.end()
    return len(text)


def labels(text: str, start: int, *, is_subscript: bool) -> str:
    opening = text.index("(", start)
    inside = text[opening + 1 : closing(text, opening, "()") - 1].replace("->", "")
    inside = re.sub(r"@\w+", "", inside)
    while (flatter := re.sub(r"\([^()]*\)|<[^<>]*>|\[[^\[\]]*\]", "", inside)) != inside:
        inside = flatter
    names = [part.partition(":")[0].split() for part in inside.split(",") if ":" in part]
    return "(" + "".join(("_" if is_subscript and len(name) == 1 else name[0]) + ":" for name in names) + ")"


def member_names(kind: str, text: str, start: int) -> Iterator[str]:
    line = text[start : text.find("\n", start)].strip()
    if kind in ("init", "subscript"):
        yield kind + labels(text, start, is_subscript=kind == "subscript")
    elif kind == "case":
        yield from re.findall(r"(?:^|,) *`?(\w+)", re.sub(r"\(.*\)", "", line))
    elif (name := re.match(r"`?(\w+)", line)) is None:
        yield line.split()[0].partition("(")[0]
    else:
        yield name[1] + (labels(text, start, is_subscript=False) if kind == "func" else "")


def read(source: str, module: Module) -> None:
    text = NOISE.sub("", source).replace("Swift.", "")
    scopes = [(GLOBAL, False)]
    position = 0
    while match := DECLARATION.search(text, position):
        owner, is_excluded = scopes[-1]
        is_excluded |= bool(EXCLUDED.search(text[position : match.start()]))
        kind, position = match[1], match.end()
        if match[0] == "{":
            position = closing(text, match.start(), "{}")
        elif match[0] == "}":
            scopes.pop()
        elif kind in CONTAINERS:
            body = text.index("{", position)
            header = re.sub(r"<[^<>]*>|\bwhere\b.*", "", text[position:body], flags=re.DOTALL)
            name, _, inherited = (part.strip() for part in header.partition(":"))
            if kind != "extension" and not is_excluded:
                module.members[owner].add(name)
            name = name if owner == GLOBAL else f"{owner}.{name}"
            if kind != "extension" and is_excluded:
                module.hidden.add(name)
            module.parents[name] |= set(re.findall(r"[\w.]+", inherited))
            if kind == "enum":
                module.parents[name].add("Hashable")  # The compiler derives it.
            scopes.append((name, is_excluded))
            position = body + 1
        elif not is_excluded:
            module.members[owner].update(member_names(kind, text, position))
            if kind == "typealias" and (alias := ALIAS.match(text, position)):
                module.parents[alias[1] if owner == GLOBAL else f"{owner}.{alias[1]}"].add(alias[2])


def toolchain_interface() -> str:
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))
    folder = Path(target["paths"]["runtimeLibraryPaths"][0]) / "Swift.swiftmodule"
    return (folder / f"{target['target']['moduleTriple']}.swiftinterface").read_text(encoding="utf-8")


def main() -> None:
    ours, theirs = Module(), Module()
    for path in Path(sys.argv[1], "Swift").glob("*.swift"):
        read(path.read_text(encoding="utf-8"), ours)
    ours.members[GLOBAL] |= {"AnyObject", "Copyable", "Escapable", "type(of:)"}  # Built in.
    read(toolchain_interface(), theirs)
    totals = {"SIMD": [0, 0], "all else": [0, 0]}
    for owner, members in sorted(theirs.members.items()):
        if re.search(r"(^|\.)_", owner) or any(
            owner == name or owner.startswith(name + ".") for name in theirs.hidden
        ):
            continue
        wanted = {name for name in members if not re.search(r"(^|[(:])_\w", name)}
        wanted -= {name for name in wanted if LATER.search(owner) or LATER.search(name)}
        missing = wanted - ours.visible(owner)
        for group, counts in totals.items():
            names = {name for name in wanted if ("SIMD" in owner + name) == (group == "SIMD")}
            counts[0] += len(names - missing)
            counts[1] += len(names)
        if missing and "--missing" in sys.argv:
            print(f"{owner}: {' '.join(sorted(missing))}")
    for group, (present, total) in totals.items():
        print(f"{group}: {present} of {total} ({present / total:.1%})")


if __name__ == "__main__":
    main()
