"""Caches compiled kernels on disk, where that is possible. A bundle brings its own, ready made."""

import os
import platform
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, InTreeCacheLocator

import resources

_IS_BUNDLE = getattr(sys, "frozen", False)


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a full disk or a damaged entry does not stop the solver.

    It never writes into a bundle: on macOS that would break the bundle's signature.
    """

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a damaged pickle raises almost anything
            if not _IS_BUNDLE:
                with suppress(OSError):
                    self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        if not _IS_BUNDLE:
            with suppress(OSError):
                super().save_overload(*arguments)


class PortableLocator(InTreeCacheLocator):  # type: ignore[misc]
    """Finds a cache in one folder. numba's own depend on the working folder and the executable."""

    folder: Path

    def get_cache_path(self) -> str:
        return str(self.folder)

    def get_source_stamp(self) -> str:
        return "portable"  # the cache is made and shipped with its sources

    @classmethod
    def from_function(cls, function: Any, file_name: str) -> "PortableLocator":
        return cls(function, file_name)


def use_portable_cache(folder: Path) -> None:
    """Compile for any processor of this kind, and cache in `folder`. Call it before any kernel."""
    PortableLocator.folder = folder
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    os.environ["NUMBA_CPU_NAME"] = "x86-64-v2" if is_x86 else "generic"  # numpy needs v2 too
    os.environ["NUMBA_CPU_FEATURES"] = ""
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = f"{__name__}.{PortableLocator.__name__}"
    numba.config.reload_config()


def cache_if_possible(kernel: Any) -> None:
    """Turn on caching like numba's `cache=True`, which has no public way to ignore disk errors."""
    with suppress(RuntimeError):  # there is no folder for the cache
        kernel._cache = _OptionalCache(kernel.py_func)


if _IS_BUNDLE:
    use_portable_cache(resources.FOLDER / "kernels")
