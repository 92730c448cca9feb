"""How shared code finds the scene, board and printed sheets of Gilthead."""

from play.games.gilthead.board import GiltheadBoard, describe_level
from play.games.gilthead.printing import print_sheets
from play.games.gilthead.scene import GiltheadScene
from play.match.board import Presentation

PRESENTATION = Presentation(GiltheadScene, GiltheadBoard, describe_level, print_sheets)
