"""A host's connections, and the work of keeping each guest up to date with the room."""

from collections.abc import Callable
from dataclasses import dataclass

from model.core.level import Level
from model.core.text import quoted
from model.net import reports
from model.net.messages import NOTICE, ChatLine, Hello, HostLeft, Refusal
from model.net.room import Room
from play.net.connection import Connection

MAX_UNIDENTIFIED = 16  # connections that have not yet said who they are
TOO_OLD_NEWS = "needs a newer Gridwright for this level"
_PRESENT_ONLY = 10**9  # a step so late that no missed turn is sent


@dataclass
class _Welcomed:
    """A guest who has been let in."""

    ticket: str
    level: Level  # the last that they were sent


class GuestList:
    """Knows whose each connection is, and sends each guest only messages that they can read."""

    def __init__(self, room: Room, seconds_left: Callable[[], int | None]) -> None:
        """`seconds_left` returns what is left on the turn clock."""
        self._room, self._seconds_left = room, seconds_left
        self._unidentified: list[Connection] = []
        self._guests: dict[Connection, _Welcomed] = {}

    def add(self, connection: Connection) -> None:
        self._unidentified.append(connection)
        for oldest in self._unidentified[:-MAX_UNIDENTIFIED]:
            refuse(oldest, "too many are connecting at once", final=False)

    def ticket_of(self, connection: Connection) -> str:
        """Return the ticket of a connection's guest, or "" before their hello."""
        return guest.ticket if (guest := self._guests.get(connection)) else ""

    def drop(self, connection: Connection) -> str:
        """Forget a connection, and return `ticket_of` it."""
        if connection in self._unidentified:
            self._unidentified.remove(connection)
        return guest.ticket if (guest := self._guests.pop(connection, None)) else ""

    def welcome(self, connection: Connection, hello: Hello) -> None:
        """Answer the hello of a guest whom the room has let in."""
        room, ticket = self._room, hello.ticket
        self.dismiss(ticket, "you have joined from somewhere else")
        self.drop(connection)
        self.send_chat()  # to the others: the welcome has it all
        room.older_guests.discard(ticket)
        if not hello.offers_evening:
            room.older_guests.add(ticket)
            if reports.needs_newer_release(room):
                room.unanswered.add(ticket)
        self._guests[connection] = _Welcomed(ticket, room.level)
        connection.send(reports.welcome(room))

    def dismiss(self, ticket: str, why: str, advice: str = "") -> None:
        """Hang up on a guest for good, without telling the room.

        `advice` goes to their chat alone, because an older window has room for only a short `why`.
        """
        for connection, guest in list(self._guests.items()):
            if guest.ticket == ticket:
                del self._guests[connection]
                if advice:
                    connection.send(ChatLine(NOTICE, advice))
                refuse(connection, why)

    def dismiss_outdated_guests(self) -> None:
        """Tell each older guest whose level has changed why they cannot stay as they are."""
        room = self._room
        # A guest who goes may take a handicap along, so the level is read anew each time.
        while outdated := [
            guest.ticket
            for guest in self._guests.values()
            if guest.ticket in room.older_guests and guest.level != room.level
        ]:
            ticket, title = outdated[0], quoted(room.level.title)
            if reports.needs_newer_release(room):
                advice = f"{title} is next. It, or a handicap on it, needs a newer Gridwright."
                self.dismiss(ticket, "the next match needs a newer Gridwright", advice)
                room.leave(ticket, for_good=True, news=TOO_OLD_NEWS)
            else:
                advice = (
                    f"{title} is next. Your older Gridwright cannot follow a new level or "
                    "handicap, so leave and paste the same invitation. You keep your points."
                )
                self.dismiss(ticket, "join again to play the next match", advice)
                room.leave(ticket, False, "has an older Gridwright, and must join again to play on")

    def send_chat(self) -> None:
        lines, self._room.unsent_chat = self._room.unsent_chat, []
        for connection in list(self._guests):
            for line in lines:
                connection.send(line)

    def send_room(self) -> None:
        """Send everyone the new chat, the level if it has changed, the evening and the seats."""
        room, level = self._room, self._room.level
        self.send_chat()
        for connection, guest in list(self._guests.items()):
            if guest.ticket not in room.older_guests:
                if guest.level != level:
                    guest.level = level
                    connection.send(reports.welcome(room))
                connection.send(reports.evening_for(room, guest.ticket))
            connection.send(reports.lobby_for(room, guest.ticket))

    def send_evening(self) -> None:
        for connection, guest in list(self._guests.items()):
            if guest.ticket not in self._room.older_guests:
                connection.send(reports.evening_for(self._room, guest.ticket))

    def send_turns(self, connection: Connection, first: int = _PRESENT_ONLY) -> None:
        """Send one guest their views from step `first` on; by default, only the present one."""
        if not (ticket := self.ticket_of(connection)):
            return
        if record := reports.match_record(self._room, ticket):
            connection.send(record)
        for turn in reports.turns_for(self._room, ticket, first, self._seconds_left()):
            connection.send(turn)

    def send_turn_to_all(self) -> None:
        for connection in list(self._guests):
            self.send_turns(connection)

    def close(self, may_return: bool) -> None:
        """Say that the host is leaving, and hang up. If it may return, the guests keep calling."""
        room = self._room
        self.send_chat()
        guests, self._guests = self._guests, {}
        for connection, guest in guests.items():
            if not may_return:
                connection.send(Refusal("the host has left, and the evening is over", final=True))
            elif guest.ticket not in room.older_guests:
                connection.send(HostLeft())
        for connection in [*guests, *self._unidentified]:
            connection.close()


def refuse(connection: Connection, why: str, final: bool = True) -> None:
    """Tell the other end why, and hang up."""
    connection.send(Refusal(why[:1000], final))
    connection.close()
