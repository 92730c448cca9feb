"""Who sits where at a hosted match, what each may do, and what each is told."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from model.errors import Refused, one_line
from model.files.levels import level_to_json
from model.files.matches import match_to_json
from model.games import game_of, title_of
from model.level import Level
from model.match import Match, check_seats
from model.net import messages
from model.net.messages import Act, Lobby, Place, Record, Said, Turn, Welcome, decoded, raw
from model.seats import COLOURS, SYMBOLS, Guest, as_guest, as_seat, plain_seat

_CATCH_UP_STEPS, _CATCH_UP_BYTES = 300, 2**23


class Chair(Struct):
    guest: Guest | None = None
    ticket: str = ""  # a bot has none
    ready: bool = False
    stand_in: bool = False
    fresh: bool = False  # he came after the last match, which is none of his business

    @property
    def bot(self) -> str | None:
        return self.guest.bot if self.guest else None


class Company(Struct):
    """All of a room that outlasts a crash, beside its match."""

    chairs: list[Chair]
    matches: int = 0
    clock: int = 0
    chat: list[Said] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def check_hostable(level: Level) -> None:
    if game_of(level).view_type is None:
        raise Refused(f"{title_of(level.game)} is for one, and cannot be hosted")


class Room:
    def __init__(self, level: Level, company: Company, match: Match | None = None) -> None:
        check_hostable(level)
        self.level, self.game, self.company, self.match = level, game_of(level), company, match
        check_seats(self.game, [chair.bot for chair in self.chairs])
        self.game.start(level, len(self.chairs), 0)
        self.present: dict[str, str] = {}  # names by ticket, with the watchers
        for chair in self.chairs if self.playing else ():
            chair.fresh = False
        self.eager = False  # it starts when the seats are taken, ready or not

    @property
    def chairs(self) -> list[Chair]:
        return self.company.chairs

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.outcome is None

    def seat_of(self, ticket: str) -> int | None:
        return next((n for n, chair in enumerate(self.chairs) if chair.ticket == ticket), None)

    def enter(self, ticket: str, guest: Guest, watching: bool) -> None:
        """With no seat to be had, he watches."""
        if ticket in self.company.removed:
            raise Refused("the host has removed you from this match")
        if self.seat_of(ticket) is None:
            free = [n for n, chair in enumerate(self.chairs) if chair.guest is None]
            if not self.match:  # one who has gone from the lobby holds nobody up
                free += [n for n, c in enumerate(self.chairs) if c.ticket and not self._is_here(c)]
            if free and not watching:
                self.chairs[free[0]] = Chair(ticket=ticket, fresh=not self.playing)
                self._dress(free[0], guest)
            elif len(self._watchers()) >= messages.MOST_WATCHERS and ticket not in self.present:
                raise Refused("every seat is taken, and there is no room for more watchers")
        self.present[ticket] = _name_of(guest)
        if (seat := self.seat_of(ticket)) is not None:
            self.chairs[seat].stand_in = False

    def leave(self, ticket: str, for_good: bool) -> None:
        """In a match, his seat waits for him either way."""
        self.present.pop(ticket, None)
        if (seat := self.seat_of(ticket)) is not None:
            self.chairs[seat].ready = False
            if for_good and not self.playing:
                self.chairs[seat] = Chair()

    def remove(self, seat: int) -> None:
        ticket = self.chairs[seat].ticket
        self.company.removed.append(ticket)
        self.leave(ticket, for_good=True)
        self.chairs[seat].stand_in = self.playing

    def remove_watchers(self, but: str) -> None:
        for ticket in [each for each in self.present if self.seat_of(each) is None and each != but]:
            self.company.removed.append(ticket)
            self.leave(ticket, for_good=True)

    def dress(self, ticket: str, guest: Guest) -> None:
        self._check_between_matches()
        self.present[ticket] = _name_of(guest)
        if (seat := self.seat_of(ticket)) is not None:
            self._dress(seat, guest)

    def set_ready(self, ticket: str, ready: bool) -> None:
        if (seat := self.seat_of(ticket)) is not None and not self.playing:
            self.chairs[seat].ready = ready

    def set_bot(self, seat: int, bot: str | None) -> None:
        """With None the seat is open again."""
        self._check_between_matches()
        check_seats(self.game, [bot] * len(self.chairs))
        if self._is_here(self.chairs[seat]):
            raise Refused("someone is in that seat")
        self.chairs[seat] = Chair()
        if bot:
            self._dress(seat, as_guest(plain_seat(seat)), bot)

    def set_seats(self, count: int) -> None:
        self._check_between_matches()
        check_seats(self.game, [None] * count)
        self.game.start(self.level, count, 0)
        if any(map(self._is_here, self.chairs[count:])):
            raise Refused("someone is in a seat that would go")
        self.chairs[:] = [*self.chairs, *(Chair() for _ in range(count))][:count]

    def say(self, ticket: str, text: str) -> Said:
        seat = self.seat_of(ticket)
        guest = None if seat is None else self.chairs[seat].guest
        said = Said(
            guest.name if guest else f"{self.present[ticket][:29]} (watching)", one_line(text)
        )
        self.company.chat[:] = [*self.company.chat, said][-messages.CHAT_KEPT :]
        return said

    @property
    def may_start(self) -> bool:
        def is_set(chair: Chair) -> bool:
            return bool(chair.bot) or (self._is_here(chair) and (chair.ready or self.eager))

        # A rematch of bots alone would follow for ever.
        again = not self.eager and any(chair.ticket for chair in self.chairs)
        return not self.playing and all(map(is_set, self.chairs)) and (not self.match or again)

    def start(self, seed: int) -> Match:
        seats = [as_seat(chair.guest) for chair in self.chairs if chair.guest]
        self.match = Match(self.game, self.level, seats, seed)
        self.company.matches += 1
        for chair in self.chairs:
            chair.ready = chair.stand_in = chair.fresh = False
        return self.match

    def taken_by(self, seat: int | None) -> int:
        return sum(who == seat for who, _ in self.match.log) if self.match else 0

    def judged(self, ticket: str, act: Act) -> tuple[int, Any] | None:
        """His seat and his action, if it is due; None if it has been taken already."""
        match, seat, together = self.match, self.seat_of(ticket), self.game.actions_at_once
        if seat is None or match is None or act.match != self.company.matches:
            raise Refused("a watcher cannot play" if seat is None else "that match is not on")
        if act.number <= (taken := self.taken_by(seat)):
            return None
        if seat not in match.to_act:
            raise Refused("it is not your turn")
        # Secret orders answer the same round, whichever of them comes first.
        if act.number != taken + 1 or act.step // together != len(match.log) // together:
            raise Refused("that action answers another moment of the match")
        return seat, decoded(act.action, self.game.action_type)

    def welcome(self) -> Welcome:
        level = raw(level_to_json(self.game.as_told(self.level)))
        return Welcome(messages.VERSION, self.game.rules_version, level, tuple(self.company.chat))

    def lobby_for(self, ticket: str) -> Lobby:
        places = tuple(
            Place(c.guest, self._is_here(c), c.ready, c.stand_in, c.ticket in self.company.removed)
            for c in self.chairs
        )
        company, seat = self.company, self.seat_of(ticket)
        return Lobby(places, seat, self._watchers(), company.matches, self.playing, company.clock)

    def turns_for(self, ticket: str, first: int, seconds: int | None) -> list[Turn]:
        """From that step to the present. A watcher of a secret game gets none before its end."""
        match, seat, game = self.match, self.seat_of(ticket), self.game
        if match is None or (game.secret and seat is None and self.playing):
            return []
        if seat is not None and self.chairs[seat].fresh and not self.playing:
            return []
        last = len(match.log)
        first = (
            last if game.secret and seat is None else min(max(first, last - _CATCH_UP_STEPS), last)
        )
        number, yours = self.company.matches, self.taken_by(seat)
        now = raw(game.view(match.state, seat))
        first = max(first, last - _CATCH_UP_BYTES // len(now))
        earlier: Iterator[Any] = match.states(first, last - 1) if first < last else iter(())
        missed = [
            Turn(number, step, yours, raw(game.view(state, seat)), (), missed=True)
            for step, state in enumerate(earlier, first)
        ]
        return [*missed, Turn(number, last, yours, now, match.to_act, match.outcome, seconds)]

    def record(self) -> Record | None:
        if not self.match or self.playing or self.game.uses_seed:
            return None
        return Record(raw(match_to_json(self.match) | {"seed": 0}))

    def _is_here(self, chair: Chair) -> bool:
        return chair.ticket in self.present

    def _watchers(self) -> tuple[str, ...]:
        names = (name for ticket, name in self.present.items() if self.seat_of(ticket) is None)
        return tuple(names)[: messages.MOST_WATCHERS]

    def _check_between_matches(self) -> None:
        if self.playing:
            raise Refused("the match has begun")

    def _dress(self, seat: int, guest: Guest, bot: str | None = None) -> None:
        """In a colour and a symbol that nobody else has."""
        others = [c.guest for n, c in enumerate(self.chairs) if c.guest and n != seat]
        colour = next(c for c in (guest.colour, *COLOURS) if all(c != g.colour for g in others))
        symbol = next(s for s in (guest.symbol, *SYMBOLS) if all(s != g.symbol for g in others))
        name = _name_of(guest)
        if any(name == other.name for other in others):
            name = f"{name[:36]} {seat + 1}"
        self.chairs[seat].guest = replace(guest, name=name, bot=bot, colour=colour, symbol=symbol)


def _name_of(guest: Guest) -> str:
    return one_line(guest.name).strip() or guest.picture.title()
