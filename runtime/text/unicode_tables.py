#!/usr/bin/env python3
"""Writes the tables of unicode_tables.h: `unicode_tables.py UNICODE_DATA_FOLDER OUT.cpp`.

The data is the Unicode Character Database, copyright Unicode, Inc., used under the Unicode licence.
"""

import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path

SCALARS = 0x110000
BLOCK = 128
SCALAR_BITS = 21

# These follow `BreakClass`, `Unicode.GeneralCategory` and the flags of `Unicode.Scalar.Properties`.
BREAK_CLASSES = (
    "Other CR LF Control Extend ZWJ Regional_Indicator Prepend SpacingMark L V T LV LVT "
    "Extended_Pictographic Consonant Virama"
)
CATEGORIES = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn"
FLAGS = """
Alphabetic ASCII_Hex_Digit Bidi_Control Dash Default_Ignorable_Code_Point Deprecated Diacritic Extender
Full_Composition_Exclusion Grapheme_Base Grapheme_Extend Hex_Digit ID_Continue ID_Start Ideographic
IDS_Binary_Operator IDS_Trinary_Operator Join_Control Logical_Order_Exception Lowercase Math
Noncharacter_Code_Point Quotation_Mark Radical Soft_Dotted Terminal_Punctuation Unified_Ideograph Uppercase
White_Space XID_Continue XID_Start Sentence_Terminal Variation_Selector Pattern_Syntax Pattern_White_Space
Cased Case_Ignorable Changes_When_Lowercased Changes_When_Uppercased Changes_When_Titlecased
Changes_When_Casefolded Changes_When_Casemapped Changes_When_NFKC_Casefolded Emoji Emoji_Presentation
Emoji_Modifier Emoji_Modifier_Base Bidi_Mirrored
"""
CONJUNCT_SCRIPTS = {"Bengali", "Devanagari", "Gujarati", "Malayalam", "Oriya", "Telugu"}

Row = tuple[range, list[str]]


def read(path: Path) -> list[Row]:
    """Returns each line's scalars and its other fields."""
    rows = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if content := line.partition("#")[0].strip():
            scalars, *fields = (field.strip() for field in content.split(";"))
            first, _, last = scalars.partition("..")
            rows.append((range(int(first, 16), int(last or first, 16) + 1), fields))
    return rows


def pack(scalars: str) -> int:
    return sum(int(scalar, 16) << (SCALAR_BITS * index) for index, scalar in enumerate(scalars.split()))


def numbers(kind: str, name: str, values: Iterable[float]) -> str:
    suffix = "U" if kind == "uint64_t" else ""
    return f"const {kind} {name}[] = {{{','.join(f'{value}{suffix}' for value in values)}}};"


def dense(name: str, spans: Iterable[tuple[range, int]], *, wide: bool = False) -> str:
    """Later spans overwrite earlier ones."""
    code, kind = ("H", "uint16_t") if wide else ("B", "uint8_t")
    table = array(code, [0]) * SCALARS
    for span, value in spans:
        table[span.start : span.stop] = array(code, [value]) * len(span)
    unique: dict[bytes, int] = {}
    blocks = [
        unique.setdefault(table[at : at + BLOCK].tobytes(), len(unique)) for at in range(0, SCALARS, BLOCK)
    ]
    return (
        numbers("uint16_t", f"{name}Blocks", blocks)
        + numbers(kind, f"{name}Values", array(code, b"".join(unique)))
        + f"const DenseTable<{kind}> {name}{{{name}Blocks, {name}Values}};"
    )


def sparse(name: str, key: str, kind: str, table: Mapping[int, float]) -> str:
    keys = sorted(table)
    return (
        numbers(key, f"{name}Keys", keys)
        + numbers(kind, f"{name}Values", (table[each] for each in keys))
        + f"const SparseTable<{key}, {kind}> {name}{{{name}Keys, {name}Values, {len(keys)}}};"
    )


def enumerated(rows: list[Row], names: str) -> list[tuple[range, int]]:
    """The rows whose first field is one of `names`, with its position there."""
    positions = {name: position for position, name in enumerate(names.split())}
    return [(span, positions[fields[0]]) for span, fields in rows if fields[0] in positions]


def break_table(folder: Path) -> str:
    scripts = [span for span, fields in read(folder / "Scripts.txt") if fields[0] in CONJUNCT_SCRIPTS]
    indic = read(folder / "IndicSyllabicCategory.txt")
    rows = read(folder / "auxiliary/GraphemeBreakProperty.txt") + read(folder / "emoji/emoji-data.txt")
    rows += [row for row in indic if any(row[0].start in span for span in scripts)]
    return dense("breakClasses", enumerated(rows, BREAK_CLASSES))


def normalisation_tables(data: list[Row], derived: list[Row]) -> Iterator[str]:
    marks = [(span, int(fields[2])) for span, fields in data if fields[2] != "0"]
    yield dense("combiningClasses", marks)
    unstable = [span for span, _ in marks] + [span for span, fields in derived if fields[0] == "NFC_QC"]
    yield dense("unstableScalars", ((span, 1) for span in unstable))
    steps = {span.start: pack(fields[4]) for span, fields in data if fields[4] and fields[4][0] != "<"}
    yield sparse("decompositions", "uint32_t", "uint64_t", steps)
    excluded = {scalar for span, _ in enumerated(derived, "Full_Composition_Exclusion") for scalar in span}
    pairs = {pair: scalar for scalar, pair in steps.items() if scalar not in excluded}
    yield sparse("compositions", "uint64_t", "uint32_t", pairs)


def flag_tables(rows: list[Row]) -> Iterator[str]:
    toggles = {0: 0, SCALARS: 0}
    for span, bit in enumerated(rows, FLAGS):
        for edge in (span.start, span.stop):
            toggles[edge] = toggles.get(edge, 0) ^ (1 << bit)
    edges = sorted(toggles)
    sets: dict[int, int] = {}
    spans = []
    current = 0
    for index, edge in enumerate(edges[:-1]):
        current ^= toggles[edge]
        spans.append((range(edge, edges[index + 1]), sets.setdefault(current, len(sets))))
    yield dense("flagSetIndexes", spans, wide=True)
    yield numbers("uint64_t", "flagSets", sets)


def case_tables(data: list[Row], special: list[Row]) -> Iterator[str]:
    cases = [
        {span.start: pack(fields[simple]) for span, fields in data if fields[simple]}
        | {span.start: pack(fields[full]) for span, fields in special if not fields[3]}
        for simple, full in ((12, 0), (11, 2), (13, 1))
    ]
    rows = [0, *sorted({scalar for table in cases for scalar in table})]
    yield dense("caseRows", ((range(scalar, scalar + 1), row) for row, scalar in enumerate(rows)), wide=True)
    yield numbers(
        "uint64_t", "caseMappings", (table.get(scalar, scalar) for scalar in rows for table in cases)
    )


def name_tables(rows: list[Row], aliases: list[Row]) -> Iterator[str]:
    single: dict[int, int] = {}
    corrected: dict[int, int] = {}
    numbered: dict[int, int] = {}
    offset = 0
    rows = rows + [row for row in aliases if row[1][1] == "correction"]
    for span, (name, *correction) in rows:
        if correction:
            corrected[span.start] = offset
        elif name.endswith("*"):
            numbered[span.start | span[-1] << SCALAR_BITS] = offset
        else:
            single[span.start] = offset
        offset += len(name.rstrip("*")) + 1
    yield sparse("nameOffsets", "uint32_t", "uint32_t", single)
    yield sparse("aliasOffsets", "uint32_t", "uint32_t", corrected)
    yield sparse("numberedNames", "uint64_t", "uint32_t", numbered)
    yield 'const char names[] = "' + "".join(fields[0].rstrip("*") + "\\000" for _, fields in rows) + '";'


def tables(folder: Path) -> Iterator[str]:
    extracted = folder / "extracted"
    data = read(folder / "UnicodeData.txt")
    derived = read(folder / "DerivedNormalizationProps.txt")
    yield break_table(folder)
    yield from normalisation_tables(data, derived)
    yield dense("categories", enumerated(read(extracted / "DerivedGeneralCategory.txt"), CATEGORIES))
    ages = read(folder / "DerivedAge.txt")
    yield dense("ages", ((span, int(fields[0].replace(".", ""))) for span, fields in ages))
    flags = [
        "PropList.txt",
        "DerivedCoreProperties.txt",
        "emoji/emoji-data.txt",
        "extracted/DerivedBinaryProperties.txt",
    ]
    yield from flag_tables(derived + [row for name in flags for row in read(folder / name)])
    yield dense(
        "numericTypes", enumerated(read(extracted / "DerivedNumericType.txt"), "None Decimal Digit Numeric")
    )
    numeric = read(extracted / "DerivedNumericValues.txt")
    values = {scalar: float(Fraction(fields[2])) for span, fields in numeric for scalar in span}
    yield sparse("numericValues", "uint32_t", "double", values)
    yield from case_tables(data, read(folder / "SpecialCasing.txt"))
    yield from name_tables(read(extracted / "DerivedName.txt"), read(folder / "NameAliases.txt"))


def main() -> None:
    folder, target = (Path(argument) for argument in sys.argv[1:])
    body = "\n".join(tables(folder))
    target.write_text(
        f'#include "text/unicode_tables.h"\nnamespace apus::text {{\n{body}\n}}\n', encoding="utf-8"
    )


if __name__ == "__main__":
    main()
