"""How each game is shown. Imported when first needed, like the games themselves."""

from pkgutil import resolve_name

from model.core.level import Level
from play.match.board import Presentation

PRESENTATIONS = {
    "racetrack": "play.games.racetrack.board:RACETRACK",
    "duel": "play.games.duel.board:DUEL",
    "park": "play.games.park.board:PARK",
    "corydoras": "play.games.corydoras.board:CORYDORAS",
    "gilthead": "play.games.gilthead.board:GILTHEAD",
}


def presentation_of(level: Level) -> Presentation:
    presentation: Presentation = resolve_name(PRESENTATIONS[level.game])
    return presentation
