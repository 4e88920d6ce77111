"""Prints `N passed, N failed` for a lit results file."""

import json
import sys
from pathlib import Path

codes = [test["code"] for test in json.loads(Path(sys.argv[1]).read_text())["tests"]]
failed = sum(code in ("FAIL", "XPASS", "UNRESOLVED", "TIMEOUT") for code in codes)
print(f"{codes.count('PASS')} passed, {failed} failed")
