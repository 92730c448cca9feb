"""Packs for tests."""

from model.files.levels import load_level
from model.files.packs import PackInfo, encode_pack
from model.files.shipped import shipped_levels

COVER = PackInfo("../<b>Пять</b> 五 & co", "Zoë", "CC BY 4.0", "One of each.")


def one_level_per_game():
    """Return the first shipped level of each game."""
    return [load_level(path) for path in shipped_levels() if path.name.startswith("01")]


def encoded_pack(levels, cover=COVER, par=None):
    """Return the bytes of a pack of these levels, each with this par and an empty thumbnail."""
    return encode_pack(cover, levels, [par] * len(levels), [b""] * len(levels))
