"""What the lab measures of a park."""

from collections.abc import Iterator

import numpy as np

from model.errors import one_line
from model.game import Progress
from model.lab.gauge import Chart, Figure, Finding, Gauge, HeatMap, Notes
from model.lab.tally import Tally
from model.park import rules
from model.park.figures import summary_of, uses_of
from model.park.level import Park
from model.park.state import TICK, Run
from model.park.tally import cells_of, heat_of

_MANY_TURNED_AWAY = 0.1


class ParkGauge(Gauge[Park, Run]):
    """Measures a park's flow, waits, use of targets and heat maps."""

    usual_games = 100
    lead_in = 50

    def __init__(self, level: Park, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        self.takes_skill = bool(level.goal)
        goal_reached = Figure("goal_reached", "Runs that reach the goal", "rate")
        self.figures = (
            *([goal_reached] if level.goal else []),
            Figure("flow_per_minute", "Visitors through a minute"),
            Figure("wait_seconds", "Seconds of waiting for a target", spread=True),
            Figure("queue_seconds", "Seconds at the gate"),
            Figure("most_inside", "Most inside", spread=True),
            Figure("minutes", "Minutes until it is empty"),
            Figure("admitted", "Admitted", totalled=True),
            Figure("left", "Left", totalled=True),
            Figure("turned_away", "Turned away", totalled=True),
            Figure("freezes", "Freezes", totalled=True),
        )
        names = [f"{n} {one_line(each.name)}".strip() for n, each in enumerate(level.targets, 1)]
        self.charts = (Chart("uses", "The time that each target has an owner", "share", names),)
        cell_size = cells_of(rules.start(level, 0).ways).side
        self.maps = (
            HeatMap("waited", "Where people wait", cell_size, soft=True),
            HeatMap("walked", "Where people walk", cell_size, soft=True),
        )

    def read(self, states: Iterator[Run], notes: Notes) -> None:
        most_waiting, busiest_tick = -1, 0
        for run in states:
            if len(run.waiting) > most_waiting:
                most_waiting, busiest_tick = len(run.waiting), run.tick
        assert run.outcome
        notes.figure("goal_reached", bool(run.outcome.winners))
        run = rules.emptied(run) if run.visitors or not run.closed else run
        for name, value in summary_of(run).items():
            notes.figure(name, value, busiest_tick if name.endswith("_seconds") else None)
        for bar, use in enumerate(uses_of(run)):
            notes.bar("uses", bar, use.held, busiest_tick)
        for name, unit in (("waited", TICK), ("walked", 1)):
            grid, heat = heat_of(run, waiting=name == "waited")
            centres = (np.argwhere(heat)[:, ::-1] + 0.5) * grid.side + grid.corner
            for (x, y), weight in zip(centres.tolist(), heat[heat != 0].tolist(), strict=True):
                notes.spot(name, (round(x, 2), round(y, 2)), weight * unit, busiest_tick)

    def findings(self, tally: Tally) -> Iterator[Finding]:
        if tally.total("freezes"):
            text = f"The crowd froze {tally.total('freezes'):.0f} times."
            yield Finding("frozen", "bad", text, tally.example("freezes"))
        turned_away, admitted = (
            tally.figure("turned_away", tally.risk),
            tally.figure("admitted").value,
        )
        if not self.level.goal and turned_away.low > _MANY_TURNED_AWAY * (
            admitted + turned_away.value
        ):
            text = f"{tally.figure('turned_away')} are still at the gate when it closes, "
            text += f"against {tally.figure('admitted').brief} admitted."
            yield Finding("turned-away", "bad", text, tally.example("queue_seconds"))
        if self.level.goal:
            text = (
                f"The {tally.plan.bots[0]} bot reaches the goal in {tally.figure('goal_reached')}."
            )
            example = tally.example("goal_reached") or tally.typical("minutes")
            yield Finding("goal", "note", text, example)
        text = f"Each minute {tally.figure('flow_per_minute')} visitors get through. They wait "
        text += f"{tally.figure('wait_seconds')} seconds for each target."
        yield Finding("flow", "note", text, tally.example("wait_seconds"))
        (chart,) = self.charts
        if len(uses := tally.bars(chart, tally.risk)) > 1:
            first, second = sorted(uses, key=lambda bar: -uses[bar].value)[:2]
            busiest, owned = chart.labels[first], tally.bars(chart)[first]
            text = f"The bottleneck is target {busiest}, which has an owner {owned} of the time."
            if uses[first].low <= uses[second].high:
                text = f"No one bottleneck is shown: target {busiest} has an owner {owned} of "
                text += f"the time, and {chart.labels[second]} about as often."
            yield Finding("bottleneck", "note", text, tally.example(first, chart.name))
