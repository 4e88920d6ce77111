"""check_doc.py PAGE APUS: runs the commands in a Markdown page, and fails if their output differs from it.

A `swift` block that starts with `// NAME.swift` is saved under that name, in the current folder. In a
`console` block, each line that starts with `$ ` is a command, and the lines after it are its output.
"""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path

page, apus = map(Path, sys.argv[1:])
os.environ["PATH"] = f"{apus.parent}{os.pathsep}{os.environ['PATH']}"
commands = failures = 0
for language, text in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
    if language == "swift" and (name := re.match(r"// (\w+\.swift)\n", text)):
        Path(name[1]).write_text(text)
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if language == "console" else []:
        command, *expected = step.splitlines()
        result = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        actual = [line.rstrip() for line in result.stdout.splitlines()]
        commands += 1
        if actual != expected:
            failures += 1
            print(
                f"$ {command}",
                *difflib.unified_diff(expected, actual, "page", "actual", lineterm=""),
                sep="\n",
            )
sys.exit(failures > 0 or commands == 0)
