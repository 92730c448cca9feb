"""Hands games to an executor, and adds them up as they come back."""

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
    tally: Tally
    number: int
    future: Future[Played | Failure]


def play_all(
    tallies: Sequence[Tally], executor: Executor | None, progress: Progress = unwatched
) -> Iterator[None]:
    """Yields after each game. Without an executor they are played here.

    The executor stays its owner's, who drops what is left in it by shutting it down.
    """
    wanted = ((tally, number) for tally in tallies for number in range(tally.plan.games))
    trials, done = deque[_Trial](), 0

    def awaited(trial: _Trial) -> BaseException | None:
        while not wait([trial.future], 0.05).done:
            progress(done)
        error = trial.future.exception()
        if isinstance(error, Refused):
            raise error
        return error

    while True:
        while len(trials) < (_UNDER_WAY if executor else 1) and (more := next(wanted, None)):
            trials.append(_Trial(*more, _begun(executor, *more)))
        if not trials:
            return
        trial = trials.popleft()
        tally, seed = trial.tally, trial.tally.plan.seed_of(trial.number)
        if error := awaited(trial):
            # A death may take every game under way with it. Alone, this one shows if it is guilty.
            lost = [other for other in trials if awaited(other)]
            trial.future = _begun(executor, tally, trial.number, refusing=True)
            if not (error := awaited(trial)):
                tally.replayed.append(seed)
            for other in lost:
                other.future = _begun(executor, other.tally, other.number)
        tally.add(Failure(trial.number + 1, seed, _DIED) if error else trial.future.result())
        progress(done := done + 1)
        yield


_DIED = "its worker died"


def _begun(
    executor: Executor | None, tally: Tally, number: int, refusing: bool = False
) -> Future[Played | Failure]:
    future = Future[Played | Failure]()
    try:
        if executor:
            return executor.submit(play, tally.plan, tally.gauge, number)
        future.set_result(play(tally.plan, tally.gauge, number))
    except BrokenExecutor as error:
        if refusing:
            seed = tally.plan.seed_of(number)
            raise Refused(f"the workers died at the game with seed {seed}, for good") from None
        future.set_exception(error)
    return future
