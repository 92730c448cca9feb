"""An executor that plays the lab's games on the workers of a Dask scheduler."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from model.core.errors import Refused, one_line
from model.core.progress import Progress
from model.core.version import VERSION

T = TypeVar("T")
_ADDRESS = r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):\d{1,5}"
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30  # how long a run waits while the cluster has no worker
_LOOK_SECONDS = 1  # between two questions to the scheduler about its workers


class Cluster(Executor):
    """Hands work to a Dask client. The scheduler itself plays a dead worker's games again."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self.worker_count = 0
        self._last_look = self._last_with_workers = time.monotonic()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        self._check_workers()
        future: Future[T] = self._executor.submit(_call_if_same_version, VERSION, fn, args, kwargs)
        return future

    def watching(self, progress: Progress) -> Progress:
        """Return a `Progress` that also stops the work if the cluster can no longer do it.

        Dask itself would wait for ever.
        """

        def report(done: int) -> None:
            progress(done)
            self._check_workers()

        return report

    def _check_workers(self) -> None:
        """Raise `Refused` if the scheduler is gone, or has long been without workers."""
        is_running = self._client.status == "running"
        if is_running and self.worker_count and time.monotonic() < self._last_look + _LOOK_SECONDS:
            return
        try:
            threads = self._client.nthreads() if is_running else None
        except (OSError, RuntimeError):
            threads = None
        if threads is None:
            raise Refused(f"the scheduler at {self._address} no longer answers")
        self._last_look, self.worker_count = time.monotonic(), sum(threads.values())
        if self.worker_count:
            self._last_with_workers = self._last_look
        elif self._last_look > self._last_with_workers + _WORKER_SECONDS:
            raise Refused(
                f"the scheduler at {self._address} has had no worker for {_WORKER_SECONDS} seconds"
            )


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Connect to the scheduler at an address such as tcp://HOST:8786. Raises `Refused`."""
    try:
        from distributed import Client
    except ImportError:
        raise Refused(
            "a cluster needs Dask, the extra `cluster`; to add it, run: pip install distributed"
        ) from None
    if not re.fullmatch(_ADDRESS, address):  # Dask would take 20 seconds to give up on it
        raise Refused(f"{address!r:.80} is no scheduler's address; one looks like tcp://HOST:8786")
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # they log whole tracebacks
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a bad address raises one of many kinds
        why = one_line(str(error))[:200]
        raise Refused(f"no Dask scheduler answers at {address}: {why}") from None
    try:
        _check_versions(client)
        yield Cluster(client, address)
    finally:
        client.close(timeout=2)


def _check_versions(client: Any) -> None:
    """Refuse at once if a worker lacks Gridwright. One that joins later is found by its work."""
    for worker, found in client.run(_installed_version, on_error="return").items():
        if found != VERSION:
            has = f"has version {found}" if isinstance(found, str) else "cannot import it"
            raise Refused(f"every worker needs Gridwright {VERSION}, and {worker} {has}")


def _installed_version() -> str:
    return VERSION


def _call_if_same_version(
    version: str, work: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> T:
    if version != VERSION:
        raise Refused(f"every worker needs Gridwright {version}, and one has version {VERSION}")
    return work(*args, **kwargs)
