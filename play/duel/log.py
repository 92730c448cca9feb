"""The last rounds of a match, as each viewer was told them."""

from itertools import islice

from model.duel.state import View
from model.match import Match
from play.duel import words

_ROUNDS = 16


class Log:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._views: list[View] = []  # of one viewer, for rounds in a row

    def go_to(self, view: View, onward: bool) -> View | None:
        """Returns the viewer's view of the round before, if there was one."""
        views = self._views
        if onward and views and views[-1].seat == view.seat and view.round - views[-1].round == 1:
            self._views = [*views[-_ROUNDS:], view]
        elif onward and views and (views[-1].seat, views[-1].round) == (view.seat, view.round):
            views[-1] = view
        else:
            game, first = self._match.game, max(0, view.round - _ROUNDS)
            states = self._match.states(2 * first, 2 * view.round)
            earlier = islice(states, 0, 2 * (view.round - first), 2)
            self._views = [*(game.view(state, view.seat) for state in earlier), view]
        return self._views[-2] if len(self._views) > 1 else None

    def text(self, up_to: int) -> str:
        """The latest round first."""
        told = [
            (v.round, words.news(v, self._match.seats)) for v in self._views if v.round <= up_to
        ]
        return "\n".join(f"{number}. {' '.join(lines)}" for number, lines in told[::-1] if lines)
