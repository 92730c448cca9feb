"""What the lab measures in a game of Gilthead."""

from collections.abc import Iterator

from model.game import Progress
from model.gilthead.blocks import is_knotted
from model.gilthead.level import LEGS, Workshop
from model.gilthead.patterns import MARKS, leg_match, row_match
from model.gilthead.river import TICK
from model.gilthead.scoring import RATINGS, Verdict, game_rating
from model.gilthead.state import LANDING, State
from model.lab.gauge import Chart, Figure, Finding, Gauge, HeatMap, Notes
from model.lab.tally import Tally

_PATTERNS = Chart("patterns", "Games in which each pattern is made", "rate", list(MARKS))
_RATINGS = Chart("ratings", "Ratings of games", "rate", RATINGS)
_OFTEN = 1 / 3  # a table that collapses in more than this share of games is reported


def place_of(blueprint: int, leg: int, up: int) -> tuple[int, int]:
    """Return a block's place on a heat map: its blueprint, and its slot counted from 1.

    Slots are counted row by row from the bottom. Slot 0 stands for the whole blueprint.
    """
    return blueprint, 1 + up * LEGS + leg


class ShopGauge(Gauge[Workshop, State]):
    """Measures ratings, booches, patterns and gnaws, and where blocks fail to match."""

    figures = (
        Figure("seconds", "Seconds a game", spread=True),
        Figure("rating", "Rating, from 0 to 5"),
        Figure("booches", "Booches"),
        Figure("patterns", "Patterns"),
        Figure("gnaws", "Gnaws"),
    )
    maps = (
        HeatMap("unmatched", "Blocks in no matched leg or row", 0.86),
        HeatMap("knotted", "Blocks with a knothole", 0.86),
    )
    score_kind = "median"  # a rare pattern multiplies a score
    lead_in = 60

    def __init__(self, level: Workshop, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        tables = [f"Table {number + 1}" for number in range(len(level.blueprints))]
        self.charts = (_RATINGS, Chart("booched", "Booches by table", "rate", tables), _PATTERNS)

    def read(self, states: Iterator[State], notes: Notes) -> None:
        shop, first_made_at = next(states).shop, dict[str, int]()
        for name in ("booches", "patterns", "gnaws"):
            notes.figure(name, 0)
        for state in states:
            before, shop = shop, state.shop
            notes.count("gnaws", shop.gnaws - before.gnaws)
            if len(shop.verdicts) > len(before.verdicts):
                verdict, step = shop.verdicts[-1], notes.step + 2 * LANDING
                self._note_table(verdict, before.number, step, notes)
                first_made_at = dict.fromkeys(verdict.patterns, step) | first_made_at
        for name, step in first_made_at.items():
            notes.bar("patterns", list(MARKS).index(name), 1, step)
        notes.bar("ratings", rating := RATINGS.index(game_rating(shop.verdicts)))
        notes.figure("rating", rating)
        notes.figure("seconds", shop.tick * TICK)

    def _note_table(self, verdict: Verdict, number: int, step: int, notes: Notes) -> None:
        notes.count("patterns", len(verdict.patterns))
        if verdict.rating == "Booched":
            notes.count("booches")
            notes.bar("booched", number, 1, step)
        leg_matches = [leg_match(leg) for leg in zip(*verdict.rows, strict=True)]
        for up, row in enumerate(reversed(verdict.rows)):
            for leg, block in enumerate(row):
                if not (leg_matches[leg] or row_match(row)):
                    notes.spot("unmatched", place_of(number, leg, up))
                if is_knotted(block):
                    notes.spot("knotted", place_of(number, leg, up))

    def findings(self, tally: Tally) -> Iterator[Finding]:
        for bar, booched in tally.bars(self.charts[1], tally.risk).items():
            if booched.low > _OFTEN:
                text = f"Table {bar + 1} collapses in {tally.bars(self.charts[1])[bar]} of games."
                yield Finding("booched", "bad", text, tally.example(bar, "booched"))
        ratings, patterns = tally.bars(_RATINGS), tally.bars(_PATTERNS)
        usual = max(ratings, key=lambda bar: ratings[bar].value)
        text = f"The {tally.plan.bots[0]} bot is rated {RATINGS[usual]} in {ratings[usual]} of "
        text += f"games, which take {tally.figure('seconds')} seconds."
        yield Finding("rating", "note", text, tally.example(usual, "ratings"))
        made = sorted((n for n in patterns if patterns[n].value), key=lambda n: -patterns[n].value)
        text = "It made no pattern."
        if made:
            text = f"It made {len(made)} of the {len(MARKS)} patterns; {list(MARKS)[made[0]]} in "
            text += f"{patterns[made[0]]} of games."
        example = tally.example(made[0], "patterns") if made else tally.typical("score_1")
        yield Finding("patterns", "note", text, example)
