"""The three Gilthead bots. They play against the clock, and no faster than a person could."""

import math

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.gilthead.blocks import Block, strength_of
from model.games.gilthead.goal import patterns_lacking
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.odds import knotted_shares
from model.games.gilthead.patterns import leg_match
from model.games.gilthead.placement import PlacementCosts
from model.games.gilthead.planning import Project, project_for_goal, project_of_choice
from model.games.gilthead.plans import free_places
from model.games.gilthead.river import RAFT_WIDTH, RUSH_FACTOR, VISIBLE_RAFTS, Raft
from model.games.gilthead.rules import legal_moves
from model.games.gilthead.state import (
    TICKS_PER_SECOND,
    Build,
    GiltheadView,
    Keep,
    PlayerAction,
    Rush,
    ShopState,
    rat_ticks,
)

_FIRST_EDGE, _LAST_EDGE = -RAFT_WIDTH // 2, VISIBLE_RAFTS * RAFT_WIDTH - RAFT_WIDTH // 3
_MARGIN = 3 * TICKS_PER_SECOND  # before a gnaw, from which any move will do
_USUAL_RAT_TICKS = rat_ticks(GiltheadLevel())
_SLOW_RIVER_SECONDS = 1.0  # a faster river, if hurried, would be too fast for a person
_SECONDS_A_BLOCK = 4.5  # the most that a pattern of the strong bot's own choice may take


def _moved_block(shop: ShopState, move: Build | Keep) -> Block:
    raft = shop.find_raft(move.number) if move.source == "river" else None
    return raft.blocks[0] if raft else shop.bench[move.number] or ""


def _moves_with(shop: ShopState, rafts: list[Raft]) -> list[Build | Keep]:
    """Return the legal moves from the workbench and from these rafts."""
    numbers = {raft.number for raft in rafts}
    return [move for move in legal_moves(shop) if move.source == "bench" or move.number in numbers]


def _rat_ticks(shop: ShopState) -> list[int]:
    """Return the piRat's times, but no longer than the usual ones, so that a bot gets on."""
    return list(map(min, rat_ticks(shop.level), _USUAL_RAT_TICKS))


def _shares_with_bench(shop: ShopState) -> dict[Block, float]:
    return dict.fromkeys(filter(None, shop.bench), 1e-3) | knotted_shares(shop.level)


class RandomBot:
    """Makes any legal move, with a pause between moves. The other bots inherit its timing."""

    move_delay = 1.6  # the fewest seconds between two moves

    def __init__(self, seed: int) -> None:
        self._rng, self._next_move_tick = Rng(seed), TICKS_PER_SECOND

    def choose(self, view: GiltheadView, progress: Progress = no_progress) -> PlayerAction | None:
        shop = view.shop
        if shop.tick < self._next_move_tick or shop.shown_since is not None:
            return None
        # Skip rafts that are still coming in, or would be gone before a person could reach them.
        rafts = [raft for edge, raft in shop.river if _FIRST_EDGE < edge < _LAST_EDGE]
        if (move := self._choose_move(shop, rafts)) and not isinstance(move, Rush):
            self._next_move_tick = shop.tick + round(
                self.move_delay * TICKS_PER_SECOND * (1 + self._rng.fraction() / 2)
            )
        return move

    def _choose_move(self, shop: ShopState, rafts: list[Raft]) -> PlayerAction | None:
        """Return a move from the workbench or these rafts, or None to wait. This one is random."""
        choices = _moves_with(shop, rafts)
        return self._rng.choice(choices) if choices else None


class CasualBot(RandomBot):
    """Builds with the best block in reach, and waits a little rather than spoil a match.

    It uses the workbench only when there is nothing to build with but boxes. If the level's goal
    names a pattern, it goes for that, until it has waited too long for a block.
    """

    patience = 2.0  # seconds that it waits before it will spoil a match

    goal_wait = 40 * TICKS_PER_SECOND  # for a block of the goal's pattern

    _costs: PlacementCosts | None = None
    _project: Project | None = None
    _planned_table, _last_move = -1, (0, 0)  # the second is a count of blocks, and when it changed

    def _choose_move(self, shop: ShopState, rafts: list[Raft]) -> PlayerAction | None:
        if self._costs is None or self._costs.legs is not shop.legs:
            self._costs = PlacementCosts(shop)
        if self._planned_table != shop.blueprint_index:
            self._planned_table, self._last_move = shop.blueprint_index, (-1, 0)
            self._project = self._choose_project(shop)
        if self._last_move[0] != len(shop.placed):
            self._last_move = len(shop.placed), shop.tick
        if self._project and shop.tick - self._last_move[1] > self._longest_wait(shop):
            self._project = None
        if self._project:
            return self._move_for_project(self._project, self._costs, shop, rafts)
        return self._move_for_matches(self._costs, shop, rafts)

    def _choose_project(self, shop: ShopState) -> Project | None:
        if not (names := patterns_lacking(shop)):
            return None
        to_build = shop.level.blueprints[shop.blueprint_index :]
        return project_for_goal(names, to_build, _shares_with_bench(shop), self._rng)

    def _longest_wait(self, shop: ShopState) -> int:
        """Return the ticks without a block for its project after which the bot gives that up."""
        return self.goal_wait if patterns_lacking(shop) else _rat_ticks(shop)[2] - _MARGIN

    def _move_for_project(
        self, project: Project, costs: PlacementCosts, shop: ShopState, rafts: list[Raft]
    ) -> PlayerAction | None:
        """Return the best build that the project allows, or else a move to the workbench."""
        moves = _moves_with(shop, rafts)
        offered = [(_moved_block(shop, move), move) for move in moves if isinstance(move, Build)]
        builds = [
            (costs.on_leg(block, move.leg), move)
            for block, move in offered
            if project.allows(shop.legs, move.leg, block)
        ]
        cost, best = min(builds, key=lambda each: each[0], default=(math.inf, None))
        if best and self._is_good_enough(cost, project, costs, shop):
            return best
        keeps = [move for move in moves if isinstance(move, Keep)]
        idle, (_, threat, gnaw) = shop.tick - shop.idle_since, _rat_ticks(shop)
        if idle < min(threat, gnaw - _MARGIN):
            return None
        free = free_places(shop.legs, shop.blueprint.height)

        def uses(keep: Keep) -> tuple[int, int]:
            block = _moved_block(shop, keep)
            return any(project.plan.accepts(*at, block) for at in free), strength_of(block)

        return best or max(keeps, key=uses, default=None)

    def _is_good_enough(
        self, cost: float, project: Project, costs: PlacementCosts, shop: ShopState
    ) -> bool:
        return True

    def _move_for_matches(
        self, costs: PlacementCosts, shop: ShopState, rafts: list[Raft]
    ) -> PlayerAction | None:
        least, best, best_leg = math.inf, None, costs.best_leg
        for place, block in enumerate(shop.bench):
            if block and (found := best_leg(block))[0] < least:
                least, best = found[0], Build("bench", place, found[1])
        for raft in rafts:
            if len(raft.blocks) == 1 and (found := best_leg(raft.blocks[0]))[0] < least:
                least, best = found[0], Build("river", raft.number, found[1])
        idle = (shop.tick - shop.idle_since) / TICKS_PER_SECOND
        if best and least <= self._max_cost(shop, idle):
            return best
        if not self._wants_to_keep(shop, idle, stuck=not best):
            return None
        keeps = [move for move in _moves_with(shop, rafts) if isinstance(move, Keep)]
        return self._choose_keep(shop, keeps) if keeps else None

    def _max_cost(self, shop: ShopState, idle: float) -> float:
        """Return the highest cost to accept after `idle` seconds without a move."""
        longest = min(self.move_delay + self.patience, _rat_ticks(shop)[2] / TICKS_PER_SECOND - 1)
        return 0.3 if idle < longest else math.inf

    def _wants_to_keep(self, shop: ShopState, idle: float, stuck: bool) -> bool:
        """Return whether to use the workbench and not wait. `stuck` means nothing can be built."""
        return stuck and idle > self.patience

    def _choose_keep(self, shop: ShopState, keeps: list[Keep]) -> Keep:
        return keeps[0]


class StrongBot(CasualBot):
    """Gives each table a pattern if the river allows one, and hurries the river while it waits.

    Otherwise it waits for blocks that keep legs and rows matched. It calms the piRat with the
    workbench.
    """

    move_delay, goal_wait = 1.0, 120 * TICKS_PER_SECOND

    def _choose_move(self, shop: ShopState, rafts: list[Raft]) -> PlayerAction | None:
        move = super()._choose_move(shop, rafts)
        is_waiting = move is None and self._project is not None
        rushes = is_waiting and shop.level.seconds >= _SLOW_RIVER_SECONDS
        return move or (Rush(rushes) if rushes != shop.rushing else None)

    def _choose_project(self, shop: ShopState) -> Project | None:
        level = shop.level
        seconds = level.seconds / (RUSH_FACTOR if level.seconds >= _SLOW_RIVER_SECONDS else 1)
        longest = min(_SECONDS_A_BLOCK, _rat_ticks(shop)[2] / TICKS_PER_SECOND / 4)
        return super()._choose_project(shop) or project_of_choice(
            shop.blueprint, knotted_shares(level), self._rng, longest / seconds
        )

    def _is_good_enough(
        self, cost: float, project: Project, costs: PlacementCosts, shop: ShopState
    ) -> bool:
        """A listed river brings every block again, so the bot waits a while for one of its best."""
        if not shop.level.river_list or shop.tick - shop.idle_since > _rat_ticks(shop)[0]:
            return True
        return not any(
            other < cost - 0.1 and project.allows(shop.legs, leg, block)
            for block in dict.fromkeys(shop.level.river_list)
            for other, leg in costs.by_leg(block)
        )

    def _max_cost(self, shop: ShopState, idle: float) -> float:
        is_late = idle * TICKS_PER_SECOND >= _rat_ticks(shop)[2] - _MARGIN
        return math.inf if is_late else 0.05 if idle < 2 else 0.42

    def _wants_to_keep(self, shop: ShopState, idle: float, stuck: bool) -> bool:
        is_warned = idle * TICKS_PER_SECOND > _rat_ticks(shop)[0]
        return is_warned or super()._wants_to_keep(shop, idle, stuck)

    def _choose_keep(self, shop: ShopState, keeps: list[Keep]) -> Keep:
        def usefulness(keep: Keep) -> tuple[int, int]:
            block = _moved_block(shop, keep)
            open_legs = (leg for leg in shop.legs if len(leg) < shop.blueprint.height)
            return sum(bool(leg_match((*leg, block))) for leg in open_legs), strength_of(block)

        return max(keeps, key=usefulness)
