"""The last rounds of a match, as each viewer was told them."""

from model.duel.state import View
from model.match import Match
from play.duel import words

_ROUNDS = 16  # that are looked up after a jump; a large map is slow to replay


class Log:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._views: list[View] = []  # of one viewer, for rounds in a row
        self._told: dict[int, list[str]] = {}

    def go_to(self, view: View, onward: bool) -> View | None:
        """Returns the viewer's view of the round before, if there was one."""
        views = self._views
        if onward and views and views[-1].seat == view.seat and view.round - views[-1].round == 1:
            self._views = [views[-1], view]
        elif onward and views and (views[-1].seat, views[-1].round) == (view.seat, view.round):
            views[-1] = view
        else:
            earlier = range(2 * max(0, view.round - _ROUNDS), 2 * view.round, 2)
            self._views = [*self._match.views(earlier, view.seat), view]
            self._told = {}
        self._told |= {each.round: words.news(each, self._match.seats) for each in self._views}
        return self._views[-2] if len(self._views) > 1 else None

    def text(self, up_to: int) -> str:
        """The latest round first."""
        told = [(number, lines) for number, lines in self._told.items() if number <= up_to]
        return "\n".join(f"{number}. {' '.join(lines)}" for number, lines in told[::-1] if lines)
