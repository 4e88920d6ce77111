#!/usr/bin/env python3
"""Times each family of library operations beside swiftc's: `compare.py APUS [PROGRAM.swift] [FAMILY...]`."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path


def measure(compiler: list[str], source: Path, families: list[str]) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "families")
        subprocess.run([*compiler, source, "-o", program], check=True)
        return [
            line.split() for line in subprocess.check_output([program, *families], text=True).splitlines()
        ]


def main() -> None:
    apus, *families = sys.argv[1:]
    source = Path(__file__).with_name("families.swift")
    if families and families[0].endswith(".swift"):
        source = Path(families.pop(0))
    ours, theirs = (
        measure(command, source, families) for command in ([apus, "-O"], ["swiftc", "-O", "-wmo"])
    )
    ratios = []
    print(f"{'family/size':32}{'Apus ns':>12}{'swiftc ns':>12}{'ratio':>8}")
    for (name, our_time, our_sum), (_, their_time, their_sum) in zip(ours, theirs, strict=True):
        if our_sum != their_sum:
            sys.exit(f"{name}: our checksum is {our_sum}, and swiftc's is {their_sum}")
        ratios.append(float(their_time) / float(our_time))
        print(f"{name:32}{float(our_time):>12.0f}{float(their_time):>12.0f}{ratios[-1]:>8.2f}")
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}, worst {min(ratios):.2f}")


if __name__ == "__main__":
    main()
