"""The one loop that asks bots for actions, in the lab, on screen, at a host and as a guest.

The loop decides which bot is asked, how it is seeded, and whether a refused action is its fault.
It does no waiting: `Match.play_steps` drives it directly, and `BotRunner` from Qt's event loop.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from msgspec import Struct

from model.core.errors import Refused
from model.core.game import AnyGame
from model.core.level import round_trip
from model.core.rng import Rng
from model.core.seat_bot import SeatBot


class AskAgain(Exception):
    """A bot's action was not taken, through no fault of the bot, which is to be asked again."""

    def __init__(self, delay_ms: int = 0) -> None:
        self.delay_ms = delay_ms


class BotTurn(Struct, frozen=True):
    """The position that one seat's bot is asked about."""

    seat: int
    seat_name: str
    view: Any
    moment: Any  # whatever `BotSeats` needs to recognise this turn when the answer comes


class BotSeats(Protocol):
    """A match as the bot loop sees it. Its state may be in this process, or at a host."""

    def bots_to_act(self) -> Mapping[int, str]:
        """Return the seats that may act now and that bots play, each with its bot's name."""

    def bot_turn(self, seat: int) -> BotTurn:
        """Return the present turn of one of those seats."""

    def is_current(self, turn: BotTurn) -> bool:
        """Say whether an answer to an earlier turn is still of use. Its seat is still to act."""

    def submit(self, turn: BotTurn, action: Any) -> None:
        """Take a well-formed action. Raises `Refused` if the bot is at fault, else `AskAgain`."""


class BotLoop:
    """The bots of one match, and whose turn it is among them."""

    def __init__(self, game: AnyGame, seats: BotSeats, seed: int) -> None:
        self._game, self._seats, self._seed = game, seats, seed
        self._bots: dict[int, SeatBot] = {}
        self._last_asked = -1

    def bot_in(self, seat: int, name: str) -> SeatBot:
        """Return the seat's bot, which is made by this name when it is first needed."""
        if seat not in self._bots:
            # The seed is derived, so that no bot holds the one that the rules draw on.
            self._bots[seat] = SeatBot(self._game, name, Rng(self._seed, seat).next_int())
        return self._bots[seat]

    def waiting(self) -> dict[int, SeatBot]:
        """Return the bots that can be asked now, by seat."""
        bots = {seat: self.bot_in(seat, name) for seat, name in self._seats.bots_to_act().items()}
        return {seat: bot for seat, bot in bots.items() if not bot.exhausted}

    @property
    def exhausted(self) -> bool:
        """Whether some seat has no bot left, because every stand-in has failed."""
        return any(bot.exhausted for bot in self._bots.values())

    def next_turn(self) -> tuple[SeatBot, BotTurn] | None:
        """Return the next bot to ask. Seats take turns, since in real time all may always act."""
        if not (bots := self.waiting()):
            return None
        seat = self._last_asked = next((n for n in bots if n > self._last_asked), min(bots))
        return bots[seat], self._seats.bot_turn(seat)

    def each_turn(self) -> Iterator[tuple[SeatBot, BotTurn]]:
        """Yield one turn for each waiting bot, unless an earlier bot's action has ended it."""
        seats, is_first = self._seats, True
        for seat, name in seats.bots_to_act().items():
            bot = self._bots.get(seat) or self.bot_in(seat, name)
            if not bot.exhausted and (is_first or seat in seats.bots_to_act()):
                is_first = False
                yield bot, seats.bot_turn(seat)

    def is_wanted(self, turn: BotTurn) -> bool:
        """Say whether the bot that is thinking about this turn should go on."""
        return turn.seat in self._seats.bots_to_act() and self._seats.is_current(turn)

    def submit(self, turn: BotTurn, action: Any) -> Any:
        """Hand a bot's action to the match, and return it as a match file would hold it.

        Raises `BotFailed` if the action is malformed or against the rules, or `AskAgain`.
        """
        try:
            action = round_trip(action, self._game.action_type, "the action")
            self._seats.submit(turn, action)
        except Refused as error:
            raise self._bots[turn.seat].blame(error) from error
        return action
