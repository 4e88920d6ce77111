"""Usage: damage.py APUS SEED COUNT FILES...

Checks COUNT copies of the files, each cut short or with one token removed. None may crash or hang.
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TOKEN = re.compile(r'//[^\n]*|"[^"\n]*"|\w+|\s+|.')
PATIENCE_SECONDS = 120


def damaged(text, generator):
    tokens = TOKEN.findall(text)
    at = generator.choice(
        [index for index, token in enumerate(tokens) if token.strip() and token[:2] != "//"]
    )
    rest = [] if generator.randrange(4) == 0 else tokens[at + 1 :]
    return "".join(tokens[:at] + rest)


def main():
    apus, seed, count, *files = sys.argv[1:]
    generator = random.Random(seed)
    failures = 0
    for _ in range(int(count)):
        source = generator.choice(files)
        with tempfile.NamedTemporaryFile("w", suffix=".swift", delete=False) as copy:
            copy.write(damaged(Path(source).read_text(), generator))
        command = ["timeout", str(PATIENCE_SECONDS), apus, "-emit-sil", copy.name]
        result = subprocess.run(command, capture_output=True, check=False)
        if result.returncode == 0 or (result.returncode == 1 and b"error: " in result.stderr):
            Path(copy.name).unlink()
        else:
            failures += 1
            print(f"{copy.name}, made from {source}, ended with status {result.returncode}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
