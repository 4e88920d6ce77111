"""Builds generated programs in several ways, and checks that all print the same and free every object."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from generate import Program

#: Processor time, since a busy machine is no fault.
TIME_LIMIT = ["prlimit", "--cpu=120"]
#: Objects come from glibc's `malloc`, which stops at a second free and overwrites what is freed.
STRICT_HEAP = {"APUS_MALLOC": "1", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"}


class Fault(Exception):
    pass


def output_of(command: list[str], variables: dict[str, str]) -> str:
    name, environment = Path(command[0]).name, os.environ | variables
    result = subprocess.run(
        [*TIME_LIMIT, *command], capture_output=True, text=True, env=environment, check=False
    )
    if result.returncode != 0:
        errors = [line for line in result.stderr.splitlines() if "error" in line]
        raise Fault(f"{name} exits with {result.returncode}: {''.join(errors[:1])}")
    return result.stdout


def fault_in(source: Path, compilers: list[list[str]]) -> str | None:
    expected, binary = None, str(source.with_suffix(""))
    for compiler in compilers:
        try:
            output_of([*compiler, "-suppress-warnings", str(source), "-o", binary], {})
            for heap in ({}, STRICT_HEAP):
                output = output_of([binary], heap)
                expected = expected or output
                if not output or not all(line.endswith(" live 0") for line in output.splitlines()):
                    raise Fault("objects are not freed exactly once")
                if output != expected:
                    raise Fault(f"the output differs from that of {' '.join(compilers[0])}")
        except Fault as fault:
            return f"{' '.join(compiler[:2])}: {fault}"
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
            source = Path(folder) / "program.swift"
            source.write_text(Program(seed).text())
            if fault := fault_in(source, compilers):
                faults += 1
                print(f"seed {seed}: {fault}", flush=True)
    print(f"{args.last + 1 - args.first - faults} agree, {faults} do not")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
