"""What the lab measures in a game of Gilthead."""

from collections.abc import Iterator, Sequence

from model.core.progress import Progress
from model.games.gilthead.blocks import has_knothole
from model.games.gilthead.goal import is_won
from model.games.gilthead.level import LEGS, GiltheadLevel
from model.games.gilthead.patterns import PATTERN_MARKS, leg_match, row_match
from model.games.gilthead.river import TICK_SECONDS
from model.games.gilthead.scoring import RATINGS, Verdict, game_rating
from model.games.gilthead.state import LANDING_TICKS, GiltheadState
from model.lab.metrics import ChartSpec, Finding, HeatMapSpec, Measure, Metrics, Recorder
from model.lab.results import RunResults

_PATTERNS_CHART = ChartSpec(
    "patterns", "Games in which each pattern is made", "rate", list(PATTERN_MARKS)
)
_RATINGS_CHART = ChartSpec("ratings", "Ratings of games", "rate", RATINGS)
_GOAL = Measure("goal_reached", "Games that reach the goal", "rate")
_MAX_BOOCH_RATE = 1 / 3  # a table that collapses in more than this share of games is reported


def heat_map_key(blueprint: int, leg: int, up: int) -> tuple[int, int]:
    """Return a block's place on a heat map: its blueprint, and its slot counted from 1.

    Slots are counted row by row from the bottom. Slot 0 stands for the whole blueprint.
    """
    return blueprint, 1 + up * LEGS + leg


class GiltheadMetrics(Metrics[GiltheadLevel, GiltheadState]):
    """Measures ratings, booches, patterns and gnaws, and where blocks fail to match."""

    measures: Sequence[Measure] = (
        Measure("seconds", "Seconds a game", has_histogram=True),
        Measure("rating", "Rating, from 0 to 5"),
        Measure("booches", "Booches"),
        Measure("patterns", "Patterns"),
        Measure("gnaws", "Gnaws"),
    )
    heat_maps = (
        HeatMapSpec("unmatched", "Blocks in no matched leg or row", 0.86),
        HeatMapSpec("knotted", "Blocks with a knothole", 0.86),
    )
    score_kind = "median"  # a rare pattern multiplies a score
    lead_in_steps = 60

    def __init__(self, level: GiltheadLevel, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        if level.has_goal:
            self.goal_measure, self.measures = _GOAL.name, (_GOAL, *self.measures)
        tables = [f"Table {number + 1}" for number in range(len(level.blueprints))]
        self.charts = (
            _RATINGS_CHART,
            ChartSpec("booched", "Booches by table", "rate", tables),
            _PATTERNS_CHART,
        )

    def record_game(self, states: Iterator[GiltheadState], recorder: Recorder) -> None:
        shop, first_made_at = next(states).shop, dict[str, int]()
        for name in ("booches", "patterns", "gnaws"):
            recorder.set_measure(name, 0)
        for state in states:
            before, shop = shop, state.shop
            if shop.gnaws > before.gnaws:
                recorder.increment("gnaws", shop.gnaws - before.gnaws)
            if len(shop.verdicts) > len(before.verdicts):
                verdict, step = shop.verdicts[-1], recorder.step + 2 * LANDING_TICKS
                self._record_table(verdict, before.blueprint_index, step, recorder)
                first_made_at = dict.fromkeys(verdict.patterns, step) | first_made_at
        for name, step in first_made_at.items():
            recorder.add_to_bar("patterns", list(PATTERN_MARKS).index(name), 1, step)
        recorder.add_to_bar("ratings", rating := RATINGS.index(game_rating(shop.verdicts)))
        recorder.set_measure("rating", rating)
        if self.goal_measure:
            recorder.set_measure(_GOAL.name, is_won(shop))
        recorder.set_measure("seconds", shop.tick * TICK_SECONDS)

    def _record_table(self, verdict: Verdict, number: int, step: int, recorder: Recorder) -> None:
        recorder.increment("patterns", len(verdict.patterns))
        if verdict.rating == "Booched":
            recorder.increment("booches")
            recorder.add_to_bar("booched", number, 1, step)
        leg_matches = [leg_match(leg) for leg in zip(*verdict.rows, strict=True)]
        for up, row in enumerate(reversed(verdict.rows)):
            for leg, block in enumerate(row):
                if not (leg_matches[leg] or row_match(row)):
                    recorder.add_heat("unmatched", heat_map_key(number, leg, up))
                if has_knothole(block):
                    recorder.add_heat("knotted", heat_map_key(number, leg, up))

    def findings(self, run: RunResults) -> Iterator[Finding]:
        if self.goal_measure:
            text = f"The {run.plan.bots[0]} bot reaches the goal in {run.estimate(_GOAL.name)}"
            yield Finding("goal", "note", f"{text} of games.", run.peak_example(_GOAL.name))
        for bar, booched in run.bar_estimates(self.charts[1], run.risk).items():
            if booched.low > _MAX_BOOCH_RATE:
                share = run.bar_estimates(self.charts[1])[bar]
                text = f"Table {bar + 1} collapses in {share} of games."
                yield Finding("booched", "bad", text, run.peak_example(bar, "booched"))
        ratings, patterns = (
            run.bar_estimates(_RATINGS_CHART),
            run.bar_estimates(_PATTERNS_CHART),
        )
        usual = max(ratings, key=lambda bar: ratings[bar].value)
        text = f"The {run.plan.bots[0]} bot is rated {RATINGS[usual]} in {ratings[usual]} of "
        text += f"games, which take {run.estimate('seconds')} seconds."
        yield Finding("rating", "note", text, run.peak_example(usual, "ratings"))
        made = sorted((n for n in patterns if patterns[n].value), key=lambda n: -patterns[n].value)
        text = "It made no pattern."
        if made:
            commonest = list(PATTERN_MARKS)[made[0]]
            text = f"It made {len(made)} of the {len(PATTERN_MARKS)} patterns; {commonest} in "
            text += f"{patterns[made[0]]} of games."
        example = run.peak_example(made[0], "patterns") if made else run.typical_example("score_1")
        yield Finding("patterns", "note", text, example)
