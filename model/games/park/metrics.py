"""What the lab measures of a park."""

from collections.abc import Iterator

import numpy as np

from model.errors import one_line
from model.game import Progress
from model.lab.gauge import ChartSpec, Finding, HeatMapSpec, Measure, Metrics, Recorder
from model.lab.tally import RunResults
from model.park import rules
from model.park.figures import run_summary, target_stats
from model.park.level import ParkLevel
from model.park.state import TICK_SECONDS, ParkState
from model.park.tally import current_heat, heat_grid

_MAX_TURNED_AWAY_SHARE = 0.1


class ParkMetrics(Metrics[ParkLevel, ParkState]):
    """Measures a park's flow, waits, use of targets and heat maps."""

    default_games = 100
    lead_in_steps = 50

    def __init__(self, level: ParkLevel, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        self.can_test_skill = bool(level.goal)
        goal_reached = Measure("goal_reached", "Runs that reach the goal", "rate")
        self.measures = (
            *([goal_reached] if level.goal else []),
            Measure("flow_per_minute", "Visitors through a minute"),
            Measure("wait_seconds", "Seconds of waiting for a target", has_histogram=True),
            Measure("queue_seconds", "Seconds at the gate"),
            Measure("most_inside", "Most inside", has_histogram=True),
            Measure("minutes", "Minutes until it is empty"),
            Measure("admitted", "Admitted", is_totalled=True),
            Measure("left", "Left", is_totalled=True),
            Measure("turned_away", "Turned away", is_totalled=True),
            Measure("freezes", "Freezes", is_totalled=True),
        )
        names = [f"{n} {one_line(each.name)}".strip() for n, each in enumerate(level.targets, 1)]
        self.charts = (ChartSpec("uses", "The time that each target has an owner", "share", names),)
        cell_size = heat_grid(rules.start(level, 0).pathfinder).cell_size
        self.heat_maps = (
            HeatMapSpec("waited", "Where people wait", cell_size, is_continuous=True),
            HeatMapSpec("walked", "Where people walk", cell_size, is_continuous=True),
        )

    def record_game(self, states: Iterator[ParkState], notes: Recorder) -> None:
        most_waiting, busiest_tick = -1, 0
        for run in states:
            if len(run.waiting) > most_waiting:
                most_waiting, busiest_tick = len(run.waiting), run.tick
        assert run.outcome
        notes.set_measure("goal_reached", bool(run.outcome.winners))
        run = rules.run_until_empty(run) if run.visitors or not run.closed else run
        for name, value in run_summary(run).items():
            notes.set_measure(name, value, busiest_tick if name.endswith("_seconds") else None)
        for bar, use in enumerate(target_stats(run)):
            notes.add_to_bar("uses", bar, use.owned_share, busiest_tick)
        for name, unit in (("waited", TICK_SECONDS), ("walked", 1)):
            grid, heat = current_heat(run, waiting=name == "waited")
            centres = (np.argwhere(heat)[:, ::-1] + 0.5) * grid.cell_size + grid.corner
            for (x, y), weight in zip(centres.tolist(), heat[heat != 0].tolist(), strict=True):
                notes.add_heat(name, (round(x, 2), round(y, 2)), weight * unit, busiest_tick)

    def findings(self, tally: RunResults) -> Iterator[Finding]:
        if tally.total("freezes"):
            text = f"The crowd froze {tally.total('freezes'):.0f} times."
            yield Finding("frozen", "bad", text, tally.peak_example("freezes"))
        turned_away, admitted = (
            tally.estimate("turned_away", tally.risk),
            tally.estimate("admitted").value,
        )
        if not self.level.goal and turned_away.low > _MAX_TURNED_AWAY_SHARE * (
            admitted + turned_away.value
        ):
            text = f"{tally.estimate('turned_away')} are still at the gate when it closes, "
            text += f"against {tally.estimate('admitted').value_text} admitted."
            yield Finding("turned-away", "bad", text, tally.peak_example("queue_seconds"))
        if self.level.goal:
            share = tally.estimate("goal_reached")
            text = f"The {tally.plan.bots[0]} bot reaches the goal in {share}."
            example = tally.peak_example("goal_reached") or tally.typical_example("minutes")
            yield Finding("goal", "note", text, example)
        text = f"Each minute {tally.estimate('flow_per_minute')} visitors get through. They wait "
        text += f"{tally.estimate('wait_seconds')} seconds for each target."
        yield Finding("flow", "note", text, tally.peak_example("wait_seconds"))
        (chart,) = self.charts
        if len(uses := tally.bar_estimates(chart, tally.risk)) > 1:
            first, second = sorted(uses, key=lambda bar: -uses[bar].value)[:2]
            busiest, owned = chart.labels[first], tally.bar_estimates(chart)[first]
            text = f"The bottleneck is target {busiest}, which has an owner {owned} of the time."
            if uses[first].low <= uses[second].high:
                text = f"No one bottleneck is shown: target {busiest} has an owner {owned} of "
                text += f"the time, and {chart.labels[second]} about as often."
            yield Finding("bottleneck", "note", text, tally.peak_example(first, chart.name))
