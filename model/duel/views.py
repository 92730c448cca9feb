"""What each seat may know (D5 to D8). All that a player is shown or told comes from here."""

import numpy as np
from msgspec.structs import replace

from model.duel.hexes import Mask, spread
from model.duel.state import FLOOR, GLOWS, LIGHT_SHOWS, ROCK, SEEN, Duel, Figure, Player, View
from model.duel.terrain import Terrain, terrain_of
from model.game import MASTER


def seen_by(terrain: Terrain, players: tuple[Player, ...], seat: int) -> Mask:
    """Return the fields that a seat sees: those in its sight that either player lights (D6)."""
    first, second = (terrain.lit(player.at, player.points) for player in players)
    return (first | second) & terrain.in_sight(players[seat].at)


def view_of(duel: Duel, seat: int | None) -> View:
    """Return the view of a seat, of the Game Master (`MASTER`) or of an onlooker (None).

    An onlooker could tell a player, so an onlooker's view is blank until the duel is over.
    """
    terrain = terrain_of(duel.level)
    order, figures = None, list[Figure | None]([None, None])
    if seat == MASTER or (seat is None and duel.outcome):
        everywhere = np.ones_like(terrain.solid)
        known = spread(duel.level.grid.free) | duel.level.grid.on_map
        chart = _chart(duel, terrain, known.ravel(), everywhere)
        figures = [Figure(each.at, each.points, each.report) for each in duel.players]
    elif seat is None:
        chart = bytes(terrain.solid.size)
    else:
        me, other = duel.players[seat], duel.players[1 - seat]
        in_sight, order = terrain.in_sight(me.at), me.order
        chart = _chart(duel, terrain, np.frombuffer(me.known, bool), in_sight)
        figures[seat] = Figure(me.at, me.points, me.report and replace(me.report, flew=1.0))
        if in_sight[terrain.box.index(other.at)]:
            figures[1 - seat] = Figure(other.at)
    public = terrain.options, terrain.box, seat, duel.round, duel.total
    return View(*public, chart, tuple(figures), order, duel.outcome)


def _chart(duel: Duel, terrain: Terrain, known: Mask, in_sight: Mask) -> bytes:
    flags = np.where(terrain.solid, np.uint8(ROCK), np.uint8(FLOOR))
    flags *= known
    for glow, player in zip(GLOWS, duel.players, strict=True):
        flags |= (terrain.lit(player.at, player.points) & in_sight) * np.uint8(glow | SEEN)
    flags |= (np.frombuffer(duel.lights, bool) & in_sight) * np.uint8(LIGHT_SHOWS)
    return flags.tobytes()
