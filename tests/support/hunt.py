"""What the scripts share that feed the compiler broken copies of good files."""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TOKEN = re.compile(r'//[^\n]*|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|\d[\w.]*\w|[\w$]+|\s+|->|.')
PATIENCE_SECONDS = 120


def visible(tokens):
    """The positions of the tokens that are neither space nor comment."""
    return [index for index, token in enumerate(tokens) if token.strip() and token[:2] != "//"]


def diagnose(command, tokens, path):
    """What `command` reports of `tokens`, or None if it crashes, hangs or fails without an error."""
    path.write_text("".join(tokens))
    result = subprocess.run(
        ["timeout", str(PATIENCE_SECONDS), *command, path], capture_output=True, check=False
    )
    ends_well = result.returncode == 0 or (result.returncode == 1 and b"error: " in result.stderr)
    return result.stderr if ends_well else None


def hunt(attempt):
    """Calls `attempt(apus, tokens, generator, path)` as the command line asks. It describes any failure."""
    apus, seed, count, *files = sys.argv[1:]
    generator = random.Random(seed)
    failures = 0
    for _ in range(int(count)):
        source = generator.choice(files)
        with tempfile.NamedTemporaryFile(suffix=".swift", delete=False) as copy:
            path = Path(copy.name)
        if failure := attempt(apus, TOKEN.findall(Path(source).read_text()), generator, path):
            failures += 1
            print(f"{path}, made from {source}, {failure}", flush=True)
        else:
            path.unlink()
    sys.exit(1 if failures else 0)
