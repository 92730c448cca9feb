"""What the lab measures of a duel."""

from collections.abc import Iterator, Sequence

import numpy as np

from model.core.text import pluralise
from model.games.duel.hexes import Field
from model.games.duel.level import DuelLevel
from model.games.duel.state import DuelState
from model.games.duel.symmetry import starts_are_symmetric
from model.games.duel.terrain import terrain_of
from model.lab.metrics import Finding, HeatMapSpec, Measure, Metrics, Recorder, TimelineSpec
from model.lab.reasons import share_without_edge
from model.lab.results import RunResults

_UNUSED_GROUND = HeatMapSpec("unused", "Unused ground", inverse_of="trodden")
_MAX_UNUSED_SHARE, _SUDDEN_DEATH_RATE = 1 / 3, 0.8
_MIN_LOSSES = 15  # with fewer, even a true reason seldom passes its test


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
        *(Measure(f"lights_{seat}", f"Lights of seat {seat}") for seat in (1, 2)),
        *(Measure(f"hits_{seat}", f"Hits by seat {seat}") for seat in (1, 2)),
        *(Measure(f"first_hit_{seat}", f"Seat {seat} hits first", "rate") for seat in (1, 2)),
    )
    heat_maps = (
        HeatMapSpec("hit", "Where players are hit"),
        HeatMapSpec("met", "Where players meet"),
        HeatMapSpec("collected", "Where lights are collected"),
        HeatMapSpec("trodden", "Where players walk"),
        _UNUSED_GROUND,
    )
    timelines = (
        TimelineSpec("points", "Points, round by round", "round"),
        TimelineSpec("hits", "Hits scored, round by round", "round"),
    )
    lead_in_steps = 2
    counts_choices_every = 10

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
        points, lights, hits = [0, 0], [0, 0], [0, 0]
        recorder.set_measure("hits", 0)
        for duel in states:
            if duel.round == played:
                continue
            played, (one, two), was_in_sight = duel.round, duel.players, in_sight
            in_sight = bool(terrain.visible_from(one.at)[terrain.box.index(two.at)])
            if in_sight and "first_meeting" not in recorder.measures:
                recorder.set_measure("first_meeting", played, played)
            for seat, player in enumerate(duel.players):
                if player.points != points[seat]:
                    points[seat] = player.points
                    recorder.set_value("points", seat, played, player.points)
                if in_sight and not was_in_sight:
                    recorder.add_heat("met", player.at)
                if not (report := player.report):
                    recorder.add_heat("trodden", player.at)
                    continue
                for field in report.path[1:]:
                    recorder.add_heat("trodden", field)
                for field in report.collected:
                    recorder.add_heat("collected", field)
                    lights[seat] += 1
                if report.was_hit:
                    recorder.add_heat("hit", player.at)
                    recorder.increment("hits")
                    hits[1 - seat] += 1
                    recorder.set_value("hits", 1 - seat, played, hits[1 - seat])
            if not first_hit and any(hits):
                first_hit = played, list(map(bool, hits))
        assert duel.outcome
        for seat in (0, 1):
            recorder.set_measure(f"lights_{seat + 1}", lights[seat])
            recorder.set_measure(f"hits_{seat + 1}", hits[seat])
            is_first = first_hit and first_hit[1][seat] and not first_hit[1][1 - seat]
            recorder.set_measure(f"first_hit_{seat + 1}", bool(is_first))
        if first_hit and not all(first_hit[1]):
            won = duel.outcome.winners == (first_hit[1].index(True),)
            recorder.set_measure("first_hit_wins", won, first_hit[0])
        recorder.set_measure("first_hit_ends", bool(first_hit and first_hit[0] == played), played)
        recorder.set_measure("rounds", played)
        recorder.set_measure(
            "knockouts", any(player.points == 0 for player in duel.players), played
        )
        recorder.set_measure("lights_collected", sum(lights))
        gained = sum(self.level.points_at_start) + sum(lights)
        recorder.set_measure("points_shot_away", gained - sum(points))

    def explain_advantage(self, run: RunResults, seat: int) -> str:
        points, own, other = self.level.points_at_start, seat + 1, 2 - seat
        if points[seat] > points[1 - seat] and starts_are_symmetric(self.level):
            return f"it starts with {points[seat]:,} points, the other with {points[1 - seat]:,}"
        won = np.where(run.sample("draws") == 1, np.nan, run.sample(f"wins_{own}"))
        wordings = {
            "lights": "it collects more lights, {} a game against {}. With as many as the other",
            "first_hit": "it hits first in {} of games, and the other in {}. Without that",
        }
        reasons = []
        for name, wording in wordings.items():
            edge = run.sample(f"{name}_{own}") - run.sample(f"{name}_{other}")
            if (share := share_without_edge(edge, won)) is not None:
                text = wording.format(
                    *(run.estimate(f"{name}_{n}").value_text for n in (own, other))
                )
                reasons.append((abs(share - 0.5), f"{text} it would win about {share:.0%}"))
        if reasons:
            return min(reasons)[1]
        mine, theirs = (run.estimate(f"lights_{n}", run.risk) for n in (own, other))
        if (won == 0).sum() < _MIN_LOSSES and mine.low > theirs.high:
            lights = f"{mine.value_text} lights a game against {theirs.value_text}"
            return f"it collects {lights}, but loses too seldom to show whether that is why"
        return ""

    def explain_draws(self, run: RunResults) -> str:
        both_out = run.sample("knockouts")[run.sample("draws") == 1].mean()
        if both_out > 0.5:
            return f"In {both_out:.0%} of them, both players lose their last point at once."
        limit = self.level.round_limit
        return f"{1 - both_out:.0%} of them reach the limit of {pluralise(limit, 'round')}."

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
