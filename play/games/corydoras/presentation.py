"""How shared code finds the scene, board and printed sheets of Corydoras."""

from play.games.corydoras import text
from play.games.corydoras.board import CorydorasBoard
from play.games.corydoras.printing import print_sheets
from play.games.corydoras.scene import CorydorasScene
from play.match.board import Presentation

PRESENTATION = Presentation(CorydorasScene, CorydorasBoard, text.describe_level, print_sheets)
