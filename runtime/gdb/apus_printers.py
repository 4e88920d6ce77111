"""Shows Swift's values in gdb. A program built with `-g` names this file, so that gdb can load it unasked."""

import json
from collections.abc import Iterator

import gdb  # type: ignore[import-untyped]

Children = Iterator[tuple[str, gdb.Value]]

WORD = 8
SMALL_STRING_BIT = 1 << 125
COUNT_MASK = (1 << 48) - 1
ADDRESS_MASK = (1 << 56) - 1
# In a heap object.
HEADER_SIZE = 16
ELEMENTS_OFFSET = 32
ERROR_VALUE_OFFSET = 32
# In metadata, and in its value witness table.
TYPE_ID_OFFSET = -32
WITNESS_FLAGS_OFFSET = 80
NOT_INLINE = 0x20000
# The buffer of a dictionary or set has a tag for each bucket, in groups, and then the entries.
TAGS_OFFSET = 56
GROUP_SIZE = 8
OCCUPIED = 0x80


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def number_at(address: int, size: int = WORD) -> int:
    return int.from_bytes(read(address, size), "little")


def value_at(address: int, type_: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(type_.pointer()).dereference()


def aligned(offset: int, *types: gdb.Type) -> int:
    alignment: int = max(1, *(type_.alignof for type_ in types))
    return -(-offset // alignment) * alignment


def bits_of(value: gdb.Value) -> int:
    """Returns a value's bytes as one number. It need not be in the program's memory."""
    size = value.type.sizeof
    if size == 0:
        return 0
    octets = value.cast(gdb.lookup_type("unsigned char").array(size - 1))
    return sum(int(octets[index]) << 8 * index for index in range(size))


def type_of(metadata: int) -> gdb.Type:
    """The compiler declares an alias for each type id."""
    return gdb.lookup_type(f"apus_type_{number_at(metadata + TYPE_ID_OFFSET, 4)}").target()


def name_of(type_: gdb.Type) -> str:
    return str(type_.target() if type_.code == gdb.TYPE_CODE_PTR else type_)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Plain:
    def __init__(self, shown: str | gdb.Value) -> None:
        self.shown = shown

    def to_string(self) -> str | gdb.Value:
        return self.shown


def quoted(value: gdb.Value, start: int = 0, end: int = COUNT_MASK) -> str:
    """The bytes of a string between two offsets."""
    bits = bits_of(value)
    if bits & SMALL_STRING_BIT:
        text = bits.to_bytes(16, "little")
        text = text[: text[15] & 0xF][start:end]
    else:
        # An uninitialised string may claim any length.
        count = min(min(bits & COUNT_MASK, end) - start, gdb.parameter("print elements") or COUNT_MASK)
        text = read((bits >> 8 * WORD & ADDRESS_MASK) + ELEMENTS_OFFSET + start, count)
    literal = json.dumps(text.decode(errors="replace"), ensure_ascii=False)
    return literal.encode(gdb.target_charset(), "backslashreplace").decode(gdb.target_charset())


class Array:
    def __init__(self, value: gdb.Value) -> None:
        self.storage = bits_of(value)
        self.count = number_at(self.storage + HEADER_SIZE)
        self.element = value.type.strip_typedefs().template_argument(0)

    def to_string(self) -> str:
        return counted(self.count, "value")

    def children(self) -> Children:
        stride = max(aligned(self.element.sizeof, self.element), 1)
        for index in range(self.count):
            yield f"[{index}]", value_at(self.storage + ELEMENTS_OFFSET + index * stride, self.element)

    def display_hint(self) -> str:
        return "array"


class HashTable:
    """A dictionary, or a set, whose entries have no value."""

    def __init__(self, value: gdb.Value) -> None:
        type_ = value.type.strip_typedefs()
        self.buffer = value["_table"]["buffer"]
        self.is_set = type_.name.startswith("Set<")
        self.parts = [type_.template_argument(index) for index in range(1 if self.is_set else 2)]

    def to_string(self) -> str:
        return counted(int(self.buffer["count"]), "value" if self.is_set else "pair")

    def children(self) -> Children:
        offsets = [0, aligned(self.parts[0].sizeof, self.parts[-1])][: len(self.parts)]
        stride = aligned(offsets[-1] + self.parts[-1].sizeof, *self.parts)
        tags = int(self.buffer) + TAGS_OFFSET
        buckets = int(self.buffer["groupMask"]) + GROUP_SIZE
        for bucket in range(buckets):
            if number_at(tags + bucket, 1) >= OCCUPIED:
                entry = tags + (buckets | GROUP_SIZE) + bucket * stride
                for offset, part in zip(offsets, self.parts, strict=True):
                    yield f"[{bucket}]", value_at(entry + offset, part)

    def display_hint(self) -> str:
        return "array" if self.is_set else "map"


class Instance:
    """An object as its own class has it, with the properties of its superclasses first."""

    def __init__(self, value: gdb.Value) -> None:
        self.object = value_at(int(value.address), type_of(int(value["metadata"])).target())

    def to_string(self) -> str:
        return str(self.object.type)

    def children(self, part: gdb.Value | None = None) -> Children:
        part = self.object if part is None else part
        for field in part.type.fields():
            if field.is_base_class:
                yield from self.children(part[field])
            else:
                yield field.name, part[field]


def enum_case(value: gdb.Value) -> str | gdb.Value:
    """The name of the `_cases` member's type has `name:mask:pattern` for each case, in the order to test."""
    type_ = value.type.strip_typedefs()
    bits = bits_of(value)
    is_optional = type_.name.endswith("?")
    for case in type_["_cases"].type.name.split():
        name, mask, pattern = case.split(":")
        if bits & int(mask, 16) != int(pattern, 16):
            continue
        if not type_.has_key(name):
            return "nil" if is_optional else name
        payload = gdb.Value((bits & ~int(mask, 16)).to_bytes(type_.sizeof, "little"), type_[name].type)
        if payload.type.code == gdb.TYPE_CODE_PTR and str(payload.type).startswith("Box<"):
            payload = payload.dereference()["value"]
        return payload if is_optional else f"{name}({payload})"
    return "<no case>"


def with_type(contents: gdb.Value) -> str:
    return f"({name_of(contents.type)}) {contents}"


def existential(value: gdb.Value) -> str:
    metadata = int(value["metadata"])
    type_ = type_of(metadata)
    if number_at(number_at(metadata - WORD) + WITNESS_FLAGS_OFFSET, 4) & NOT_INLINE:
        return with_type(value_at(int(value["buffer0"]) + aligned(HEADER_SIZE, type_), type_))
    return with_type(gdb.Value(bits_of(value).to_bytes(value.type.sizeof, "little"), type_))


def object_at(address: int) -> str:
    return with_type(gdb.Value(address).cast(type_of(number_at(address)))) if address else "nil"


def shown_by_name(value: gdb.Value, name: str) -> str | None:
    """For the types that are one word, or start with the one that matters."""
    word = bits_of(value) & ADDRESS_MASK
    if name in ("_Int8", "_UInt8"):
        return str(int(value))
    if name.startswith("weak "):
        return object_at(word and number_at(word))
    if name.endswith(".Type"):
        return name_of(type_of(word))
    if name == "any Error":
        return with_type(value_at(word + ERROR_VALUE_OFFSET, type_of(number_at(word + HEADER_SIZE))))
    return object_at(word) if name.startswith("any ") or name == "AnyObject" else None


def make_printer(value: gdb.Value) -> Plain | Array | HashTable | Instance | None:
    type_ = value.type.strip_typedefs()
    name = type_.name or value.type.name or ""
    if type_.code == gdb.TYPE_CODE_STRUCT:
        if type_.has_key("_cases"):
            return Plain(enum_case(value))
        if name in ("String", "Character") and type_.sizeof == 2 * WORD:
            return Plain(quoted(value))
        if name == "Substring":
            return Plain(quoted(value["base"], int(value["_startOffset"]), int(value["_endOffset"])))
        if name.startswith(("[", "Set<")):
            return HashTable(value) if type_.has_key("_table") else Array(value)
        if type_.has_key("buffer0"):
            return Plain(existential(value))
        if type_.has_key("refCounts") or any(field.is_base_class for field in type_.fields()):
            return Instance(value)
    shown = shown_by_name(value, name) if type_.sizeof <= 4 * WORD else None
    return None if shown is None else Plain(shown)


def printer_for(value: gdb.Value) -> Plain | Array | HashTable | Instance | None:
    """What is not yet initialised, or has been optimised away, is left to gdb."""
    try:
        return make_printer(value)
    except (gdb.error, RuntimeError, OverflowError):
        return None


gdb.pretty_printers.append(printer_for)
