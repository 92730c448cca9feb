"""Deferring errors and Ctrl+C while Qt paints.

Qt calls back into Python for each item of a scene. An exception that leaves such a call is either
printed and forgotten or, if another item follows, crashes the process. So no exception may leave
it: the exception is stored, the other items are skipped, and it is raised once Qt has returned.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from types import FrameType
from typing import ParamSpec

from play.app.application import application

P = ParamSpec("P")

_deferred_errors: list[BaseException] = []


@contextmanager
def guarded_painting() -> Iterator[None]:
    """Wrap the painting of an image or page, as a `with` block or a decorator.

    It starts Qt if need be. Blocks may be nested, and a deferred error is raised at the end of the
    innermost one.
    """
    application(screen=False)
    with ExitStack() as undo:
        undo.callback(_raise_deferred)
        undo.callback(setattr, sys, "excepthook", sys.excepthook)
        sys.excepthook = lambda kind, error, trace: _deferred_errors.append(error)
        handler = signal.getsignal(signal.SIGINT)
        if callable(handler) and threading.current_thread() is threading.main_thread():
            undo.callback(signal.signal, signal.SIGINT, handler)
            signal.signal(signal.SIGINT, partial(_run_signal_handler, handler))
        yield


def _run_signal_handler(
    handler: Callable[..., object], number: int, frame: FrameType | None
) -> None:
    """Call a signal's handler, and defer what it raises, such as `KeyboardInterrupt`."""
    try:
        handler(number, frame)
    except BaseException as error:
        _deferred_errors.append(error)


def guard_paint_method(paint: Callable[P, None]) -> Callable[P, None]:
    """Decorate a paint method so that no exception leaves it.

    Inside `guarded_painting` the exception is deferred. Outside, it goes to `sys.excepthook`.
    """

    @wraps(paint)
    def guarded(*args: P.args, **named: P.kwargs) -> None:
        try:
            if not _deferred_errors:
                paint(*args, **named)
        except BaseException as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return guarded


def _raise_deferred() -> None:
    if _deferred_errors:
        first = _deferred_errors[0]
        _deferred_errors.clear()
        raise first
