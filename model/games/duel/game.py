"""Reign of Darkness, as the shared parts see it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from model.core.game import Analysis, Game, Outcome, Progress, no_progress
from model.files.importing import Importer
from model.games.duel import check, rules
from model.games.duel.bots import CasualBot, RandomBot, StrongBot
from model.games.duel.formats import meanings
from model.games.duel.formats.tiled import exporting, files, importing
from model.games.duel.formats.wesnoth import importing as wesnoth
from model.games.duel.grid import MAX_SIDE
from model.games.duel.hexes import distance
from model.games.duel.level import MAX_COORDINATE, DuelLevel
from model.games.duel.metrics import DuelMetrics
from model.games.duel.orders import LegalOrders
from model.games.duel.state import DuelState, DuelView, Order
from model.games.duel.views import view_of


class DuelGame(Game[DuelLevel, DuelState, Order, DuelView]):
    rules_version = 1
    level_type = DuelLevel
    action_type = Order
    view_type = DuelView
    uses_seed = False
    seat_counts = range(2, 3)
    score_unit = "points"
    metrics = DuelMetrics
    lower_is_better = False
    hidden_information = True
    actions_per_step = 2
    importers = (
        Importer(
            "Tiled hex map",
            (".tmx", ".tmj", ".json"),
            importing.ImportOptions,
            importing.read_level,
            meanings.tile_picking("What does each tile become?", importing.swatches),
            files.is_map,
        ),
        Importer(
            "Battle for Wesnoth map",
            (".map",),
            wesnoth.ImportOptions,
            wesnoth.read_level,
            meanings.tile_picking("What does each terrain become?", wesnoth.swatches),
        ),
    )

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}
        self.exporters = {".tmx": exporting.to_tmx, ".tmj": exporting.to_tmj}

    def analyse(self, level: DuelLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def sidecar_files(self, level: DuelLevel, suffix: str) -> Mapping[str, bytes]:
        return exporting.tileset_image(level) if suffix in self.exporters else {}

    def default_seat_count(self, level: DuelLevel) -> int:
        return 2

    def start(self, level: DuelLevel, seats: int, seed: int) -> DuelState:
        return rules.start(level)

    def to_act(self, state: DuelState) -> tuple[int, ...]:
        return rules.to_act(state)

    def apply(self, state: DuelState, seat: int, action: Order) -> DuelState:
        return rules.apply(state, seat, action)

    def view(self, state: DuelState, seat: int | None) -> DuelView:
        return view_of(state, seat)

    def legal_actions(self, view: DuelView) -> Sequence[Order]:
        return LegalOrders(view) if view.can_order else ()

    def outcome(self, state: DuelState) -> Outcome | None:
        return state.outcome

    def checksum_facts(self, state: DuelState) -> object:
        players = [
            (each.at, each.points, each.known.count(1), each.order) for each in state.players
        ]
        return state.round, state.total, players

    def public_level(self, level: DuelLevel) -> DuelLevel:
        return replace(level, notes="", fields=())

    def validate_view(self, view: DuelView, level: DuelLevel, seats: int) -> bool:
        box, figures = view.box, list(filter(None, view.figures))
        reports = [each.report for each in figures if each.report]
        fields = [each.at for each in figures] + [
            field for r in reports for field in (*r.path, *r.collected, *filter(None, [r.shot]))
        ]
        own = view.figures[view.seat : view.seat + 1] if view.seat is not None else ()
        return (
            min(box.width, box.height) > 0
            and max(abs(box.q), abs(box.r)) <= MAX_COORDINATE
            and len(view.chart) == box.shape[0] * box.shape[1] < 2 * (MAX_SIDE + 8) ** 2
            and len(view.figures) == seats
            and all(each and each.points is not None for each in own)
            and all(0 <= (each.points or 0) <= view.total < 10**6 for each in figures)
            and all(0 < len(each.path) <= 3 for each in reports)
            and all(distance(r.bounce or r.path[-1], r.path[-1]) <= 1 for r in reports)
            and all(map(box.contains, fields))
            and 0 <= view.round <= level.round_limit
        )
