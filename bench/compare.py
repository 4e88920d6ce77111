"""Time Apus beside swiftc. A ratio above 1 favours Apus.

The two compilers take turns, and the best wall time of each counts. Every program's output is
checked. Without swiftc, only Apus is timed.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import report
from bench.generate_program import generate
from bench.report import Row, Sample

BENCH = Path(__file__).resolve().parent
PROGRAMS = sorted(path for path in BENCH.glob("*.swift") if path.stem != "hello")
EVERYDAY = sorted((BENCH / "everyday").glob("*.swift"))
APPLICATIONS = sorted((BENCH.parent / "tests/conformance/programs").glob("*.swift"))


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Compiler:
    path: str
    scratch: Path
    is_machine_busy: bool

    @property
    def is_peer(self) -> bool:
        return self.path == "swiftc"

    def timed(self, command: list[str]) -> Sample:
        """Leaves the command's output in the file `stdout`."""
        environment = os.environ | ({} if self.is_peer else {"XDG_CACHE_HOME": str(self.scratch)})
        with (self.scratch / "stdout").open("wb") as output:
            start, used = time.perf_counter(), processor_time()
            # A direct child would report this interpreter's memory as its own peak.
            result = subprocess.run(
                ["/usr/bin/time", "-f", "%M", "-o", "peak", *command],
                cwd=self.scratch,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
            )
            wall = None if self.is_machine_busy else round(time.perf_counter() - start, 4)
        if result.returncode != 0:
            raise RuntimeError(f"{command[0]} ended with {result.returncode}: {result.stderr[:200]!r}")
        kilobytes = int((self.scratch / "peak").read_text())
        return Sample(wall, round(processor_time() - used, 4), round(kilobytes / 1024))

    def build(self, sources: list[Path], flag: str, module: str = "main") -> Sample:
        flags = [flag] if flag == "-typecheck" else [flag, "-o", "program"]
        if self.is_peer and len(sources) == 1:
            flags += ["-wmo"] if flag == "-O" else []
        elif self.is_peer:
            flags += self.flags_for_many_files(sources, flag)
        return self.timed([self.path, *flags, "-module-name", module, *map(str, sources)])

    def flags_for_many_files(self, sources: list[Path], flag: str) -> list[str]:
        """swiftc's fastest settings, which are also SwiftPM's."""
        cores = str(os.cpu_count())
        if flag in ("-O", "-typecheck"):
            return ["-wmo", "-num-threads", cores]
        outputs = {"": {"swift-dependencies": "module.swiftdeps"}}
        for path in sources:
            outputs[str(path)] = {"object": f"{path.stem}.o", "swift-dependencies": f"{path.stem}.swiftdeps"}
        (self.scratch / "outputs.json").write_text(json.dumps(outputs))
        return ["-enable-batch-mode", "-j", cores, "-output-file-map", "outputs.json"]

    def run(self, expected: bytes | None = None) -> tuple[Sample, bytes]:
        sample = self.timed(["./program"])
        output = (self.scratch / "stdout").read_bytes()
        if expected is not None and output != expected:
            raise RuntimeError(f"wrong output when built by {self.path}")
        return sample, output


Rows = Iterator[tuple[str, Row]]


def race(compilers: list[Compiler], rounds: int, action: Callable[[Compiler], Sample]) -> Row:
    turns = [[action(compiler) for compiler in compilers] for _ in range(rounds)]
    return Row(
        *(min(samples, key=lambda each: each.wall or each.processor) for samples in zip(*turns, strict=True))
    )


def run_checked(source: Path, compiler: Compiler) -> Sample:
    return compiler.run(source.with_suffix(".out").read_bytes())[0]


def time_programs(sources: list[Path], flag: str, compilers: list[Compiler], rounds: int) -> Rows:
    for source in sources:
        for compiler in compilers:
            compiler.build([source], flag)
        yield source.stem, race(compilers, rounds, partial(run_checked, source))


def time_builds(sources: list[Path], flag: str, compilers: list[Compiler], rounds: int) -> Rows:
    for source in sources:
        row = race(compilers, rounds, partial(Compiler.build, sources=[source], flag=flag))
        if flag != "-typecheck":
            run_checked(source, compilers[0])
        yield source.stem, row


def time_scale(lines: int, compilers: list[Compiler], rounds: int) -> Rows:
    sources = generate(compilers[0].scratch / "sources", lines)

    def build(flag: str, rounds: int) -> Row:
        row = race(compilers, rounds, partial(Compiler.build, sources=sources, flag=flag, module="App"))
        if flag != "-typecheck":
            compilers[-1].run(compilers[0].run()[1])
        return row

    for flag in ("-typecheck", "-Onone", "-O"):
        yield flag, build(flag, rounds)
    yield "-incremental, from nothing", build("-incremental", 1)
    edited = sources[len(sources) // 2]
    edited.write_text(edited.read_text().replace("    return sum", "    sum += 1\n    return sum", 1))
    yield "-incremental, after a one-line edit", build("-incremental", 1)


@dataclass(frozen=True)
class Suite:
    rows: Callable[[list[Compiler], int], Rows]
    rounds: int


SUITES = {
    "run": Suite(partial(time_programs, PROGRAMS, "-O"), 3),
    "run-debug": Suite(partial(time_programs, PROGRAMS, "-Onone"), 1),
    "everyday": Suite(partial(time_programs, EVERYDAY, "-O"), 3),
    "check": Suite(partial(time_builds, APPLICATIONS, "-typecheck"), 3),
    "build": Suite(partial(time_builds, APPLICATIONS, "-Onone"), 3),
    "build-opt": Suite(partial(time_builds, APPLICATIONS, "-O"), 1),
    "scale": Suite(partial(time_scale, 10_000), 1),
    "scale-large": Suite(partial(time_scale, 100_000), 1),
}


# swiftc 6.3.1 needs ten minutes for this suite, so one run's figures serve when it is left out.
SWIFTC_AT_LARGE_SCALE = {
    "-typecheck": Sample(None, 28.35, 317),
    "-Onone": Sample(None, 96.79, 202),
    "-O": Sample(None, 463.45, 2355),
    "-incremental, from nothing": Sample(None, 96.79, 202),
    "-incremental, after a one-line edit": Sample(None, 1.65, 144),
}


def measure(name: str, arguments: argparse.Namespace) -> dict[str, Row]:
    saved = SWIFTC_AT_LARGE_SCALE if name == "scale-large" else {}
    paths = [str(Path(arguments.apus).resolve())]
    if shutil.which("swiftc") and not arguments.alone:
        paths.append("swiftc")
    rows = {}
    print(f"{name:36}{'apus ms':>10}{'swiftc ms':>11}{'ratio':>8}{'apus MB':>9}{'swiftc MB':>11}")
    with tempfile.TemporaryDirectory() as folder:
        compilers = [Compiler(path, Path(tempfile.mkdtemp(dir=folder)), arguments.busy) for path in paths]
        for label, row in SUITES[name].rows(compilers, arguments.rounds or SUITES[name].rounds):
            rows[label] = Row(row.apus, row.swiftc or saved.get(label))
            widths = (10, 11, 8, 9, 11)
            cells = (cell.rjust(width) for cell, width in zip(rows[label].cells(), widths, strict=True))
            print(f"{label:36}{''.join(cells)}", flush=True)
    print(report.summary(rows), end="\n\n")
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"of {', '.join(SUITES)}; by default all but the last")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--apus", default="build/bin/apus")
    parser.add_argument("--alone", action="store_true", help="do not run swiftc")
    parser.add_argument("--busy", action="store_true", help="compare processor time, not wall time")
    parser.add_argument("--save", action="store_true", help="update the tables and the chart in docs/")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")

    results = report.load()
    status = 0
    for name in arguments.suites or list(SUITES)[:-1]:
        try:
            results[name] = measure(name, arguments)
        except (RuntimeError, OSError) as error:
            print(f"FAILED: {error}\n")
            status = 1
        if arguments.save:
            report.save(results)
    return status


if __name__ == "__main__":
    sys.exit(main())
