"""Reign of Darkness, as the shared parts see it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from model.duel import check, meanings, rules
from model.duel.bots import CasualBot, RandomBot, StrongBot
from model.duel.gauge import DuelGauge
from model.duel.grid import MAX_SIDE
from model.duel.hexes import distance
from model.duel.level import FURTHEST, HexMap
from model.duel.orders import Orders
from model.duel.state import Duel, Order, View
from model.duel.tiled import exporting, files, importing
from model.duel.views import view_of
from model.duel.wesnoth import importing as wesnoth
from model.game import Analysis, Game, Outcome, Progress, unwatched
from model.importing import Importer


class ReignOfDarkness(Game[HexMap, Duel, Order, View]):
    rules_version = 1
    level_type = HexMap
    action_type = Order
    view_type = View
    uses_seed = False
    seat_counts = range(2, 3)
    score_unit = "points"
    gauge = DuelGauge
    lower_is_better = False
    secret = True
    actions_at_once = 2
    importers = (
        Importer(
            "Tiled hex map",
            (".tmx", ".tmj", ".json"),
            importing.Choices,
            importing.read_level,
            meanings.picking("What does each tile become?", importing.swatches),
            files.is_map,
        ),
        Importer(
            "Battle for Wesnoth map",
            (".map",),
            wesnoth.Choices,
            wesnoth.read_level,
            meanings.picking("What does each terrain become?", wesnoth.swatches),
        ),
    )

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}
        self.exporters = {".tmx": exporting.to_tmx, ".tmj": exporting.to_tmj}

    def analyse(self, level: HexMap, progress: Progress = unwatched) -> Analysis:
        return check.analyse(level, progress)

    def companions(self, level: HexMap, suffix: str) -> Mapping[str, bytes]:
        return exporting.tileset_image(level) if suffix in self.exporters else {}

    def seats(self, level: HexMap) -> int:
        return 2

    def start(self, level: HexMap, seats: int, seed: int) -> Duel:
        return rules.start(level)

    def to_act(self, state: Duel) -> tuple[int, ...]:
        return rules.to_act(state)

    def apply(self, state: Duel, seat: int, action: Order) -> Duel:
        return rules.apply(state, seat, action)

    def view(self, state: Duel, seat: int | None) -> View:
        return view_of(state, seat)

    def actions(self, view: View) -> Sequence[Order]:
        return Orders(view) if view.may_order else ()

    def outcome(self, state: Duel) -> Outcome | None:
        return state.outcome

    def summary(self, state: Duel) -> object:
        players = [
            (each.at, each.points, each.known.count(1), each.order) for each in state.players
        ]
        return state.round, state.total, players

    def as_told(self, level: HexMap) -> HexMap:
        return replace(level, notes="", fields=())

    def is_sound(self, view: View, level: HexMap, seats: int) -> bool:
        box, figures = view.box, list(filter(None, view.figures))
        reports = [each.report for each in figures if each.report]
        fields = [each.at for each in figures] + [
            field for r in reports for field in (*r.path, *r.collected, *filter(None, [r.shot]))
        ]
        own = view.figures[view.seat : view.seat + 1] if view.seat is not None else ()
        return (
            min(box.width, box.height) > 0
            and max(abs(box.q), abs(box.r)) <= FURTHEST
            and len(view.chart) == box.shape[0] * box.shape[1] < 2 * (MAX_SIDE + 8) ** 2
            and len(view.figures) == seats
            and all(each and each.points is not None for each in own)
            and all(0 <= (each.points or 0) <= view.total < 10**6 for each in figures)
            and all(0 < len(each.path) <= 3 for each in reports)
            and all(distance(r.bounce or r.path[-1], r.path[-1]) <= 1 for r in reports)
            and all(map(box.holds, fields))
            and 0 <= view.round <= level.round_limit
        )
