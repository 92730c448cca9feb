"""Finding the benchmarks that medals go by, such as par, and remembering them."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from model.core.errors import Refused
from model.core.level import Level
from model.core.medals import Benchmark
from model.core.progress import Progress
from model.core.registry import medals_for
from model.files.bests import level_key
from play.app.application import settings
from play.app.background import BackgroundWorker


def known_benchmark(level: Level) -> Benchmark | None:
    """Return the level's benchmark, or None if it has yet to be worked out."""
    if not medals_for(level).needs_benchmark(level):
        return ()
    figures = str(settings().value(f"benchmarks/{level_key(level)}", "")).split()
    return tuple(map(int, figures)) if figures and all(map(str.isdecimal, figures)) else None


def remember_benchmark(level: Level, benchmark: Benchmark) -> None:
    settings().setValue(f"benchmarks/{level_key(level)}", " ".join(map(str, benchmark)))


class BenchmarkFinder(QObject):
    """Works out benchmarks on a thread, one level after another and each only once."""

    found = Signal(object, object)  # the level and its benchmark, which is empty if none was found

    def __init__(self, parent: QObject, seconds: float | None = None) -> None:
        """A search is given up once it has gone on for `seconds`."""
        super().__init__(parent)
        self._seconds = seconds
        self._waiting: list[Level] = []
        self._asked: set[str] = set()
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._report)
        self._worker.failed.connect(lambda level, _: self._report(level, ()))

    def request(self, level: Level) -> None:
        if (key := level_key(level)) not in self._asked:
            self._asked.add(key)
            self._waiting.append(level)
            self._start_next()

    def cancel(self) -> None:
        """Stop for good."""
        self._waiting.clear()
        self._worker.cancel()

    def _start_next(self) -> None:
        if self._waiting and not self._worker.is_busy:
            level = self._waiting.pop(0)
            self._worker.run(level, partial(_find, level, self._seconds))

    def _report(self, level: Level, benchmark: Benchmark) -> None:
        if benchmark:
            remember_benchmark(level, benchmark)
        self._start_next()
        self.found.emit(level, benchmark)


def _find(level: Level, seconds: float | None, progress: Progress) -> Benchmark:
    first_report: float | None = None  # the time counts from here, after the solver has loaded

    def report(done: int) -> None:
        nonlocal first_report
        progress(done)
        first_report = first_report or time.monotonic()
        if seconds and time.monotonic() > first_report + seconds:
            raise Refused("it takes too long")

    return medals_for(level).find_benchmark(level, report)
