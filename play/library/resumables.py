"""What the player can go on with: unfinished matches and series, and network rooms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from model.core.errors import Refused, one_line
from model.core.registry import has_lesson, title_of
from model.files import matches
from model.files.disk import remove_file
from play.app.application import data_folder, settings
from play.championship.store import ChampionshipStore
from play.library.catalogue import Collection, LibraryEntry
from play.library.launcher import LAST_COLLECTION_KEY, LauncherWindow
from play.library.lessons import was_offered
from play.library.resumable_cards import Resumable
from play.net import actions
from play.scores.progress import unfinished_match_path
from play.scores.records import stored_medals


def find_resumables(window: LauncherWindow) -> list[Resumable]:
    """Return them with the most pressing first: others may be waiting in a room."""
    collections = window.browser.collections
    return [
        *_rooms_to_rejoin(window),
        *_hosted_matches(window),
        *_series(window, collections),
        *_unfinished_matches(window),
        *_next_level(window, collections),
    ]


def find_lessons(window: LauncherWindow) -> list[Resumable]:
    """Return a card for each lesson that the player has not been offered yet."""
    return [
        Resumable(f"Learn {each.title}", "Two minutes", each.game, partial(_learn, window, each))
        for each in window.browser.collections
        if each.game and has_lesson(each.game) and not was_offered(each.game)
    ]


def _learn(window: LauncherWindow, game: Collection) -> None:
    level = game.levels()[0]
    window.browser.show_collection(game)
    window.lessons.take(level.game, partial(window.play_level, level))


def discard_files(*paths: Path) -> None:
    for path in paths:
        remove_file(path)


def _saved_matches(folder: str) -> list[Path]:
    """Return the matches in a folder of the player's data, the newest first."""
    times = {}
    for path in data_folder().glob(f"{folder}/*{matches.SUFFIX}"):
        with suppress(OSError):  # another window has just removed it
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def _saved_match(window: LauncherWindow, path: Path, kind: str, *with_files: Path) -> Resumable:
    level = LibraryEntry(path).level_or_none()
    title = one_line(level.title) if level else path.stem
    return Resumable(
        title,
        f"{title_of(level.game)} · {kind}" if level else "Cannot be read",
        level.game if level else "",
        partial(window.open_path, path),
        partial(discard_files, path, *with_files),
        f"Discard the {kind} match of {title}?",
    )


def _unfinished_matches(window: LauncherWindow) -> list[Resumable]:
    return [_saved_match(window, path, "unfinished") for path in _saved_matches("unfinished")]


def _rooms_to_rejoin(window: LauncherWindow) -> list[Resumable]:
    return [
        Resumable(
            f"Rejoin: {room.title}",
            room.caption,
            room.game,
            partial(actions.rejoin, window, room),
            partial(actions.forget, room),
        )
        for room in actions.rejoinable()
    ]


def _hosted_matches(window: LauncherWindow) -> Iterator[Resumable]:
    for path in _saved_matches("hosted"):
        if (private := matches.host_config_path(path)).exists():
            yield _saved_match(window, path, "hosted", private)


def _series(window: LauncherWindow, collections: Sequence[Collection]) -> Iterator[Resumable]:
    for collection in collections:
        name = collection.championship_name
        if not name or not ChampionshipStore(name).path.exists():
            continue
        store = ChampionshipStore(name, collection.levels())
        with suppress(Refused):  # its own page says why it cannot be read
            if heat := store.next_heat():
                yield Resumable(
                    one_line(collection.title),
                    f"Series · level {heat.number + 1} of {len(store.levels)}",
                    heat.level.game,
                    partial(window.play_series, collection, is_new=False),
                    store.end_series,
                    f"End the series of {collection.title}? Its results so far stay in the table.",
                )


def _next_level(window: LauncherWindow, collections: Sequence[Collection]) -> Iterator[Resumable]:
    """Offer the first level without a medal in the collection that was last played."""
    last = settings().value(LAST_COLLECTION_KEY)
    for collection in (each for each in collections if last and each.championship_name == last):
        level = next((v for v in collection.levels() if not stored_medals().get(v)), None)
        if level and not unfinished_match_path(level).exists():
            caption = f"{one_line(collection.title)} · no medal yet"
            yield Resumable(
                one_line(level.title), caption, level.game, partial(window.play_level, level)
            )
