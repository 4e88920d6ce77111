"""Time Apus beside swiftc on the programs in bench/. A ratio above 1 favours Apus.

The two compilers take turns, and the best time of each counts. Every program must print its
NAME.out. Without swiftc, only Apus is timed.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Measure:
    optimised: bool
    times_the_build: bool


MEASURES = {
    "run": Measure(optimised=True, times_the_build=False),
    "run-debug": Measure(optimised=False, times_the_build=False),
    "build": Measure(optimised=False, times_the_build=True),
    "build-opt": Measure(optimised=True, times_the_build=True),
}


def timed(command: list[str]) -> tuple[float, bytes]:
    """Returns the command's wall time in milliseconds, and its output."""
    start = time.perf_counter()
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    milliseconds = (time.perf_counter() - start) * 1000
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} ended with {result.returncode}: {result.stderr[:200]!r}")
    return milliseconds, result.stdout


def best_times(source: Path, compilers: list[str], measure: Measure, rounds: int) -> list[float]:
    flags = ["-O", "-wmo"] if measure.optimised else ["-Onone"]
    samples: list[list[float]] = [[] for _ in compilers]
    with tempfile.TemporaryDirectory() as scratch:
        for turn in range(rounds):
            for index, compiler in enumerate(compilers):
                program = f"{scratch}/program{index}"
                if turn == 0 or measure.times_the_build:
                    building, _ = timed(
                        [compiler, *flags, "-module-name", "main", str(source), "-o", program]
                    )
                if turn == 0 or not measure.times_the_build:
                    running, output = timed([program])
                    if output != source.with_suffix(".out").read_bytes():
                        raise RuntimeError(f"wrong output when built by {compiler}")
                samples[index].append(building if measure.times_the_build else running)
    return [min(times) for times in samples]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, help="default: all of bench/")
    parser.add_argument("--measure", choices=MEASURES, default="run")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--apus", default="build/bin/apus")
    arguments = parser.parse_args()

    measure = MEASURES[arguments.measure]
    # Running hello measures only how fast a process starts.
    everything = [
        path for path in sorted(BENCH.glob("*.swift")) if measure.times_the_build or path.stem != "hello"
    ]
    compilers = [arguments.apus] + (["swiftc"] if shutil.which("swiftc") else [])
    ratios: list[float] = []
    failures = 0
    print(f"{arguments.measure:24}{'apus ms':>10}{'swiftc ms':>12}{'ratio':>8}")
    for source in arguments.programs or everything:
        try:
            ours, *peer = best_times(source, compilers, measure, arguments.rounds)
        except (RuntimeError, OSError) as error:
            failures += 1
            print(f"{source.stem:24}FAILED: {error}", flush=True)
            continue
        ratios += [theirs / ours for theirs in peer]
        comparison = "".join(f"{theirs:12.1f}{theirs / ours:8.2f}" for theirs in peer)
        print(f"{source.stem:24}{ours:10.1f}{comparison}", flush=True)
    if ratios:
        print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
