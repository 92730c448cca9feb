"""A hosted room: what its guests and its host may do, and when its matches begin and end."""

from pathlib import Path
from typing import Any

from model.championship.entries import AID_NAMES
from model.core.errors import Refused, one_line
from model.core.game import AnyGame
from model.core.level import Level
from model.core.match import Aid, Match, check_seats
from model.core.network_play import NetworkPlay
from model.core.registry import game_of, title_of
from model.core.seats import Guest, as_seat
from model.core.text import list_in_words, quoted
from model.net import messages
from model.net.evening import Evening, open_pack
from model.net.hostable import check_hostable, nearest_seat_count, network_play_of
from model.net.messages import NOTICE, Act, ChatLine, decode_json
from model.net.room_state import PackProgress, RoomState, SeatSlot
from model.net.seating import Seating


class Room:
    """The guests, seats and matches of one host. Guests are known by their tickets.

    It sends nothing: `model.net.reports` makes what each guest is told. A request that is not
    allowed raises `Refused`.
    """

    def __init__(self, level: Level, room_state: RoomState, match: Match | None = None) -> None:
        """`level` is the chosen one, without the players' handicaps."""
        check_hostable(level)
        self.state, self.match = room_state, match
        self.seating, self.evening = Seating(room_state), Evening(level, room_state.evening)
        self.auto_start = False  # play one match, as soon as the seats are taken, ready or not
        self.older_guests: set[str] = set()  # those present who know nothing of evenings
        self.unanswered: set[str] = set()  # those who may yet hang up, unable to read the level
        self.unsent_chat: list[ChatLine] = []  # the host empties it
        check_seats(game := game_of(level), [slot.bot for slot in self.slots])
        game.start(level, len(self.slots), 0)

    @property
    def slots(self) -> list[SeatSlot]:
        return self.state.chairs

    @property
    def is_playing(self) -> bool:
        return self.match is not None and self.match.outcome is None

    @property
    def has_unscored_result(self) -> bool:
        """Whether a match has ended, and `finish_match` has yet to be called."""
        is_over = self.match is not None and not self.is_playing
        return is_over and self.state.evening.scored != self.state.matches

    @property
    def level(self) -> Level:
        """The level of the match that is on, or else of the next one, handicaps included."""
        if self.match and (self.is_playing or self.has_unscored_result or self.auto_start):
            return self.match.level
        return self.evening.level_for(self._next_order())

    @property
    def game(self) -> AnyGame:
        return game_of(self.evening.level)

    @property
    def network(self) -> NetworkPlay[Any, Any]:
        return network_play_of(self.evening.level)

    @property
    def first_seat(self) -> int:
        """The seat whose player has the first seat in the match that is on, or in the next."""
        return 1 % len(self.slots) if self.match and not self.is_playing else 0

    def enter(self, ticket: str, guest: Guest, watching: bool) -> None:
        """Let a guest in. Before the first match, an absent guest's seat is free too."""
        if ticket in self.state.removed:
            raise Refused("the host has removed you from this match")
        seating = self.seating
        was_present, had_seat = ticket in seating.present, seating.seat_of(ticket) is not None
        seating.enter(ticket, guest, watching, takes_absent_seat=not self.match)
        if (seat := seating.seat_of(ticket)) is not None and self.is_playing:
            self.slots[seat].fresh = False
        if not was_present:
            news = "is back" if had_seat else "has come to watch" if watching else "has joined"
            news += ", and waits for a seat" if ticket in seating.waiting else ""
            self.add_notice(f"{seating.name_of(ticket)} {news}.")

    def leave(self, ticket: str, for_good: bool, news: str = "") -> None:
        """Mark a guest as absent. `for_good` also frees their seat, except during a match.

        `news` is what the chat says after their name, in place of the usual.
        """
        if ticket in self.seating.present or news:
            usual = "has left" if for_good else "has lost the connection"
            self.add_notice(f"{self.seating.name_of(ticket)} {news or usual}.")
        self.seating.leave(ticket, frees_seat=for_good and not self.is_playing)
        self.older_guests.discard(ticket)
        self.unanswered.discard(ticket)
        if not self.is_playing:
            self.seating.seat_waiting_guests()

    def remove_guest(self, ticket: str) -> None:
        """Ban a guest. During a match, a bot takes over their seat."""
        seat = self.seating.seat_of(ticket) if ticket else None
        if seat is None and ticket not in self.seating.present:
            raise Refused("that guest has gone")
        self.state.removed.append(ticket)
        self.leave(ticket, for_good=True, news="was removed by the host")
        if seat is not None and self.is_playing:
            self.slots[seat].stand_in = True

    def toggle_stand_in(self, seat: int) -> None:
        """Let a bot play for an absent guest, or wait for the guest again."""
        self.slots[seat].stand_in = not self.slots[seat].stand_in

    def remove_watchers(self, except_for: str) -> None:
        """Ban every watcher except the one with the ticket `except_for`."""
        for ticket in self.seating.watchers:
            if ticket != except_for:
                self.remove_guest(ticket)

    def set_profile(self, ticket: str, guest: Guest) -> None:
        self._check_between_matches()
        self.seating.set_profile(ticket, guest)

    def set_ready(self, ticket: str, ready: bool) -> bool:
        """Note whether a guest is ready, and return whether that has changed anything."""
        seat = self.seating.seat_of(ticket)
        if seat is None or self.is_playing or self.slots[seat].ready == ready:
            return False
        self.slots[seat].ready = ready
        return True

    def set_bot(self, seat: int, bot: str | None) -> None:
        """Put a bot in a seat, or with None open the seat again."""
        self._check_between_matches()
        check_seats(self.game, [bot] * len(self.slots))
        self.seating.set_bot(seat, bot)
        self.seating.seat_waiting_guests()

    def set_seats(self, count: int) -> None:
        self._check_between_matches()
        check_seats(self.game, [None] * count)
        self.game.start(self.evening.level, count, 0)
        self.seating.set_count(count)
        self.seating.seat_waiting_guests()

    def set_hints(self, allowed: bool) -> None:
        self._check_between_matches()
        self.evening.state.hints = allowed
        self._clear_readiness()

    def set_uses_handicaps(self, used: bool) -> None:
        self._check_between_matches()
        self.evening.state.uses_handicaps = used
        self._clear_readiness()

    def set_handicap(self, seat: int, value: int) -> None:
        self._check_between_matches()
        self.evening.set_handicap(self.slots[seat], value)
        self._clear_readiness()

    def clear_scores(self) -> None:
        self.evening.state.scores.clear()
        self.add_notice("The host has cleared the series score.")

    def choose_level(self, level: Level, pack: PackProgress | None = None) -> None:
        """Make this the next match's level, and fit the seats to it. Nobody is ready after that."""
        self._check_between_matches()
        count = nearest_seat_count(level, self.seating.wanted_count)
        self.evening.choose_level(level, pack)
        self.seating.refit(count, list(self.game.bots))
        self._clear_readiness()
        self.add_notice(f"Next: {quoted(level.title)} ({title_of(level.game)}).")

    def choose_pack(self, path: Path) -> None:
        """Play a pack's levels one after another, from its first that can be hosted."""
        self.choose_level(*open_pack(path))

    def go_on_in_pack(self) -> None:
        """Choose the pack's next level. After its last, say in the chat that it is over."""
        self._check_between_matches()
        if not (self.evening.pack_path and (pack := self.evening.state.pack)):
            raise Refused("no pack is being played")
        try:
            if level := self.evening.next_level_of_pack():
                self.choose_level(level, pack)
            else:
                self.add_notice(f"That was the last level of {quoted(pack.title)}.")
                if leaders := self.evening.leaders():
                    self.add_notice(f"The series goes to {list_in_words(leaders)}.")
        except Refused as error:
            self.add_notice(f"The pack cannot go on: {error}.")

    def add_chat_line(self, ticket: str, text: str) -> None:
        name, is_seated = self.seating.name_of(ticket), self.seating.seat_of(ticket) is not None
        self.add_notice(text, name if is_seated else f"{name[:29]} (watching)")

    def add_notice(self, text: str, name: str = NOTICE) -> None:
        """Add a line to the chat, by default as the room's own."""
        line = ChatLine(name, one_line(text)[: messages.MAX_CHAT_LENGTH])
        self.state.chat[:] = [*self.state.chat, line][-messages.MAX_CHAT_LINES :]
        self.unsent_chat.append(line)

    @property
    def can_start(self) -> bool:
        """Whether a match should begin now: every seat has a bot or a guest who is ready."""

        def is_ready(slot: SeatSlot) -> bool:
            starts_anyway = self.auto_start and slot.ticket not in self.unanswered
            is_here = self.seating.is_present(slot)
            return bool(slot.bot) or (is_here and (slot.ready or starts_anyway))

        # Matches of bots alone would follow each other for ever.
        allows_another = not self.auto_start and any(slot.ticket for slot in self.slots)
        return (
            not self.is_playing
            and all(map(is_ready, self.slots))
            and (not self.match or allows_another)
        )

    def start(self, seed: int) -> Match:
        """Begin a match and return it. After the first, everyone moves up by one seat."""
        level, order = self.level, self._next_order()
        seats = [as_seat(slot.guest) for slot in order if slot.guest]
        self.match = Match(self.game, level, seats, seed)
        self.slots[:] = order
        self.state.matches += 1
        for slot in self.slots:
            slot.ready = slot.stand_in = slot.fresh = False
        return self.match

    def finish_match(self) -> None:
        """Add the match that has just ended to the score, and prepare the next one."""
        match, seating = self.match, self.seating
        assert match and match.outcome
        self.evening.add_result(match, self.slots)
        self.state.evening.scored = self.state.matches
        if self.auto_start:
            return
        self.add_notice(_result_text(match))
        for seat, slot in enumerate(self.slots):
            has_quit = seat in match.resigned and not seating.is_present(slot)
            if has_quit or slot.ticket in self.state.removed:
                self.slots[seat] = SeatSlot()
        have_waited = list(seating.waiting)
        if self.evening.pack_path:
            self.go_on_in_pack()
        if seating.waiting:
            count = nearest_seat_count(self.evening.level, seating.wanted_count)
            seating.refit(count, list(self.game.bots))
        # An older guest's `join` command reports the seat that it is told last, so it keeps it.
        yielding = [n for n, slot in enumerate(self.slots) if slot.ticket not in self.older_guests]
        if yielding and set(have_waited) & set(seating.waiting):
            seating.take_turns(yielding[0])

    def record_aid(self, seat: int, aid: Aid) -> None:
        """Note a seat's help, and say so the first time. It is saved with the next action."""
        assert self.match
        if not self.match.aids_of(seat):
            name = self.match.seats[seat].name
            self.add_notice(
                f"{name} has had {AID_NAMES[aid]}, so no championship counts this result."
            )
        self.match.record_aid(seat, aid)

    def seat_in_match(self, ticket: str, match_number: int) -> int:
        """Return the seat from which a guest plays the match with this number."""
        if (seat := self.seating.seat_of(ticket)) is None:
            raise Refused("a watcher cannot play")
        if self.match is None or match_number != self.state.matches:
            raise Refused("that match is not on")
        return seat

    def action_count(self, seat: int | None) -> int:
        """Return how many actions a seat has taken in the match."""
        return sum(who == seat for who, _ in self.match.log) if self.match else 0

    def check_act(self, ticket: str, act: Act) -> tuple[int, Any] | None:
        """Return the guest's seat and decoded action, or None if it has been taken already.

        Raise `Refused` if the action is not due. Whether it is legal is for the match to say.
        """
        match, seat = self.match, self.seat_in_match(ticket, act.match)
        assert match
        if act.number <= (taken := self.action_count(seat)):
            return None
        if seat not in match.to_act:
            raise Refused("it is not your turn")
        # Secret orders answer the same round, whichever of them comes first.
        if act.number != taken + 1 or self.game.step_at(act.step) != match.step:
            raise Refused("that action answers another moment of the match")
        return seat, decode_json(act.action, self.game.action_type)

    def _clear_readiness(self) -> None:
        """Whoever was ready has agreed to other terms than these."""
        for slot in self.slots:
            slot.ready = False

    def _next_order(self) -> list[SeatSlot]:
        return self.slots[self.first_seat :] + self.slots[: self.first_seat]

    def _check_between_matches(self) -> None:
        if self.is_playing:
            raise Refused("the match has begun")


def _result_text(match: Match) -> str:
    assert match.outcome
    winners = [match.seats[seat].name for seat in match.outcome.winners]
    return f"{list_in_words(winners) if winners else 'Nobody'} won {quoted(match.level.title)}."
