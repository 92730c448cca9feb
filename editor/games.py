"""How each game is edited. Imported when first needed, like the games themselves."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from editor.workbench import Workbench
from model.level import Level

WORKBENCHES = {
    "racetrack": "editor.racetrack.workbench:TrackWorkbench",
    "duel": "editor.duel.workbench:MapWorkbench",
    "park": "editor.park.workbench:ParkWorkbench",
    "corydoras": "editor.corydoras.workbench:YardWorkbench",
    "gilthead": "editor.gilthead.workbench:ShopWorkbench",
}


def workbench_for(level: Level, path: Path | None, safe: bool) -> Workbench[Any]:
    bench: Workbench[Any] = resolve_name(WORKBENCHES[level.game])(level, path, safe)
    return bench
