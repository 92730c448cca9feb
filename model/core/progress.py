"""How slow work reports its progress, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[int], None]
"""Slow work calls this now and then with how much it has done. It stops the work by raising."""


def no_progress(done: int) -> None:
    """Ignore the report. This is the `Progress` of work that nobody watches or stops."""
