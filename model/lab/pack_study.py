"""Playtests every level of a pack in one run, with a row for each."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from model.core.errors import Refused, as_sentence
from model.core.level import Level
from model.core.progress import Progress, no_progress
from model.lab.metrics import Finding
from model.lab.study import Report, Study

_SEAT_FINDINGS = ("even", "nearly-even", "too-few")  # which the verdict's column says already


@dataclass(frozen=True)
class LevelRow:
    """What the lab found on one level of a pack, or why it could not be played."""

    number: int  # from 1
    level: Level
    study: Study | None = None
    report: Report | None = None
    error: str = ""

    @property
    def games(self) -> int:
        return self.report.games if self.report else 0

    @property
    def faults(self) -> list[Finding]:
        return [each for each in self.report.findings if each.tone == "bad"] if self.report else []

    @property
    def has_warning(self) -> bool:
        return bool(self.faults or self.error)

    @property
    def seats_text(self) -> str:
        """The verdict on the seats, in a few words."""
        if not (self.report and (verdict := self.report.verdict)):
            run = self.study and self.study.main_run
            is_repeated = run and run.is_one_game and len(run.plan.bots) > 1
            return "Every game is the same" if is_repeated else "–"
        return str(verdict).rstrip(".").removesuffix(" of decided games")

    @property
    def findings_text(self) -> str:
        """The level's faults, or with none its first finding that is not about the seats."""
        if not self.report:
            return as_sentence(f"it cannot be played: {self.error}")
        notes = [each for each in self.report.findings if each.code not in _SEAT_FINDINGS]
        return " ".join(each.text for each in self.faults or notes[:1])


def play_pack(
    levels: Sequence[Level],
    plan_study: Callable[[Level], Study],
    executor: Executor | None,
    progress: Progress = no_progress,
) -> Iterator[LevelRow]:
    """Yield each level's row as it is finished. `progress` gets the number of levels done.

    A level that cannot be played does not stop the others.
    """
    for done, level in enumerate(levels):
        try:
            study = plan_study(level)
        except Refused as error:
            yield LevelRow(done + 1, level, error=str(error))
            continue
        for _ in study.play(executor, lambda _: progress(done)):  # noqa: B023
            pass
        yield LevelRow(done + 1, level, study, study.report())
