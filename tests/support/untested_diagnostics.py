"""Lists the diagnostics that no test expects, and fails if there are any.

A diagnostic is a string literal of several words, in the phases that judge programs, that is reported or is
returned to be reported. A test expects it if it has a run of its words that no other diagnostic has.
"""

import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PHASES = ["syntax", "types", "sema", "silgen", "check", "mono"]
# These hold the text of dumps, of derived Swift, and of errors in hand-written SIL.
OTHER_TEXT = re.compile(r"dump|derived|print|mangling|module_parser|tables")
TOKEN = re.compile(r"""(?://|#include)[^\n]*|'(?:[^'\\\n]|\\.)'|((?:"(?:[^"\\\n]|\\.)*"\s*)+)|([;{}])""")
NOT_REPORTED = re.compile(r"internalError|assert|unreachable|emark|[tT]rap|[cC]ondFail|\.note\(|->note\(")
REPORTED = re.compile(
    r"\b(error|warning|warn|report|reject|fail|forbid|drop|mend|fault|complain|complaint|invalid|unsupported|return)\b"
)
RUN_LENGTH = 4


def diagnostics():
    for path in sorted(path for phase in PHASES for path in (ROOT / "compiler" / phase).rglob("*.cpp")):
        if OTHER_TEXT.search(path.name):
            continue
        source, statement = path.read_text(), 0
        for token in TOKEN.finditer(source):
            if token[2]:
                statement = token.end()
            if not token[1]:
                continue
            before = source[statement : token.start()]
            text = re.sub(r"\\(.)", r"\1", "".join(re.findall(r'"((?:[^"\\\n]|\\.)*)"', token[1])))
            if REPORTED.search(before) and not NOT_REPORTED.search(before) and runs(text):
                yield path.relative_to(ROOT), text


def runs(text):
    """The runs of words that lie between the placeholders of `text`."""
    parts = [re.findall(r"[\w@#$-]+", part) for part in re.split(r"\{\d\}", text)]
    return {
        tuple(words[at : at + RUN_LENGTH]) for words in parts for at in range(len(words) - RUN_LENGTH + 1)
    }


def expected_runs():
    found = set()
    for path in (ROOT / "tests").rglob("*"):
        if path.suffix in (".swift", ".test", ".sil"):
            for line in re.findall(
                r"(?:expected-|error: |warning: |note: ).*", path.read_text(errors="replace")
            ):
                found |= runs(line)
    return found


def untested():
    messages = list(diagnostics())
    uses = Counter(run for text in {text for _, text in messages} for run in runs(text))
    expected = expected_runs()
    for path, text in messages:
        own = {run for run in runs(text) if uses[run] == 1}
        if not (own & expected if own else runs(text) <= expected):
            yield f"{path}: {text}"


def main():
    lines = sorted(set(untested()))
    for line in lines:
        print("no test expects", line)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())
