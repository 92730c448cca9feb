"""Submit games to an executor, and add their results to their runs in the games' order."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass

from model.core.errors import Refused
from model.core.progress import Progress, no_progress
from model.lab.results import RunResults
from model.lab.trials import FailedGame, PlayedGame, play_game

_MAX_PENDING = 64  # games at once: enough to keep workers busy, and a bound on memory


@dataclass
class _PendingGame:
    """A game that has been submitted, and whose result has not been added to its run yet."""

    run: RunResults
    number: int
    future: Future[PlayedGame | FailedGame]


def play_runs(
    runs: Sequence[RunResults], executor: Executor | None, progress: Progress = no_progress
) -> Iterator[None]:
    """Play all games of these runs, and yield after each. With no executor, play on this thread.

    The caller still owns the executor, and drops any games left in it by shutting it down.
    """
    unplayed = ((run, number) for run in runs for number in range(run.plan.games))
    pending, done = deque[_PendingGame](), 0

    def wait_for_error(game: _PendingGame) -> BaseException | None:
        while not wait([game.future], 0.05).done:
            progress(done)
        error = game.future.exception()
        if isinstance(error, Refused):
            raise error
        return error

    while True:
        while len(pending) < (_MAX_PENDING if executor else 1) and (
            next_game := next(unplayed, None)
        ):
            pending.append(_PendingGame(*next_game, _submit(executor, *next_game)))
        if not pending:
            return
        game = pending.popleft()
        run, seed = game.run, game.run.plan.seed_of(game.number)
        if error := wait_for_error(game):
            # A worker's death may fail every pending game. Play this one again alone, to learn
            # whether it was the cause.
            lost = [other for other in pending if wait_for_error(other)]
            game.future = _submit(executor, run, game.number, refuse_if_broken=True)
            if not (error := wait_for_error(game)):
                run.retried_seeds.append(seed)
            for other in lost:
                other.future = _submit(executor, other.run, other.number)
        run.add(FailedGame(game.number + 1, seed, _WORKER_DIED) if error else game.future.result())
        progress(done := done + 1)
        yield


_WORKER_DIED = "its worker died"


def _submit(
    executor: Executor | None, run: RunResults, number: int, refuse_if_broken: bool = False
) -> Future[PlayedGame | FailedGame]:
    """Start a game. A broken executor fails the future, or is refused if `refuse_if_broken`."""
    future = Future[PlayedGame | FailedGame]()
    try:
        if executor:
            return executor.submit(play_game, run.plan, run.metrics, number)
        future.set_result(play_game(run.plan, run.metrics, number))
    except BrokenExecutor as error:
        if refuse_if_broken:
            seed = run.plan.seed_of(number)
            raise Refused(f"the workers died at the game with seed {seed}, for good") from None
        future.set_exception(error)
    return future
