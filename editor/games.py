"""How each game is edited."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from editor.racetrack.workbench import TrackWorkbench
from editor.workbench import Workbench

WORKBENCHES: dict[str, Callable[[Any, Path | None, bool], Workbench[Any]]] = {
    "racetrack": TrackWorkbench,
}
