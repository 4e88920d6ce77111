"""Runs a command on a terminal, types a line at each prompt, and prints what it shows."""

import os
import pty
import signal
import sys

UP, LEFT = b"\x1b[A", b"\x1b[D"

signal.alarm(60)
child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[1], sys.argv[1:])
for keys in (b"6 * 7\r", UP + LEFT + b"1\r", b":quit\r"):
    shown = b""
    while not shown.endswith(b"\n> "):
        shown += os.read(terminal, 1)
    print(shown.decode())
    os.write(terminal, keys)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
