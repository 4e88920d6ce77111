#!/usr/bin/env python3
"""Expands a Swift template: `expand.py IN OUT`.

A line that starts with `%` is a Python statement, and `% end` closes its block.
Elsewhere `${expression}` is replaced by the expression's value.
"""

import re
import sys
from pathlib import Path

SUBSTITUTION = re.compile(r"\$\{([^}]*)\}")


def translate(template: str) -> str:
    """Returns a Python program, line for line, that passes each line of output to `emit`."""
    program: list[str] = []
    depth = 0
    for line in template.splitlines():
        if not line.lstrip().startswith("% "):
            pieces = SUBSTITUTION.split(line)
            terms = [f"str({text})" if index % 2 else repr(text) for index, text in enumerate(pieces)]
            program.append(" " * depth + f"emit({' + '.join(terms)})")
            continue
        statement = line.lstrip()[2:]
        if statement == "end" or statement.startswith(("else:", "elif ")):
            depth -= 1
        program.append("" if statement == "end" else " " * depth + statement)
        if statement.endswith(":"):
            depth += 1
    return "\n".join(program)


def expand(source: Path) -> str:
    lines: list[str] = []
    program = compile(translate(source.read_text(encoding="utf-8")), source, "exec")
    exec(program, {"emit": lines.append})
    return "\n".join(lines) + "\n"


def main() -> None:
    source, target = (Path(argument) for argument in sys.argv[1:])
    target.write_text(expand(source), encoding="utf-8")


if __name__ == "__main__":
    main()
