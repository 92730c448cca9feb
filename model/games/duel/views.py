"""What each seat may know (D5 to D8). All that a player is shown or told comes from here."""

import numpy as np
from msgspec.structs import replace

from model.core.game import GAME_MASTER
from model.games.duel.hexes import Mask, dilate
from model.games.duel.state import VISIBLE_LIGHT, DuelState, DuelView, PlayerView
from model.games.duel.terrain import Terrain, terrain_of

_VISIBLE_LIGHT = np.uint8(VISIBLE_LIGHT)


def view_of(duel: DuelState, seat: int | None) -> DuelView:
    """Return the view of a seat, of the Game Master (`GAME_MASTER`) or of an onlooker (None).

    An onlooker could tell a player, so an onlooker's view is blank until the duel is over.
    """
    terrain = terrain_of(duel.level)
    order, figures = None, list[PlayerView | None]([None, None])
    if seat == GAME_MASTER or (seat is None and duel.outcome):
        everywhere = np.ones_like(terrain.solid)
        known = dilate(duel.level.grid.free) | duel.level.grid.on_map
        chart = _build_chart(duel, terrain, known.ravel(), everywhere)
        figures = [PlayerView(each.at, each.points, each.report) for each in duel.players]
    elif seat is None:
        chart = bytes(terrain.solid.size)
    else:
        me, other = duel.players[seat], duel.players[1 - seat]
        in_sight, order = terrain.visible_from(me.at), me.order
        chart = _build_chart(duel, terrain, np.frombuffer(me.known, bool), in_sight)
        figures[seat] = PlayerView(me.at, me.points, me.report and replace(me.report, flew=1.0))
        if in_sight[terrain.box.index(other.at)]:
            figures[1 - seat] = PlayerView(other.at)
    public = terrain.options, terrain.box, seat, duel.round, duel.total
    return DuelView(*public, chart, tuple(figures), order, duel.outcome)


def ground_view(duel: DuelState, seat: int) -> DuelView:
    """Return a seat's view without lights, glows or the opponent: all that limits its orders."""
    terrain, me = terrain_of(duel.level), duel.players[seat]
    chart = (terrain.ground * np.frombuffer(me.known, np.uint8)).tobytes()
    figures = (None, PlayerView(me.at)) if seat else (PlayerView(me.at), None)
    public = terrain.options, terrain.box, seat, duel.round, duel.total
    return DuelView(*public, chart, figures, me.order, duel.outcome)


def _build_chart(duel: DuelState, terrain: Terrain, known: Mask, in_sight: Mask) -> bytes:
    now = terrain.glows_of(duel.players) | np.frombuffer(duel.lights, np.uint8) * _VISIBLE_LIGHT
    return bytes((terrain.ground * known.view(np.uint8) | now * in_sight.view(np.uint8)).data)
