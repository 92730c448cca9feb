"""How shared code finds the scene, board and printed sheets of Park."""

from play.games.park import text
from play.games.park.board import ParkBoard
from play.games.park.printing import print_sheets
from play.games.park.scene import ParkScene
from play.match.board import Presentation

PRESENTATION = Presentation(ParkScene, ParkBoard, text.describe_level, print_sheets)
