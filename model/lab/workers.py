"""This machine's processes, as an executor."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Executor):
    """A process pool that is made anew after a death, and whose processes never outlive it."""

    def __init__(self, count: int) -> None:
        # Not forked: this process may have threads, and the other systems cannot fork anyway.
        self._count, self._context = min(count, 2 * cores(), 61), get_context("spawn")
        self._leash, self._held = self._context.Pipe(duplex=False)
        # Made late: Ctrl+C while a library loads ends the process, and would leak its locks.
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if self._pool:
            with suppress(BrokenExecutor), _interrupts_blocked():
                return self._pool.submit(fn, *args, **kwargs)
            self._pool.shutdown()
        self._pool = ProcessPoolExecutor(self._count, self._context, _settle_in, (self._leash,))
        with _interrupts_blocked():
            return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, games under way are dropped too."""
        if cancel_futures:
            self._held.close()
        if self._pool:
            self._pool.shutdown(wait)

    def __exit__(self, *raised: object) -> None:
        self.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A worker that starts here inherits the block, so Ctrl+C cannot reach it while it loads."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _settle_in(leash: Connection) -> None:
    def end_with_it() -> None:
        with suppress(EOFError, OSError):
            leash.recv()  # nothing comes: it ends when the owner lets go, or is killed
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the owner
    if hasattr(os, "nice"):
        os.nice(5)  # the editor comes first
    threading.Thread(target=end_with_it, daemon=True).start()
