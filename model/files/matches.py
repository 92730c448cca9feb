"""Load and save `.gwmatch` files. Loading replays a match, so one that loads obeyed the rules."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from model.core.errors import Refused, with_path
from model.core.file_format import NEWEST_FORMAT, since_format, to_plain
from model.core.level import Level, Value
from model.core.match import Aid, Match
from model.core.progress import Progress, no_progress
from model.core.registry import game_named, game_of
from model.core.seats import Seat
from model.files import json_io
from model.files.disk import read_bytes, write_atomically
from model.files.levels import level_from_json, level_to_json, validated_level

SUFFIX = ".gwmatch"


class _MatchFile(Value, frozen=True):
    """The fields of a match file, apart from `format`."""

    game: str
    rules: int  # the version of the game's rules
    seed: Annotated[int, Meta(ge=0)]
    seats: tuple[Seat, ...]
    level: dict[str, Any]
    actions: list[tuple[int, Any]]  # each is a seat and its action
    check: str  # the checksum of the state after the last action
    aids: Annotated[tuple[tuple[int, Aid], ...], since_format(2)] = ()  # as in `Match.aids`
    resignations: Annotated[
        tuple[tuple[int, int], ...], Meta(max_length=8), since_format(2)
    ] = ()  # as in `Match.resignations`


def is_match(path: Path) -> bool:
    """Return whether the path has a match file's extension."""
    return path.suffix.lower() == SUFFIX


def host_config_path(record: Path) -> Path:
    """Return the file beside a hosted match that holds the host's private data."""
    return record.with_name(record.name + ".private")


def match_to_json(match: Match, with_aids: bool = True) -> dict[str, Any]:
    """Return the content of a match's file. An older release cannot read one that lists aids."""
    game, level = match.game, level_to_json(validated_level(match.level))
    actions, version = to_plain(match.log)
    record = _MatchFile(
        match.level.game,
        game.rules_version,
        match.seed,
        match.seats,
        level,
        actions,
        match.checksum(),
        tuple(sorted(match.aids)) if with_aids else (),
        tuple(match.resignations),
    )
    fields, own_version = to_plain(record)
    return {"format": max(level["format"], version, own_version), **fields}


def encode_match(match: Match) -> bytes:
    return json_io.encode(match_to_json(match))


def save_match(match: Match, path: Path) -> None:
    with with_path(path):
        write_atomically(path, encode_match(match))


def load_match(path: Path, progress: Progress = no_progress) -> Match:
    with with_path(path):
        return decode_match(read_bytes(path), progress)


def load_to_go_on(path: Path, progress: Progress = no_progress) -> Match:
    """Load a match that the user has opened. If it is unfinished, the rest of it is practice."""
    if (match := load_match(path, progress)).outcome is None:
        match.record_saved_position()
    return match


def decode_match(data: bytes, progress: Progress = no_progress) -> Match:
    """Replay the bytes of a match file. `progress` gets the number of actions replayed so far."""
    fields = json_io.strip_version(json_io.parse(data), "match", NEWEST_FORMAT)
    if "actions" not in fields:
        raise Refused("it is not a match: it has no `actions`")
    record = json_io.convert(fields, _MatchFile)
    game_named(record.game)  # refuses a game that this version lacks, by its name
    level = level_from_json(record.level)
    if level.game != record.game:
        raise Refused("its level is one of another game")
    match = replay_actions(level, record.rules, record.seats, record.seed, ())
    play_stored_actions(match, record.actions, record.resignations, progress)
    if match.checksum() != record.check:
        raise Refused("its actions do not lead to the state that it was saved in")
    for seat, aid in record.aids:
        match.record_aid(seat, aid)
    return match


def replay_actions(
    level: Level,
    rules: int,
    seats: Sequence[Seat],
    seed: int,
    actions: Sequence[tuple[int, Any]],
    progress: Progress = no_progress,
) -> Match:
    """Return the match that stored actions lead to. Raises `Refused` if one breaks the rules."""
    newest = game_of(level).rules_version
    if (game := game_of(level).with_rules(rules)) is None:
        origin = "a newer" if rules > newest else "an unknown"
        raise Refused(
            f"it is from {origin} version of Gridwright (rules {rules}; this one plays {newest})"
        )
    match = Match(game, level, seats, seed)
    play_stored_actions(match, actions, (), progress)
    return match


def play_stored_actions(
    match: Match,
    actions: Sequence[tuple[int, Any]],
    resignations: Sequence[tuple[int, int]],
    progress: Progress = no_progress,
) -> None:
    """Play stored actions and resignations in a new match, or raise `Refused`."""
    if not all(0 <= at <= len(actions) for at, _ in resignations):
        raise Refused("a seat resigns at a moment that the match does not have")

    def resign_after(count: int) -> None:
        try:
            for seat in (seat for at, seat in resignations if at == count):
                match.resign(seat)
        except Refused as error:
            raise Refused(f"a resignation after action {count} is not possible: {error}") from None

    resign_after(0)
    for number, (seat, action) in enumerate(actions, 1):
        try:
            match.act(seat, json_io.convert(action, match.game.action_type))
        except Refused as error:
            raise Refused(f"action {number} cannot be played: {error}") from None
        resign_after(number)
        progress(number)
