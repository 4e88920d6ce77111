"""Run two builds of loop_checks.swift on bounds at and around the edges, and compare what they do."""

import itertools
import subprocess
import sys

LARGEST = 2**63 - 1
RANGES = [(0, 0), (0, 17), (1, 20), (1, 39), (2, 40), (0, 41), (-1, 20), (LARGEST - 9, LARGEST)]
OFFSETS = [-1, 0, 1, 2, 20, 2**60, LARGEST]

endings = set()
for kind, bounds, offset in itertools.product(range(8), RANGES, OFFSETS):
    arguments = [str(number) for number in (kind, *bounds, offset)]
    plain, fast = (subprocess.run([program, *arguments], capture_output=True) for program in sys.argv[1:])
    assert (plain.returncode, plain.stdout) == (fast.returncode, fast.stdout), (arguments, plain, fast)
    assert plain.stderr.split(b"\n")[0] == fast.stderr.split(b"\n")[0], (arguments, plain, fast)
    endings.add((kind, plain.returncode == 0))
assert len(endings) == 16, "each loop should both finish and trap"
