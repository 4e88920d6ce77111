"""Keeps the benchmarks' figures in results.json, and shows them in docs/ as tables and a chart."""

import json
import math
import re
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path

RESULTS = Path(__file__).resolve().parent / "results.json"
DOCS = RESULTS.parent.parent / "docs"


@dataclass(frozen=True)
class Sample:
    wall: float | None  # None if the machine was busy, so that only processor time means anything.
    processor: float
    megabytes: int


@dataclass(frozen=True)
class Row:
    apus: Sample
    swiftc: Sample | None = None

    def seconds(self) -> list[float]:
        """Wall time if each side has one, and otherwise processor time."""
        samples = [self.apus, self.swiftc] if self.swiftc else [self.apus]
        walls = [sample.wall for sample in samples if sample.wall]
        return walls if len(walls) == len(samples) else [sample.processor for sample in samples]

    def ratio(self) -> float:
        ours, theirs = self.seconds()
        return theirs / ours

    def cells(self) -> list[str]:
        times = [f"{seconds * 1000:,.0f}" for seconds in self.seconds()]
        if not self.swiftc:
            return [times[0], "", "", str(self.apus.megabytes), ""]
        return [*times, f"{self.ratio():.2f}x", f"{self.apus.megabytes:,}", f"{self.swiftc.megabytes:,}"]


Results = dict[str, dict[str, Row]]

# Each bar of the chart: its title, its suite, and its row or else all of them.
BARS = [
    ("Benchmarks, -O", "run", None),
    ("Everyday programs, -O", "everyday", None),
    ("Benchmarks, -Onone", "run-debug", None),
    ("Type-checking", "check", None),
    ("Debug builds", "build", None),
    ("Optimised builds", "build-opt", None),
    ("Debug build of 10,000 lines", "scale", "-Onone"),
    ("Optimised build of 10,000 lines", "scale", "-O"),
    ("Debug rebuild after an edit", "scale", "-incremental, after a one-line edit"),
]


def ratios(rows: dict[str, Row]) -> list[float]:
    return [row.ratio() for row in rows.values() if row.swiftc]


def summary(rows: dict[str, Row]) -> str:
    found = ratios(rows)
    return (
        f"Geometric mean {statistics.geometric_mean(found):.2f}x, worst {min(found):.2f}x." if found else ""
    )


def table(suite: str, rows: dict[str, Row]) -> str:
    is_wall = all(side.wall for row in rows.values() for side in (row.apus, row.swiftc) if side)
    corner = "Wall time" if is_wall else "Processor time"
    lines = [f"| {corner} | Apus ms | swiftc ms | Ratio | Apus MB | swiftc MB |", "|---|--:|--:|--:|--:|--:|"]
    lines += [f"| {' | '.join([f'`{label}`', *row.cells()])} |" for label, row in rows.items()]
    return "\n".join(lines if suite.startswith("scale") else [*lines, "", summary(rows)])


def chart(results: Results) -> str:
    """Bars on a logarithmic axis that starts at swiftc's speed, with a dot for each program."""
    left, per_doubling, top, pitch, doublings = 230, 80, 58, 30, 6
    bars = [
        (title, found)
        for title, suite, label in BARS
        if (
            found := ratios({key: row for key, row in results.get(suite, {}).items() if label in (None, key)})
        )
    ]
    right, bottom = left + per_doubling * doublings, top + pitch * len(bars)

    def position(ratio: float) -> float:
        return round(left + per_doubling * max(-0.2, min(math.log2(ratio), doublings)), 1)

    shapes = [
        f'<rect width="{right + 80}" height="{bottom + 36}" rx="6" fill="#fff"/>',
        '<text x="16" y="26" font-size="16" font-weight="bold">Times as fast as swiftc</text>',
        '<text x="16" y="44" fill="#57606a">A bar is the geometric mean; a dot is one program.</text>',
    ]
    for power in range(doublings + 1):
        x = position(2**power)
        shapes.append(f'<path d="M{x} {top}V{bottom}" stroke="{"#d8dee4" if power else "#24292f"}"/>')
        shapes.append(f'<text x="{x}" y="{bottom + 20}" text-anchor="middle">{2**power}x</text>')
    for index, (title, found) in enumerate(bars):
        y, mean = top + pitch * index + pitch // 2, statistics.geometric_mean(found)
        shapes += [
            f'<text x="{left - 20}" y="{y + 4}" text-anchor="end">{title}</text>',
            f'<path d="M{left} {y}H{position(mean)}" stroke="#f6a57f" stroke-width="18"/>',
            f'<text x="{right + 60}" y="{y + 4}" text-anchor="end" font-weight="bold">{mean:.1f}x</text>',
            *(f'<circle cx="{position(each)}" cy="{y}" r="2.5" fill="#8a2e00"/>' for each in found),
        ]
    size = f'viewBox="0 0 {right + 80} {bottom + 36}" width="{right + 80}"'
    style = 'font-family="sans-serif" font-size="13" fill="#24292f"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *shapes, "</svg>\n"])


def load() -> Results:
    return {
        suite: {label: Row(*(Sample(**side) for side in row.values() if side)) for label, row in rows.items()}
        for suite, rows in json.loads(RESULTS.read_text()).items()
    }


def save(results: Results) -> None:
    text = json.dumps(results, default=asdict, indent=1)
    RESULTS.write_text(re.sub(r"\n {3,}|\n {2}(?=})", " ", text) + "\n")
    (DOCS / "speed.svg").write_text(chart(results))
    page = DOCS / "performance.md"
    text = page.read_text()
    for suite, rows in results.items():
        start, end = f"<!-- {suite} -->", "<!-- end -->"
        before, _, rest = text.partition(start)
        text = f"{before}{start}\n{table(suite, rows)}\n{rest[rest.index(end) :]}"
    page.write_text(text)
