"""What a command returns."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class CommandResult:
    """What a command returns for `run_command` to print."""

    data: object = None  # printed with --json
    lines: Sequence[str] = ()  # printed without --json
    failure: str = ""  # if not empty, it goes to standard error and the exit status is 1
