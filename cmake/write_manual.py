"""Write the man page from the program's own help, so that the two cannot disagree.

usage: write_manual.py APUS OUTPUT
"""

import re
import subprocess
import sys
from pathlib import Path

COMMANDS = ["run", "build", "repl", "explain", "layout", "demangle"]

ENDING = r""".SH ENVIRONMENT
.TP
.B XDG_CACHE_HOME
Holds the folder apus, where scripts and incremental builds are kept. It can be deleted at any time.
.TP
.B APUS_MALLOC
Set to 1 for a compiled program, sends each of its allocations to malloc, for valgrind and other checkers.
.SH EXIT STATUS
0 on success and 1 after an error. With run, that of the program.
.SH SEE ALSO
The manual in share/doc/apus, beside the folder that holds the program.
"""


def escaped(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def section(title: str, help_text: str, described: set[str]) -> list[str]:
    """Leaves out the flags that an earlier section has described."""
    lines = [f".SH {title}"]
    for paragraph in help_text.strip().split("\n\n"):
        rows = paragraph.splitlines()
        if paragraph.startswith("usage:"):
            lines += [".nf", *(escaped(row.removeprefix("usage:").strip()) for row in rows), ".fi"]
        elif paragraph.startswith("  -"):
            for row in rows:
                flag, meaning = re.split(r" {2,}", row.strip(), maxsplit=1)
                if flag + meaning not in described:
                    described.add(flag + meaning)
                    lines += [".TP", f"\\fB{escaped(flag)}\\fR", escaped(meaning)]
        else:
            lines += [".PP", *map(escaped, rows)]
    return lines


def main() -> None:
    apus, output = sys.argv[1:]

    def ask(*arguments: str) -> str:
        return subprocess.run([apus, *arguments], capture_output=True, check=True, text=True).stdout

    described: set[str] = set()
    lines = [f'.TH APUS 1 "" "{ask("--version").strip()}"', ".SH NAME", r"apus \- compile and run Swift"]
    lines += section("SYNOPSIS", ask("--help"), described)
    for command in COMMANDS:
        lines += section(f"APUS {command.upper()}", ask(command, "--help"), described)
    Path(output).write_text("\n".join(lines) + "\n" + ENDING)


if __name__ == "__main__":
    main()
