"""How shared code finds the scene, board and printed sheets of Reign of Darkness."""

from play.games.duel import text
from play.games.duel.board import DuelBoard
from play.games.duel.cover import cover_scene
from play.games.duel.printing import print_sheets
from play.games.duel.scene import DuelScene
from play.match.board import Presentation

PRESENTATION = Presentation(DuelScene, DuelBoard, text.describe_level, print_sheets, cover_scene)
