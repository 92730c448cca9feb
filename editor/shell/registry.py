"""How each game is edited. Imported when first needed, like the games themselves."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from editor.tools.level_editor import LevelEditor
from model.core.level import Level

LEVEL_EDITORS = {
    "racetrack": "editor.games.racetrack.editor:RacetrackEditor",
    "duel": "editor.games.duel.editor:DuelEditor",
    "park": "editor.games.park.editor:ParkEditor",
    "corydoras": "editor.games.corydoras.editor:CorydorasEditor",
    "gilthead": "editor.games.gilthead.editor:GiltheadEditor",
}


def create_level_editor(level: Level, path: Path | None, safe: bool) -> LevelEditor[Any]:
    level_editor: LevelEditor[Any] = resolve_name(LEVEL_EDITORS[level.game])(level, path, safe)
    return level_editor
