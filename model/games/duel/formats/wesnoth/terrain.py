"""What Wesnoth's terrain codes stand for.

A code is a base and perhaps an overlay, as in Gg^Fp. The first letters of each give its family,
also in most add-ons, so families are listed here and not single terrains.
"""

from collections.abc import Mapping

from model.files.tile_mapping import TileMeaning
from model.games.duel.formats.meanings import GROUND, OBSTACLE, OFF_MAP

_Family = tuple[str, str]  # a name and a colour
_BASES: dict[str, _Family] = {
    "A": ("snow", "#eef3f7"),
    "Ai": ("ice", "#c4e4f2"),
    "C": ("castle", "#b4aca0"),
    "D": ("sand", "#e6d092"),
    "G": ("grass", "#7fb254"),
    "H": ("hills", "#a89f58"),
    "I": ("floor", "#b08d68"),
    "K": ("keep", "#8f8578"),
    "M": ("mountains", "#8a7460"),
    "Mv": ("volcano", "#a8452c"),
    "Q": ("chasm", "#2f2a3d"),
    "Ql": ("lava", "#e2571e"),
    "R": ("road", "#c2a878"),
    "S": ("swamp", "#5c7d62"),
    "T": ("fungus", "#9a76a0"),
    "U": ("cave", "#6f6670"),
    "Uh": ("rocky cave", "#5c535c"),
    "W": ("shallow water", "#62aad6"),
    "Wo": ("deep water", "#2a5c9e"),
    "Wwf": ("ford", "#8cc0cc"),
    "Wwr": ("reef", "#58b8b4"),
    "X": ("wall", "#3c3836"),
    "Xu": ("cave wall", "#33291f"),
    "Xv": ("void", "#101010"),
    "_f": ("fog", "#c8c8c8"),
    "_off": ("off the map", "#101010"),
    "_s": ("shroud", "#101010"),
}
_OVERLAYS: dict[str, _Family] = {
    "B": ("bridge", "#94683c"),
    "Br": ("rails", "#77716b"),
    "C": ("castle", "#b4aca0"),
    "Dc": ("crater", "#8a7460"),
    "Do": ("oasis", "#3f9e8c"),
    "Dr": ("rubble", "#8a7460"),
    "E": ("decoration", "#f0e2b6"),
    "Eqf": ("iron fence", "#4a4a52"),
    "F": ("forest", "#1f5a2b"),
    "G": ("farmland", "#d6c25a"),
    "I": ("beam of light", "#fff6c2"),
    "K": ("keep", "#8f8578"),
    "P": ("gate", "#6b4423"),
    "Q": ("unwalkable spot", "#2f2a3d"),
    "T": ("mushrooms", "#c08ac8"),
    "U": ("mushrooms", "#c08ac8"),
    "V": ("village", "#d04a36"),
    "Wm": ("windmill", "#f0e2b6"),
    "X": ("barrier", "#1c1a19"),
    "_fme": ("map edge", "#101010"),
}
_UNKNOWN: _Family = ("custom terrain", "#b8b0c8")


def _family(layer: str, families: Mapping[str, _Family]) -> _Family | None:
    starts = (layer[:length] for length in range(len(layer), 0, -1))
    return next((families[start] for start in starts if start in families), None)


def _families(code: str) -> list[_Family]:
    base, _, overlay = code.partition("^")
    return [_family(base, _BASES) or _UNKNOWN, *filter(None, [_family(overlay, _OVERLAYS)])]


def name_of(code: str) -> str:
    """Return a terrain code's name in words, such as "Grass with forest"."""
    base, *overlay = (name for name, _ in _families(code))
    if "^X" in code:
        return f"Impassable {base}"
    if "^P" in code and code.endswith("o"):
        overlay = ["open gate"]
    return " with ".join([base, *overlay]).capitalize()


def colours_of(code: str) -> tuple[str, ...]:
    """Return the colour of a terrain code's base, and of its overlay if that is known."""
    return tuple(colour for _, colour in _families(code))


def default_meaning(code: str) -> TileMeaning:
    """Return what a terrain becomes. Only what not even a flying unit can enter is an obstacle."""
    base, _, overlay = code.partition("^")
    if base in ("_off", "_s", "_f") or overlay == "_fme":
        return OFF_MAP
    is_closed_gate = overlay.startswith("P") and not overlay.endswith("o")
    is_wall = base.startswith("X") and not overlay.startswith("B")
    return OBSTACLE if is_wall or is_closed_gate or overlay.startswith("X") else GROUND


def stops_walkers(code: str) -> bool:
    """Return whether a terrain is a chasm, lava, deep water or the like, without a bridge."""
    base, _, overlay = code.partition("^")
    is_gap = base.startswith(("Q", "Mv", "Wo")) and not overlay.startswith("B")
    return is_gap or overlay.startswith(("Q", "Eqf"))
