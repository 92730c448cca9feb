"""Caches compiled kernels on disk, where that is possible."""

from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a full disk or a damaged entry does not stop the solver."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a damaged pickle raises almost anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def cache_if_possible(kernel: Any) -> None:
    """Turn on caching like numba's `cache=True`, which has no public way to ignore disk errors."""
    with suppress(RuntimeError):  # there is no folder for the cache
        kernel._cache = _OptionalCache(kernel.py_func)
