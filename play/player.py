"""The player alone: a library of levels, and the match being played."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from model.bests import level_key
from model.errors import Refused, about
from model.files import levels, matches
from model.games import game_of
from model.level import Level
from model.library import shipped_levels
from play.app import NAME, home, kept
from play.art import icon
from play.games import presentation_of
from play.lineup import choose_lineup, usual_lineup
from play.page import new_match
from play.results import personal_bests
from play.shelf import Shelf
from play.stage import Stage
from play.widgets import add_look_commands, ask, command, complain, files_to_open, label


def _unfinished(level: Level) -> Path:
    """Where a match of this level waits after the player has left it."""
    return kept("unfinished", level_key(level) + matches.SUFFIX)


def _caption(level: Level) -> str:
    words = [presentation_of(level).describe(level)]
    if best := personal_bests().of(level):
        words.append(f"best {best.score:,} {game_of(level).score_unit}")
    if _unfinished(level).exists():
        words.append("paused")
    return " · ".join(words)


class Player(Stage):
    def __init__(self) -> None:
        library = QWidget()
        super().__init__(library, "Library", "lineup")
        self.setWindowTitle(NAME)
        self.shelf = Shelf("Levels", _caption, for_players=True)
        self._stock()
        self.shelf.chosen.connect(self.open_path)

        opener = command(library, "Open…", self._ask_for_file, QKeySequence.StandardKey.Open)
        command(self, "Quit", self.close, "Ctrl+Q")
        open_button = QPushButton(icon("open"), "Open a level or match…")
        open_button.clicked.connect(opener.trigger)
        look_button = QPushButton("Look")
        look_button.setMenu(QMenu(look_button))
        add_look_commands(look_button.menu())
        top = QHBoxLayout()
        top.addWidget(label("What shall we play?", 2.0, bold=True), 1)
        top.addWidget(open_button)
        top.addWidget(look_button)
        top.addSpacing(14)
        layout = QVBoxLayout(library)
        layout.setContentsMargins(40, 28, 26, 0)
        layout.setSpacing(20)
        layout.addLayout(top)
        layout.addWidget(self.shelf)
        self.shelf.setFocus()

    def open_path(self, path: Path) -> None:
        try:
            with about(path):
                if matches.is_match(path):
                    self.play(matches.load_match(path))
                else:
                    self._begin(levels.load_level(path))
        except Refused as error:
            complain(self, error)

    def _begin(self, level: Level) -> None:
        game = game_of(level)
        game.start(level, game.seat_counts[0], 0)  # refuse now, not after the seats are chosen
        self.leave_match()
        if _unfinished(level).exists():
            question = f"You left a match of {level.title} unfinished."
            answer = ask(self, question, "Resume", "Start Anew")
            if answer == "Resume":
                self.play(matches.load_match(_unfinished(level)))
            if answer != "Start Anew":
                return
        usual = usual_lineup(level, self.purpose, "casual")
        if seats := choose_lineup(self, level, self.purpose, usual) if game.seated else usual:
            self.play(new_match(level, seats))

    def leave_match(self) -> None:
        match = self.page and self.page.match
        super().leave_match()
        if match:
            path = _unfinished(match.level)
            try:
                with about(path):
                    if match.outcome is None and any(seat in match.people for seat, _ in match.log):
                        matches.save_match(match, path)
                    elif path.exists() and matches.load_match(path).seed == match.seed:
                        path.unlink()
            except Refused as error:
                complain(self, error)
            self._stock()

    def _stock(self) -> None:
        """A paused match of a level that is not in the library gets a card of its own."""
        shipped, paused = shipped_levels(), set(home().glob(f"unfinished/*{matches.SUFFIX}"))
        for path in shipped if paused else ():
            paused.discard(_unfinished(levels.load_level(path)))
        self.shelf.show_levels([*sorted(paused), *shipped])

    def _ask_for_file(self) -> None:
        kinds: dict[str, Sequence[str]] = {"Levels and matches": [levels.SUFFIX, matches.SUFFIX]}
        for path in files_to_open(self, "Open", kinds)[:1]:
            self.open_path(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_match()
