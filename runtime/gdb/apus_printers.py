"""Shows Swift's strings, arrays and enums in gdb. Load it with `source lib/apus/apus_printers.py`."""

import json
from collections.abc import Iterator

import gdb  # type: ignore[import-untyped]

Children = Iterator[tuple[str, gdb.Value]]

WORD_BITS = 64
SMALL_STRING_BIT = 1 << 125
COUNT_MASK = (1 << 48) - 1
ADDRESS_MASK = (1 << 56) - 1
COUNT_OFFSET = 16
ELEMENTS_OFFSET = 32


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def bits_of(value: gdb.Value) -> int:
    """Returns a value's bytes as one number. It need not be in the program's memory."""
    size = value.type.sizeof
    if size == 0:
        return 0
    octets = value.cast(gdb.lookup_type("unsigned char").array(size - 1))
    return sum(int(octets[index]) << 8 * index for index in range(size))


class Text:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


class String:
    def __init__(self, value: gdb.Value) -> None:
        self.bits = bits_of(value)

    def to_string(self) -> str:
        if self.bits & SMALL_STRING_BIT:
            text = self.bits.to_bytes(16, "little")
            text = text[: text[15] & 0xF]
        else:
            # An uninitialised string may claim any length.
            count = min(self.bits & COUNT_MASK, gdb.parameter("print elements") or COUNT_MASK)
            text = read((self.bits >> WORD_BITS & ADDRESS_MASK) + ELEMENTS_OFFSET, count)
        quoted = json.dumps(text.decode(errors="replace"), ensure_ascii=False)
        return quoted.encode(gdb.target_charset(), "backslashreplace").decode(gdb.target_charset())


class Array:
    def __init__(self, value: gdb.Value) -> None:
        self.storage = bits_of(value)
        self.element = value.type.strip_typedefs().template_argument(0)

    def count(self) -> int:
        return int.from_bytes(read(self.storage + COUNT_OFFSET, 8), "little")

    def to_string(self) -> str:
        return f"{self.count()} value{'' if self.count() == 1 else 's'}"

    def children(self) -> Children:
        alignment = max(self.element.alignof, 1)
        stride = max(-(-self.element.sizeof // alignment) * alignment, 1)
        for index in range(self.count()):
            address = gdb.Value(self.storage + ELEMENTS_OFFSET + index * stride)
            yield f"[{index}]", address.cast(self.element.pointer()).dereference()

    def display_hint(self) -> str:
        return "array"


class Enum:
    """The name of the `_cases` member's type has `name:mask:pattern` for each case, in the order to test."""

    def __init__(self, value: gdb.Value) -> None:
        self.type = value.type.strip_typedefs()
        self.bits = bits_of(value)

    def payload(self, name: str, mask: int) -> gdb.Value | None:
        if not self.type.has_key(name):
            return None
        contents = (self.bits & ~mask).to_bytes(self.type.sizeof, "little")
        payload = gdb.Value(contents, self.type[name].type)
        is_boxed = payload.type.code == gdb.TYPE_CODE_PTR and str(payload.type).startswith("Box<")
        return payload.dereference()["value"] if is_boxed else payload

    def to_string(self) -> str | gdb.Value:
        is_optional = self.type.name.endswith("?")
        for case in self.type["_cases"].type.name.split():
            name, mask, pattern = case.split(":")
            if self.bits & int(mask, 16) != int(pattern, 16):
                continue
            payload = self.payload(name, int(mask, 16))
            if payload is None:
                return "nil" if is_optional else name
            return payload if is_optional else f"{name}({payload})"
        return "<no case>"


def printer_for(value: gdb.Value) -> Text | String | Array | Enum | None:
    type_ = value.type.strip_typedefs()
    if type_.name in ("_Int8", "_UInt8"):
        return Text(str(int(value)))
    if type_.code != gdb.TYPE_CODE_STRUCT:
        return None
    if type_.has_key("_cases"):
        return Enum(value)
    if type_.name in ("String", "Character") and type_.sizeof == 16:
        return String(value)
    if type_.name and type_.name.startswith("[") and type_.has_key("_buffer"):
        return Array(value)
    return None


gdb.pretty_printers.append(printer_for)
