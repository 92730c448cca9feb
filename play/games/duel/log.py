"""The log of a match's last rounds, as far as the current viewer may know them."""

from model.core.match import VisibleMatch
from model.games.duel.state import DuelView
from play.games.duel import text

_MAX_ROUNDS = 16  # how many rounds are replayed after a jump; a large map is slow to replay


class RoundLog:
    """The sentences that describe recent rounds to one viewer."""

    def __init__(self, match: VisibleMatch) -> None:
        self._match = match
        self._views: list[DuelView] = []  # one viewer's views of consecutive rounds
        self._sentences: dict[int, list[str]] = {}

    def go_to(self, view: DuelView, continues: bool) -> DuelView | None:
        """Bring the log up to `view`, and return that viewer's view of the round before, if any.

        `continues` is false after a jump, which makes the log start again.
        """
        views = self._views
        if (
            continues
            and views
            and views[-1].seat == view.seat
            and view.round - views[-1].round == 1
        ):
            self._views = [views[-1], view]
        elif continues and views and (views[-1].seat, views[-1].round) == (view.seat, view.round):
            views[-1] = view
        else:
            earlier = range(2 * max(0, view.round - _MAX_ROUNDS), 2 * view.round, 2)
            self._views = [*self._match.views(earlier, view.seat), view]
            self._sentences = {}
        self._sentences |= {
            each.round: text.describe_round(each, self._match.seats) for each in self._views
        }
        return self._views[-2] if len(self._views) > 1 else None

    def text(self, up_to: int) -> str:
        """Return the log up to a round, one line for each round and the latest first."""
        rounds = [(number, lines) for number, lines in self._sentences.items() if number <= up_to]
        return "\n".join(f"{number}. {' '.join(lines)}" for number, lines in rounds[::-1] if lines)
