"""Runs one fuzzer, from seeds that are cut from the tests."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
#: These make an input cheaper. For a fuller report, run the fuzzer itself on the finding.
SANITISER_OPTIONS = [
    "quarantine_size_mb=16",
    "malloc_context_size=0",
    "detect_stack_use_after_return=0",
    "allocator_release_to_os_interval_ms=-1",
]


def texts(*suffixes):
    paths = sorted(path for suffix in suffixes for path in TESTS.rglob(f"*{suffix}"))
    return [path.read_text(errors="ignore") for path in paths]


def without_comments(text):
    return re.sub(r"(?m)^ *//.*\n|  // .*", "", text)


def declared_in(piece):
    pattern = r"(?m)^(?:[@\w]+ )*?(?:class|struct|enum|protocol|actor|typealias|func|var|let|import) (\w+)"
    return set(re.findall(pattern, piece))


def programs_in(text, least_bytes):
    """Runs of top-level declarations and statements, each with the declarations that it names."""
    pieces = re.split(r"(?m)(?<=\n)(?=[\w@])", without_comments(text))
    declared = [declared_in(piece) for piece in pieces]
    chosen = set()
    for last in range(len(pieces)):
        waiting = {last}
        while waiting:
            chosen.add(index := waiting.pop())
            words = set(re.findall(r"\w+", pieces[index]))
            waiting |= {other for other, names in enumerate(declared) if names & words} - chosen
        program = "".join(pieces[index] for index in sorted(chosen))
        if len(program) >= least_bytes or last + 1 == len(pieces):
            yield program
            chosen = set()


def swift_seeds(build, least_bytes=500):
    """An input's cost grows with its size, and a small one is already close to a test case."""
    return [program for text in texts(".swift") for program in programs_in(text, least_bytes)]


def sil_seeds(build):
    yield from map(without_comments, texts(".sil"))
    small = [program for program in swift_seeds(build, 1) if 60 < len(program) < 250]
    for index, program in enumerate(small[:: len(small) // 400]):
        command = [build / "bin/apus", ("-emit-silgen", "-emit-sil")[index % 2], "-"]
        printed = subprocess.run(command, input=program, capture_output=True, text=True, check=False).stdout
        functions, _, rest = without_comments(printed).partition("sil_tables\n")
        yield functions + "sil_tables\n" + rest


def symbol_seeds(build):
    return [symbol for text in texts(".tsv", ".dispatch") for symbol in re.findall(r"\$s\w+", text)]


def json_seeds(build):
    sources = "".join(text for text in texts(".swift") if "JSONDecoder" in text)
    return [raw or plain for raw, plain in re.findall(r'#"(.*?)"#|"([\[{][^"]*)"', sources)]


#: For each fuzzer, where its seeds come from and the size of its largest input.
FUZZERS = {
    "parser": (swift_seeds, 1500),
    "checker": (swift_seeds, 1500),
    "sil": (sil_seeds, 8000),
    "demangler": (symbol_seeds, 300),
    "json": (json_seeds, 600),
}


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("fuzzer", choices=FUZZERS)
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="for libFuzzer; -help=1 lists them")
    args = parser.parse_args()
    seeds, largest = FUZZERS[args.fuzzer]
    corpus, findings = (args.build / "fuzz" / args.fuzzer / name for name in ("corpus", "findings"))
    findings.mkdir(parents=True, exist_ok=True)
    if not corpus.exists():
        corpus.mkdir()
        for seed in map(str.encode, seeds(args.build)):
            if len(seed) <= largest:
                (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)

    # The compiler runs no destructors in its arenas, so only Swift code is checked for leaks.
    leaks = f"detect_leaks={int(args.fuzzer == 'json')}"
    # Only the demangler shares an arena with LLVM's own code, so the others' arenas can have red zones.
    red_zones = f"allow_user_poisoning={int(args.fuzzer != 'demangler')}"
    command = [args.build / f"bin/fuzz-{args.fuzzer}", corpus, f"-artifact_prefix={findings}/", f"-{leaks}"]
    command += [f"-max_len={largest}", "-max_total_time=1800", "-print_final_stats=1"]
    # These two count the clock's seconds, which a busy machine stretches.
    command += ["-timeout=300", "-report_slow_units=300", *args.flags]
    options = ":".join([*SANITISER_OPTIONS, os.getenv("ASAN_OPTIONS", ""), leaks, red_zones])
    environment = os.environ | {"ASAN_OPTIONS": options, "APUS_MALLOC": "1"}
    status = subprocess.run(command, env=environment, check=False).returncode
    found = len(list(findings.iterdir()))
    print(f"{found} findings in {findings}")
    return 1 if status or found else 0


if __name__ == "__main__":
    sys.exit(main())
