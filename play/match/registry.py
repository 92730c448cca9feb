"""How each game is shown. Imported when first needed, like the games themselves."""

from pkgutil import resolve_name

from model.level import Level
from play.board import Presentation

PRESENTATIONS = {
    "racetrack": "play.racetrack.board:RACETRACK",
    "duel": "play.duel.board:DUEL",
    "park": "play.park.board:PARK",
    "corydoras": "play.corydoras.board:CORYDORAS",
    "gilthead": "play.gilthead.board:GILTHEAD",
}


def presentation_of(level: Level) -> Presentation:
    presentation: Presentation = resolve_name(PRESENTATIONS[level.game])
    return presentation
