"""The championships of the library's packs, and their standings."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from model.championship.entries import RESIGNED, Entry, Rejection, Verified, verify_result
from model.championship.file import Championship, StoredResult, load_championship, save_championship
from model.championship.series import Heat, heats_of
from model.championship.standings import Standings, distinct_levels, rank_players
from model.core.errors import Refused
from model.core.level import Level
from model.core.match import Match
from model.core.progress import Progress
from model.core.seats import Seat
from model.core.text import list_first_few
from model.files import matches, result_line
from model.files.bests import level_key
from model.files.disk import remove_file
from model.files.outputs import is_same_file
from model.files.packs import load_pack
from play.app.application import data_folder, data_path


class ChampionshipStore:
    """One collection's championship. Each use reads its file again, as a host may write to it."""

    def __init__(self, name: str, levels: Sequence[Level] = ()) -> None:
        """`name` is the stem of an installed pack's file, or the name of a game."""
        self.path, self.levels = data_path("championships", f"{name}.json"), distinct_levels(levels)

    @property
    def paused_match_path(self) -> Path:
        """Where the series' match is saved when it is left unfinished."""
        return self.path.with_suffix(matches.SUFFIX)

    def load(self) -> Championship:
        return load_championship(self.path)

    def add_match(self, match: Match, heat: str = "") -> None:
        """Add a match that was played or hosted here. Its bots are competitors too."""
        line = result_line.to_line(result_line.result_of(match))
        self._change(lambda stored: stored.with_results(StoredResult(line, heat, with_bots=True)))

    def add_lone_resignation(self, match: Match, heat: str) -> None:
        """Settle a heat whose only player has resigned."""
        line = result_line.to_line(result_line.result_of(match))
        self._change(lambda stored: stored.with_results(StoredResult(line, heat, resigned=True)))

    def add_entries(self, entries: Sequence[Entry]) -> int:
        """Add results that were handed in, and return how many of them are new."""
        known = {each.line for each in self.load().results}
        lines = [line for e in entries if (line := result_line.to_line(e.result)) not in known]
        self._change(lambda stored: stored.with_results(*map(StoredResult, lines)))
        return len(set(lines))

    def remove_entry(self, entry: Entry) -> None:
        """Remove the whole match that an entry came from. A series' heat is then to play again."""

        def others(stored: Championship) -> Championship:
            kept = (each for each in stored.results if _result_in(each) != entry.result)
            return replace(stored, results=tuple(kept))

        self._change(others)

    def clear(self) -> None:
        for path in (self.path, self.paused_match_path):
            remove_file(path)

    def begin_series(self, seats: Sequence[Seat]) -> None:
        """Begin a series in place of any other. Results that came from elsewhere stay."""
        self._change(
            lambda old: Championship(tuple(seats), tuple(r for r in old.results if not r.heat))
        )
        self.forget_paused_match()

    def end_series(self) -> None:
        self._change(lambda stored: replace(stored, seats=()))
        self.forget_paused_match()

    def forget_paused_match(self) -> None:
        remove_file(self.paused_match_path)

    def skip_heat(self, heat: Heat) -> None:
        self._change(lambda stored: stored.with_results(StoredResult("", heat.key)))

    def next_heat(self) -> Heat | None:
        """Return the match that the series is at, or None if there is no series or it is over."""
        stored = self.load()
        played = {each.heat for each in stored.results}
        heats = heats_of(self.levels, stored.seats) if stored.seats else []
        return next((heat for heat in heats if heat.key not in played), None)

    def standings(
        self, progress: Progress, count: int | None = None
    ) -> tuple[Standings, list[Rejection]]:
        """Replay the stored results and rank the players on all levels, or on the first `count`.

        This may be slow the first time.
        """
        verified = Verified([], [])
        for number, stored in enumerate(self.load().results):
            progress(number)
            if stored.line:
                verified.extend(_verify(stored, self.levels))
        return rank_players(self.levels[:count], verified.entries), verified.rejections

    def _change(self, change: Callable[[Championship], Championship]) -> None:
        save_championship(change(self.load()), self.path)


def add_hosted_match(match: Match, pack_path: Path | None) -> None:
    """Add a hosted match to its pack's championship, if the pack is in the library.

    A match with a handicap is left out, since it was played on another level than everyone else's.
    """
    if pack_path and is_same_file(pack_path.parent, data_folder() / "packs") and pack_path.exists():
        store = ChampionshipStore(pack_path.stem, load_pack(pack_path).levels)
        if level_key(match.level) in map(level_key, store.levels):
            store.add_match(match)


def _result_in(stored: StoredResult) -> result_line.Result | None:
    try:
        return result_line.from_line(stored.line)
    except Refused:
        return None


@lru_cache(maxsize=2000)
def _verify(stored: StoredResult, levels: tuple[Level, ...]) -> Verified:
    source = "A stored result"
    try:
        result = result_line.from_line(stored.line)
        names = [seat.name for seat in result.seats if not seat.bot] or ["bots"]
        source = f"The result of {list_first_few(names)}"
        if stored.resigned and result.seats and result.level_among(levels):
            entry = Entry(result.level_key, result.seats[0], None, RESIGNED, result, 0)
            return Verified([entry], [])
        return verify_result(result, levels, source, stored.with_bots)
    except Refused as error:
        return Verified([], [Rejection(source, str(error))])
