"""How shared code finds the scene, board and printed sheets of Racetrack."""

from play.games.racetrack import text
from play.games.racetrack.board import RacetrackBoard
from play.games.racetrack.printing import print_sheets
from play.games.racetrack.scene import RacetrackScene
from play.match.board import Presentation

PRESENTATION = Presentation(RacetrackScene, RacetrackBoard, text.describe_level, print_sheets)
