"""Who is in a room, and who of them has which seat. Guests are known by their tickets."""

from collections.abc import Sequence

from msgspec.structs import replace

from model.core.errors import Refused, one_line
from model.core.seats import COLOURS, PICTURES, SYMBOLS, Guest, as_guest, default_seat
from model.net.messages import MAX_WATCHERS, NOTICE_MARKS
from model.net.room_state import RoomState, SeatSlot


class Seating:
    """The seats and the guests of a room. The `Room` decides when they may change."""

    def __init__(self, state: RoomState) -> None:
        self._state = state
        self.present: dict[str, Guest] = {}  # as each asked to appear, watchers included
        self.waiting: list[str] = []  # the watchers who want a seat, longest waiting first

    @property
    def slots(self) -> list[SeatSlot]:
        return self._state.chairs

    @property
    def watchers(self) -> list[str]:
        """The tickets of those who are present without a seat."""
        return [ticket for ticket in self.present if self.seat_of(ticket) is None]

    def seat_of(self, ticket: str) -> int | None:
        return next((n for n, slot in enumerate(self.slots) if slot.ticket == ticket), None)

    def is_present(self, slot: SeatSlot) -> bool:
        return slot.ticket in self.present

    def name_of(self, ticket: str) -> str:
        """Return the name by which the others know a guest who is seated or present."""
        seat = self.seat_of(ticket)
        return ((None if seat is None else self.slots[seat].guest) or self.present[ticket]).name

    def enter(self, ticket: str, guest: Guest, watching: bool, takes_absent_seat: bool) -> None:
        """Let a guest in: to the seat that they had, or to a free one, or else as a watcher."""
        if (seat := self.seat_of(ticket)) is not None:
            self.slots[seat].stand_in = False
            self.present[ticket] = guest
            return
        free = [n for n, slot in enumerate(self.slots) if slot.guest is None]
        if takes_absent_seat:
            free += [n for n, s in enumerate(self.slots) if s.ticket and not self.is_present(s)]
        if free and not watching:
            self.slots[free[0]] = SeatSlot(ticket=ticket, fresh=True)
        elif len(self.watchers) >= MAX_WATCHERS and ticket not in self.present:
            raise Refused("every seat is taken, and there is no room for more watchers")
        elif not watching and ticket not in self.waiting:
            self.waiting.append(ticket)
        self.set_profile(ticket, guest)

    def leave(self, ticket: str, frees_seat: bool) -> None:
        self.present.pop(ticket, None)
        if ticket in self.waiting:
            self.waiting.remove(ticket)
        if (seat := self.seat_of(ticket)) is not None:
            self.slots[seat].ready = False
            if frees_seat:
                self.slots[seat] = SeatSlot()

    def set_profile(self, ticket: str, guest: Guest) -> None:
        guest = replace(guest, bot=None)
        if (seat := self.seat_of(ticket)) is None:
            others = [self.present[each] for each in self.watchers if each != ticket]
            guest = distinct_guest(guest, [*self._seated_guests(), *others])
        else:
            self.slots[seat].guest = distinct_guest(guest, self._seated_guests(but=seat))
        self.present[ticket] = guest

    def set_bot(self, seat: int, bot: str | None) -> None:
        """Put a bot in a seat, or with None open the seat again."""
        if self.is_present(self.slots[seat]):
            raise Refused("someone is in that seat")
        earlier = self.slots[seat].guest if self.slots[seat].bot else None
        self.slots[seat] = SeatSlot()
        if bot:
            guest = replace(earlier or as_guest(default_seat(seat)), bot=bot)
            self.slots[seat].guest = distinct_guest(guest, self._seated_guests())

    def set_count(self, count: int) -> None:
        """Change the number of seats, by adding or dropping the last ones."""
        if any(map(self.is_present, self.slots[count:])):
            raise Refused("someone is in a seat that would go")
        self.slots[:] = [*self.slots, *(SeatSlot() for _ in range(count))][:count]
        self._state.evening.spare_bots.clear()  # the host has said how many are to play

    def seat_waiting_guests(self) -> None:
        """Give each open seat to the guest who has waited longest."""
        for seat, slot in enumerate(self.slots):
            if slot.guest is None and self.waiting:
                self._seat_next_waiting(seat)

    @property
    def wanted_count(self) -> int:
        """How many seats it would take for everyone, and for the open seats that there are."""
        taken = len(self._seated_guests())
        return max(len(self.slots), taken + len(self.waiting) + len(self._state.evening.spare_bots))

    def refit(self, count: int, bots: Sequence[str]) -> None:
        """Make the seats fit a game that has `count` of them, and these bots.

        People who are here come first, then those who are away, and then bots. Whoever loses a seat
        gets one again when a later game has room.
        """
        before, spare_bots = list(self.slots), self._state.evening.spare_bots
        newcomers = [SeatSlot(self.present[ticket], ticket) for ticket in self.waiting]
        candidates = [
            each for each in (*self.slots, *newcomers, *spare_bots) if each.bot in (None, *bots)
        ]
        by_claim = sorted(range(len(candidates)), key=lambda n: self._claim(candidates[n]))
        left_out = [candidates[n] for n in sorted(by_claim[count:])]
        self.slots[:] = [candidates[n] for n in sorted(by_claim[:count])]
        self.slots.extend(SeatSlot() for _ in range(count - len(self.slots)))
        spare_bots[:] = [each for each in left_out if each.bot]
        unseated = {s.ticket: s.guest for s in left_out if s.guest and self.is_present(s)}
        self.present |= unseated  # they keep the names by which the others know them
        self.waiting = sorted(unseated, key=lambda ticket: ticket not in self.waiting)
        if self.slots != before:
            for seat, slot in enumerate(self.slots):
                slot.fresh = True
                if slot.guest:
                    earlier = [each.guest for each in self.slots[:seat] if each.guest]
                    slot.guest = distinct_guest(slot.guest, earlier)

    def take_turns(self, seat: int) -> None:
        """Give a seat to the guest who has waited longest. Its guest waits in their place."""
        ticket, guest = self.slots[seat].ticket, self.slots[seat].guest
        if guest and ticket in self.present:
            self.present[ticket] = guest
            self.waiting.append(ticket)
        self._seat_next_waiting(seat)

    def _seat_next_waiting(self, seat: int) -> None:
        self.slots[seat] = SeatSlot(ticket=(ticket := self.waiting.pop(0)), fresh=True)
        self.set_profile(ticket, self.present[ticket])

    def _claim(self, slot: SeatSlot) -> int:
        """Return how strong a claim to a seat is. The lowest is the strongest."""
        return 0 if self.is_present(slot) else 1 if slot.ticket else 2 if slot.bot else 3

    def _seated_guests(self, but: int | None = None) -> list[Guest]:
        return [slot.guest for n, slot in enumerate(self.slots) if slot.guest and n != but]


def distinct_guest(guest: Guest, others: Sequence[Guest]) -> Guest:
    """Return the guest with a name that no other has, and likewise a face, colour and symbol.

    Someone who is named after their face, as everyone is at first, is named after their new one.
    """
    names, name = {each.name for each in others}, one_line(guest.name).strip()
    is_unnamed = name in ("", guest.picture.title(), *NOTICE_MARKS)
    picture = next(
        (
            each
            for each in (guest.picture, *PICTURES)
            if all(each != other.picture for other in others)
            and not (is_unnamed and each.title() in names)
        ),
        guest.picture,  # with many watchers, there are not enough to go round
    )
    colours = (c for c in (guest.colour, *COLOURS) if all(c != each.colour for each in others))
    symbols = (s for s in (guest.symbol, *SYMBOLS) if all(s != each.symbol for each in others))
    name = picture.title() if is_unnamed else name
    numbered = (f"{name[:36]} {number}" for number in range(2, len(others) + 3))
    return replace(
        guest,
        name=next(each for each in (name, *numbered) if each not in names),
        picture=picture,
        colour=next(colours, guest.colour),
        symbol=next(symbols, guest.symbol),
    )
