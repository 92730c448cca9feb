"""The `Game` of Reign of Darkness, through which shared code reaches its rules."""

from collections.abc import Sequence

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.game import Game, Outcome
from model.core.progress import Progress, no_progress
from model.games.duel import check, rules
from model.games.duel.bots import CasualBot, RandomBot, StrongBot
from model.games.duel.level import DuelLevel
from model.games.duel.network_play import NETWORK_PLAY
from model.games.duel.orders import LegalOrders
from model.games.duel.state import DuelState, DuelView, Order
from model.games.duel.views import view_of


class DuelGame(Game[DuelLevel, DuelState, Order, DuelView]):
    rules_version = 1
    level_type = DuelLevel
    action_type = Order
    seat_counts = range(2, 3)
    handicap_options = ("head_start_1", "head_start_2")
    score_unit = "points"
    bots = three_bots(RandomBot, CasualBot, StrongBot)
    network = NETWORK_PLAY
    hidden_information = True
    reseeds_on_restart = True  # or a bot would repeat the moves that a replay has given away
    actions_per_step = 2

    def analyse(self, level: DuelLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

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
