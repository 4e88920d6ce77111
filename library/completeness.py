#!/usr/bin/env python3
"""Compares our `Swift` module with a Swift toolchain's: `completeness.py APUS [--missing]`.

It takes each public, non-underscored, non-deprecated member of Swift 6.0, every overload by itself. A member
counts if our library has its signature, and a passing test in tests/library calls it. The toolchain's type
checker says which overloads a test calls, and the test holds Apus to the output of the toolchain's build.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import expand
import signatures
from signatures import Member

TESTS = Path(__file__).resolve().parent.parent / "tests" / "library"


def rejected(compiler: str, members: list[Member], classes: set[str], folder: Path) -> set[Member]:
    remaining = list(members)
    # An error in a declaration may hide those in bodies, so this goes on until no error is left.
    while True:
        source = folder / "probes.swift"
        lines = (signatures.probe(member, f"probe{index}", classes) for index, member in enumerate(remaining))
        source.write_text("\n".join(lines) + "\n", encoding="utf-8")
        result = subprocess.run([compiler, "-typecheck", source], capture_output=True, text=True, check=False)
        if result.returncode == 0:
            return set(members) - set(remaining)
        failed = {int(line) - 1 for line in re.findall(r"probes\.swift:(\d+):\d+: error", result.stderr)}
        if not failed:
            sys.exit(result.stderr[-2000:])
        remaining = [member for index, member in enumerate(remaining) if index not in failed]


def references(node: object) -> Iterator[str]:
    """The declarations that expressions and patterns name. Conformances only list theirs."""
    if isinstance(node, list):
        for child in node:
            yield from references(child)
    elif isinstance(node, dict) and "conformance" not in node.get("_kind", ""):
        if "decl_usr" in node:
            yield node["decl_usr"]
        yield from references(list(node.values()))


def passes(apus: str, source: Path, expected: Path, folder: Path) -> bool:
    program = folder / "test"
    build = subprocess.run(
        [apus, "-module-name", "main", source, "-o", program], capture_output=True, check=False
    )
    if build.returncode != 0:
        return False
    return (
        subprocess.run([program], input=b"", capture_output=True, check=False).stdout == expected.read_bytes()
    )


def called(apus: str, folder: Path) -> set[str]:
    found: set[str] = set()
    for expected in sorted(TESTS.rglob("*.out")):
        source = expected.with_suffix(".swift")
        if not source.exists():
            source = folder / "main.swift"
            source.write_text(expand.expand(expected.with_suffix(".tmpl")), encoding="utf-8")
        if not passes(apus, source, expected, folder):
            print(f"{expected.stem} fails, so it counts for nothing", file=sys.stderr)
            continue
        flags = ["-dump-ast", "-dump-ast-format", "json", "-module-name", "main", "-suppress-warnings"]
        found.update(references(json.loads(subprocess.check_output(["swiftc", "-frontend", *flags, source]))))
    return found


def group(member: Member) -> str:
    if re.search(r"SIMD", str(member)):
        return "SIMD types" if member.kind in {*signatures.TYPE_KINDS, "conformance"} else "SIMD members"
    if member.kind == "conformance":
        return "conformances"
    return "types and aliases" if member.kind in signatures.TYPE_KINDS else "members"


def main() -> None:
    graph = signatures.symbol_graph()
    members = signatures.members(graph)
    members += sorted(set(signatures.conformances(graph, members)), key=str)
    classes = {member.name for member in members if member.kind == "class"}
    with tempfile.TemporaryDirectory() as scratch:
        apus, folder = sys.argv[1], Path(scratch)
        absent = rejected(apus, members, classes, folder)
        # A few signatures cannot be written as a probe that any compiler accepts. Only a test judges those.
        absent -= rejected("swiftc", list(absent), classes, folder)
        tested = called(apus, folder)
    for name in ("members", "types and aliases", "conformances", "SIMD members", "SIMD types"):
        wanted = [member for member in members if group(member) == name]
        present = [member for member in wanted if member not in absent]
        # Only a member can be called.
        counted = [member for member in present if member.usr in tested or not name.endswith("members")]
        if "--missing" in sys.argv:
            for member in sorted(set(wanted) - set(counted), key=str):
                print("lacking " if member in absent else "untested", member)
        share = len(counted) / len(wanted)
        print(f"{name}: {len(counted)} of {len(wanted)} ({share:.1%}); {len(present)} have their signature")


if __name__ == "__main__":
    main()
