"""Time the type checker on single expressions of growing size. Linear growth keeps the last column steady.

usage: scaling.py APUS
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PRELUDE = 'let x = 1.5, n = 2, text = "t"\nfunc scale(_ value: Double) -> Double { value }\n'


def chain(size: int, operands: list[str], operators: str, choose: random.Random) -> str:
    terms = [choose.choice(operands) for _ in range(size)]
    return terms[0] + "".join(f" {choose.choice(operators)} {term}" for term in terms[1:])


def literals(size: int, choose: random.Random) -> str:
    return "let value = " + chain(size, ["1", "2", "3.5", "-4", "(5 + 0.5)"], "+-*/", choose)


def mixed(size: int, choose: random.Random) -> str:
    operands = ["1", "2.5", "x", "-x", "Double(n)", "scale(3)", "abs(x - 1)", "min(1, 2)"]
    return "let value = " + chain(size, operands, "+-*/", choose)


def strings(size: int, choose: random.Random) -> str:
    return "let value = " + chain(size, ['"a"', "text", "String(n)", '"\\(x)"'], "+", choose)


def mistake(size: int, choose: random.Random) -> str:
    return mixed(size // 2, choose) + " + n * " + chain(size // 2, ["1", "x", "2.5"], "+-*", choose)


def matrix(size: int, choose: random.Random) -> str:
    def row() -> str:
        return "[" + ", ".join(choose.choice(["1", "-2", "0.5"]) for _ in range(10)) + "]"

    return "let value = [" + ",\n".join(row() for _ in range(size // 10)) + "]"


def records(size: int, choose: random.Random) -> str:
    def record(index: int) -> str:
        return f'"k{index}": [("a", {choose.randrange(99)}, [1, 2.5]), ("b", nil, [])]'

    return "let value = [" + ",\n".join(record(index) for index in range(size // 10)) + "]"


def document(size: int, choose: random.Random) -> str:
    def entry(index: int) -> str:
        return f'"k{index}": ["id": {choose.randrange(99)}, "tags": ["a", 1.5, true], "at": ["x": 1]]'

    return "let value: [String: Any] = [" + ",\n".join(entry(index) for index in range(size // 10)) + "]"


CHAINS, TABLES = [50, 200, 800], [2_500, 10_000, 40_000]
SHAPES: list[tuple[Callable[[int, random.Random], str], list[int]]] = [
    *((shape, CHAINS) for shape in (literals, mixed, strings, mistake)),
    *((shape, TABLES) for shape in (matrix, records, document)),
]


def milliseconds(apus: str, source: Path, is_valid: bool) -> float:
    best = float("inf")
    for _ in range(3):
        start = time.perf_counter()
        result = subprocess.run([apus, "-typecheck", "-suppress-warnings", source], capture_output=True)
        best = min(best, (time.perf_counter() - start) * 1000)
        if result.returncode != (0 if is_valid else 1):
            sys.exit(f"{source.stem}: exit status {result.returncode}: {result.stderr[:300]!r}")
    return best


def main() -> None:
    apus = sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty.swift")
        empty.write_text(PRELUDE)
        baseline = milliseconds(apus, empty, True)
        print(f"{'shape':10}{'size':>8}{'ms':>10}{'µs each':>10}")
        for shape, sizes in SHAPES:
            for size in sizes:
                source = Path(scratch, f"{shape.__name__}.swift")
                source.write_text(PRELUDE + shape(size, random.Random(size)) + "\n")
                taken = milliseconds(apus, source, shape is not mistake)
                print(
                    f"{shape.__name__:10}{size:8}{taken:10.1f}{(taken - baseline) * 1000 / size:10.1f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
