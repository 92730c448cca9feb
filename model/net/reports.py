"""What each guest is told about a room. Whatever is not made here is not sent."""

from collections.abc import Iterator
from typing import Any

from model.files.levels import level_to_json
from model.files.matches import match_to_json
from model.net import messages
from model.net.messages import (
    EveningStatus,
    Lobby,
    MatchRecord,
    PackStatus,
    ScoreRow,
    SeatStatus,
    Turn,
    Welcome,
    raw_json,
)
from model.net.room import Room

_CATCH_UP_STEPS, _CATCH_UP_BYTES = 300, 2**23  # limits on the missed turns sent to a guest


def welcome(room: Room) -> Welcome:
    level = raw_json(_public_level(room))
    return Welcome(messages.VERSION, room.game.rules_version, level, tuple(room.state.chat))


def needs_newer_release(room: Room) -> bool:
    """Return whether the room's level is of a format that the first release cannot read."""
    return bool(_public_level(room)["format"] > 1)


def _public_level(room: Room) -> dict[str, Any]:
    return level_to_json(room.network.public_level(room.level))


def lobby_for(room: Room, ticket: str) -> Lobby:
    seating, state = room.seating, room.state
    statuses = tuple(
        SeatStatus(s.guest, seating.is_present(s), s.ready, s.stand_in, s.ticket in state.removed)
        for s in room.slots
    )
    watchers = tuple(map(seating.name_of, seating.watchers))[: messages.MAX_WATCHERS]
    seat = seating.seat_of(ticket)
    return Lobby(statuses, seat, watchers, state.matches, room.is_playing, state.clock)


def evening_for(room: Room, ticket: str) -> EveningStatus:
    state, pack = room.evening.state, None
    if progress := state.pack:
        count = len(progress.playable)
        number, title = min(progress.position + 1, count), progress.title
        pack = PackStatus(title, number, count, progress.skipped, progress.is_over)
    return EveningStatus(
        choice=state.choice,
        hints=state.hints,
        handicaps=room.evening.handicaps_of(room.slots),
        first=room.first_seat,
        resigned=room.match.resigned if room.match else (),
        older=tuple(n for n, slot in enumerate(room.slots) if slot.ticket in room.older_guests),
        waiting=ticket in room.seating.waiting,
        scores=tuple(
            ScoreRow(score.player, score.points, score.gained, key == ticket)
            for key, score in state.scores.items()
        ),
        pack=pack,
    )


def turns_for(room: Room, ticket: str, first: int, seconds: int | None) -> list[Turn]:
    """Return a guest's turns from step `first` to the present, within the catch-up limits.

    `seconds` is what is left on the turn clock. A watcher of a secret game gets no turns before
    its end.
    """
    match, seat, game = room.match, room.seating.seat_of(ticket), room.game
    if match is None or not _is_shown_match(room, seat):
        return []
    last = len(match.log)
    first = (
        last
        if game.hidden_information and seat is None
        else min(max(first, last - _CATCH_UP_STEPS), last)
    )
    number, yours = room.state.matches, room.action_count(seat)
    now = raw_json(game.view(match.state, seat))
    first = max(first, last - _CATCH_UP_BYTES // len(now))
    earlier: Iterator[Any] = match.states(first, last - 1) if first < last else iter(())
    missed = [
        Turn(number, step, yours, raw_json(game.view(state, seat)), (), missed=True)
        for step, state in enumerate(earlier, first)
    ]
    return [*missed, Turn(number, last, yours, now, match.to_act, match.outcome, seconds)]


def _is_shown_match(room: Room, seat: int | None) -> bool:
    """Return whether a seat gets views. A finished match's must still fit the level and seats."""
    if room.is_playing:
        return seat is not None or not room.game.hidden_information
    if not (room.match and _is_last_match_on_show(room)):
        return False
    if len(room.slots) != len(room.match.seats):
        return False
    if room.auto_start and seat is not None:  # `join` needs the result, whoever else has come
        return not room.slots[seat].fresh
    return not any(slot.fresh for slot in room.slots)


def _is_last_match_on_show(room: Room) -> bool:
    return room.match is not None and not room.is_playing and room.match.level == room.level


def match_record(room: Room, ticket: str) -> MatchRecord | None:
    """Return the finished match for a guest, unless its rules use the secret seed."""
    if not (room.match and _is_last_match_on_show(room)) or room.network.uses_seed:
        return None
    record = match_to_json(room.match, with_aids=ticket not in room.older_guests)
    return MatchRecord(raw_json(record | {"seed": 0}))
