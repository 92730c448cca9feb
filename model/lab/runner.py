"""Submit games to an executor, and add their results to their runs in the games' order."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass
from typing import Any

from model.core.errors import Refused
from model.core.progress import Progress, no_progress
from model.files.disk import write_atomically
from model.lab.records import record_path
from model.lab.results import RunResults
from model.lab.trials import FailedGame, PlayedBatch, PlayedGame, play_batch
from model.lab.workers import core_count

# A batch takes long enough to outweigh sending it. Workers are given only a few, so that they fall
# idle at once when a run is dropped: cancelling a future can crash Python 3.11's process pool.
_BATCH_SECONDS, _MAX_BATCH, _BATCHES_A_WORKER = 0.06, 50, 3
_WORKER_DIED = "its worker died"


@dataclass
class _Batch:
    """Games that have been submitted, and whose results have not been added to their run yet."""

    run: RunResults
    numbers: range
    future: Future[PlayedBatch]


def worker_count(executor: Executor) -> int:
    """Return how many tasks an executor runs at once: as it says, or else one for each core."""
    return getattr(executor, "worker_count", 0) or core_count()


def wait_for(future: Future[Any], progress: Progress, done: int = 0) -> BaseException | None:
    """Wait for a future, calling `progress` meanwhile. Return its error, or raise a `Refused`."""
    while not wait([future], 0.05).done and not future.cancelled():
        progress(done)
    if future.cancelled():
        progress(done)  # which may know why, as a cluster's does
        raise Refused("the workers were stopped")
    if isinstance(error := future.exception(), Refused):
        raise error
    return error


def play_runs(
    runs: Sequence[RunResults], executor: Executor | None, progress: Progress = no_progress
) -> Iterator[None]:
    """Play the games that these runs lack, and yield after each. With no executor, play here."""
    return _Runner(executor, progress).play(runs)


class _Runner:
    """Keeps an executor supplied with batches of games. Their sizes cannot affect a result."""

    def __init__(self, executor: Executor | None, progress: Progress) -> None:
        self._executor, self._progress, self._done = executor, progress, 0
        self._pending = deque[_Batch]()
        self._batch_sizes: dict[tuple[str, ...], int] = {}  # by the game and its bots

    def play(self, runs: Sequence[RunResults]) -> Iterator[None]:
        unplayed, pending = self._unplayed(runs), self._pending
        while True:
            while len(pending) < self._max_pending() and (games := next(unplayed, None)):
                pending.append(_Batch(*games, self._submit(*games)))
            if not pending:
                return
            yield from self._collect(pending.popleft())

    def _max_pending(self) -> int:
        return _BATCHES_A_WORKER * worker_count(self._executor) if self._executor else 1

    def _unplayed(self, runs: Sequence[RunResults]) -> Iterator[tuple[RunResults, range]]:
        for run in runs:
            first, kind = run.games_done, (run.plan.level.game, *run.plan.bots)
            while first < run.plan.games:  # a run that becomes sure lowers its plan's number
                size = self._batch_sizes.get(kind, 1)
                yield run, range(first, first := min(first + size, run.plan.games))

    def _collect(self, batch: _Batch) -> Iterator[None]:
        """Add a batch's results to its run, and yield after each."""
        run, plan = batch.run, batch.run.plan
        if self._wait_for(batch.future):
            results = self._play_again(batch)
        else:
            results, seconds = batch.future.result()
            size = int(_BATCH_SECONDS * len(results) / max(seconds, 1e-4))
            self._batch_sizes[plan.level.game, *plan.bots] = max(1, min(size, _MAX_BATCH))
        for number, result in zip(batch.numbers, results, strict=True):
            if plan.records_folder and isinstance(result, PlayedGame):
                write_atomically(record_path(plan.records_folder, number), result.record)
            run.add(result)
            self._done += 1
            self._progress(self._done)
            yield
            if run.is_complete:
                while self._pending and self._pending[0].run is run:
                    self._pending.popleft()
                return

    def _play_again(self, batch: _Batch) -> list[PlayedGame | FailedGame]:
        """Play each game of a failed batch alone, to learn whether it killed its worker."""
        lost = [other for other in self._pending if self._wait_for(other.future)]
        run, results, is_explained = batch.run, list[PlayedGame | FailedGame](), False
        for number in batch.numbers:
            future = self._submit(run, range(number, number + 1), refuse_if_broken=True)
            if self._wait_for(future):
                results.append(FailedGame(number + 1, run.plan.seed_of(number), _WORKER_DIED))
                is_explained = True
            else:
                results += future.result().games
        if not is_explained:
            run.retried_seeds.append(run.plan.seed_of(batch.numbers[0]))
        for other in lost:
            other.future = self._submit(other.run, other.numbers)
        return results

    def _wait_for(self, future: Future[PlayedBatch]) -> BaseException | None:
        return wait_for(future, self._progress, self._done)

    def _submit(
        self, run: RunResults, numbers: range, refuse_if_broken: bool = False
    ) -> Future[PlayedBatch]:
        """Start games. A broken executor fails the future, or is refused if `refuse_if_broken`."""
        future = Future[PlayedBatch]()
        try:
            if self._executor:
                return self._executor.submit(play_batch, run.plan, run.metrics, numbers)
            future.set_result(play_batch(run.plan, run.metrics, numbers))
        except BrokenExecutor as error:
            if refuse_if_broken:
                seed = run.plan.seed_of(numbers[0])
                raise Refused(f"the workers died at the game with seed {seed}, for good") from None
            future.set_exception(error)
        return future
