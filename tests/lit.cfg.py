"""How lit finds and runs the tests. tests/README.md says how to write one."""

import os
import shlex
import shutil
import site
import subprocess
from pathlib import Path

tests = Path(__file__).resolve().parent
site.addsitedir(str(tests / "support"))
from apus_format import ApusTest  # noqa: E402

build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()
llvm_tools = subprocess.check_output(["llvm-config-22", "--bindir"], text=True).strip()

config.name = "apus"
config.test_format = ApusTest()
config.suffixes = [".swift", ".sil", ".test", ".cpp"]
config.excludes = ["Inputs", "support", "fuzz"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test-output")
config.environment["PATH"] = os.pathsep.join([llvm_tools, os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = str(build / "test-output" / "cache")

if shutil.which("chromium"):
    config.available_features.add("chromium")
if "sanitised" in lit_config.params:
    config.available_features.add("sanitised")

config.recursiveExpansionLimit = 4
config.substitutions += [
    ("%check-leaks", "%apus -Onone %s -o %t.leaks && %valgrind %t.leaks > /dev/null"),
    ("%valgrind", "env APUS_MALLOC=1 valgrind -q --error-exitcode=99 --leak-check=full"),
    ("%apus-unit", shlex.quote(str(build / "bin" / "apus-unit"))),
    ("%apus", shlex.quote(str(build / "bin" / "apus"))),
    ("%FileCheck", "FileCheck"),
]
