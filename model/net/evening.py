"""What lasts from one hosted match to the next: the level or pack, handicaps and the score."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from model.championship.points import points_for_place
from model.core.errors import Refused, one_line, with_path
from model.core.level import Level
from model.core.match import Match
from model.core.medals import without_medals
from model.files.levels import level_to_json
from model.files.packs import load_pack
from model.net.hostable import nearest_seat_count, network_play_of
from model.net.messages import MAX_SCORE_ROWS, MAX_TITLE_LENGTH
from model.net.room_state import EveningState, PackProgress, SeatSlot, SeriesScore


class Evening:
    """The host's choices, and the series score."""

    def __init__(self, level: Level, state: EveningState) -> None:
        self.state = state
        self._keep_level(level)

    @property
    def pack_path(self) -> Path | None:
        """The file of the pack that the chosen level is from, while that pack is being played."""
        pack = self.state.pack
        return Path(pack.path) if pack and not pack.is_over else None

    def choose_level(self, level: Level, pack: PackProgress | None = None) -> None:
        self._keep_level(level)
        self.state.pack = pack
        self.state.choice += 1

    def next_level_of_pack(self) -> Level | None:
        """Move on in the pack and return its next level, or None if that was its last.

        Raises `Refused`, and drops the pack, if its file no longer holds that level.
        """
        progress = self.state.pack
        assert progress
        progress.position += 1
        if progress.is_over:
            return None
        try:
            pack, index = load_pack(Path(progress.path)), progress.playable[progress.position]
            if len(pack.levels) != len(progress.playable) + progress.skipped:
                raise Refused("the pack has changed")
            nearest_seat_count(level := pack.level_with_credit(index), 1)
        except (Refused, IndexError):
            self.state.pack = None
            # Guests read this, so it names no path.
            raise Refused("the pack's file has gone or has changed") from None
        return level

    def handicaps_of(self, slots: Sequence[SeatSlot]) -> tuple[int, ...]:
        """Return these players' handicaps in the chosen game, or none if none apply."""
        handicap = network_play_of(self.level).handicap
        if not (handicap and self.state.uses_handicaps):
            return ()
        given = self.state.handicaps.get(self.level.game, {})
        return tuple(given.get(slot.player_key, handicap.neutral) for slot in slots)

    def set_handicap(self, slot: SeatSlot, value: int) -> None:
        """Give a player a handicap, which they keep for every level of the chosen game."""
        if (handicap := network_play_of(self.level).handicap) is None:
            raise Refused("this game has no handicaps")
        if slot.guest is None:
            raise Refused("nobody has that seat")
        least, most = handicap.values[0], handicap.values[-1]
        if not least <= value <= most:
            raise Refused(f"a handicap goes from {least} to {most}")
        self.state.handicaps.setdefault(self.level.game, {})[slot.player_key] = value

    def level_for(self, slots: Sequence[SeatSlot]) -> Level:
        """Return the chosen level with the handicaps of these players, seated in this order."""
        handicap, values = network_play_of(self.level).handicap, self.handicaps_of(slots)
        return handicap.apply(self.level, values) if handicap and values else self.level

    def add_result(self, match: Match, slots: Sequence[SeatSlot]) -> None:
        """Add the points of a finished match, which was played by those in `slots`."""
        scores = self.state.scores
        for score in scores.values():
            score.gained = None
        for seat, (slot, player) in enumerate(zip(slots, match.seats, strict=True)):
            score = scores.setdefault(slot.player_key or player.name, SeriesScore(player))
            score.player, score.gained = player, series_points(match, seat)
            score.points += score.gained
        ranked = sorted(scores.items(), key=lambda each: -each[1].points)
        self.state.scores = dict(ranked[:MAX_SCORE_ROWS])

    def leaders(self) -> list[str]:
        """Return the names of those with the most points, if anyone has any."""
        scores = self.state.scores.values()
        most = max((score.points for score in scores), default=0)
        return [score.player.name for score in scores if score.points == most > 0]

    def _keep_level(self, level: Level) -> None:
        # Views and records carry the level, so no hosted match may have a designer's proof in it.
        self.level = without_medals(level)
        self.state.level = msgspec.json.encode(level_to_json(self.level)).decode()


def series_points(match: Match, seat: int) -> int:
    """Return a seat's points for a finished match: none if it resigned or did not finish."""
    assert match.outcome
    has_finished = network_play_of(match.level).has_finished
    finished = match.is_walkover or has_finished is None or has_finished(match.state, seat)
    counts = finished and seat not in match.resigned
    return points_for_place(match.outcome.places[seat]) if counts else 0


def open_pack(path: Path) -> tuple[Level, PackProgress]:
    """Return a pack's first level that can be hosted, and the pack at its start."""
    pack, playable = load_pack(path), []
    for index, level in enumerate(pack.levels):
        with suppress(Refused):
            nearest_seat_count(level, 1)
            playable.append(index)
    with with_path(path):
        if not playable:
            raise Refused("none of its levels can be played over a network")
    title = one_line(pack.info.title)[:MAX_TITLE_LENGTH]
    progress = PackProgress(str(path.absolute()), title, playable, len(pack.levels) - len(playable))
    return pack.level_with_credit(playable[0]), progress
