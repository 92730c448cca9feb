"""Submit games to an executor, and add their results to their runs in the games' order."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass

from model.errors import Refused
from model.game import Progress, unwatched
from model.lab.tally import Tally
from model.lab.trials import Failure, Played, play

_UNDER_WAY = 64  # games at once: enough to keep workers busy, and a bound on memory


@dataclass
class _Trial:
    """A game that has been submitted, and whose result has not been added to its run yet."""

    tally: Tally
    number: int
    future: Future[Played | Failure]


def play_all(
    runs: Sequence[Tally], executor: Executor | None, progress: Progress = unwatched
) -> Iterator[None]:
    """Play all games of these runs, and yield after each. With no executor, play on this thread.

    The caller still owns the executor, and drops any games left in it by shutting it down.
    """
    unplayed = ((run, number) for run in runs for number in range(run.plan.games))
    pending, done = deque[_Trial](), 0

    def wait_for_error(game: _Trial) -> BaseException | None:
        while not wait([game.future], 0.05).done:
            progress(done)
        error = game.future.exception()
        if isinstance(error, Refused):
            raise error
        return error

    while True:
        while len(pending) < (_UNDER_WAY if executor else 1) and (
            next_game := next(unplayed, None)
        ):
            pending.append(_Trial(*next_game, _begun(executor, *next_game)))
        if not pending:
            return
        game = pending.popleft()
        run, seed = game.tally, game.tally.plan.seed_of(game.number)
        if error := wait_for_error(game):
            # A worker's death may fail every pending game. Play this one again alone, to learn
            # whether it was the cause.
            lost = [other for other in pending if wait_for_error(other)]
            game.future = _begun(executor, run, game.number, refuse_if_broken=True)
            if not (error := wait_for_error(game)):
                run.replayed.append(seed)
            for other in lost:
                other.future = _begun(executor, other.tally, other.number)
        run.add(Failure(game.number + 1, seed, _DIED) if error else game.future.result())
        progress(done := done + 1)
        yield


_DIED = "its worker died"


def _begun(
    executor: Executor | None, run: Tally, number: int, refuse_if_broken: bool = False
) -> Future[Played | Failure]:
    """Start a game. A broken executor fails the future, or is refused if `refuse_if_broken`."""
    future = Future[Played | Failure]()
    try:
        if executor:
            return executor.submit(play, run.plan, run.gauge, number)
        future.set_result(play(run.plan, run.gauge, number))
    except BrokenExecutor as error:
        if refuse_if_broken:
            seed = run.plan.seed_of(number)
            raise Refused(f"the workers died at the game with seed {seed}, for good") from None
        future.set_exception(error)
    return future
