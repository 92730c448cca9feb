"""The tool bar's button that shows the medal to aim for, or that the match is practice."""

from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from model.championship.entries import describe_aids
from model.core.match import Match
from model.core.registry import medals_for
from play.match.scorekeeper import Scorekeeper
from play.ui.game_art import medal_pixmap
from play.ui.icons import icon
from play.ui.widgets import add_action, escape_tooltip, show_message


class MedalButton:
    """Holds the `action` that lists the level's medals, or after the match shows the results."""

    def __init__(
        self, page: QWidget, match: Match, scores: Scorekeeper, show_results: Callable[[], None]
    ) -> None:
        self._page, self._match, self._scores = page, match, scores
        self._show_results, self._explanation = show_results, ""
        self._shown: object = None
        self.action = add_action(page, "Medals", self._explain, "program.medals")

    def refresh(self) -> bool:
        """Bring the button up to date, and return whether it has changed."""
        match, scores = self._match, self._scores
        if (facts := (match.aids, scores.benchmark, match.outcome)) == self._shown:
            return False
        self._shown, requirements, medal = facts, scores.requirements(), scores.medal_to_aim_for()
        helped = [seat for seat in match.human_seats if match.aids_of(seat)]
        lines = [f"{each.title()}: {text}" for each, text in requirements.items()]
        lines += [
            f"{match.seats[seat].name} has had {describe_aids(match, seat)}, so this is practice. "
            "It sets no best and wins no medal. Restart to play for those."
            for seat in helped
        ]
        if match.outcome:
            text, medal, lines = "Results", None, ["Show the results"]
        elif helped:
            text, medal = "Practice", None
        elif (
            medal
            and medals_for(match.level).opponent_for(match.level, medal)
            and not any(seat.bot for seat in match.seats)
        ):
            text = ""  # this medal is won only against bots
        else:
            text = requirements[medal] if medal else ""
        self._explanation = "\n".join(lines)
        self.action.setText(text)
        self.action.setIcon(icon("medal") if match.outcome else QIcon(medal_pixmap(medal, 20)))
        self.action.setToolTip(escape_tooltip(self._explanation).replace("\n", "<br>"))
        self.action.setVisible(bool(text) and bool(match.human_seats or match.outcome))
        return True

    def _explain(self) -> None:
        if self._match.outcome:
            self._show_results()
        else:
            show_message(self._page, self._explanation)
