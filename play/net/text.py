"""The sentences of the lobby and of a room's window."""

from model.core.errors import as_sentence
from model.core.registry import game_of, title_of
from model.core.text import pluralise
from model.net.hostable import network_play_of
from model.net.messages import EveningStatus, PackStatus, SeatStatus
from play.net.client import Client

_SECRECY_NOTE = "The host's computer knows the whole map. Watchers see nothing until the end."
_LEADERS_NAMED, _SHORT_NAME_LENGTH = 4, 14


def seat_status_text(status: SeatStatus, playing: bool) -> str:
    """Return the few words under a seat's name, such as "Away" or "Not ready"."""
    if status.guest is None or status.guest.bot:
        return "" if status.guest else "Waiting for a guest"
    if status.removed:
        return "Removed; a bot plays"
    if not status.present:
        return "Away; a bot plays" if status.stand_in else "Away"
    return "Here" if playing else "✓ Ready" if status.ready else "Not ready"


def seat_details(client: Client, seat: int) -> str:
    """Return a seat's status, and what else there is to know about it."""
    level, lobby, evening = client.level, client.lobby, client.evening
    assert level and lobby
    if client.has_ended:
        return ""
    has_resigned = evening and lobby.playing and seat in evening.resigned
    parts = ["Resigned" if has_resigned else seat_status_text(lobby.places[seat], lobby.playing)]
    has_first_move = game_of(level).actions_per_step == 1 and len(lobby.places) > 1
    if evening and has_first_move and seat == evening.first and not lobby.playing:
        parts.append("goes first")
    if evening and seat in evening.older:
        parts.append("older Gridwright")
    text = " · ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def level_caption(client: Client) -> str:
    """Return the line under the level's title: its game, and its place in a pack."""
    assert client.level
    pack = client.evening and client.evening.pack
    game = title_of(client.level.game)
    return f"{game} · {_pack_text(pack)}" if pack else game


def _pack_text(pack: PackStatus) -> str:
    if pack.is_over:
        return f"the pack “{pack.title}” is over"
    return f"level {pack.number} of {pack.count} in “{pack.title}”"


def lobby_description(client: Client, is_host: bool) -> str:
    """Return the terms of the match, and what everyone is waiting for."""
    level, lobby, evening = client.level, client.lobby, client.evening
    assert level and lobby
    sentences = []
    if evening and evening.pack and evening.pack.skipped and not evening.pack.is_over:
        skipped = evening.pack.skipped
        sentences.append(f"The pack's {pluralise(skipped, 'level')} for one will be skipped.")
    if game_of(level).hidden_information:
        sentences.append(_SECRECY_NOTE)
    if lobby.clock and not is_host:
        sentences.append(f"A turn may take {lobby.clock} s.")
    if evening and not is_host:
        sentences.append("Hints are allowed." if evening.hints else "Hints are off.")
    if evening and evening.older and not evening.hints:
        sentences.append("An older Gridwright offers hints even so.")
    if evening and evening.handicaps and (handicap := network_play_of(level).handicap):
        sentences.append(handicap.description)
    if lobby.yours is None:
        waits = evening and evening.waiting
        sentences.append("You are watching until a seat is free." if waits else "You are watching.")
    if not (lobby.playing or client.has_ended):
        is_full = all(place.guest for place in lobby.places)
        condition = "" if is_full else "every seat is taken and "
        sentences.append(f"It begins when {condition}everyone is ready.")
    return " ".join(sentences)


def connection_text(client: Client) -> str:
    """Return why a guest who has been in the room is cut off from it, or "" if they are not."""
    if client.lobby is None or client.is_connected:
        return ""
    if client.has_ended:
        return as_sentence(client.end_reason) if client.end_reason else ""
    if client.host_has_left:
        return "The host has left. The match is kept, and goes on here when they host it again."
    return "The connection to the host is lost. Calling again…"


def status_text(client: Client, seconds_left: int | None) -> str:
    """Return the tool bar's line: who is missing, the turn clock, who is ready, or the level."""
    level, lobby, parts = client.level, client.lobby, []
    if not (level and lobby):
        return "" if client.has_ended else "Calling…"
    people = [
        (n, p, p.guest.name) for n, p in enumerate(lobby.places) if p.guest and not p.guest.bot
    ]
    if client.is_connected and lobby.playing:
        resigned = client.evening.resigned if client.evening else ()
        if lobby.yours in resigned:
            parts.append("You have resigned")
        if away := [name for n, place, name in people if not (place.present or n in resigned)]:
            parts.append(f"Away: {', '.join(away)}")
        if seconds_left is not None:
            parts.insert(0, f"{seconds_left} s left")
    elif client.is_connected and (ready := [name for _, place, name in people if place.ready]):
        parts.append(f"Ready: {', '.join(ready)}")
    return " · ".join(parts)


def series_text(evening: EveningStatus | None) -> str:
    """Return the line under a match's ranking that says who leads the series."""
    leaders = evening.scores[:_LEADERS_NAMED] if evening else ()
    # A name stays on one line with its points.
    scores = [f"{_shortened(row.player.name)}\N{NO-BREAK SPACE}{row.points}" for row in leaders]
    return f"Series score: {' · '.join(scores)}" if leaders else ""


def _shortened(name: str) -> str:
    return name if len(name) <= _SHORT_NAME_LENGTH else f"{name[: _SHORT_NAME_LENGTH - 1]}…"
