"""Ctrl+C ends a command with status 130 and no traceback, whenever it comes."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from model.core.exit_now import exit_now

INTERRUPTED_STATUS = 130


@contextmanager
def quiet_interrupts() -> Iterator[None]:
    """After Ctrl+C, leave the block without an error, once its own clean-up has run."""
    interrupted = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        if interrupted or _is_importing(frame):  # a half-loaded library may crash or carry on
            _exit_as_interrupted()
        interrupted = True
        # A library that calls back into Python prints the exception and goes on. Exit instead.
        sys.unraisablehook = sys.excepthook = _exit_as_interrupted
        raise KeyboardInterrupt

    hooks, earlier = (sys.unraisablehook, sys.excepthook), signal.getsignal(signal.SIGINT)
    if earlier is not signal.SIG_IGN:  # as a shell arranges for a job in the background
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except BaseException as error:
        if not (interrupted or isinstance(error, KeyboardInterrupt)):
            raise
    finally:
        sys.unraisablehook, sys.excepthook = hooks
        signal.signal(signal.SIGINT, earlier)


def _exit_as_interrupted(*error: object) -> None:
    exit_now(INTERRUPTED_STATUS)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None
