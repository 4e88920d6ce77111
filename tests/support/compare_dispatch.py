"""compare_dispatch.py EXPECTED < SIL: checks raw SIL's tables, and how each function dispatches its calls.

EXPECTED has a heading for each table or function that matters, and under it, indented, the table's entries
in order or the function's calls in sorted order. With no argument, prints that summary of the SIL.
"""

import difflib
import re
import sys
from pathlib import Path

DEFINITION = re.compile(r"^(sil|sil_vtable|sil_witness_table) (.*) \{\n((?:[^}\n].*\n|\n)*)\}", re.MULTILINE)
LINKAGE = re.compile(r"^((hidden|private|shared|\[\w+\]) )*")
ENTRY = re.compile(r"^ +(?:method )?(#[^:\s]+):.* @(\$s\S+(?: \[\w+\])*)", re.MULTILINE)
LOOKED_UP = re.compile(r"= ((?:class|witness|objc|objc_super)_method) [^#\n]*(#\S+)")
# Of direct calls, only those of the module's own functions and initialisers count.
NAMED = re.compile(r"= (\w*function_ref) @(\$s4demo\S*(?:F|FZ|fC)) ")


def summarise(sil):
    summary = {}
    for kind, head, body in DEFINITION.findall(sil):
        if kind == "sil":
            heading = "sil " + re.search(r"@\S+", head)[0]
            facts = sorted(LOOKED_UP.findall(body) + NAMED.findall(body))
        else:
            heading, facts = f"{kind} {LINKAGE.sub('', head)}", ENTRY.findall(body)
        summary[heading] = [f"  {' '.join(fact)}" for fact in facts]
    return summary


summary = summarise(sys.stdin.read())
if len(sys.argv) == 1:
    print(*(line for heading, facts in summary.items() for line in (heading, *facts)), sep="\n")
    sys.exit()
expected = Path(sys.argv[1]).read_text().splitlines()
headings = [line for line in expected if not line.startswith(" ")]
actual = [line for heading in headings for line in (heading, *summary.get(heading, []))]
sys.exit("\n".join(difflib.unified_diff(expected, actual, "expected", "actual", lineterm="")) or None)
