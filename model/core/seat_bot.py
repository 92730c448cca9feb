"""What all who ask bots share: the checks on an answer, and who plays on after a failure."""

from collections.abc import Callable
from functools import partial
from typing import Any

from model.core.errors import Refused, SearchAbandoned
from model.core.game import AnyGame, Bot, Progress, no_progress
from model.core.rng import Rng

MAX_ACTIONS_IN_A_ROW = 2000
"""The actions that a bot may take without letting the clock run. A park's budget is half this."""

_STAND_INS = ("casual", "random")


class Hurried(SearchAbandoned):
    """Raised by a bot's `progress` when a person stops waiting. A bot may catch it and answer."""


class BotFailed(Refused):
    """A bot's answer cannot be used. `fault` says how, and gives none of the bot's secrets away."""

    def __init__(self, name: str, fault: str, detail: str = "") -> None:
        super().__init__(f"the {name} bot {fault}" + (f": {detail}" if detail else ""))
        self.fault = fault


class SeatBot:
    """The bot of one seat. A match on screen replaces it when it fails; the lab does not."""

    def __init__(self, game: AnyGame, name: str, seed: int) -> None:
        self.name = name
        self._game, self._seed = game, seed
        self._make: Callable[[int], Bot[Any, Any]] = game.bots[name]
        self._bot: Bot[Any, Any] | None = None  # made when first asked, since that may fail too
        self._stand_ins = [(each, game.bots[each]) for each in _STAND_INS if each != name]
        self._stand_ins.append(("fallback", partial(_FallbackBot, game)))
        self._in_a_row = 0
        self.exhausted = False  # the last stand-in has failed as well

    def choose(self, view: Any, progress: Progress = no_progress) -> Any:
        """The bot's action, or None to let the clock run. Raises whatever the bot raises."""
        clock = self._game.clock
        self._bot = self._bot or self._make(self._seed)
        try:
            action = self._bot.choose(view, progress)
        except Hurried:
            action = _FallbackBot(self._game, self._seed).choose(view)
        if action is None and not clock:
            raise BotFailed(self.name, "made no move")
        self._in_a_row = 0 if action is None else self._in_a_row + 1
        if clock and clock.batches_ticks and self._in_a_row > MAX_ACTIONS_IN_A_ROW:
            raise BotFailed(self.name, "never lets the clock run")
        return action

    def blame(self, error: Exception) -> Exception:
        """The bot's failure, given the error that came of taking its action."""
        if isinstance(error, Refused):
            return BotFailed(self.name, "chose a move that the rules do not allow", str(error))
        return error

    def replace(self, error: Exception, player: str) -> str:
        """Hand the seat to the next stand-in. Returns what to tell the people at the match."""
        fault = error.fault if isinstance(error, BotFailed) else "stopped with an error"
        news = f"The {self.name} bot playing for {player} {fault}."
        if not self._stand_ins:
            self.exhausted = True
            return f"{news} No other bot is left to take over."
        (self.name, self._make), self._bot, self._in_a_row = self._stand_ins.pop(0), None, 0
        return f"{news} The {self.name} bot takes over."


class _FallbackBot:
    """Takes any action that the rules list, so it depends on none of the game's own bots."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game, self._dice = game, Rng(seed)

    def choose(self, view: Any, progress: Progress = no_progress) -> Any:
        if self._game.clock and self._dice.fraction() < 0.95:  # it is asked at every tick
            return None
        actions = self._game.legal_actions(view)
        return self._dice.choice(actions) if len(actions) else None
