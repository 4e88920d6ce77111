"""Builds generated programs in several ways, and checks that all print the same and free every object."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from generate import Program

TIME_LIMIT_S = 120


def outcome(compiler: list[str], source: Path) -> tuple[bool, str]:
    """Whether the program built and ran, and what it printed or why not."""
    binary = source.with_suffix("")
    for command in ([*compiler, "-suppress-warnings", str(source), "-o", str(binary)], [str(binary)]):
        try:
            result = subprocess.run(
                command, capture_output=True, text=True, timeout=TIME_LIMIT_S, check=False
            )
        except subprocess.TimeoutExpired:
            return False, f"{command[0]} did not finish"
        if result.returncode != 0:
            errors = [line for line in result.stderr.splitlines() if "error" in line]
            return False, f"{Path(command[0]).name} exits with {result.returncode}: {''.join(errors[:1])}"
    return True, result.stdout


def fault_in(source: Path, compilers: list[list[str]]) -> str | None:
    expected = None
    for compiler in compilers:
        succeeded, output = outcome(compiler, source)
        expected = expected or output
        if not succeeded:
            return f"{compiler[1]}: {output}"
        if not all(line.endswith(" live 0") for line in output.splitlines()):
            return f"{compiler[1]}: objects are not freed exactly once"
        if output != expected:
            return f"{compiler[1]}: the output differs from that of {' '.join(compilers[0])}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("--apus", default="build/bin/apus")
    parser.add_argument("--peer", help="another compiler to agree with, such as swiftc")
    args = parser.parse_args()
    compilers = [[args.peer, "-Onone"]] if args.peer else []
    compilers += [[args.apus, mode, "-sil-verify-all"] for mode in ("-Onone", "-O")]
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(args.first, args.last + 1):
            source = Path(folder) / f"seed{seed}.swift"
            source.write_text(Program(seed).text())
            if fault := fault_in(source, compilers):
                faults += 1
                print(f"seed {seed}: {fault}", flush=True)
    print(f"{args.last + 1 - args.first - faults} agree, {faults} do not")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
