"""How each game is edited. Imported when first needed, like the games themselves."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from editor.workbench import LevelEditor
from model.level import Level

LEVEL_EDITORS = {
    "racetrack": "editor.racetrack.workbench:RacetrackEditor",
    "duel": "editor.duel.workbench:DuelEditor",
    "park": "editor.park.workbench:ParkEditor",
    "corydoras": "editor.corydoras.workbench:CorydorasEditor",
    "gilthead": "editor.gilthead.workbench:GiltheadEditor",
}


def create_level_editor(level: Level, path: Path | None, safe: bool) -> LevelEditor[Any]:
    bench: LevelEditor[Any] = resolve_name(LEVEL_EDITORS[level.game])(level, path, safe)
    return bench
