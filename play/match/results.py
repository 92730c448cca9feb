"""The end of a match: the results card, the sound, and personal bests."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from model.core.errors import Refused
from model.core.game import Outcome
from model.core.match import Match, VisibleMatch
from model.files.bests import PersonalBest, PersonalBests
from play.app.application import data_path
from play.audio.playback import play_sound
from play.match.base_controller import seat_name
from play.match.progress import record_progress
from play.ui.icons import badge_pixmap
from play.ui.widgets import label


def personal_bests() -> PersonalBests:
    return PersonalBests(data_path("bests.json"))


def record_bests(match: Match) -> str:
    """Record people's progress and scores. Return a line about the personal best, if any."""
    bests, unit, beaten = personal_bests(), match.game.score_unit, False
    record_progress(match)
    try:
        for seat in match.human_seats:
            if (score := match.game.personal_best(match.state, seat)) is not None:
                beaten |= bests.save_if_better(
                    match.level, PersonalBest(score, match.seats[seat].name)
                )
    except Refused as error:
        return f"The personal best could not be kept. {error}"
    if best := bests.get(match.level):
        by = f", by {best.name}" if match.game.has_seat_choice else ""
        return f"{'New personal' if beaten else 'Personal'} best: {best.score:,} {unit}{by}"
    return ""


def play_end_sound(match: VisibleMatch) -> None:
    winners = set(match.outcome.winners if match.outcome else ())
    play_sound("lose" if match.human_seats and winners.isdisjoint(match.human_seats) else "win")


def default_headline(match: VisibleMatch, outcome: Outcome) -> str:
    """Return a few words on who won, for a board that has no headline of its own."""
    names = [match.seats[seat].name for seat in outcome.winners]
    if len(match.seats) == 1:
        return "Finished!" if names else "Out of time"
    if len(names) > 1:
        return f"{' and '.join(names)} share the win"
    return f"{names[0]} wins!" if names else "A draw"


def ordinal(place: int) -> str:
    """Return "1st", "2nd" and so on. It is right up to 20."""
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"


class ResultsCard(QFrame):
    """The card over a finished match: a headline, the ranking, and a button for each action."""

    def __init__(
        self,
        parent: QWidget,
        match: VisibleMatch,
        title: str,
        verdict: Callable[[int], str],
        best_text: str,
        actions: Sequence[QAction],
    ) -> None:
        """`title`, if any, replaces the default headline. `verdict` says how a seat did."""
        super().__init__(parent)
        outcome = match.outcome
        assert outcome
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMinimumWidth(460)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(28, 22, 28, 22)
        layout.setSpacing(14)
        self.headline = label(title or default_headline(match, outcome), 1.9, bold=True, wrap=True)
        self.headline.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.headline)

        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(2, 1)
        ranked = sorted(range(len(match.seats)), key=outcome.places.__getitem__)
        alone = len(ranked) == 1 and bool(title)  # then there are no places to give
        if alone:
            grid.addWidget(label(verdict(0), 1.2), 0, 2, Qt.AlignmentFlag.AlignCenter)
        for row, seat in enumerate(() if alone else ranked):
            picture = label()
            picture.setPixmap(badge_pixmap(match.seats[seat], 38))
            grid.addWidget(label(ordinal(outcome.places[seat]), 1.2, bold=True), row, 0)
            grid.addWidget(picture, row, 1)
            grid.addWidget(label(seat_name(match.seats[seat])), row, 2)
            grid.addWidget(label(verdict(seat)), row, 3, Qt.AlignmentFlag.AlignRight)
        layout.addLayout(grid)
        self.best_label = label(best_text, bold=best_text.startswith("New"), wrap=True)
        self.best_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.best_label)
        self.best_label.setVisible(bool(best_text))

        buttons = QHBoxLayout()
        for action in (each for each in actions if each.isVisible()):
            button = QPushButton(action.icon(), action.iconText())
            button.clicked.connect(action.trigger)
            buttons.addWidget(button)
        layout.addLayout(buttons)
