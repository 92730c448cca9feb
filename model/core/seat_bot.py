"""The bot in one seat: the checks on its answers, and who plays on after it fails."""

from collections.abc import Callable
from functools import partial
from typing import Any

from model.core.bots import CASUAL, RANDOM, Bot, Hurried
from model.core.errors import Refused
from model.core.game import AnyGame
from model.core.progress import Progress, no_progress
from model.core.rng import Rng

MAX_ACTIONS_IN_A_ROW = 2000
"""How many actions a bot may take without letting the clock run.

It is twice the most nodes that a park's goal lets a bot place.
"""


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
        self._stand_ins = [(each, game.bots[each]) for each in (CASUAL, RANDOM) if each != name]
        self._stand_ins.append(("fallback", partial(_FallbackBot, game)))
        self._in_a_row = 0
        self.exhausted = False  # the last stand-in has failed as well

    def choose(self, view: Any, progress: Progress = no_progress) -> Any:
        """Return the bot's action, or None to let the clock run. Raises whatever the bot raises."""
        self._bot = self._bot or self._make(self._seed)
        try:
            action = self._bot.choose(view, progress)
        except Hurried:
            action = _FallbackBot(self._game, self._seed).choose(view)
        if action is None and not self._game.clock:
            raise BotFailed(self.name, "made no move")
        self._in_a_row = 0 if action is None else self._in_a_row + 1
        if self._in_a_row > MAX_ACTIONS_IN_A_ROW and self._game.steps_are_ticks:
            raise BotFailed(self.name, "never lets the clock run")
        return action

    def blame(self, refusal: Refused) -> BotFailed:
        """Return the bot's failure, given the refusal of its action."""
        return BotFailed(self.name, "chose a move that the rules do not allow", str(refusal))

    def replace(self, error: Exception, seat_name: str) -> str:
        """Hand the seat to the next stand-in. Returns what to tell the people at the match."""
        fault = error.fault if isinstance(error, BotFailed) else "stopped with an error"
        message = f"The {self.name} bot playing for {seat_name} {fault}."
        if not self._stand_ins:
            self.exhausted = True
            return f"{message} No other bot is left to take over."
        (self.name, self._make), self._bot, self._in_a_row = self._stand_ins.pop(0), None, 0
        return f"{message} The {self.name} bot takes over."


class _FallbackBot:
    """Takes any action that the rules list, so it depends on none of the game's own bots."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game, self._rng = game, Rng(seed)

    def choose(self, view: Any, progress: Progress = no_progress) -> Any:
        if self._game.clock and self._rng.fraction() < 0.95:  # it is asked at every tick
            return None
        actions = self._game.legal_actions(view)
        return self._rng.choice(actions) if len(actions) else None
