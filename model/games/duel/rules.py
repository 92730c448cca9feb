"""The Game Master's work: taking both orders and resolving the round (D9 to D16)."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import Outcome
from model.games.duel.hexes import Field
from model.games.duel.level import DuelLevel
from model.games.duel.lines import LineTrace, trace_line
from model.games.duel.orders import LegalOrders
from model.games.duel.state import DuelState, Order, PlayerState, RoundReport, points_to_win
from model.games.duel.terrain import Terrain, terrain_of
from model.games.duel.views import ground_view


def start(level: DuelLevel) -> DuelState:
    """Return the state before the first round. Raises `Refused` if the map lacks a start."""
    first, second = level.grid.starts
    if first is None or second is None:
        raise Refused("a duel needs both starts")
    terrain = terrain_of(level)
    players = [
        PlayerState(at, points, bytes(terrain.solid.size))
        for at, points in zip((first, second), level.points_at_start, strict=True)
    ]
    total = sum(level.points_at_start) + int(terrain.lights.sum())
    return DuelState(level, _update_known(terrain, players), terrain.lights.tobytes(), total)


def to_act(duel: DuelState) -> tuple[int, ...]:
    """Return the seats that have not yet given their order for this round."""
    first, second = duel.players
    return () if duel.outcome else (1,) if first.order else (0,) if second.order else (0, 1)


def apply(duel: DuelState, seat: int, order: Order) -> DuelState:
    """Record a seat's order, and resolve the round once both orders are in."""
    if seat not in to_act(duel):
        raise Refused("the duel is over" if duel.outcome else "that seat has no order to give")
    LegalOrders(ground_view(duel, seat)).validate(order)
    own, other = replace(duel.players[seat], order=order), duel.players[1 - seat]
    if other.order:
        return _resolve_round(duel, (other.order, order) if seat else (order, other.order))
    return replace(duel, players=(other, own) if seat else (own, other))


@dataclass
class _Movement:
    """One player's movement so far in the round that is being resolved."""

    path: list[Field]
    collected: list[Field]
    bounce: Field | None = None


def _resolve_round(duel: DuelState, orders: tuple[Order, Order]) -> DuelState:
    """Return the state after both orders: first the steps, then the shots and their damage."""
    terrain, level, lights = terrain_of(duel.level), duel.level, bytearray(duel.lights)
    box, walks = terrain.box, [_Movement([player.at], []) for player in duel.players]
    for number in (0, 1):
        if not _resolve_step(
            terrain, walks, [order.steps[number : number + 1] for order in orders]
        ):
            break
        for walk in walks:
            if lights[index := box.index(walk.path[-1])]:
                lights[index] = 0
                walk.collected.append(walk.path[-1])

    ends = [walk.path[-1] for walk in walks]
    points_held = [
        p.points + len(walk.collected) for p, walk in zip(duel.players, walks, strict=True)
    ]
    traces = [
        trace_line(box, terrain.obstacles, end, order.shot) if order.shot else LineTrace([], 1.0)
        for end, order in zip(ends, orders, strict=True)
    ]
    hits = [box.index(ends[1 - seat]) in traces[seat].touched for seat in (0, 1)]

    players = []
    for seat, walk in enumerate(walks):
        damage = 1 if level.damage == "one" else -(-points_held[1 - seat] // 2)
        points = max(0, points_held[seat] - damage * hits[1 - seat])
        known = bytearray(duel.players[seat].known)
        if walk.bounce and terrain.obstacles[index := box.index(walk.bounce)]:
            known[index] = 1
        moved = tuple(walk.path), tuple(walk.collected), walk.bounce
        report = RoundReport(
            *moved, orders[seat].shot, traces[seat].fraction, hits[seat], hits[1 - seat]
        )
        players.append(PlayerState(ends[seat], points, bytes(known), None, report))

    scores = tuple(player.points for player in players)
    total, rounds_played = sum(scores) + lights.count(1), duel.round + 1
    outcome = _outcome(scores, total, rounds_played >= level.round_limit)
    return DuelState(
        level, _update_known(terrain, players), bytes(lights), total, rounds_played, outcome
    )


def _resolve_step(terrain: Terrain, walks: list[_Movement], steps: list[tuple[Field, ...]]) -> bool:
    """Move both players by a step, if they have one (D10, D11). Return False if they collide."""
    positions = [walk.path[-1] for walk in walks]
    goals = [step[0] if step else position for step, position in zip(steps, positions, strict=True)]
    for seat, walk in enumerate(walks):
        if terrain.obstacles[terrain.box.index(goals[seat])]:
            walk.bounce, goals[seat] = goals[seat], positions[seat]
    collided = goals[0] == goals[1] or goals == positions[::-1]
    for walk, position, goal in zip(walks, positions, goals, strict=True):
        if goal != position and collided:
            walk.bounce = goal
        elif goal != position:
            walk.path.append(goal)
    return not collided


def _update_known(terrain: Terrain, players: list[PlayerState]) -> tuple[PlayerState, PlayerState]:
    """Return the players with what each sees now added to the fields they know (D7)."""
    lit = terrain.glows_of(players).astype(bool)

    def after_looking(player: PlayerState) -> PlayerState:
        seen = lit & terrain.visible_from(player.at)  # in sight, and lit by either player (D6)
        return replace(player, known=(np.frombuffer(player.known, bool) | seen).tobytes())

    return after_looking(players[0]), after_looking(players[1])


def _outcome(scores: tuple[int, ...], total: int, last_round: bool) -> Outcome | None:
    for seat in (0, 1):
        if scores[seat] >= points_to_win(total) or scores[seat] > scores[1 - seat] == 0:
            return Outcome((seat,), (1 + seat, 2 - seat), scores)
    return Outcome((), (1, 1), scores) if last_round or not any(scores) else None
