"""The host. He decides everything, and has it on his disk before anyone hears of it."""

import math
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QLockFile, QObject, QTimer, Signal
from PySide6.QtNetwork import (
    QHostAddress,
    QNetworkProxy,
    QSsl,
    QSslCertificate,
    QSslConfiguration,
    QSslKey,
    QSslServer,
    QSslSocket,
)

from model.bots import SeatBot
from model.errors import FileRefused, Refused, about, one_line
from model.files.matches import papers_path, save_match
from model.net.messages import (
    Act,
    Dress,
    FromGuest,
    Hello,
    Leave,
    Message,
    Ready,
    Refusal,
    Said,
    Say,
)
from model.net.papers import Papers, save_papers
from model.net.room import Room
from model.seats import Guest
from play.net.hosting import unused
from play.net.link import FIRST_WORD_MS, Link
from play.net.photos import renewed
from play.thinker import Question, Thinker

MOST_STRANGERS = 16  # connections that have not yet said who they are
STAND_IN, _RETRY_MS = "casual", 5000


class Host(QObject):
    changed = Signal()
    troubled = Signal(str)

    def __init__(self, room: Room, papers: Papers, record: Path, pace_ms: int = 0) -> None:
        """Raises `Refused` unless it is listening."""
        super().__init__()
        self.room, self.papers, self.record, self._pace_ms = room, papers, record, pace_ms
        self._links: dict[Link, str] = {}  # with their tickets; a stranger has none yet
        self._bots: dict[int, SeatBot] = {}
        self._late: set[int] = set()  # the seats whose time ran out
        self._round: object = None
        self._lock = _locked(record)
        self._server = _listening(self, papers)
        self._server.pendingConnectionAvailable.connect(self._admit)
        save_papers(papers, record)
        self.thinker = Thinker(self)
        self.thinker.chose.connect(self._bot_chose)
        self.thinker.failed.connect(self._bot_failed)
        self._clock, self._pace = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._run_out)
        self._pace.timeout.connect(self._ask_a_bot)
        QTimer.singleShot(0, self, self._settle)

    def change(self, how: Callable[[Room], object]) -> None:
        """By whoever hosts."""
        how(self.room)
        for link, ticket in list(self._links.items()):
            if ticket in self.room.company.removed:
                self._refuse(link, "the host has removed you from this match")
        self._settle()

    def close(self) -> None:
        """An unfinished match can be hosted again, and its guests go on trying until then."""
        self._server.close()
        self.thinker.cancel()
        for timer in (self._clock, self._pace):
            timer.stop()
        links, self._links = list(self._links), {}
        for link in links:
            if not self.room.playing:
                link.send(Refusal("the host has closed the table", final=True))
            link.close()
        if not self.room.playing:
            papers_path(self.record).unlink(missing_ok=True)
        self._lock.unlock()

    def _admit(self) -> None:
        while isinstance(socket := self._server.nextPendingConnection(), QSslSocket):
            self._links[link := Link(socket, self, to_a_guest=True)] = ""
            link.heard.connect(self._hear)
            link.faulted.connect(self._refuse)
            link.closed.connect(self._drop)
            strangers = [each for each, ticket in self._links.items() if not ticket]
            for oldest in strangers[:-MOST_STRANGERS]:
                self._refuse(oldest, "too many are connecting at once", final=False)

    def _refuse(self, link: Link, why: str, final: bool = True) -> None:
        link.send(Refusal(why[:1000], final))
        link.close()

    def _drop(self, link: Link) -> None:
        if ticket := self._links.pop(link, ""):
            self.room.leave(ticket, for_good=False)
            self._settle()

    def _hear(self, link: Link, message: FromGuest) -> None:
        room, ticket = self.room, self._links.get(link)
        try:
            if not ticket:
                self._greet(link, message)
                return
            match message:
                case Act():
                    self._act(link, ticket, message)
                    return
                case Say(text) if text.strip():
                    self._tell_all(room.say(ticket, text))
                    save_papers(self.papers, self.record)
                    return
                case Dress(guest):
                    room.dress(ticket, _vetted(guest))
                case Ready(ready):
                    room.set_ready(ticket, ready)
                case Leave():
                    room.leave(self._links.pop(link), for_good=True)
                    link.close()
                case _:
                    return
            self._settle()
        except FileRefused as error:  # where the host keeps his files is not for a guest to know
            self.troubled.emit(str(error))
            link.send(Refusal("the host could not keep that on his disk; try again"))
        except Refused as error:
            link.send(Refusal(str(error)[:1000])) if ticket else self._refuse(link, str(error))

    def _greet(self, link: Link, hello: FromGuest) -> None:
        room = self.room
        if not isinstance(hello, Hello):
            raise Refused("the first message must be a hello")
        if not secrets.compare_digest(hello.secret.encode(), self.papers.secret.encode()):
            raise Refused("the invitation's secret is wrong")
        room.enter(hello.ticket, _vetted(hello.guest), hello.watching)
        for earlier in [each for each, ticket in self._links.items() if ticket == hello.ticket]:
            del self._links[earlier]
            self._refuse(earlier, "you have joined from somewhere else")
        self._links[link] = hello.ticket
        link.send(room.welcome())
        if not self._settle():
            seen = hello.seen if hello.seen and hello.seen[0] == room.company.matches else (0, -1)
            self._tell_turns(link, seen[1] + 1)

    def _act(self, link: Link, ticket: str, act: Act) -> None:
        if due := self.room.judged(ticket, act):
            self._take(*due)
            link.forgive()
        else:
            self._tell_turns(link)

    def _take(self, seat: int, action: Any) -> None:
        match = self.room.match
        assert match
        match.act(seat, action)
        try:
            save_match(match, self.record)
        except Refused:
            match.rewind(len(match.log) - 1)
            raise
        self._late.discard(seat)
        self._carry_on()
        for link in self._company():
            self._tell_turns(link)
        if match.outcome:
            self._settle()

    def _settle(self) -> bool:
        """After the company has changed. True if a match began by it."""
        room, before, begins = self.room, self.room.match, self.room.may_start
        try:
            if begins:
                self._begin()
            save_papers(self.papers, self.record)
        except Refused as error:
            self.troubled.emit(str(error))
        self._carry_on()
        for link in self._company():
            link.send(room.lobby_for(self._links[link]))
            if room.match is not before:
                self._tell_turns(link)
        self.changed.emit()
        return room.match is not before

    def _begin(self) -> None:
        earlier = self.record
        if self.room.match:
            self.record = unused(earlier)
            self._lock = _locked(self.record)
        save_papers(self.papers, self.record)  # first, so that no match lacks its tickets
        self._bots, self._late = {}, set()
        save_match(self.room.start(secrets.randbits(53)), self.record)
        if earlier != self.record:
            papers_path(earlier).unlink(missing_ok=True)

    def _company(self) -> list[Link]:
        return [link for link, ticket in self._links.items() if ticket]

    def _tell_all(self, message: Message) -> None:
        for link in self._company():
            link.send(message)

    def _tell_turns(self, link: Link, first: int = 10**9) -> None:
        if not (ticket := self._links.get(link)):
            return
        seconds = math.ceil(self._clock.remainingTime() / 1000) if self._clock.isActive() else None
        if record := self.room.record():
            link.send(record)
        for turn in self.room.turns_for(ticket, first, seconds):
            link.send(turn)

    def _carry_on(self) -> None:
        room, match = self.room, self.room.match
        # A seat's own player may come back, or move, while a bot is thinking for them.
        if (question := self.thinker.question) and not self._is_wanted(question):
            self.thinker.cancel()
        if not (match and room.playing and self._server.isListening()):
            self._clock.stop()
            return
        now = room.company.matches, len(match.log) // room.game.actions_at_once, room.company.clock
        if now != self._round:
            self._round = now
            self._clock.start(1000 * now[2]) if now[2] else self._clock.stop()
        if self._seats_to_ask() and not (self.thinker.question or self._pace.isActive()):
            self._pace.start(self._pace_ms)

    def _bots_seats(self) -> list[int]:
        to_act, chairs = self.room.match.to_act if self.room.match else (), self.room.chairs
        return [n for n in to_act if chairs[n].bot or chairs[n].stand_in or n in self._late]

    def _seats_to_ask(self) -> list[int]:
        return [n for n in self._bots_seats() if not (n in self._bots and self._bots[n].exhausted)]

    def _is_wanted(self, question: Question) -> bool:
        match, seat, taken = question.tag
        room = self.room
        return match is room.match and seat in self._bots_seats() and taken == room.taken_by(seat)

    def _run_out(self) -> None:
        late = set(self.room.match.to_act if self.room.match else ()) - {*self._bots_seats()}
        for guest in filter(None, (self.room.chairs[seat].guest for seat in late)):
            self._tell_all(Said("⏱", f"Time is up for {guest.name}, and a bot moves."))
        self._late |= late
        self._carry_on()

    def _ask_a_bot(self) -> None:
        if (match := self.room.match) and (seats := self._seats_to_ask()):
            seat, name = seats[0], self.room.chairs[seats[0]].bot or STAND_IN
            bot = self._bots.setdefault(seat, SeatBot(match.game, name, secrets.randbits(53)))
            tag = match, seat, self.room.taken_by(seat)
            self.thinker.ask(bot, match.view(seat), match.seats[seat].name, tag)

    def _bot_chose(self, question: Question, action: Any) -> None:
        try:
            if self._is_wanted(question):
                self._take(question.tag[1], action)
        except FileRefused as error:
            self.troubled.emit(str(error))
            self._pace.start(_RETRY_MS)
        except Exception as error:
            self.thinker.fail(question, question.bot.blame(error))
        self._carry_on()

    def _bot_failed(self, news: str) -> None:
        self._tell_all(Said("⚠", one_line(news)))
        self._carry_on()


def _vetted(guest: Guest) -> Guest:
    return replace(guest, photo=renewed(guest.photo))


def _locked(record: Path) -> QLockFile:
    lock = QLockFile(f"{record}.lock")
    lock.setStaleLockTime(0)  # only its owner's death frees it
    with about(record):
        if not lock.tryLock(0):
            taken = lock.error() == QLockFile.LockError.LockFailedError
            raise Refused(
                "it is being hosted already" if taken else "its folder cannot be written in"
            )
    return lock


def _listening(parent: QObject, papers: Papers) -> QSslServer:
    if not QSslSocket.supportsSsl():
        raise Refused("this system has no TLS library that Qt can use; it needs OpenSSL 3")
    settings, server = QSslConfiguration.defaultConfiguration(), QSslServer(parent)
    settings.setLocalCertificate(QSslCertificate(QByteArray(papers.certificate.encode())))
    settings.setPrivateKey(QSslKey(QByteArray(papers.key.encode()), QSsl.KeyAlgorithm.Ec))
    settings.setPeerVerifyMode(QSslSocket.PeerVerifyMode.VerifyNone)
    server.setSslConfiguration(settings)
    server.setHandshakeTimeout(FIRST_WORD_MS)
    server.setMaxPendingConnections(256)
    server.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
    if not server.listen(QHostAddress(papers.bind), papers.port):
        where = f"{papers.bind}:{papers.port}"
        raise Refused(f"it cannot listen on {where}: {server.errorString().lower()}")
    papers.port = server.serverPort()
    return server
