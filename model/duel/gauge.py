"""What the lab measures of a duel."""

from collections.abc import Iterator, Sequence

import numpy as np

from model.duel.hexes import Field
from model.duel.level import HexMap
from model.duel.state import Duel
from model.duel.survey import survey
from model.duel.terrain import terrain_of
from model.game import Progress
from model.lab.gauge import Figure, Finding, Gauge, HeatMap, Notes
from model.lab.tally import Tally

_UNUSED = HeatMap("unused", "Unused ground", shuns="trodden")
_MUCH_UNUSED, _SUDDEN = 1 / 3, 0.8


class DuelGauge(Gauge[HexMap, Duel]):
    """Measures rounds, meetings, hits and lights, and where on the map they happen."""

    figures = (
        Figure("rounds", "Rounds", spread=True),
        Figure("first_meeting", "The round of the first meeting"),
        Figure("hits", "Hits"),
        Figure("first_hit_wins", "Wins of whoever hits first", "rate"),
        Figure("first_hit_ends", "Games that the first hit ends", "rate"),
        Figure("knockouts", "Games that end with a player out", "rate"),
        Figure("lights_collected", "Lights collected"),
        Figure("points_shot_away", "Points shot away"),
    )
    maps = (
        HeatMap("hit", "Where players are hit"),
        HeatMap("met", "Where players meet"),
        HeatMap("collected", "Where lights are collected"),
        HeatMap("trodden", "Where players walk"),
        _UNUSED,
    )
    lead_in = 2

    def __init__(self, level: HexMap, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        found = survey(level, progress)
        assert found
        self._shares, self._lights = found.shares, int(terrain_of(level).lights.sum())

    def round_of(self, state: Duel) -> int:
        return state.round

    def standing(self, state: Duel) -> Sequence[float]:
        return [player.points for player in state.players]

    def ground(self) -> Iterator[Field]:
        grid = self.level.grid
        return map(grid.box.field, np.flatnonzero(grid.free).tolist())

    def read(self, states: Iterator[Duel], notes: Notes) -> None:
        terrain, played, in_sight = terrain_of(self.level), -1, False
        first_hit: tuple[int, list[bool]] | None = None
        notes.figure("hits", 0)
        for duel in states:
            if duel.round == played:
                continue
            played, (one, two), was_in_sight = duel.round, duel.players, in_sight
            in_sight = bool(terrain.in_sight(one.at)[terrain.box.index(two.at)])
            if in_sight and "first_meeting" not in notes.figures:
                notes.figure("first_meeting", played, played)
            for player in duel.players:
                if in_sight and not was_in_sight:
                    notes.spot("met", player.at)
                if not (report := player.report):
                    notes.spot("trodden", player.at)
                    continue
                for field in report.path[1:]:
                    notes.spot("trodden", field)
                for field in report.collected:
                    notes.spot("collected", field)
                if report.was_hit:
                    notes.spot("hit", player.at)
                    notes.count("hits")
            if not first_hit and any(hits := [bool(p.report and p.report.hit) for p in (one, two)]):
                first_hit = played, hits
        assert duel.outcome
        if first_hit and not all(first_hit[1]):
            won = duel.outcome.winners == (first_hit[1].index(True),)
            notes.figure("first_hit_wins", won, first_hit[0])
        notes.figure("first_hit_ends", bool(first_hit and first_hit[0] == played), played)
        notes.figure("rounds", played)
        notes.figure("knockouts", any(player.points == 0 for player in duel.players), played)
        notes.figure("lights_collected", self._lights - duel.lights.count(1))
        notes.figure("points_shot_away", self._lights + 2 * self.level.starting_points - duel.total)

    def why_ahead(self, tally: Tally, seat: int) -> str:
        own, other = self._shares[seat], self._shares[1 - seat]
        if own.lights > other.lights:
            return f"it reaches {own.lights} of the {self._lights} lights first"
        if own.nearest_light and other.nearest_light and own.nearest_light < other.nearest_light:
            return (
                f"its nearest light is {own.nearest_light} away, the other's {other.nearest_light}"
            )
        if own.exposure < other.exposure:
            return (
                f"its start is in sight of {own.exposure} fields, the other's of {other.exposure}"
            )
        return ""

    def findings(self, tally: Tally) -> Iterator[Finding]:
        if tally.figure("first_hit_ends", tally.risk).low > _SUDDEN:
            text = f"The first hit ends {tally.figure('first_hit_ends')} of games."
            yield Finding("sudden-death", "bad", text, tally.example("first_hit_ends"))
        elif (wins := tally.figure("first_hit_wins")).count:
            text = f"Whoever hits first wins {wins}. A duel lasts {tally.figure('rounds')} rounds."
            yield Finding("first-hit", "note", text, tally.example("first_hit_wins"))
        share = len(tally.heat(_UNUSED)) / int(self.level.grid.free.sum())
        if tally.games >= 100 and share > _MUCH_UNUSED:
            text = f"{share:.0%} of the ground is entered in fewer than one game in fifty."
            yield Finding("unused-ground", "bad", text, tally.typical("rounds"))
