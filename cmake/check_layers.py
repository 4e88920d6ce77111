"""Fails if a folder of compiler/ includes a later one, or LLVM's IR outside codegen/.

Usage: check_layers.py COMPILER_DIR LAYER...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^#include ["<]((\w+)/[^">]+)', re.MULTILINE)
LLVM_UTILITIES = (
    "llvm/ADT/",
    "llvm/Config/",
    "llvm/Demangle/",
    "llvm/LineEditor/",
    "llvm/Option/",
    "llvm/Support/",
    "llvm/TargetParser/",
)


def violations(root: Path, layers: list[str]) -> Iterator[str]:
    for index, layer in enumerate(layers):
        for path in sorted((root / layer).rglob("*.*")):
            text = path.read_text(errors="replace")
            for include in INCLUDE.finditer(text):
                header, folder = include.groups()
                if folder in layers[index + 1 :]:
                    reason = f"{layer}/ comes before {folder}/"
                elif (
                    folder in ("llvm", "lld") and layer != "codegen" and not header.startswith(LLVM_UTILITIES)
                ):
                    reason = "only codegen/ may use LLVM's IR and lld"
                else:
                    continue
                line = text.count("\n", 0, include.start()) + 1
                yield f"{path}:{line}:1: error: cannot include {header}: {reason}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(sys.argv[1]), sys.argv[2:])) or None)
