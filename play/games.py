"""How each game is shown."""

from model.games import game_of
from model.level import Level
from play.board import Presentation
from play.racetrack.board import RACETRACK

PRESENTATIONS: dict[str, Presentation] = {
    "racetrack": RACETRACK,
}


def presentation_of(level: Level) -> Presentation:
    return PRESENTATIONS[game_of(level).id]
