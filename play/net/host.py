"""The host decides everything, and saves each action before any guest hears of it."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from model.core.bot_loop import AskAgain, BotLoop
from model.core.errors import FileRefused, Refused
from model.core.match import Match
from model.core.seats import Guest
from model.files.disk import remove_file
from model.files.matches import host_config_path, save_match
from model.net.host_config import HostConfig, save_host_config
from model.net.messages import (
    CLOCK_NOTICE,
    WARNING_NOTICE,
    Act,
    AidUsed,
    GuestMessage,
    Heartbeat,
    Hello,
    Leave,
    Ready,
    Refusal,
    Resign,
    SendChat,
    SetProfile,
)
from model.net.room import Room
from play.match.bot_runner import BotRunner
from play.net.connection import Connection
from play.net.guest_list import TOO_OLD_NEWS, GuestList, refuse
from play.net.host_bots import HostBotSeats
from play.net.hosting import next_match_path
from play.net.photos import sanitised_photo
from play.net.server import TlsServer, lock_match_file
from play.net.tls import TlsSocket
from play.net.turn_clock import TurnClock

_RETRY_MS = 5000  # before a bot moves again after the disk has failed
_MAX_HANDSHAKE_REPORTS = 5  # anyone who reaches the port can fail a handshake


class Host(QObject):
    """Serves a `Room` over TLS, and adds the disk, the bots and the turn clock to it."""

    changed = Signal()  # the room's guests, seats or match changed
    # Once for each match that ends: the `Match`, and the `Path` of its pack or None.
    match_finished = Signal(object, object)
    error_occurred = Signal(str)  # for whoever hosts; the guests are not told
    handshake_failed = Signal(str)  # once for each reason; the chat says it too

    def __init__(self, room: Room, config: HostConfig, match_path: Path, pace_ms: int = 0) -> None:
        """Start listening, or raise `Refused`. `pace_ms` is the pause before a bot moves."""
        super().__init__()
        self.room, self.config, self.match_path = room, config, match_path
        self._bot_seats: HostBotSeats | None = None
        self._lock = lock_match_file(match_path)
        self._server = TlsServer(self, config)
        self._server.socket_encrypted.connect(self._accept_connection)
        self._server.handshake_failed.connect(self._on_handshake_failed)
        self._reported_handshakes: set[str] = set()
        save_host_config(config, match_path)
        self._clock = TurnClock(room, self)
        self._clock.timeout.connect(self._on_turn_timeout)
        self._guests = GuestList(room, self._clock.seconds_left)
        self.bot_runner = BotRunner(self, lambda: pace_ms)
        self.bot_runner.failed.connect(self._warn_in_chat)
        if room.match:
            self._start_bots(room.match)
        QTimer.singleShot(0, self, self._sync_room)

    def change_room(self, change: Callable[[Room], object]) -> None:
        """Make a change on behalf of whoever hosts, and tell the guests."""
        change(self.room)
        for ticket in self.room.state.removed:
            self._guests.dismiss(ticket, "the host has removed you from this match")
        self._sync_room()

    def close(self, keep_lobby: bool = False) -> None:
        """Stop serving. An unfinished match can be hosted again, and its guests keep trying.

        With `keep_lobby`, the same holds for a room in which no match is on.
        """
        if not self._server.isListening():
            return
        self._server.close()
        self.bot_runner.set_loop(None)
        self._clock.stop()
        if may_return := self.room.is_playing or keep_lobby:
            self.room.add_notice("The host has left. The match goes on when they host it again.")
            self._save_room()
        else:
            self.room.add_notice("The host has left.")
            self._remove_config(self.match_path)
        self._guests.close(may_return)
        self._lock.unlock()

    def _accept_connection(self, socket: TlsSocket) -> None:
        connection = Connection(socket, self, to_a_guest=True)
        connection.message_received.connect(self._on_message)
        connection.protocol_violated.connect(self._on_protocol_error)
        connection.closed.connect(self._on_connection_closed)
        self._guests.add(connection)

    def _on_handshake_failed(self, why: str) -> None:
        reported = self._reported_handshakes
        if why not in reported and len(reported) < _MAX_HANDSHAKE_REPORTS:
            reported.add(why)
            self._warn_in_chat(text := f"Someone could not connect: {why}.")
            self.handshake_failed.emit(text)

    def _on_protocol_error(self, connection: Connection, why: str) -> None:
        refuse(connection, why)

    def _on_connection_closed(self, connection: Connection) -> None:
        if ticket := self._guests.drop(connection):
            # An older release hangs up, without a word, on a level that it cannot read.
            is_too_old = ticket in self.room.unanswered
            self.room.leave(ticket, for_good=is_too_old, news=TOO_OLD_NEWS if is_too_old else "")
            self._sync_room()

    def _on_message(self, connection: Connection, message: GuestMessage) -> None:
        ticket = self._guests.ticket_of(connection)
        try:
            if ticket:
                self._on_guest_message(connection, ticket, message)
            else:
                self._on_hello(connection, message)
        except FileRefused as error:  # where the host keeps its files is not for a guest to know
            self.error_occurred.emit(str(error))
            connection.send(Refusal("the host could not keep that on its disk; try again"))
        except Refused as error:
            if ticket:
                connection.send(Refusal(str(error)[:1000]))
            else:
                refuse(connection, str(error))

    def _on_hello(self, connection: Connection, hello: GuestMessage) -> None:
        room = self.room
        if not isinstance(hello, Hello):
            raise Refused("the first message must be a hello")
        if not secrets.compare_digest(hello.secret.encode(), self.config.secret.encode()):
            raise Refused("the invitation's secret is wrong")
        room.enter(hello.ticket, _sanitised_guest(hello.guest), hello.watching)
        self._guests.welcome(connection, hello)
        if not self._sync_room():
            seen = hello.seen if hello.seen and hello.seen[0] == room.state.matches else (0, -1)
            self._guests.send_turns(connection, seen[1] + 1)

    def _on_guest_message(self, connection: Connection, ticket: str, message: GuestMessage) -> None:
        room, was_unanswered = self.room, ticket in self.room.unanswered
        room.unanswered.discard(ticket)
        match message:
            case Act():
                self._on_act(connection, ticket, message)
            case Resign(number):
                self._resign(room.seat_in_match(ticket, number))
            case AidUsed():
                self._record_aid(ticket, message)
            case SendChat(text) if text.strip():
                room.add_chat_line(ticket, text)
                self._guests.send_chat()
                save_host_config(self.config, self.match_path)
            case SetProfile(guest):
                room.set_profile(ticket, _sanitised_guest(guest))
                self._sync_room()
            case Ready(ready):
                # An older release's bot says it again for each lobby that is on its way.
                if room.set_ready(ticket, ready) or was_unanswered:
                    self._sync_room()
            case Leave():
                room.leave(self._guests.drop(connection), for_good=True)
                connection.close()
                self._sync_room()
            case Heartbeat() if was_unanswered:
                self._sync_room()

    def _on_act(self, connection: Connection, ticket: str, act: Act) -> None:
        if due := self.room.check_act(ticket, act):
            self._apply_action(*due)
            connection.refund_rate_limit()
        else:
            self._guests.send_turns(connection)

    def _apply_action(self, seat: int, action: Any) -> None:
        """Take an action, save the match, and only then tell the guests."""
        match = self.room.match
        assert match and self._bot_seats
        match.act(seat, action)
        try:
            save_match(match, self.match_path)
        except Refused:
            match.rewind(len(match.log) - 1)
            raise
        self._bot_seats.timed_out.discard(seat)
        self._advance()
        self._guests.send_turn_to_all()
        if match.outcome:
            self._sync_room()

    def _resign(self, seat: int) -> None:
        """Take a resignation, save the match, and only then tell the guests."""
        match = self.room.match
        assert match
        match.resign(seat)
        try:
            save_match(match, self.match_path)
        except Refused:
            match.undo_resignation()
            raise
        self.room.add_notice(f"{match.seats[seat].name} has resigned.")
        self._advance()
        self._guests.send_evening()  # first, so that each knows why the turn has changed
        self._guests.send_turn_to_all()
        self._sync_room()

    def _record_aid(self, ticket: str, used: AidUsed) -> None:
        """Note a guest's help. A report that comes too late is dropped: a hint takes its time."""
        room, match, seat = self.room, self.room.match, self.room.seating.seat_of(ticket)
        is_current = room.is_playing and used.match == room.state.matches
        if match and is_current and seat is not None and used.aid not in match.aids_of(seat):
            room.record_aid(seat, used.aid)
            self._guests.send_chat()

    def _sync_room(self) -> bool:
        """Save the room and tell the guests after it has changed. True if a match began."""
        room, before = self.room, self.room.match
        if not self._server.isListening():
            return False
        if has_ended := room.has_unscored_result:
            pack_path = room.evening.pack_path
            self._guests.send_room()  # as the match left it, before any seat or level changes
            room.finish_match()
        self._guests.dismiss_outdated_guests()
        if room.can_start:
            try:
                self._start_match()
            except Refused as error:
                self.error_occurred.emit(str(error))
        self._save_room()
        self._advance()
        self._guests.send_room()
        if room.match is not before:
            self._guests.send_turn_to_all()
        if has_ended:
            self.match_finished.emit(before, pack_path)
        self.changed.emit()
        return room.match is not before

    def _save_room(self) -> None:
        try:
            save_host_config(self.config, self.match_path)
        except Refused as error:
            self.error_occurred.emit(str(error))

    def _start_match(self) -> None:
        """Begin a match in a new file. Until that is written, the last one can be resumed."""
        earlier, room = self.match_path, self.room
        is_renamed = room.match or (room.evening.state.choice and not room.auto_start)
        path = next_match_path(earlier, room.level) if is_renamed else earlier
        lock = self._lock if path == earlier else lock_match_file(path)
        save_host_config(self.config, path)  # no match begins on a disk that takes nothing
        self._start_bots(match := room.start(secrets.randbits(53)))
        self.match_path, self._lock = path, lock
        save_host_config(self.config, path)  # first, so that no match lacks its seats' tickets
        save_match(match, path)
        if earlier != path:
            self._remove_config(earlier)

    def _remove_config(self, match_path: Path) -> None:
        try:
            remove_file(host_config_path(match_path))
        except Refused as error:
            self.error_occurred.emit(str(error))

    def _advance(self) -> None:
        self.bot_runner.advance()
        self._clock.follow_match()

    def _on_turn_timeout(self) -> None:
        assert self.room.match and self._bot_seats
        late = set(self.room.match.to_act) - self._bot_seats.bots_to_act().keys()
        for guest in filter(None, (self.room.slots[seat].guest for seat in late)):
            self.room.add_notice(f"Time is up for {guest.name}, and a bot moves.", CLOCK_NOTICE)
        self._guests.send_chat()
        self._bot_seats.timed_out |= late
        self._advance()

    def _warn_in_chat(self, text: str) -> None:
        self.room.add_notice(text, WARNING_NOTICE)
        self._guests.send_chat()

    def _start_bots(self, match: Match) -> None:
        self._bot_seats = HostBotSeats(self.room, match, self._apply_bot_action)
        # Not the match's seed: a guest could work that out from the bots' random moves.
        self.bot_runner.set_loop(BotLoop(match.game, self._bot_seats, secrets.randbits(53)))

    def _apply_bot_action(self, seat: int, action: Any) -> None:
        if self.room.slots[seat].stand_in:
            self.room.record_aid(seat, "stand-in")
            self._guests.send_chat()
        try:
            self._apply_action(seat, action)
        except FileRefused as error:
            self.error_occurred.emit(str(error))
            raise AskAgain(_RETRY_MS) from error


def _sanitised_guest(guest: Guest) -> Guest:
    return replace(guest, bot=None, photo=sanitised_photo(guest.photo))
