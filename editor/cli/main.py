"""Where `gridwright` starts. It loads nothing slow before Ctrl+C is under control."""

import sys
from collections.abc import Sequence

from editor.cli.interrupts import INTERRUPTED_STATUS, quiet_interrupts


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, by default that of `sys.argv`, and return the exit status."""
    with quiet_interrupts():
        from editor.cli.dispatch import run_command

        return run_command(sys.argv[1:] if arguments is None else list(arguments))
    return INTERRUPTED_STATUS
