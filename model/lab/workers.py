"""An executor that plays the lab's games in worker processes on this machine."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import get_context
from typing import Any, TypeVar

from model.core.errors import Refused
from model.core.exit_now import exit_now

T = TypeVar("T")


def core_count() -> int:
    """Return how many processor cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool(Executor):
    """A process pool that restarts after a worker dies, and whose workers never outlive it.

    Each worker watches a pipe from the parent, and exits if the parent closes it or dies.
    """

    def __init__(self, count: int) -> None:
        # Not forked: this process may have threads, and the other systems cannot fork anyway.
        # 61 workers are the most that Windows allows.
        self.worker_count, self._context = min(count, 2 * core_count(), 61), get_context("spawn")
        self._worker_end, self._parent_end = self._context.Pipe(duplex=False)
        # Made on first use: Ctrl+C during an import ends the process, and would leak its locks.
        self._pool: ProcessPoolExecutor | None = None
        # The window's thread may shut the pool down while another thread submits to it.
        self._lock, self._is_shut_down = threading.Lock(), False

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with self._lock:
            if self._is_shut_down:
                raise Refused("the workers were stopped")
            return self._submit(partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop the pool. With `cancel_futures`, games that are being played are dropped too."""
        with self._lock:
            self._is_shut_down = True
            self._stop(wait, cancel_futures)

    def __exit__(self, *raised: object) -> None:
        self.shutdown(cancel_futures=True)

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        if self._pool:
            # A pool that breaks while this call starts a worker closes that worker's pipes.
            with suppress(BrokenExecutor, OSError), _interrupts_blocked():
                return self._pool.submit(work)
            # A broken pool fails to stop a worker that was just starting, and would wait for ever.
            self._stop(wait=True, drop_work=True)
            self._worker_end, self._parent_end = self._context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            self.worker_count, self._context, _init_worker, (self._worker_end,)
        )
        with _interrupts_blocked():
            return self._pool.submit(work)

    def _stop(self, wait: bool, drop_work: bool) -> None:
        if drop_work:
            self._parent_end.close()
            # A worker may exit halfway through sending a result. The pool would wait for the rest
            # for ever, since it holds the pipe's writing end too, and has no public way to let go.
            if self._pool and (results := self._pool._result_queue):
                results._writer.close()  # type: ignore[attr-defined]
        if self._pool:
            self._pool.shutdown(wait)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Block Ctrl+C. A worker started here inherits that, and is not interrupted as it loads."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _init_worker(parent_pipe: Any) -> None:  # a pipe's class differs from system to system
    """Set up a new worker: it ignores Ctrl+C, runs at low priority, and exits with its parent."""

    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent_pipe.recv()  # nothing is sent: this ends when the parent's end closes
        exit_now(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    gc.set_threshold(1_000_000)  # games make many objects and hardly any cycles
    if hasattr(os, "nice"):
        os.nice(5)  # so that the editor stays responsive
    threading.Thread(target=exit_with_parent, daemon=True).start()
