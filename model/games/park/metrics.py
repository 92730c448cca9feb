"""What the lab measures of a park."""

from collections.abc import Iterator

import numpy as np

from model.core.errors import one_line
from model.core.progress import Progress
from model.games.park import rules
from model.games.park.level import ParkLevel
from model.games.park.medals import designed_times
from model.games.park.sampling import current_heat, heat_grid
from model.games.park.state import TICK_SECONDS, ParkState
from model.games.park.stats import run_summary, target_stats
from model.lab.metrics import ChartSpec, Finding, HeatMapSpec, Measure, Metrics, Recorder
from model.lab.results import RunResults

_MAX_TURNED_AWAY_SHARE = 0.1


class ParkMetrics(Metrics[ParkLevel, ParkState]):
    """Measures a park's flow, waits, use of targets and heat maps."""

    max_solo_games = 100
    lead_in_steps = 50

    def __init__(self, level: ParkLevel, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        self.can_test_skill = bool(level.goal)
        self.goal_measure = "goal_reached" if level.goal else ""
        self._medal_times = designed_times(level)
        goal_reached = Measure("goal_reached", "Runs that reach the goal", "rate")
        self.measures = (
            *([goal_reached] if level.goal else []),
            *(
                Measure(f"{medal}_reached", f"Runs that are quick enough for {medal}", "rate")
                for medal in self._medal_times
            ),
            Measure("flow_per_minute", "Visitors through a minute"),
            Measure("wait_seconds", "Seconds of waiting for a target", has_histogram=True),
            Measure("queue_seconds", "Seconds at the gate"),
            Measure("on_paving", "Share of walking on paving"),
            Measure("satisfaction", "Satisfaction, from 0 to 1"),
            Measure("most_inside", "Most inside", has_histogram=True),
            Measure("minutes", "Minutes until it is empty"),
            Measure("admitted", "Admitted", is_totalled=True),
            Measure("left", "Left", is_totalled=True),
            Measure("turned_away", "Turned away", is_totalled=True),
            Measure("freezes", "Freezes", is_totalled=True),
        )
        names = [f"{n} {one_line(each.name)}".strip() for n, each in enumerate(level.targets, 1)]
        self.charts = (ChartSpec("uses", "The time that each target has an owner", "share", names),)
        cell_size = heat_grid(rules.start(level, 0).router).cell_size
        self.heat_maps = (
            HeatMapSpec("waited", "Where people wait", cell_size, True, unit="seconds a run"),
            HeatMapSpec("walked", "Where people walk", cell_size, True, unit="a run"),
        )

    def record_game(self, states: Iterator[ParkState], recorder: Recorder) -> None:
        most_waiting, busiest_tick = -1, 0
        for run in states:
            if len(run.waiting) > most_waiting:
                most_waiting, busiest_tick = len(run.waiting), run.tick
        assert run.outcome
        recorder.set_measure("goal_reached", bool(run.outcome.winners))
        for medal, seconds in self._medal_times.items():
            in_time = bool(run.outcome.winners) and run.outcome.scores[0] <= seconds
            recorder.set_measure(f"{medal}_reached", in_time)
        run = rules.run_until_empty(run) if run.visitors or not run.closed else run
        for name, value in run_summary(run).items():
            recorder.set_measure(name, value, busiest_tick if name.endswith("_seconds") else None)
        for bar, use in enumerate(target_stats(run)):
            recorder.add_to_bar("uses", bar, use.owned_share, busiest_tick)
        for name, unit in (("waited", TICK_SECONDS), ("walked", 1)):
            grid, heat = current_heat(run, waiting=name == "waited")
            centres = (np.argwhere(heat)[:, ::-1] + 0.5) * grid.cell_size + grid.corner
            for (x, y), weight in zip(centres.tolist(), heat[heat != 0].tolist(), strict=True):
                recorder.add_heat(name, (round(x, 2), round(y, 2)), weight * unit, busiest_tick)

    def findings(self, run: RunResults) -> Iterator[Finding]:
        if run.total("freezes"):
            text = f"The crowd froze {run.total('freezes'):.0f} times."
            yield Finding("frozen", "bad", text, run.peak_example("freezes"))
        turned_away, admitted = (
            run.estimate("turned_away", run.risk),
            run.estimate("admitted").value,
        )
        if not self.level.goal and turned_away.low > _MAX_TURNED_AWAY_SHARE * (
            admitted + turned_away.value
        ):
            text = f"{run.estimate('turned_away')} are still at the gate when it closes, "
            text += f"against {run.estimate('admitted').value_text} admitted."
            yield Finding("turned-away", "bad", text, run.peak_example("queue_seconds"))
        if self.level.goal:
            share = run.estimate("goal_reached")
            text = f"The {run.plan.bots[0]} bot reaches the goal in {share}"
            text += "".join(f", {m} in {run.estimate(f'{m}_reached')}" for m in self._medal_times)
            text += "."
            example = run.peak_example("goal_reached") or run.typical_example("minutes")
            yield Finding("goal", "note", text, example)
        text = f"Each minute {run.estimate('flow_per_minute')} visitors get through. They wait "
        text += f"{run.estimate('wait_seconds')} seconds for each target."
        yield Finding("flow", "note", text, run.peak_example("wait_seconds"))
        if self.level.patience:
            text = f"Visitors see {run.estimate('satisfaction').value:.0%} of what they want to."
            yield Finding("satisfaction", "note", text, run.typical_example("satisfaction"))
        (chart,) = self.charts
        if len(uses := run.bar_estimates(chart, run.risk)) > 1:
            first, second = sorted(uses, key=lambda bar: -uses[bar].value)[:2]
            busiest, owned = chart.labels[first], run.bar_estimates(chart)[first]
            text = f"The bottleneck is target {busiest}, which has an owner {owned} of the time."
            if uses[first].low <= uses[second].high:
                text = f"No one bottleneck is shown: target {busiest} has an owner {owned} of "
                text += f"the time, and {chart.labels[second]} about as often."
            yield Finding("bottleneck", "note", text, run.peak_example(first, chart.name))
