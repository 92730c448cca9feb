"""What the lab measures of a duel."""

from collections.abc import Iterator, Sequence

import numpy as np

from model.core.progress import Progress
from model.games.duel.hexes import Field
from model.games.duel.level import DuelLevel
from model.games.duel.state import DuelState
from model.games.duel.survey import survey_map
from model.games.duel.terrain import terrain_of
from model.lab.metrics import Finding, HeatMapSpec, Measure, Metrics, Recorder
from model.lab.results import RunResults

_UNUSED_GROUND = HeatMapSpec("unused", "Unused ground", inverse_of="trodden")
_MAX_UNUSED_SHARE, _SUDDEN_DEATH_RATE = 1 / 3, 0.8


class DuelMetrics(Metrics[DuelLevel, DuelState]):
    """Measures rounds, meetings, hits and lights, and where on the map they happen."""

    measures = (
        Measure("rounds", "Rounds", has_histogram=True),
        Measure("first_meeting", "The round of the first meeting"),
        Measure("hits", "Hits"),
        Measure("first_hit_wins", "Wins of whoever hits first", "rate"),
        Measure("first_hit_ends", "Games that the first hit ends", "rate"),
        Measure("knockouts", "Games that end with a player out", "rate"),
        Measure("lights_collected", "Lights collected"),
        Measure("points_shot_away", "Points shot away"),
    )
    heat_maps = (
        HeatMapSpec("hit", "Where players are hit"),
        HeatMapSpec("met", "Where players meet"),
        HeatMapSpec("collected", "Where lights are collected"),
        HeatMapSpec("trodden", "Where players walk"),
        _UNUSED_GROUND,
    )
    lead_in_steps = 2
    counts_choices_every = 10

    def __init__(self, level: DuelLevel, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        found = survey_map(level, progress)
        assert found
        self._start_stats, self._light_count = (
            found.start_stats,
            int(terrain_of(level).lights.sum()),
        )

    def round_of(self, state: DuelState) -> int:
        return state.round

    def standings(self, state: DuelState) -> Sequence[float]:
        return [player.points for player in state.players]

    def ground_points(self) -> Iterator[Field]:
        grid = self.level.grid
        return map(grid.box.field, np.flatnonzero(grid.free).tolist())

    def record_game(self, states: Iterator[DuelState], recorder: Recorder) -> None:
        terrain, played, in_sight = terrain_of(self.level), -1, False
        first_hit: tuple[int, list[bool]] | None = None
        recorder.set_measure("hits", 0)
        for duel in states:
            if duel.round == played:
                continue
            played, (one, two), was_in_sight = duel.round, duel.players, in_sight
            in_sight = bool(terrain.visible_from(one.at)[terrain.box.index(two.at)])
            if in_sight and "first_meeting" not in recorder.measures:
                recorder.set_measure("first_meeting", played, played)
            for player in duel.players:
                if in_sight and not was_in_sight:
                    recorder.add_heat("met", player.at)
                if not (report := player.report):
                    recorder.add_heat("trodden", player.at)
                    continue
                for field in report.path[1:]:
                    recorder.add_heat("trodden", field)
                for field in report.collected:
                    recorder.add_heat("collected", field)
                if report.was_hit:
                    recorder.add_heat("hit", player.at)
                    recorder.increment("hits")
            if not first_hit and any(hits := [bool(p.report and p.report.hit) for p in (one, two)]):
                first_hit = played, hits
        assert duel.outcome
        if first_hit and not all(first_hit[1]):
            won = duel.outcome.winners == (first_hit[1].index(True),)
            recorder.set_measure("first_hit_wins", won, first_hit[0])
        recorder.set_measure("first_hit_ends", bool(first_hit and first_hit[0] == played), played)
        recorder.set_measure("rounds", played)
        recorder.set_measure(
            "knockouts", any(player.points == 0 for player in duel.players), played
        )
        recorder.set_measure("lights_collected", self._light_count - duel.lights.count(1))
        recorder.set_measure(
            "points_shot_away", self._light_count + sum(self.level.points_at_start) - duel.total
        )

    def explain_advantage(self, run: RunResults, seat: int) -> str:
        own, other = self._start_stats[seat], self._start_stats[1 - seat]
        points = self.level.points_at_start
        if points[seat] > points[1 - seat]:
            return f"it starts with {points[seat]:,} points, the other with {points[1 - seat]:,}"
        if own.lights > other.lights:
            return f"it reaches {own.lights} of the {self._light_count} lights first"
        if own.nearest_light and other.nearest_light and own.nearest_light < other.nearest_light:
            return (
                f"its nearest light is {own.nearest_light} away, the other's {other.nearest_light}"
            )
        if own.exposure < other.exposure:
            return (
                f"its start is in sight of {own.exposure} fields, the other's of {other.exposure}"
            )
        return ""

    def findings(self, run: RunResults) -> Iterator[Finding]:
        if run.estimate("first_hit_ends", run.risk).low > _SUDDEN_DEATH_RATE:
            text = f"The first hit ends {run.estimate('first_hit_ends')} of games."
            yield Finding("sudden-death", "bad", text, run.peak_example("first_hit_ends"))
        elif (wins := run.estimate("first_hit_wins")).count:
            text = f"Whoever hits first wins {wins}. A duel lasts {run.estimate('rounds')} rounds."
            yield Finding("first-hit", "note", text, run.peak_example("first_hit_wins"))
        share = len(run.heat_weights(_UNUSED_GROUND)) / int(self.level.grid.free.sum())
        if run.games >= 100 and share > _MAX_UNUSED_SHARE:
            text = f"{share:.0%} of the ground is entered in fewer than one game in fifty."
            yield Finding("unused-ground", "bad", text, run.typical_example("rounds"))
