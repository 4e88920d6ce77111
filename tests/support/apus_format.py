"""A lit test format in which the files beside a test imply commands, run before its own RUN lines."""

import re
import shlex
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner

TIME_LIMIT = "timeout 300"
# A command that builds a program from Swift, and leaves the mode to the default.
PLAIN_BUILD = (
    r"%apus (?=[^|&;\n]*-o %t)(?![^|&;\n]*(?<!\S)-(O|g|c |S |emit|target|incremental)|[^|&;\n]*\.sil)"
)


def implied_commands(source):
    if source.suffix == ".cpp":
        return [f"{TIME_LIMIT} %apus-unit {source.name}"]
    if source.suffix != ".swift":
        return []

    def beside(suffix):
        path = source.with_suffix(suffix)
        return shlex.quote(str(path)) if path.exists() else None

    compile_source = f"{TIME_LIMIT} %apus -module-name main %s"
    if beside(".err"):
        line = source.with_suffix(".err").read_text().split(":")[0]
        return [
            f"not {compile_source} -o %t 2> %t.stderr",
            f"grep -m1 ': error: ' %t.stderr | grep '\\.swift:{line}:'",
        ]

    if expected := beside(".dispatch"):
        compare = shlex.quote(str(Path(__file__).with_name("compare_dispatch.py")))
        return [f"%apus -emit-silgen -module-name demo %s | python3 {compare} {expected}"]

    commands = []
    for mode in ("-Onone", "-O") if beside(".out") else ():
        run = f"%t{mode} < {beside('.in') or '/dev/null'} > %t.stdout"
        commands.append(f"{compile_source} -sil-verify-all {mode} -o %t{mode}")
        if trap := beside(".trap"):
            commands += [f"{TIME_LIMIT} not --crash {run} 2> %t.stderr", f"grep -F -f {trap} %t.stderr"]
        else:
            commands.append(f"{TIME_LIMIT} {run}")
        commands.append(f"diff -u {beside('.out')} %t.stdout")
    return commands


class ApusTest(lit.formats.ShTest):
    def execute(self, test, lit_config):
        if "optimise" in lit_config.params:
            return self.execute_optimised(test, lit_config)
        commands = implied_commands(Path(test.getSourcePath()))
        return lit.TestRunner.executeShTest(test, lit_config, True, preamble_commands=commands)

    def execute_optimised(self, test, lit_config):
        """Runs the plain builds of a test with -O, and leaves out a test that has none."""
        source = Path(test.getSourcePath())
        if source.suffix != ".tmpl" and not re.search(PLAIN_BUILD, source.read_text(errors="replace")):
            return lit.Test.Result(lit.Test.EXCLUDED)
        return lit.TestRunner.executeShTest(test, lit_config, True, [(PLAIN_BUILD, "%apus -O ")])
