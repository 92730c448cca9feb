"""Who sits where at a hosted match, what each may do, and what each is told."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.match import Match, check_seats
from model.core.network_play import NetworkPlay
from model.core.registry import game_of, title_of
from model.core.seats import COLOURS, SYMBOLS, Guest, as_guest, as_seat, default_seat
from model.files.levels import level_to_json
from model.files.matches import match_to_json
from model.net import messages
from model.net.messages import (
    Act,
    ChatLine,
    Lobby,
    MatchRecord,
    SeatStatus,
    Turn,
    Welcome,
    decode_json,
    raw_json,
)

_CATCH_UP_STEPS, _CATCH_UP_BYTES = 300, 2**23  # limits on the missed turns sent to a guest


class SeatSlot(Struct):
    """One seat of a room, and the guest or bot who has it."""

    guest: Guest | None = None  # None while the seat is open
    ticket: str = ""  # a bot has none
    ready: bool = False
    stand_in: bool = False  # a bot plays while the guest is away
    fresh: bool = False  # the guest came after the last match, and is not shown its views

    @property
    def bot(self) -> str | None:
        return self.guest.bot if self.guest else None


class RoomState(Struct):
    """The part of a room that is saved beside its match, and so outlasts a crash."""

    chairs: list[SeatSlot]  # by seat
    matches: int = 0  # how many have begun
    clock: int = 0  # seconds for a turn, or 0 for no limit
    chat: list[ChatLine] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # the tickets that may not come back


def network_play_of(level: Level) -> NetworkPlay[Any, Any]:
    """Return the game's ability to be hosted. Raises `Refused` if it is played alone."""
    if (network := game_of(level).network) is None:
        raise Refused(f"{title_of(level.game)} is for one, and cannot be hosted")
    return network


def check_hostable(level: Level) -> None:
    """Raise `Refused` if the level's game is played alone."""
    network_play_of(level)


class Room:
    """The guests, seats and match of one host. Guests are known by their tickets.

    It makes the messages but sends none. A request that is not allowed raises `Refused`.
    """

    def __init__(self, level: Level, room_state: RoomState, match: Match | None = None) -> None:
        self.network = network_play_of(level)
        self.level, self.game, self.state, self.match = level, game_of(level), room_state, match
        check_seats(self.game, [slot.bot for slot in self.slots])
        self.game.start(level, len(self.slots), 0)
        self.present: dict[str, str] = {}  # names by ticket, watchers included
        for slot in self.slots if self.is_playing else ():
            slot.fresh = False
        self.auto_start = False  # start as soon as the seats are taken, ready or not
        # An older release hangs up when it is sent a level of a later format, so on such a level
        # nothing starts by itself until each guest has answered the welcome.
        self._needs_answers = level_to_json(level)["format"] > 1
        self._yet_to_answer: set[str] = set()

    @property
    def slots(self) -> list[SeatSlot]:
        return self.state.chairs

    @property
    def is_playing(self) -> bool:
        return self.match is not None and self.match.outcome is None

    def seat_of(self, ticket: str) -> int | None:
        return next((n for n, slot in enumerate(self.slots) if slot.ticket == ticket), None)

    def enter(self, ticket: str, guest: Guest, watching: bool) -> None:
        """Let a guest in: to the seat that they had, or to a free one, or else as a watcher."""
        if ticket in self.state.removed:
            raise Refused("the host has removed you from this match")
        if self.seat_of(ticket) is None:
            free = [n for n, slot in enumerate(self.slots) if slot.guest is None]
            if not self.match:  # before the first match, an absent guest's seat is free too
                free += [
                    n for n, c in enumerate(self.slots) if c.ticket and not self._is_present(c)
                ]
            if free and not watching:
                self.slots[free[0]] = SeatSlot(ticket=ticket, fresh=not self.is_playing)
                self._seat_guest(free[0], guest)
            elif len(self._watcher_names()) >= messages.MAX_WATCHERS and ticket not in self.present:
                raise Refused("every seat is taken, and there is no room for more watchers")
        self.present[ticket] = _display_name(guest)
        if self._needs_answers:
            self._yet_to_answer.add(ticket)
        if (seat := self.seat_of(ticket)) is not None:
            self.slots[seat].stand_in = False

    def take_answer(self, ticket: str) -> bool:
        """Note a guest's answer to the welcome. Return whether it was awaited."""
        was_awaited = ticket in self._yet_to_answer
        self._yet_to_answer.discard(ticket)
        return was_awaited

    def leave(self, ticket: str, for_good: bool) -> None:
        """Mark a guest as absent. `for_good` also frees their seat, except during a match."""
        self.present.pop(ticket, None)
        self._yet_to_answer.discard(ticket)
        if (seat := self.seat_of(ticket)) is not None:
            self.slots[seat].ready = False
            if for_good and not self.is_playing:
                self.slots[seat] = SeatSlot()

    def remove_guest(self, seat: int) -> None:
        """Ban the guest in a seat. During a match, a bot takes over."""
        ticket = self.slots[seat].ticket
        self.state.removed.append(ticket)
        self.leave(ticket, for_good=True)
        self.slots[seat].stand_in = self.is_playing

    def remove_watchers(self, except_for: str) -> None:
        """Ban every watcher except the one with the ticket `except_for`."""
        for ticket in [
            each for each in self.present if self.seat_of(each) is None and each != except_for
        ]:
            self.state.removed.append(ticket)
            self.leave(ticket, for_good=True)

    def set_profile(self, ticket: str, guest: Guest) -> None:
        """Change how a guest appears. It is refused during a match."""
        self._check_between_matches()
        self.present[ticket] = _display_name(guest)
        if (seat := self.seat_of(ticket)) is not None:
            self._seat_guest(seat, guest)

    def set_ready(self, ticket: str, ready: bool) -> None:
        if (seat := self.seat_of(ticket)) is not None and not self.is_playing:
            self.slots[seat].ready = ready

    def set_bot(self, seat: int, bot: str | None) -> None:
        """Put a bot in a seat, or with None open the seat again."""
        self._check_between_matches()
        check_seats(self.game, [bot] * len(self.slots))
        if self._is_present(self.slots[seat]):
            raise Refused("someone is in that seat")
        self.slots[seat] = SeatSlot()
        if bot:
            self._seat_guest(seat, as_guest(default_seat(seat)), bot)

    def set_seats(self, count: int) -> None:
        """Change the number of seats, by adding or dropping the last ones."""
        self._check_between_matches()
        check_seats(self.game, [None] * count)
        self.game.start(self.level, count, 0)
        if any(map(self._is_present, self.slots[count:])):
            raise Refused("someone is in a seat that would go")
        self.slots[:] = [*self.slots, *(SeatSlot() for _ in range(count))][:count]

    def add_chat_line(self, ticket: str, text: str) -> ChatLine:
        """Add a guest's line to the chat, and return it for sending to everyone."""
        seat = self.seat_of(ticket)
        guest = None if seat is None else self.slots[seat].guest
        line = ChatLine(
            guest.name if guest else f"{self.present[ticket][:29]} (watching)", one_line(text)
        )
        self.state.chat[:] = [*self.state.chat, line][-messages.MAX_CHAT_LINES :]
        return line

    @property
    def can_start(self) -> bool:
        """Whether a match should begin now: every seat has a bot or a guest who is ready."""

        def is_ready(slot: SeatSlot) -> bool:
            starts_anyway = self.auto_start and slot.ticket not in self._yet_to_answer
            return bool(slot.bot) or (self._is_present(slot) and (slot.ready or starts_anyway))

        # A rematch of bots alone would follow for ever.
        allows_rematch = not self.auto_start and any(slot.ticket for slot in self.slots)
        return (
            not self.is_playing
            and all(map(is_ready, self.slots))
            and (not self.match or allows_rematch)
        )

    def start(self, seed: int) -> Match:
        """Begin a match with those who are seated, and return it."""
        seats = [as_seat(slot.guest) for slot in self.slots if slot.guest]
        self.match = Match(self.game, self.level, seats, seed)
        self.state.matches += 1
        for slot in self.slots:
            slot.ready = slot.stand_in = slot.fresh = False
        return self.match

    def action_count(self, seat: int | None) -> int:
        """Return how many actions a seat has taken in the match."""
        return sum(who == seat for who, _ in self.match.log) if self.match else 0

    def check_act(self, ticket: str, act: Act) -> tuple[int, Any] | None:
        """Return the guest's seat and decoded action, or None if it has been taken already.

        Raise `Refused` if the action is not due. Whether it is legal is for the match to say.
        """
        match, seat = self.match, self.seat_of(ticket)
        if seat is None or match is None or act.match != self.state.matches:
            raise Refused("a watcher cannot play" if seat is None else "that match is not on")
        if act.number <= (taken := self.action_count(seat)):
            return None
        if seat not in match.to_act:
            raise Refused("it is not your turn")
        # Secret orders answer the same round, whichever of them comes first.
        if act.number != taken + 1 or self.game.step_at(act.step) != match.step:
            raise Refused("that action answers another moment of the match")
        return seat, decode_json(act.action, self.game.action_type)

    def welcome(self) -> Welcome:
        level = raw_json(level_to_json(self.network.public_level(self.level)))
        return Welcome(messages.VERSION, self.game.rules_version, level, tuple(self.state.chat))

    def lobby_for(self, ticket: str) -> Lobby:
        statuses = tuple(
            SeatStatus(
                c.guest, self._is_present(c), c.ready, c.stand_in, c.ticket in self.state.removed
            )
            for c in self.slots
        )
        room_state, seat = self.state, self.seat_of(ticket)
        return Lobby(
            statuses,
            seat,
            self._watcher_names(),
            room_state.matches,
            self.is_playing,
            room_state.clock,
        )

    def turns_for(self, ticket: str, first: int, seconds: int | None) -> list[Turn]:
        """Return a guest's turns from step `first` to the present, within the catch-up limits.

        `seconds` is what is left on the turn clock. A watcher of a secret game gets no turns before
        its end.
        """
        match, seat, game = self.match, self.seat_of(ticket), self.game
        if match is None or (game.hidden_information and seat is None and self.is_playing):
            return []
        if seat is not None and self.slots[seat].fresh and not self.is_playing:
            return []
        last = len(match.log)
        first = (
            last
            if game.hidden_information and seat is None
            else min(max(first, last - _CATCH_UP_STEPS), last)
        )
        number, yours = self.state.matches, self.action_count(seat)
        now = raw_json(game.view(match.state, seat))
        first = max(first, last - _CATCH_UP_BYTES // len(now))
        earlier: Iterator[Any] = match.states(first, last - 1) if first < last else iter(())
        missed = [
            Turn(number, step, yours, raw_json(game.view(state, seat)), (), missed=True)
            for step, state in enumerate(earlier, first)
        ]
        return [*missed, Turn(number, last, yours, now, match.to_act, match.outcome, seconds)]

    def match_record(self) -> MatchRecord | None:
        """Return the finished match for the guests, unless its rules use the secret seed."""
        if not self.match or self.is_playing or self.network.uses_seed:
            return None
        return MatchRecord(raw_json(match_to_json(self.match) | {"seed": 0}))

    def _is_present(self, slot: SeatSlot) -> bool:
        return slot.ticket in self.present

    def _watcher_names(self) -> tuple[str, ...]:
        names = (name for ticket, name in self.present.items() if self.seat_of(ticket) is None)
        return tuple(names)[: messages.MAX_WATCHERS]

    def _check_between_matches(self) -> None:
        if self.is_playing:
            raise Refused("the match has begun")

    def _seat_guest(self, seat: int, guest: Guest, bot: str | None = None) -> None:
        """Put a guest in a seat, with a name, a colour and a symbol that nobody else has."""
        others = [c.guest for n, c in enumerate(self.slots) if c.guest and n != seat]
        colour = next(c for c in (guest.colour, *COLOURS) if all(c != g.colour for g in others))
        symbol = next(s for s in (guest.symbol, *SYMBOLS) if all(s != g.symbol for g in others))
        name = _display_name(guest)
        if any(name == other.name for other in others):
            name = f"{name[:36]} {seat + 1}"
        self.slots[seat].guest = replace(guest, name=name, bot=bot, colour=colour, symbol=symbol)


def _display_name(guest: Guest) -> str:
    return one_line(guest.name).strip() or guest.picture.title()
