"""The command inarow: the program that came with the package."""

import os
import signal
import subprocess
import sys

from .child import find_program


def main() -> None:
    command = [find_program(), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the program gets Ctrl-C too, and saves first
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
