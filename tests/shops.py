"""Games of Gilthead for tests."""

from model.files.levels import load_level
from model.library import shipped_levels


def shipped_shops():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "gilthead"]
